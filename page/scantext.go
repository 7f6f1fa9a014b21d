package page

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// textRules say how source becomes text. Line ends always become line feeds.
type textRules uint8

const (
	verbatim       textRules = 0
	withReferences textRules = 1 << iota
	inAttribute
	// keepNull leaves NUL for tree construction to deal with.
	keepNull
	// inCDATA is where the tokenizer has no objection to NUL.
	inCDATA
)

// text returns what a stretch of source stands for. Calls must move forward through the source.
func (s *scanner) text(start, end int, rules textRules) string {
	if end <= s.plainUntil {
		return s.src[start:end]
	}
	return s.decodeText(start, end, rules)
}

// skipPlain returns the offset of the first byte from at on that may need decoding.
func (s *scanner) skipPlain(at int) int {
	if s.nextAmpersand < at {
		s.nextAmpersand = find(s.src, at, '&')
	}
	if s.nextReturn < at {
		s.nextReturn = find(s.src, at, '\r')
	}
	if s.nextNull < at {
		s.nextNull = find(s.src, at, 0)
	}
	s.plainUntil = min(s.nextAmpersand, s.nextReturn, s.nextNull)
	return s.plainUntil
}

func (s *scanner) decodeText(start, end int, rules textRules) string {
	src := s.src[:end]
	var out []byte
	copied := start
	for at := s.skipPlain(start); at < end; at = s.skipPlain(at) {
		with, size := "", 1
		switch {
		case src[at] == '\r':
			if with = "\n"; strings.HasPrefix(src[at:], "\r\n") {
				size = 2
			}
		case src[at] == 0:
			s.hasNull = true
			if rules&inCDATA == 0 {
				s.fault(UnexpectedNullCharacter, at, at+1, "")
			}
			if rules&keepNull == 0 {
				with = replacement
			}
		case rules&withReferences != 0:
			with, size = s.reference(src, at, rules)
		}
		if with != "" {
			if out == nil {
				out = s.room(end - start)
			}
			out = append(append(out, src[copied:at]...), with...)
			copied = at + size
		}
		at += size
	}
	if out == nil {
		return src[start:]
	}
	out = append(out, src[copied:]...)
	s.decoded = out[len(out):]
	return view(out)
}

// room returns an empty buffer of at least a given capacity that no string points into.
func (s *scanner) room(size int) []byte {
	if cap(s.decoded) < size {
		return make([]byte, 0, max(size, 2048))
	}
	return s.decoded
}

// commonReference spares the look-up for XML's five references, which are most of those in HTML.
func commonReference(text string) (with string, size int) {
	switch {
	case strings.HasPrefix(text, "&amp;"):
		return "&", 5
	case strings.HasPrefix(text, "&lt;"):
		return "<", 4
	case strings.HasPrefix(text, "&gt;"):
		return ">", 4
	case strings.HasPrefix(text, "&quot;"):
		return `"`, 6
	case strings.HasPrefix(text, "&apos;"):
		return "'", 6
	}
	return "", 0
}

// namedReference returns the text for exactly this "&name;" or legacy "&name", or "".
func namedReference(reference string) string {
	// A match of a mere prefix leaves the tail behind, which no full match ends in, but for "&fjlig;" and "&semi;".
	with := html.UnescapeString(reference)
	if with == "fj" || with == ";" || with[len(with)-1] != reference[len(reference)-1] {
		return with
	}
	return ""
}

// reference reads the character reference at an offset. It returns "" if the ampersand is just text.
func (s *scanner) reference(src string, at int, rules textRules) (with string, size int) {
	if with, size = commonReference(src[at:]); size > 0 {
		return with, size
	}
	if strings.HasPrefix(src[at:], "&#") {
		return s.numericReference(src, at)
	}
	end := at + 1
	for end < len(src) && (isLetter(src[end]) || isDigit(src[end])) {
		end++
	}
	if rules&inAttribute != 0 && strings.HasPrefix(src[end:], "=") {
		return "", 1
	}
	terminated := end > at+1 && end < len(src) && src[end] == ';'
	if terminated {
		if with = namedReference(src[at : end+1]); with != "" {
			return with, end + 1 - at
		}
	}
	const longestLegacy = len("&curren")
	for cut := min(end, at+longestLegacy); cut > at+2; cut-- {
		if with = namedReference(src[at:cut]); with == "" {
			continue
		}
		if rules&inAttribute != 0 && cut < end {
			return "", 1
		}
		s.fault(MissingSemicolonAfterCharacterReference, at, cut, src[at:cut])
		return with, cut - at
	}
	if terminated {
		s.fault(UnknownNamedCharacterReference, at, end+1, src[at:end+1])
	}
	return "", 1
}

// parseDigits reads the number at an offset. One beyond Unicode stays beyond it.
func parseDigits(src string, at int, base rune) (value rune, end int) {
	for ; at < len(src); at++ {
		digit := rune(src[at] - '0')
		if !isDigit(src[at]) {
			if digit = rune(src[at]|0x20-'a') + 10; digit >= base {
				break
			}
		}
		value = min(value*base+digit, utf8.MaxRune+1)
	}
	return value, at
}

func (s *scanner) numericReference(src string, at int) (with string, size int) {
	digits, base := at+len("&#"), rune(10)
	if digits < len(src) && src[digits]|0x20 == 'x' {
		digits, base = digits+1, 16
	}
	r, end := parseDigits(src, digits, base)
	if end == digits {
		s.fault(AbsenceOfDigitsInNumericCharacterReference, at, end, src[at:end])
		return "", 1
	}
	if end < len(src) && src[end] == ';' {
		end++
	} else {
		s.fault(MissingSemicolonAfterCharacterReference, at, end, src[at:end])
	}
	var code ErrorCode
	switch {
	case r == 0:
		code = NullCharacterReference
	case r > utf8.MaxRune:
		code = CharacterReferenceOutsideUnicodeRange
	case !utf8.ValidRune(r):
		code = SurrogateCharacterReference
	case isNoncharacter(r):
		code = NoncharacterCharacterReference
	case r == '\r' || isControl(r):
		code = ControlCharacterReference
	default:
		return string(r), end - at
	}
	s.fault(code, at, end, src[at:end])
	return html.UnescapeString(src[at:end]), end - at
}
