package page

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLocatorInAnyOrder(t *testing.T) {
	var source string
	for seed := range uint64(60) {
		source += soup(seed, []string{"a", "é", "😀", "\n", "\r", "\r\n", strings.Repeat("long", 40)})
	}
	var places []place
	var line, column int32 = 1, 1
	for offset, r := range source + " " {
		places = append(places, place{int32(offset), line, column})
		if column++; r == '\n' || r == '\r' && !strings.HasPrefix(source[offset:], "\r\n") {
			line, column = line+1, 1
		}
	}
	for range 2 {
		locator := NewLocator(source)
		for _, want := range places {
			if line, column := locator.At(want.offset); line != want.line || column != want.column {
				t.Fatalf("got %d:%d, want %+v", line, column, want)
			}
		}
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	}
}
