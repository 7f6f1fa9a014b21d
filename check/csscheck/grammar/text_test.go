package grammar

import (
	"errors"
	"testing"
)

func TestTextsThatStandAlone(t *testing.T) {
	for _, test := range []struct {
		judge          func(string) error
		valid, invalid []string
	}{
		{MediaQueryList, []string{"", "SCREEN", "not all and (color), (width >= 1px)"}, []string{"screen,", "(width", "(width: 1)", "scren"}},
		{
			SourceSizeList, []string{"auto", "auto, 0", "(min-width: 1px) calc(1vw + 1px), 100vw"},
			[]string{"", "50%", "-1px", "1px, 2px", "1px,", "screen 1px", "(color) auto"},
		},
		{Color, []string{" #fff ", "oklch(1 0 0)"}, []string{"", "fff", "inherit", "red blue"}},
	} {
		for _, text := range test.valid {
			if err := test.judge(text); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
		for _, text := range test.invalid {
			if fault, ok := errors.AsType[*Fault](test.judge(text)); !ok || fault.Class != Invalid {
				t.Errorf("%q: got %v, want it invalid", text, fault)
			}
		}
	}
}
