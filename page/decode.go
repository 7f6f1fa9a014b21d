package page

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

const replacement = "\uFFFD"

// decode returns a document with its Source, and an error for each run of bytes that do not decode.
func decode(in Input, encoding Encoding) *Document {
	doc := &Document{Kind: in.Kind, Partial: in.Partial && in.Kind == HTML, Encoding: encoding}
	body := in.Body[len(byteOrderMarks[encoding.BOM]):]
	if encoding.Name == "utf-8" && utf8.Valid(body) {
		doc.Source = view(body)
		return doc
	}
	doc.Source = transcode(body, encoding.Name)
	// A decoder's U+FFFD is an error unless the page itself wrote that character.
	codec, _ := charset.Lookup(encoding.Name)
	written, _ := codec.NewEncoder().Bytes([]byte(replacement))
	switch {
	case encoding.Name == "utf-8":
		doc.reportInvalidUTF8(body)
	case bytes.HasPrefix(written, []byte("&#")) || !bytes.Contains(body, written):
		doc.reportReplacements(0, len(doc.Source))
	}
	return doc
}

func transcode(body []byte, name string) string {
	codec, _ := charset.Lookup(name)
	var text strings.Builder
	text.Grow(len(body) + len(body)/16)
	// Neither side can fail: decoders replace what they cannot read.
	_, _ = io.Copy(&text, io.LimitReader(codec.NewDecoder().Reader(bytes.NewReader(body)), MaxSize+1))
	checkSize(text.Len())
	return text.String()
}

// reportInvalidUTF8 walks body and source in step. Both have the same ASCII bytes, so a
// stretch between two of them that is not valid in the body holds an error in the source.
func (d *Document) reportInvalidUTF8(body []byte) {
	for from, at := 0, 0; from < len(body); from, at = from+1, at+1 {
		if body[from] < utf8.RuneSelf {
			continue
		}
		bodyStart, start := from, at
		for from < len(body) && body[from] >= utf8.RuneSelf {
			from++
		}
		for at < len(d.Source) && d.Source[at] >= utf8.RuneSelf {
			at++
		}
		if !utf8.Valid(body[bodyStart:from]) {
			d.reportReplacements(start, at)
		}
	}
}

func (d *Document) reportReplacements(at, end int) {
	for {
		i := strings.Index(d.Source[at:end], replacement)
		if i < 0 {
			return
		}
		start := at + i
		for at = start; strings.HasPrefix(d.Source[at:end], replacement); {
			at += len(replacement)
		}
		d.addError(ParseError{Code: UndecodableBytes, Span: span(start, at), Name: d.Encoding.Name})
	}
}

// nextUnusual returns the offset of the first byte from at on that is neither
// printable ASCII, a tab nor a line feed; or len(s). It tests eight bytes at a time.
func nextUnusual(s string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(s); at += 8 {
		b := s[at : at+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Adding 0x80-n sets the high bit of each byte that is at least n.
		low := word &^ highs
		allowed := (low + (0x80-' ')*ones) | (low+(0x80-'\t')*ones)&^(low+(0x80-'\v')*ones)
		if (^allowed|word|(low+ones))&highs != 0 {
			break
		}
	}
	for at < len(s) && (s[at]-' ' < 0x7F-' ' || s[at] == '\n' || s[at] == '\t') {
		at++
	}
	return at
}

func isControl(r rune) bool {
	return r < ' ' && !isSpace(byte(r)) || 0x7F <= r && r <= 0x9F
}

func isNoncharacter(r rune) bool { return 0xFDD0 <= r && r <= 0xFDEF || r&0xFFFE == 0xFFFE }

// checkInputStream reports the characters that HTML forbids everywhere. NUL is left to the tokenizer.
func (d *Document) checkInputStream() {
	for at := nextUnusual(d.Source, 0); at < len(d.Source); {
		r, size := utf8.DecodeRuneInString(d.Source[at:])
		switch {
		case r != 0 && isControl(r):
			d.addError(ParseError{Code: ControlCharacterInInputStream, Span: span(at, at+size)})
		case isNoncharacter(r):
			d.addError(ParseError{Code: NoncharacterInInputStream, Span: span(at, at+size)})
		}
		if at += size; at < len(d.Source) && d.Source[at] < utf8.RuneSelf {
			at = nextUnusual(d.Source, at)
		}
	}
}
