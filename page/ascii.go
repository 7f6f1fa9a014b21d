package page

import "strings"

// whitespace is ASCII whitespace as the web's standards define it.
const whitespace = " \t\n\f\r"

func isSpace(c byte) bool {
	return c <= ' ' && 1<<c&uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\f'|1<<'\r') != 0
}
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }

// skipSpace returns the offset of the first byte from at on that is not whitespace.
func skipSpace(s string, at int) int {
	for at < len(s) && isSpace(s[at]) {
		at++
	}
	return at
}

func isBlank(s string) bool { return skipSpace(s, 0) == len(s) }

// find returns the offset of the first c from at on, or len(s).
func find(s string, at int, c byte) int {
	if i := strings.IndexByte(s[at:], c); i >= 0 {
		return at + i
	}
	return len(s)
}

// lower changes the case of ASCII letters only.
func lower(s string) string {
	var changed []byte
	for i := range len(s) {
		if s[i]-'A' < 26 {
			if changed == nil {
				changed = []byte(s)
			}
			changed[i] |= 0x20
		}
	}
	if changed == nil {
		return s
	}
	return string(changed)
}

// hasPrefixFold reports whether s starts with an ASCII prefix, in any case.
func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func span(start, end int) Span { return Span{int32(start), int32(end)} }
