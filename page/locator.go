package page

import (
	"strings"
	"unicode/utf8"
)

// markEvery is the distance in bytes between the places that a Locator remembers.
const markEvery = 512

// Locator turns offsets into lines and columns. It is not safe for concurrent use.
type Locator struct {
	source string
	last   place
	// marks[i] is the place of offset i*markEvery, as far as the source has been read.
	marks []place
}

type place struct{ offset, line, column int }

// NewLocator returns a Locator for a document's Source.
func NewLocator(source string) *Locator {
	start := place{line: 1, column: 1}
	return &Locator{source: source, last: start, marks: []place{start}}
}

// At returns the line and the column, in characters, of an offset. Both count from 1.
// CR, LF and CRLF each end a line.
func (l *Locator) At(offset int32) (line, column int32) {
	target := min(max(int(offset), 0), len(l.source))
	for len(l.marks) <= target/markEvery {
		l.marks = append(l.marks, l.advance(l.marks[len(l.marks)-1], len(l.marks)*markEvery))
	}
	if mark := l.marks[target/markEvery]; l.last.offset > target || l.last.offset < mark.offset {
		l.last = mark
	}
	l.last = l.advance(l.last, target)
	return int32(l.last.line), int32(l.last.column)
}

func (l *Locator) advance(at place, target int) place {
	text := l.source[at.offset:target]
	lines, lineStart := strings.Count(text, "\n"), 0
	if lines > 0 {
		lineStart = strings.LastIndexByte(text, '\n') + 1
	}
	for i := find(text, 0, '\r'); i < len(text); i = find(text, i+1, '\r') {
		if !strings.HasPrefix(l.source[at.offset+i+1:], "\n") {
			lines++
			lineStart = max(lineStart, i+1)
		}
	}
	if lines > 0 {
		at.column = 1
	}
	for i := lineStart; i < len(text); i++ {
		if utf8.RuneStart(text[i]) {
			at.column++
		}
	}
	return place{target, at.line + lines, at.column}
}
