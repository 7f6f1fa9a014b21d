package page

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Instruction is a processing instruction in an XML document.
type Instruction struct {
	Target string
	Span   Span
	// Attrs are the pseudo-attributes of an xml-stylesheet instruction, duplicates included.
	Attrs []Attr
	// Malformed is true if such an instruction holds anything else.
	Malformed bool
}

// xmlParser reads XML 1.0 with namespaces. encoding/xml cannot serve: it gives attributes no
// positions, ignores the internal subset, and accepts much that is not well-formed.
// The first fault unwinds the parser as a panic with a ParseError.
type xmlParser struct {
	builder
	// text is the source, or the replacement text of the entity being read.
	text string
	pos  int
	// reference is where the outermost entity being read was referred to, or zero.
	reference Span

	current *Node
	open    []xmlElement
	// floor is the number of elements that were open when the entity being read began.
	floor      int
	namespaces map[string][]string
	sawRoot    bool
	dtd
}

func parseXML(doc *Document) {
	p := &xmlParser{builder: newBuilder(doc), text: doc.Source, namespaces: map[string][]string{"xml": {xmlURI}}}
	p.current = doc.Root
	fault := p.try(p.document)
	if at, r := firstNonXMLCharacter(doc.Source); at >= 0 && (fault == nil || int(fault.Span.End) > at) {
		fault = &ParseError{Code: MalformedXML, Span: span(at, at+utf8.RuneLen(r)), Name: fmt.Sprintf("XML does not allow the character %U", r)}
	}
	if fault != nil {
		doc.addError(*fault)
	}
}

// try returns the fault that stops a step, if any.
func (p *xmlParser) try(step func()) (fault *ParseError) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *ParseError:
			fault = cause
		default:
			panic(cause)
		}
	}()
	step()
	return nil
}

func isXMLCharacter(r rune) bool {
	return r >= ' ' && utf8.ValidRune(r) && r != 0xFFFE && r != 0xFFFF || r == '\t' || r == '\n' || r == '\r'
}

func firstNonXMLCharacter(source string) (at int, r rune) {
	var size int
	for ; ; at += size {
		if at = nextUnusual(source, at); at == len(source) {
			return -1, 0
		}
		if r, size = utf8.DecodeRuneInString(source[at:]); !isXMLCharacter(r) {
			return at, r
		}
	}
}

func (p *xmlParser) document() {
	if p.doc.Kind == Sitemap && p.space() && p.at("<?xml ") {
		// Search engines read on past this common slip.
		p.doc.addError(*p.faultAt(span(p.pos, p.pos), misplacedDeclaration))
	}
	if p.at("<?xml") && skipSpace(p.text, p.pos+len("<?xml")) > p.pos+len("<?xml") {
		p.declaration()
	}
	p.content()
	if !p.sawRoot {
		p.fail(p.pos, "the document has no root element")
	}
}

const misplacedDeclaration = "the XML declaration must be the very first thing in the file"

func (p *xmlParser) declaration() {
	start := p.pos
	p.pos += len("<?xml")
	value := func(name string) (string, bool) {
		before := p.pos
		if !p.space() || !p.eat(name) {
			p.pos = before
			return "", false
		}
		p.equals(name)
		return p.literal(), true
	}
	version, _ := value("version")
	if minor, ok := strings.CutPrefix(version, "1."); !ok || minor == "" || strings.Trim(minor, "0123456789") != "" {
		p.fail(start, `the XML declaration must start with version="1.0"`)
	}
	if label, ok := value("encoding"); ok && (label == "" || !isLetter(label[0])) {
		p.fail(start, "%q is not the name of an encoding", label)
	}
	standalone, ok := value("standalone")
	if p.standalone = standalone == "yes"; ok && !p.standalone && standalone != "no" {
		p.fail(start, `standalone must be "yes" or "no"`)
	}
	p.space()
	p.expect("?>", "at the end of the XML declaration")
}

// content reads to the end of the source or of an entity.
func (p *xmlParser) content() {
	for p.pos < len(p.text) {
		start, outside := p.pos, len(p.open) == 0
		switch {
		case p.eat("</"):
			p.endTag(start)
		case p.eat("<!--"):
			p.current.insert(p.newNode(CommentNode, p.comment(), p.from(start)), nil)
		case p.eat("<?"):
			p.instruction(start)
		case outside && p.doc.Doctype == nil && !p.sawRoot && p.eat("<!DOCTYPE"):
			p.doctype(start)
		case !outside && p.eat("<![CDATA["):
			p.addCharacters(p.withLineFeeds(p.until("]]>", "the CDATA section")), start)
		case p.eat("<!"):
			p.fail(start, `"<!" must start a comment, a CDATA section in an element, or one upper-case DOCTYPE before the root element`)
		case p.eat("<"):
			p.startTag(start)
		case outside:
			if !p.space() {
				p.fail(start, "text is not allowed outside the root element")
			}
		case p.at("&"):
			p.addCharacters(p.expandReference(p.content), start)
		default:
			p.characters()
		}
	}
	if len(p.open) > p.floor {
		p.failUnclosed(p.pos)
	}
}

func (p *xmlParser) characters() {
	start := p.pos
	for ; p.pos < len(p.text) && p.text[p.pos] != '<' && p.text[p.pos] != '&'; p.pos++ {
		if p.text[p.pos] == ']' && p.at("]]>") {
			p.fail(p.pos, `"]]>" must be written "]]&gt;" in text`)
		}
	}
	// The indentation of a full-size sitemap would double its nodes.
	if text := p.text[start:p.pos]; p.doc.Kind != Sitemap || !isBlank(text) {
		p.addCharacters(p.withLineFeeds(text), start)
	}
}

func (p *xmlParser) addCharacters(text string, start int) {
	if text != "" {
		p.addText(p.current, nil, text, p.from(start))
	}
}

func (p *xmlParser) comment() string {
	data := p.until("--", "the comment")
	if !p.eat(">") {
		p.fail(p.pos-len("--"), `"--" is not allowed inside a comment`)
	}
	return p.withLineFeeds(data)
}

func (p *xmlParser) instruction(start int) {
	in := Instruction{Target: p.name(`"<?" must be followed by a name`)}
	if strings.EqualFold(in.Target, "xml") {
		p.fail(start, misplacedDeclaration)
	}
	if strings.Contains(in.Target, ":") || !p.at("?>") && !p.space() {
		p.fail(start, "the target of a processing instruction must be a name with no colon, followed by a space")
	}
	dataStart := p.pos
	data := p.until("?>", "the processing instruction")
	in.Span = p.from(start)
	if in.Target == "xml-stylesheet" {
		pseudo := xmlParser{builder: p.builder, text: p.text[:dataStart+len(data)], pos: dataStart, reference: p.reference}
		in.Malformed = pseudo.try(func() {
			for ; pseudo.pos < len(pseudo.text); pseudo.space() {
				checkAttrCount(len(in.Attrs))
				in.Attrs = append(in.Attrs, pseudo.attribute())
			}
		}) != nil
	}
	p.count(2 + 2*len(in.Attrs))
	p.doc.Instructions = append(p.doc.Instructions, in)
}
