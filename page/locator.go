package page

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// markEvery is the distance in bytes between the places that a Locator remembers.
const markEvery = 1024

// Locator turns offsets into lines and columns. It is not safe for concurrent use.
type Locator struct {
	source string
	hasCR  bool
	last   place
	// marks[i] is the place of offset i*markEvery, as far as the source has been read.
	marks []place
}

type place struct{ offset, line, column int32 }

// NewLocator returns a Locator for a document's Source.
func NewLocator(source string) *Locator {
	l := &Locator{source: source, hasCR: strings.Contains(source, "\r"), last: place{line: 1, column: 1}}
	l.marks = append(make([]place, 0, 1+len(source)/markEvery), l.last)
	return l
}

// At returns the line and the column, in characters, of an offset. Both count from 1.
// CR, LF and CRLF each end a line.
func (l *Locator) At(offset int32) (line, column int32) {
	target := min(max(int(offset), 0), len(l.source))
	if mark := l.marks[min(target/markEvery, len(l.marks)-1)]; int(l.last.offset) > target || l.last.offset < mark.offset {
		l.last = mark
	}
	for len(l.marks) <= target/markEvery {
		l.advance(len(l.marks) * markEvery)
		l.marks = append(l.marks, l.last)
	}
	l.advance(target)
	return l.last.line, l.last.column
}

func (l *Locator) advance(target int) {
	from := int(l.last.offset)
	text := l.source[from:target]
	lines, lineStart := strings.Count(text, "\n"), 0
	if lines > 0 {
		lineStart = strings.LastIndexByte(text, '\n') + 1
	}
	if l.hasCR {
		for i := find(text, 0, '\r'); i < len(text); i = find(text, i+1, '\r') {
			if !strings.HasPrefix(l.source[from+i+1:], "\n") {
				lines++
				lineStart = max(lineStart, i+1)
			}
		}
	}
	if lines > 0 {
		l.last.column = 1
	}
	l.last = place{int32(target), l.last.line + int32(lines), l.last.column + int32(runeStarts(text[lineStart:]))}
}

// runeStarts counts the bytes that start a character, eight at a time: all but those like 10xxxxxx.
func runeStarts(text string) int {
	starts := len(text)
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64([]byte(text[:8]))
		starts -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080)
	}
	for i := range len(text) {
		if !utf8.RuneStart(text[i]) {
			starts--
		}
	}
	return starts
}
