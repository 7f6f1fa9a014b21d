// Package report writes a stored run in the formats that people and programs read.
package report

import (
	"strings"
	"unicode"
)

// Printable replaces the characters by which a site's text could steer a terminal. Line feeds stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
