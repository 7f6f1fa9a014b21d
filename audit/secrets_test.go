package audit

import (
	"bytes"
	"testing"
)

// Spans point into the masked text, so masking may only turn bytes into stars.
func FuzzMasking(f *testing.F) {
	f.Add([]byte(`<a href="https://me:secret@example.com/">@</a><input type=password value='secret'>`))
	f.Fuzz(func(t *testing.T, text []byte) {
		masked := bytes.Clone(maskPasswords(text))
		if maskPasswordFields(masked); len(masked) != len(text) {
			t.Fatalf("the length changed: %q", masked)
		}
		for i := range text {
			if masked[i] != text[i] && masked[i] != '*' {
				t.Fatalf("byte %d changed: %q", i, masked)
			}
		}
	})
}
