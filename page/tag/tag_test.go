package tag

import "testing"

func TestLookup(t *testing.T) {
	for id := range Count {
		if got := Lookup(id.String()); got != id {
			t.Errorf("%q is %d, want %d", id, got, id)
		}
		if got := Lookup(id.String() + "-x"); got != Other {
			t.Errorf("%s-x is %q", id, got)
		}
	}
}
