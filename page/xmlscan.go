package page

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// from returns the place of what was read since an offset.
func (p *xmlParser) from(start int) Span {
	if p.reference != (Span{}) {
		return p.reference
	}
	return span(start, p.pos)
}

func (p *xmlParser) faultAt(at Span, format string, args ...any) *ParseError {
	if at.Start == at.End {
		_, size := utf8.DecodeRuneInString(p.src[at.Start:])
		if at.End += int32(size); size == 0 {
			at = lastCharacter(p.src)
		}
	}
	return &ParseError{Code: MalformedXML, Span: at, Name: fmt.Sprintf(format, args...)}
}

// fail stops the parse with a fault in what was read since an offset.
func (p *xmlParser) fail(start int, format string, args ...any) {
	panic(p.faultAt(p.from(start), format, args...))
}

func (p *xmlParser) at(prefix string) bool { return strings.HasPrefix(p.text[p.pos:], prefix) }

func (p *xmlParser) eat(prefix string) bool {
	found := p.at(prefix)
	if found {
		p.pos += len(prefix)
	}
	return found
}

func (p *xmlParser) expect(prefix, where string) {
	if !p.eat(prefix) {
		p.fail(p.pos, "%q is missing %s", prefix, where)
	}
}

func (p *xmlParser) space() bool {
	start := p.pos
	p.pos = skipSpace(p.text, start)
	return p.pos > start
}

// until returns the text before a terminator, and moves past both.
func (p *xmlParser) until(terminator, what string) string {
	before, _, found := strings.Cut(p.text[p.pos:], terminator)
	if !found {
		p.fail(p.pos, "%s never ends", what)
	}
	p.pos += len(before) + len(terminator)
	return before
}

func isNameStart(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || r == '_' || r == ':'
	}
	return 0xC0 <= r && r <= 0x2FF && r != 0xD7 && r != 0xF7 || 0x370 <= r && r <= 0x1FFF && r != 0x37E ||
		r == 0x200C || r == 0x200D || 0x2070 <= r && r <= 0x218F || 0x2C00 <= r && r <= 0x2FEF || 0x3001 <= r && r <= 0xD7FF ||
		0xF900 <= r && r <= 0xFDCF || 0xFDF0 <= r && r <= 0xFFFD || 0x10000 <= r && r <= 0xEFFFF
}

func isNamePart(r rune) bool {
	return isNameStart(r) || '0' <= r && r <= '9' || r == '-' || r == '.' || r == 0xB7 || 0x300 <= r && r <= 0x36F || r == 0x203F || r == 0x2040
}

// name reads a name, and fails with a complaint if there is none.
func (p *xmlParser) name(complaint string) string {
	rest := p.text[p.pos:]
	if first, _ := utf8.DecodeRuneInString(rest); rest == "" || !isNameStart(first) {
		p.fail(p.pos, "%s", complaint)
	}
	size := len(rest) - len(strings.TrimLeftFunc(rest, isNamePart))
	p.pos += size
	return rest[:size]
}

var lineEnds = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("\r\n", "\n", "\r", "\n") })

// withLineFeeds normalises the line ends of the source. An entity's were normalised when it was declared.
func (p *xmlParser) withLineFeeds(text string) string {
	if p.reference != (Span{}) || !strings.Contains(text, "\r") {
		return text
	}
	return lineEnds().Replace(text)
}

func (p *xmlParser) atQuote() bool { return p.at(`"`) || p.at("'") }

// literal reads quoted text as it is.
func (p *xmlParser) literal() string {
	if !p.atQuote() {
		p.fail(p.pos, "a value must be in quotes")
	}
	p.pos++
	return p.until(p.text[p.pos-1:p.pos], "the quoted value")
}

// quoted has a function read the inside of quoted text, as if the source ended there.
func (p *xmlParser) quoted(read func()) {
	start, text := p.pos+1, p.text
	end := start + len(p.literal())
	p.text, p.pos = text[:end], start
	read()
	p.text, p.pos = text, end+1
}
