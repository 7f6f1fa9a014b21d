package page

import (
	"strings"
	"unicode/utf8"

	"webvet/page/tag"
)

const (
	xmlURI    = "http://www.w3.org/XML/1998/namespace"
	xmlnsURI  = "http://www.w3.org/2000/xmlns/"
	xlinkURI  = "http://www.w3.org/1999/xlink"
	xhtmlURI  = "http://www.w3.org/1999/xhtml"
	svgURI    = "http://www.w3.org/2000/svg"
	mathMLURI = "http://www.w3.org/1998/Math/MathML"
)

// xmlElement is an open element: its name as written, and the prefixes that it binds.
type xmlElement struct {
	name     string
	prefixes []string
}

func (p *xmlParser) startTag(start int) {
	name := p.name(`"<" must start a tag, or be written "&lt;"`)
	switch {
	case len(p.open) == MaxDepth:
		panic(tooDeep())
	case len(p.open) == 0 && p.sawRoot:
		p.fail(start, "<%s> comes after the end of the root element", name)
	}
	p.attrs = p.attrs[:0]
	for spaced := p.space(); !p.at(">") && !p.at("/>"); spaced = p.space() {
		if !spaced {
			p.fail(p.pos, `the tag <%s> needs a space or ">" here`, name)
		}
		if attr := p.attribute(); !p.addAttr(attr) {
			panic(p.faultAt(attr.Span, "the attribute %s is given twice", attr.Name))
		}
	}
	selfClosed := p.eat("/")
	p.pos++
	at := p.from(start)
	for _, attr := range p.defaults[name] {
		attr.Span, attr.ValueSpan = at, at
		p.expand(len(attr.Name) + len(attr.Value))
		p.addAttr(attr)
	}
	p.open = append(p.open, xmlElement{name, p.bindPrefixes()})
	uri, local := p.resolve(name, at)
	p.resolveAttrs()

	n := p.newNode(ElementNode, local, at)
	switch n.Attrs = p.keepAttrs(); uri {
	case xhtmlURI:
		n.Tag = tag.Lookup(local)
	case svgURI:
		n.Namespace = SVGNamespace
	case mathMLURI:
		n.Namespace = MathMLNamespace
	default:
		n.Namespace = OtherNamespace
	}
	p.current.insert(n, nil)
	p.current, p.sawRoot = n, true
	if selfClosed {
		n.Flags = SelfClosed
		p.closeElement()
	}
}

func (p *xmlParser) equals(name string) {
	if p.space(); !p.eat("=") {
		p.fail(p.pos, "the attribute %s needs a value", name)
	}
	p.space()
}

func (p *xmlParser) attribute() Attr {
	start := p.pos
	attr := Attr{Name: p.name("the name of an attribute, or the end of the tag, is missing")}
	p.equals(attr.Name)
	attr.Value, attr.ValueSpan = p.attributeValue()
	attr.Span = p.from(start)
	return attr
}

func (p *xmlParser) attributeValue() (value string, at Span) {
	p.quoted(func() {
		start := p.pos
		if value = p.text[start:]; strings.ContainsAny(value, "&<\t\n\r") {
			var decoded strings.Builder
			p.decodeValue(&decoded)
			value = decoded.String()
		}
		p.pos = len(p.text)
		at = p.from(start)
	})
	return value, at
}

// decodeValue normalises the rest of the text as an attribute's value.
func (p *xmlParser) decodeValue(out *strings.Builder) {
	for p.pos < len(p.text) {
		switch c := p.text[p.pos]; {
		case c == '<':
			p.fail(p.pos, `"<" must be written "&lt;" in an attribute's value`)
		case c == '&':
			out.WriteString(p.expandReference(func() { p.decodeValue(out) }))
			continue
		case p.at("\r\n"):
		case isSpace(c):
			out.WriteByte(' ')
		default:
			out.WriteByte(c)
		}
		p.pos++
	}
}

// bindPrefixes applies the namespace declarations of the tag being read.
func (p *xmlParser) bindPrefixes() (prefixes []string) {
	for _, attr := range p.attrs {
		prefix, prefixed := strings.CutPrefix(attr.Name, "xmlns:")
		switch {
		case attr.Name == "xmlns":
			prefix = ""
		case !prefixed:
			continue
		case attr.Value == "":
			panic(p.faultAt(attr.Span, "the prefix %s cannot be bound to an empty namespace", prefix))
		}
		if prefix == "xmlns" || attr.Value == xmlnsURI || (prefix == "xml") != (attr.Value == xmlURI) {
			panic(p.faultAt(attr.Span, "the prefixes xml and xmlns, and their namespaces, are reserved"))
		}
		prefixes = append(prefixes, prefix)
		p.namespaces[prefix] = append(p.namespaces[prefix], attr.Value)
	}
	return prefixes
}

// resolve splits a qualified name into its namespace and its local part.
func (p *xmlParser) resolve(name string, at Span) (uri, local string) {
	prefix, local, prefixed := strings.Cut(name, ":")
	if !prefixed {
		prefix, local = "", name
	} else if first, _ := utf8.DecodeRuneInString(local); prefix == "" || local == "" || !isNameStart(first) || strings.Contains(local, ":") {
		panic(p.faultAt(at, "%s is not a prefix and a name with one colon between them", name))
	}
	switch bound := p.namespaces[prefix]; {
	case len(bound) > 0:
		return bound[len(bound)-1], local
	case prefix == "xmlns":
		return xmlnsURI, local
	case prefixed:
		panic(p.faultAt(at, "the prefix %s is not declared with xmlns:%s", prefix, prefix))
	}
	return "", local
}

// resolveAttrs checks the prefixed attributes, and gives XLink's the prefix that they have in HTML.
func (p *xmlParser) resolveAttrs() {
	seen := map[[2]string]bool{}
	for i := range p.attrs {
		attr := &p.attrs[i]
		if !strings.Contains(attr.Name, ":") {
			continue
		}
		uri, local := p.resolve(attr.Name, attr.Span)
		// A prefix expands too, and a huge namespace would be hashed for each use.
		p.expand(len(uri) / 256)
		if seen[[2]string{uri, local}] {
			panic(p.faultAt(attr.Span, "the attribute %s is given twice, under two prefixes for one namespace", local))
		}
		seen[[2]string{uri, local}] = true
		if uri == xlinkURI && !strings.HasPrefix(attr.Name, "xlink:") {
			attr.Name = "xlink:" + local
		}
	}
}

func (p *xmlParser) endTag(start int) {
	name := p.name(`"</" must be followed by a name`)
	p.space()
	p.expect(">", "in the end tag")
	switch {
	case len(p.open) == p.floor:
		p.fail(start, "</%s> has no start tag", name)
	case name != p.open[len(p.open)-1].name:
		p.failUnclosed(start)
	}
	p.current.EndTag = p.from(start)
	p.closeElement()
}

func (p *xmlParser) failUnclosed(start int) {
	name := p.open[len(p.open)-1].name
	fault := p.faultAt(p.from(start), "<%s> must first be closed with </%s>", name, name)
	fault.Open = p.current
	panic(fault)
}

func (p *xmlParser) closeElement() {
	last := len(p.open) - 1
	for _, prefix := range p.open[last].prefixes {
		p.namespaces[prefix] = p.namespaces[prefix][:len(p.namespaces[prefix])-1]
	}
	p.open, p.current = p.open[:last], p.current.Parent
}
