package page

import (
	"iter"
	"strings"
	"unicode/utf8"

	"webvet/page/tag"
)

type tokenKind uint8

const (
	textToken tokenKind = iota
	startToken
	endToken
	commentToken
	doctypeToken
	eofToken
)

// token is what a scanner has just read. Its attributes are the builder's.
type token struct {
	// data is a tag's or doctype's name, or decoded text.
	data string
	span Span
	kind tokenKind
	tag  tag.ID
	// selfClosing is cleared when tree construction acknowledges it.
	selfClosing bool
	forceQuirks bool
}

// scanner is the tokenization stage. x/net/html's Tokenizer delimits comments and CDATA sections.
// Text and tags have to be read here for their spans and errors, so the same pass finds their
// ends: letting the Tokenizer read them too would cost more than the rest of the parse.
type scanner struct {
	builder
	token
	pos int
	// rawText is the element whose contents come next, if those are not markup.
	rawText tag.ID
	// allowCDATA is true in foreign content.
	allowCDATA bool
	// hasNull is true once a NUL has been read.
	hasNull bool
	// The offsets of the next bytes that text cannot keep as they are, and the least of them.
	nextAmpersand, nextReturn, nextNull, plainUntil int
	// nextArrow is the offset of the next "-->" after an escape in a script.
	nextArrow int
	// decoded holds text that differs from the source. It only grows, since strings point into it.
	decoded []byte
}

func newScanner(b builder) scanner {
	return scanner{builder: b, nextAmpersand: -1, nextReturn: -1, nextNull: -1}
}

// tagsOf yields a scanner at each start tag in some text, with no regard for the elements that hold raw text.
func tagsOf(text string) iter.Seq[*scanner] {
	return func(yield func(*scanner) bool) {
		s := newScanner(builder{doc: &Document{}, src: text})
		for s.next(); s.kind != eofToken; s.next() {
			if s.kind == startToken && !yield(&s) {
				return
			}
		}
	}
}

func (s *scanner) fault(code ErrorCode, start, end int, name string) {
	s.doc.addError(ParseError{Code: code, Span: span(start, min(end, len(s.src))), Name: name})
}

// next reads a token.
func (s *scanner) next() {
	s.tag, s.selfClosing = tag.Other, false
	for s.pos < len(s.src) {
		start := s.pos
		if s.scan() {
			s.span = span(start, s.pos)
			return
		}
	}
	s.kind, s.tag, s.data, s.span = eofToken, tag.Other, "", lastCharacter(s.src)
}

// scan moves on, and reports whether what it passed makes a token.
func (s *scanner) scan() bool {
	src, at := s.src, s.pos
	switch {
	case s.rawText != tag.Other:
		return s.scanRawText()
	case src[at] != '<' || !startsMarkup(src, at):
		s.scanText()
		return true
	case isLetter(src[at+1]):
		s.kind = startToken
		return s.scanTag(at + 1)
	case src[at+1] == '/' && isLetter(src[at+2]):
		s.kind = endToken
		return s.scanTag(at + 2)
	}
	return s.scanDeclaration()
}

// startsMarkup reports whether the "<" at an offset is more than text.
func startsMarkup(src string, at int) bool {
	if at+1 == len(src) {
		return false
	}
	c := src[at+1]
	return isLetter(c) || c == '/' && at+2 < len(src) || c == '!' || c == '?'
}

func (s *scanner) scanText() {
	src := s.src
	end := find(src, s.pos, '<')
	for ; end < len(src) && !startsMarkup(src, end); end = find(src, end+1, '<') {
		if end+1 == len(src) || src[end+1] == '/' {
			s.fault(EOFBeforeTagName, end, len(src), "")
		} else {
			s.fault(InvalidFirstCharacterOfTagName, end, end+1, "")
		}
	}
	s.kind, s.data, s.pos = textToken, s.text(s.pos, end, withReferences|keepNull), end
}

func (s *scanner) scanRawText() bool {
	start, end, how := s.pos, len(s.src), verbatim
	switch s.rawText {
	case tag.Plaintext:
	case tag.Script:
		end = s.scriptEnd()
	case tag.Title, tag.Textarea:
		how = withReferences
		fallthrough
	default:
		end = find(s.src, start, '<')
		for end < len(s.src) && !hasTag(s.src[end:], "</", s.rawText) {
			end = find(s.src, end+1, '<')
		}
	}
	s.kind, s.data, s.pos, s.rawText = textToken, s.text(start, end, how), end, tag.Other
	return end > start
}

// hasTag reports whether text starts with an opener and then exactly this tag name.
func hasTag(text, opener string, id tag.ID) bool {
	end := len(opener) + len(id.String())
	return end < len(text) && strings.HasPrefix(text, opener) && hasPrefixFold(text[len(opener):], id.String()) &&
		classes[text[end]]&endsTagName != 0
}

// scriptEnd finds the end of script data, in which "<!--" lets a "<script>" hide the next "</script>".
func (s *scanner) scriptEnd() int {
	src := s.src
	escapedUntil, hidden := 0, false
	for at := find(src, s.pos, '<'); at < len(src); at = find(src, at+1, '<') {
		escaped := at < escapedUntil
		hidden = hidden && escaped
		switch rest := src[at:]; {
		case hasTag(rest, "</", tag.Script):
			if !hidden {
				return at
			}
			hidden = false
		case escaped:
			hidden = hidden || hasTag(rest, "<", tag.Script)
		case strings.HasPrefix(rest, "<!--"):
			// A search that runs far is remembered, or many such scripts would take quadratic time.
			if s.nextArrow <= at {
				s.nextArrow = len(src)
				if i := strings.Index(rest, "-->"); i >= 0 {
					s.nextArrow = at + i
				}
			}
			escapedUntil = s.nextArrow
		}
	}
	if escapedUntil == len(src) {
		s.fault(EOFInScriptHTMLCommentLikeText, int(lastCharacter(src).Start), len(src), "")
	}
	return len(src)
}

func lastCharacter(src string) Span {
	_, size := utf8.DecodeLastRuneInString(src)
	return span(len(src)-size, len(src))
}
