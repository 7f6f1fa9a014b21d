package page

import "webvet/page/tag"

// The classes of a byte in a tag.
const (
	endsTagName uint8 = 1 << iota
	endsAttrName
	endsValue
	// needsFolding marks upper case and NUL, which a name does not keep.
	needsFolding
	badInName
	badInValue

	spaceClasses = endsTagName | endsAttrName | endsValue
)

var classes = func() [256]uint8 {
	table := [256]uint8{
		' ': spaceClasses, '\t': spaceClasses, '\n': spaceClasses, '\f': spaceClasses, '\r': spaceClasses, '>': spaceClasses,
		'/': endsTagName | endsAttrName, '=': endsAttrName | badInValue, '`': badInValue, 0: needsFolding,
		'"': badInName | badInValue, '\'': badInName | badInValue, '<': badInName | badInValue,
	}
	for c := 'A'; c <= 'Z'; c++ {
		table[c] = needsFolding
	}
	return table
}()

// scanUntil returns the offset of the first byte of a class, and the classes of the bytes before it.
func scanUntil(src string, at int, stop uint8) (end int, seen uint8) {
	for ; at < len(src); at++ {
		class := classes[src[at]]
		if class&stop != 0 {
			break
		}
		seen |= class
	}
	return at, seen
}

func (s *scanner) name(start, end int, seen uint8) string {
	if seen&needsFolding == 0 {
		return s.src[start:end]
	}
	return lower(s.text(start, end, verbatim))
}

// scanTag reads the tag whose name starts at an offset. A tag that the file ends in is no token.
func (s *scanner) scanTag(nameStart int) bool {
	src := s.src
	at, seen := scanUntil(src, nameStart, endsTagName)
	s.data = s.name(nameStart, at, seen)
	if s.tag = tag.Lookup(s.data); s.tag != tag.Other {
		s.data = s.tag.String()
	}
	s.attrs = s.attrs[:0]
	for at < len(src) {
		switch c := src[at]; {
		case c == '>':
			if s.kind == endToken {
				s.checkEndTag(at + 1)
			}
			s.pos = at + 1
			return true
		case isSpace(c):
			at++
		case c != '/':
			at = s.scanAttr(at)
		default:
			if at++; at < len(src) {
				if s.selfClosing = src[at] == '>'; !s.selfClosing {
					s.fault(UnexpectedSolidusInTag, at-1, at, s.data)
				}
			}
		}
	}
	s.fault(EOFInTag, s.pos, len(src), s.data)
	s.pos = len(src)
	return false
}

func (s *scanner) checkEndTag(end int) {
	if len(s.attrs) > 0 {
		s.fault(EndTagWithAttributes, s.pos, end, s.data)
	}
	if s.selfClosing {
		s.fault(EndTagWithTrailingSolidus, s.pos, end, s.data)
	}
	s.selfClosing = false
}

// scanAttr reads the attribute at an offset and returns its end.
func (s *scanner) scanAttr(start int) (end int) {
	src := s.src
	end, seen := scanUntil(src, start+1, endsAttrName)
	seen |= classes[src[start]]
	attr := Attr{Name: s.name(start, end, seen), ValueSpan: span(end, end)}
	if src[start] == '=' {
		s.fault(UnexpectedEqualsSignBeforeAttributeName, start, start+1, attr.Name)
	}
	if seen&badInName != 0 {
		s.faultEach(badInName, UnexpectedCharacterInAttributeName, start, end, attr.Name)
	}
	if at := skipSpace(src, end); at < len(src) && src[at] == '=' {
		end = s.scanValue(&attr, skipSpace(src, at+1))
	}
	attr.Span = span(start, end)
	if !s.addAttr(attr) {
		s.fault(DuplicateAttribute, start, end, attr.Name)
	}
	return end
}

func (s *scanner) scanValue(attr *Attr, start int) (end int) {
	src := s.src
	if start == len(src) {
		return start
	}
	switch quote := src[start]; quote {
	case '>':
		s.fault(MissingAttributeValue, start, start+1, attr.Name)
		return start
	case '"', '\'':
		end = find(src, start+1, quote)
		attr.Value, attr.ValueSpan = s.text(start+1, end, withReferences|inAttribute), span(start+1, end)
		if end++; end < len(src) && classes[src[end]]&endsTagName == 0 {
			s.fault(MissingWhitespaceBetweenAttributes, end-1, end, attr.Name)
		}
		return min(end, len(src))
	}
	end, seen := scanUntil(src, start, endsValue)
	attr.Value, attr.ValueSpan = s.text(start, end, withReferences|inAttribute), span(start, end)
	if seen&badInValue != 0 {
		s.faultEach(badInValue, UnexpectedCharacterInUnquotedAttributeValue, start, end, attr.Name)
	}
	return end
}

func (s *scanner) faultEach(class uint8, code ErrorCode, start, end int, name string) {
	for at := start; at < end; at++ {
		if classes[s.src[at]]&class != 0 {
			s.fault(code, at, at+1, name)
		}
	}
}
