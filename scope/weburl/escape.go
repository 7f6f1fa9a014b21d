package weburl

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// set is a union of percent-encode sets.
type set uint8

const (
	opaqueSet set = 1 << iota
	fragmentSet
	querySet // of special schemes
	pathSet
	fileNameSet
	reservedSet // everything but the unreserved characters of RFC 3986
)

// encodedIn holds, for each byte, the sets that it is in.
var encodedIn = func() (table [256]set) {
	for c := range table {
		if c < ' ' || c > '~' {
			table[c] = ^set(0)
		}
	}
	add := func(to set, members string) {
		for _, c := range []byte(members) {
			table[c] |= to
		}
	}
	add(^opaqueSet, ` "<>`)
	add(fragmentSet, "`")
	add(querySet, "#'")
	add(pathSet|fileNameSet|reservedSet, "#?`{}")
	add(fileNameSet|reservedSet, `%\`)
	add(reservedSet, "!$&'()*+,/:;=@[]^|")
	return table
}()

const upperHex = "0123456789ABCDEF"

func appendEscape(to []byte, c byte) []byte {
	return append(to, '%', upperHex[c>>4], upperHex[c&15])
}

func appendEncoded(to []byte, text string, encoded set) []byte {
	start := 0
	for i := range len(text) {
		if encodedIn[text[i]]&encoded != 0 {
			to = appendEscape(append(to, text[start:i]...), text[i])
			start = i + 1
		}
	}
	return append(to, text[start:]...)
}

// escapeAt returns the byte that text[i:] starts by percent-encoding, if it does.
func escapeAt(text string, i int) (c byte, ok bool) {
	if text[i] != '%' || i+2 >= len(text) {
		return 0, false
	}
	high, low := hexValue(text[i+1]), hexValue(text[i+2])
	return high<<4 | low, high|low < 16
}

func hexValue(c byte) byte {
	switch {
	case '0' <= c && c <= '9':
		return c - '0'
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return c | 0x20 - 'a' + 10
	}
	return 16
}

// decode undoes the escapes of the bytes that wanted accepts, and puts the others in upper case.
func decode(text string, wanted func(byte) bool) string {
	if strings.IndexByte(text, '%') < 0 {
		return text
	}
	out := make([]byte, 0, 128)
	for i := 0; i < len(text); i++ {
		c, ok := escapeAt(text, i)
		switch {
		case !ok:
			out = append(out, text[i])
			continue
		case wanted(c):
			out = append(out, c)
		default:
			out = appendEscape(out, c)
		}
		i += 2
	}
	if string(out) == text {
		return text
	}
	return string(out)
}

// Unescape percent-decodes text. A "%" that starts no escape stays.
func Unescape(text string) string {
	return decode(text, func(byte) bool { return true })
}

// NormalizeEscapes gives one spelling to percent-encodings that RFC 3986 holds equal:
// "%7e%c3%a9" becomes "~%C3%A9". Text with a stray "%" is left alone, lest decoding make a new escape.
func NormalizeEscapes(text string) string {
	for i := strings.IndexByte(text, '%'); 0 <= i && i < len(text); i++ {
		if _, ok := escapeAt(text, i); !ok && text[i] == '%' {
			return text
		}
	}
	return decode(text, func(c byte) bool { return encodedIn[c]&reservedSet == 0 })
}

// transcodeQuery percent-encodes the non-ASCII characters of ref's query in a page's legacy encoding.
func transcodeQuery(ref, encoding string) string {
	switch encoding {
	case "", "utf-8", "utf-16le", "utf-16be", "replacement":
		return ref
	}
	end := indexOrEnd(ref, '#')
	start := indexOrEnd(ref[:end], '?')
	if !strings.ContainsFunc(ref[start:end], func(r rune) bool { return r >= utf8.RuneSelf }) {
		return ref
	}
	legacy, err := htmlindex.Get(encoding)
	if err != nil {
		return ref
	}
	out, encoder := []byte(ref[:start]), legacy.NewEncoder()
	for _, r := range ref[start:end] {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		} else if encoded, err := encoder.String(string(r)); err == nil {
			out = appendEncoded(out, encoded, querySet)
		} else {
			out = fmt.Appendf(out, "%%26%%23%d%%3B", r)
		}
	}
	return string(out) + ref[end:]
}

// Escape percent-encodes the bytes in also, and those that cannot stand in a path. It leaves "?" and "%" alone.
func Escape(text, also string) string {
	var out []byte
	start := 0
	for i := range len(text) {
		c := text[i]
		if encodedIn[c] != 0 && (encodedIn[c]&pathSet != 0 && c != '?' || strings.IndexByte(also, c) >= 0) {
			out = appendEscape(append(out, text[start:i]...), c)
			start = i + 1
		}
	}
	if out == nil {
		return text
	}
	return string(out) + text[start:]
}
