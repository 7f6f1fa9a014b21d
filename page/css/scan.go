package css

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The classes of a byte.
const (
	space = 1 << iota
	newline
	digit
	hexDigit
	nameStart
	nameByte
	capital
	endsURL
)

var classes = func() (table [256]uint8) {
	mark := func(class uint8, bytes string) {
		for i := range len(bytes) {
			table[bytes[i]] |= class
		}
	}
	mark(space, " \t\n\r\f")
	mark(newline, "\n\r\f")
	mark(digit|hexDigit|nameByte, "0123456789")
	mark(hexDigit, "abcdefABCDEF")
	mark(nameStart|nameByte, "abcdefghijklmnopqrstuvwxyz_")
	mark(nameStart|nameByte|capital, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	mark(nameByte, "-")
	mark(endsURL, " \"'()\\\x7f")
	for c := range 0x20 {
		table[c] |= endsURL
	}
	for c := 0x80; c <= 0xff; c++ {
		table[c] = nameStart | nameByte
	}
	// NUL stands for U+FFFD, which needs decoding.
	table[0] |= nameStart
	return table
}()

var punctuation = [256]Kind{
	':': Colon, ';': Semicolon, ',': Comma, '(': LeftParen, ')': RightParen,
	'[': LeftBracket, ']': RightBracket, '{': LeftBrace, '}': RightBrace,
}

// scanner is the tokenizer of CSS Syntax, section 4. It allocates only to decode escapes.
type scanner struct {
	src string
	pos int
	// openComment is the offset just after a "/*" that nothing closes, or 0.
	openComment int
}

func (s *scanner) is(i int, class uint8) bool { return i < len(s.src) && classes[s.src[i]]&class != 0 }
func (s *scanner) has(i int, c byte) bool     { return i < len(s.src) && s.src[i] == c }
func (s *scanner) escapeAt(i int) bool        { return s.has(i, '\\') && !s.is(i+1, newline) }

func (s *scanner) skip(i int, class uint8) int {
	for s.is(i, class) {
		i++
	}
	return i
}

func (s *scanner) identAt(i int) bool {
	if s.has(i, '-') {
		i++
	}
	return s.is(i, nameStart) || s.has(i, '-') || s.escapeAt(i)
}

func (s *scanner) numberAt(i int) bool {
	if s.has(i, '+') || s.has(i, '-') {
		i++
	}
	return s.is(i, digit) || s.has(i, '.') && s.is(i+1, digit)
}

// next reads the next token into t.
func (s *scanner) next(t *Token) {
	*t = Token{Flags: s.skipBlank()}
	t.Start = int32(s.pos)
	if s.pos < len(s.src) {
		switch c := s.src[s.pos]; {
		case classes[c]&nameStart != 0:
			s.identLike(t)
		case punctuation[c] != EOF:
			t.Kind = punctuation[c]
			s.pos++
		case classes[c]&digit != 0:
			s.numeric(t)
		default:
			s.symbol(t, c)
		}
	}
	t.End = int32(s.pos)
}

func (s *scanner) skipBlank() (flags Flags) {
	src, i := s.src, s.pos
	for i < len(src) {
		if classes[src[i]]&space != 0 {
			flags = Spaced
			i++
			continue
		}
		if src[i] != '/' || !s.has(i+1, '*') {
			break
		}
		if length := strings.Index(src[i+2:], "*/"); length >= 0 {
			i += length + 4
		} else {
			s.openComment, i = i+2, len(src)
		}
	}
	s.pos = i
	return flags
}

func (s *scanner) symbol(t *Token, c byte) {
	i := s.pos
	switch {
	case c == '"' || c == '\'':
		s.quoted(t, c)
	case s.numberAt(i):
		s.numeric(t)
	case c == '-' && strings.HasPrefix(s.src[i:], "-->"):
		t.Kind, s.pos = CDC, i+3
	case s.identAt(i):
		s.identLike(t)
	case c == '#' && (s.is(i+1, nameStart|nameByte) || s.escapeAt(i+1)):
		if s.identAt(i + 1) {
			t.Flags |= ID
		}
		t.Kind, s.pos = Hash, i+1
		s.name(t)
	case c == '@' && s.identAt(i+1):
		t.Kind, s.pos = AtKeyword, i+1
		s.name(t)
	case c == '<' && strings.HasPrefix(s.src[i:], "<!--"):
		t.Kind, s.pos = CDO, i+4
	default:
		t.Kind, t.Value, s.pos = Delim, s.src[i:i+1], i+1
	}
}

func (s *scanner) name(t *Token) {
	src, start, i := s.src, s.pos, s.pos
	var seen uint8
	for ; i < len(src) && classes[src[i]]&nameByte != 0; i++ {
		seen |= classes[src[i]]
	}
	t.Value = src[start:i]
	if s.has(i, 0) || s.escapeAt(i) {
		for s.is(i, nameStart|nameByte) || s.escapeAt(i) {
			i = s.step(i)
		}
		t.Value, seen = decode(src[start:i]), capital
	}
	if seen&capital != 0 {
		t.Flags |= mixedCase
	}
	s.pos = i
}

// step returns the offset after the byte or escape at i.
func (s *scanner) step(i int) int {
	if s.src[i] != '\\' {
		return i + 1
	}
	i++
	end := i
	for end < i+6 && s.is(end, hexDigit) {
		end++
	}
	if end > i && !s.is(end, space) || end == len(s.src) {
		return end
	}
	if s.src[end] == '\r' && s.has(end+1, '\n') {
		return end + 2
	}
	return end + 1
}

// decode replaces the escapes and NULs of a name, string or URL.
func decode(text string) string {
	s := scanner{src: text}
	decoded := make([]byte, 0, len(text))
	for end := 0; end < len(text); {
		i := end
		end = s.step(i)
		switch c := text[end-1]; {
		case text[i] == '\\' && s.is(i+1, hexDigit):
			code, _ := strconv.ParseInt(strings.TrimSpace(text[i+1:end]), 16, 32)
			if code == 0 {
				code = utf8.RuneError
			}
			decoded = utf8.AppendRune(decoded, rune(code))
		case text[i] == '\\' && s.is(i+1, newline):
		case c == 0 || text[i:end] == `\`:
			decoded = utf8.AppendRune(decoded, utf8.RuneError)
		default:
			decoded = append(decoded, c)
		}
	}
	return string(decoded)
}

func (s *scanner) identLike(t *Token) {
	t.Kind = Ident
	s.name(t)
	if !s.has(s.pos, '(') {
		return
	}
	t.Kind = Function
	s.pos++
	if len(t.Value) == 3 && t.Name() == "url" {
		if i := s.skip(s.pos, space); !s.has(i, '"') && !s.has(i, '\'') {
			s.bareURL(t, i)
		}
	}
}

func (s *scanner) bareURL(t *Token, start int) {
	src, i, plain := s.src, start, true
	for i < len(src) {
		if classes[src[i]]&endsURL == 0 {
			i++
		} else if src[i] == 0 || s.escapeAt(i) {
			i, plain = s.step(i), false
		} else {
			break
		}
	}
	t.Kind, t.Value = URLToken, src[start:i]
	if !plain {
		t.Value = decode(t.Value)
	}
	for i = s.skip(i, space); i < len(src) && src[i] != ')'; i = s.step(i) {
		t.Kind = BadURL
	}
	if i == len(src) {
		t.Flags |= cutShort
	}
	s.pos = min(i+1, len(src))
}

func (s *scanner) quoted(t *Token, quote byte) {
	src, start, plain := s.src, s.pos+1, true
	i := start
	for i < len(src) && src[i] != quote && classes[src[i]]&newline == 0 {
		if src[i] == '\\' || src[i] == 0 {
			if src[i:] == `\` {
				break
			}
			i, plain = s.step(i), false
		} else {
			i++
		}
	}
	t.Kind, t.Value = String, src[start:i]
	if !plain {
		t.Value = decode(t.Value)
	}
	switch {
	case s.has(i, quote):
		s.pos = i + 1
	case s.is(i, newline):
		t.Kind, s.pos = BadString, i
	default:
		t.Flags |= cutShort
		s.pos = len(src)
	}
}

func (s *scanner) numeric(t *Token) {
	i, negative := s.pos, s.src[s.pos] == '-'
	if negative || s.src[i] == '+' {
		t.Flags |= Signed
		i++
	}
	t.Flags |= Integer
	value, i := s.digits(i)
	if s.has(i, '.') && s.is(i+1, digit) {
		t.Flags &^= Integer
		fraction, end := s.digits(i + 1)
		value += fraction * math.Pow10(-min(end-i-1, maxDigits))
		i = end
	}
	if (s.has(i, 'e') || s.has(i, 'E')) && (s.is(i+1, digit) || (s.has(i+1, '+') || s.has(i+1, '-')) && s.is(i+2, digit)) {
		t.Flags &^= Integer
		i = s.skip(i+2, digit)
		// The syntax is sound, and a number out of range comes back as infinity.
		value, _ = strconv.ParseFloat(s.src[s.pos:i], 64)
	} else if negative {
		value = -value
	}
	t.Number, s.pos = float32(max(-math.MaxFloat32, min(value, math.MaxFloat32))), i
	switch {
	case s.has(i, '%'):
		t.Kind, s.pos = Percentage, i+1
	case s.identAt(i):
		t.Kind = Dimension
		s.name(t)
	default:
		t.Kind = Number
	}
}

// maxDigits is more than a float32 can tell apart.
const maxDigits = 60

func (s *scanner) digits(start int) (value float64, end int) {
	for end = start; s.is(end, digit); end++ {
		if end-start < maxDigits {
			value = value*10 + float64(s.src[end]-'0')
		}
	}
	return value, end
}
