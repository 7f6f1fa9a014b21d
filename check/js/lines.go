package js

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"webvet/page"
)

// lines turns a browser's places into spans.
type lines struct {
	source string
	// starts holds the offset of each line, once one is needed.
	starts []int
}

// span returns the word at a line and a column in UTF-16 units, or no span if the source has no such place.
func (l *lines) span(line, column int) page.Span {
	if l.starts == nil {
		l.starts = []int{0}
		for i := range len(l.source) {
			if c := l.source[i]; c == '\n' || c == '\r' && !strings.HasPrefix(l.source[i+1:], "\n") {
				l.starts = append(l.starts, i+1)
			}
		}
		l.starts = append(l.starts, len(l.source))
	}
	if line < 1 || line >= len(l.starts) {
		return page.Span{}
	}
	text := l.source[l.starts[line-1]:l.starts[line]]
	for at, r := range text {
		if column <= 1 {
			rest := strings.TrimLeftFunc(text[at+len(string(r)):], isWordPart)
			return page.Span{Start: int32(l.starts[line-1] + at), End: int32(l.starts[line] - len(rest))}
		}
		column -= utf16.RuneLen(r)
	}
	return page.Span{}
}

func isWordPart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}
