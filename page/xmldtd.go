package page

import (
	"slices"
	"strings"
)

// maxEntityDepth is the most entities that may be within each other.
const maxEntityDepth = 64

// dtd is what the internal subset declares. Nothing external is ever loaded.
type dtd struct {
	entities map[string]*entity
	// defaults holds the attributes that an element has unless it gives them.
	defaults map[string][]Attr
	// htmlEntities is true under a doctype for which browsers supply HTML's named references.
	htmlEntities bool
	// incomplete is true if declarations that were not read could define further entities.
	incomplete, standalone bool
	expanded, entityDepth  int
}

type entity struct {
	text   string
	inside bool
}

// htmlEntityDoctypes are listed in HTML's "Parsing XML documents".
var htmlEntityDoctypes = []string{
	"-//W3C//DTD XHTML 1.0 Transitional//EN", "-//W3C//DTD XHTML 1.1//EN", "-//W3C//DTD XHTML 1.0 Strict//EN",
	"-//W3C//DTD XHTML 1.0 Frameset//EN", "-//W3C//DTD XHTML Basic 1.0//EN", "-//W3C//DTD XHTML 1.1 plus MathML 2.0//EN",
	"-//W3C//DTD XHTML 1.1 plus MathML 2.0 plus SVG 1.1//EN", "-//W3C//DTD MathML 2.0//EN",
	"-//WAPFORUM//DTD XHTML Mobile 1.0//EN", "-//WAPFORUM//DTD XHTML Mobile 1.1//EN", "-//WAPFORUM//DTD XHTML Mobile 1.2//EN",
}

func (p *xmlParser) doctype(start int) {
	p.needSpace()
	doctype := p.newNode(DoctypeNode, p.name("the doctype needs a name"), Span{})
	p.space()
	doctype.Attrs = p.externalID()
	p.htmlEntities = slices.Contains(htmlEntityDoctypes, doctype.Value("public"))
	p.incomplete = doctype.Attrs != nil && !p.htmlEntities
	if p.space(); p.eat("[") {
		p.entities, p.defaults = map[string]*entity{}, map[string][]Attr{}
		p.internalSubset()
		p.space()
	}
	p.expect(">", "at the end of the doctype")
	doctype.Span, p.doc.Doctype = p.from(start), doctype
	p.current.insert(doctype, nil)
}

func (p *xmlParser) needSpace() {
	if !p.space() {
		p.fail(p.pos, "a space is missing in the declaration")
	}
}

// externalID reads the public and system identifiers, if any come next.
func (p *xmlParser) externalID() (identifiers []Attr) {
	read := func(name string) {
		start := p.pos
		if p.space(); p.pos == start || !p.atQuote() {
			p.fail(start, "a space and a quoted %s identifier are missing", name)
		}
		identifiers = append(identifiers, Attr{Name: name, Value: p.literal(), Span: p.from(start), ValueSpan: p.from(start)})
	}
	if p.eat("PUBLIC") {
		read("public")
		read("system")
	} else if p.eat("SYSTEM") {
		read("system")
	}
	return identifiers
}

func (p *xmlParser) internalSubset() {
	for p.space(); !p.eat("]"); p.space() {
		p.count(1)
		switch start := p.pos; {
		case p.eat("<!--"):
			p.comment()
		case p.eat("<?"):
			p.instruction(start)
		case p.eat("%"):
			p.name(`"%" must be followed by the name of a parameter entity`)
			p.expect(";", "after the parameter entity")
			p.incomplete = true
		case p.eat("<!ENTITY"):
			p.entityDeclaration()
		case p.eat("<!ATTLIST"):
			p.attributeList()
		case p.eat("<!ELEMENT"), p.eat("<!NOTATION"):
			p.endDeclaration()
		default:
			p.fail(start, `a declaration or "]" is missing in the doctype`)
		}
	}
}

// endDeclaration skips the rest of a declaration, which matters only for validation against the DTD.
func (p *xmlParser) endDeclaration() {
	for !p.eat(">") {
		switch {
		case p.pos == len(p.text), p.at("<"):
			p.fail(p.pos, `">" is missing at the end of the declaration`)
		case p.atQuote():
			p.literal()
		default:
			p.pos++
		}
	}
}

func (p *xmlParser) entityDeclaration() {
	p.needSpace()
	isParameter := p.eat("%")
	p.space()
	name := p.name("the entity needs a name")
	p.needSpace()
	var text strings.Builder
	if p.externalID() == nil {
		p.quoted(func() {
			for p.pos < len(p.text) {
				if p.at("&#") {
					text.WriteString(p.characterReference())
					continue
				}
				start := p.pos
				p.pos = find(p.text, start+1, '&')
				text.WriteString(p.withLineFeeds(p.text[start:p.pos]))
			}
		})
	} else if p.space() && p.eat("NDATA") {
		p.needSpace()
		p.name("NDATA needs the name of a notation")
	}
	p.space()
	p.expect(">", "at the end of the entity")
	if !isParameter && p.entities[name] == nil {
		p.entities[name] = &entity{text: text.String()}
	}
}

var attributeTypes = []string{"CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"}

// attributeList keeps the defaults, through which some SVG editors declare their namespaces.
func (p *xmlParser) attributeList() {
	p.needSpace()
	element := p.name("the attribute list needs the name of an element")
	for p.space(); !p.eat(">"); p.space() {
		attr := Attr{Name: p.name("the name of an attribute is missing in the list")}
		if p.needSpace(); p.eat("NOTATION") {
			p.needSpace()
		}
		if p.at("(") {
			p.until(")", "the list of values")
		} else if kind := p.name("the type of an attribute is missing in the list"); !slices.Contains(attributeTypes, kind) {
			p.fail(p.pos-len(kind), "%s is not a type of attribute", kind)
		}
		if p.needSpace(); p.eat("#REQUIRED") || p.eat("#IMPLIED") {
			continue
		}
		if p.eat("#FIXED") {
			p.needSpace()
		}
		attr.Value, _ = p.attributeValue()
		p.count(1)
		p.defaults[element] = append(p.defaults[element], attr)
	}
}

func (p *xmlParser) characterReference() string {
	start, base := p.pos, rune(10)
	if p.pos += len("&#"); p.eat("x") {
		base = 16
	}
	var r rune
	if r, p.pos = parseDigits(p.text, p.pos, base); !p.eat(";") || !isXMLCharacter(r) {
		p.fail(start, `a character reference needs the number of a character that XML allows, and ";"`)
	}
	return string(r)
}

// expand counts text that the document did not write out.
func (p *xmlParser) expand(size int) {
	if p.expanded += size; p.expanded > MaxExpansion {
		panic(&LimitError{"bytes from XML entities", MaxExpansion})
	}
}

// expandReference reads the reference that comes next. It returns the characters that it
// stands for, or has a function read the text of a declared entity in place of the source.
func (p *xmlParser) expandReference(read func()) string {
	start := p.pos
	if text, size := commonReference(p.text[start:]); size > 0 {
		p.pos += size
		return text
	}
	if p.at("&#") {
		return p.characterReference()
	}
	const bareAmpersand = `"&" must start a reference that ends in ";", or be written "&amp;"`
	p.pos++
	name := p.name(bareAmpersand)
	if !p.eat(";") {
		p.fail(start, bareAmpersand)
	}
	if declared := p.entities[name]; declared != nil {
		p.enter(declared, start, read)
		return ""
	}
	if text := namedReference(p.text[start:p.pos]); text != "" && p.htmlEntities {
		return text
	}
	if !p.incomplete || p.standalone {
		p.fail(start, "the entity &%s; is not declared: write the character itself or its number", name)
	}
	return ""
}

func (p *xmlParser) enter(e *entity, start int, read func()) {
	if e.inside {
		p.fail(start, "the entity %s refers to itself", p.text[start:p.pos])
	}
	if p.entityDepth++; p.entityDepth > maxEntityDepth {
		panic(&LimitError{"XML entities within each other", maxEntityDepth})
	}
	p.expand(len(e.text))
	text, pos, reference, floor := p.text, p.pos, p.reference, p.floor
	p.reference = p.from(start)
	p.text, p.pos, p.floor, e.inside = e.text, 0, len(p.open), true
	read()
	p.text, p.pos, p.reference, p.floor, e.inside = text, pos, reference, floor, false
	p.entityDepth--
}
