package page

import "webvet/page/tag"

type insertionMode uint8

const (
	initial insertionMode = iota
	beforeHTML
	beforeHead
	inHead
	inHeadNoscript
	afterHead
	inBody
	inText
	inTable
	inCaption
	inColumnGroup
	inTableBody
	inRow
	inCell
	inTemplate
	afterBody
	afterAfterBody
	inFrameset
	afterFrameset
	afterAfterFrameset
)

// parser is the HTML standard's tree construction stage, with scripting disabled.
// The method for an insertion mode returns false to have the token processed again.
type parser struct {
	scanner
	mode, modeAfterText insertionMode
	templateModes       []insertionMode

	stack   []openElement
	current *Node
	// innermost is the position, plus one, of the innermost open element of each tag.
	innermost [tag.Count]int16
	// formatting is the list of active formatting elements. A marker is nil.
	formatting []*Node
	scratch    []*Node

	head, form *Node
	// context is the element that a fragment is parsed in.
	context *Node
	// cutParagraph is the last p, if a block's start tag closed it.
	cutParagraph *Node

	framesetOK, fostering bool
	// newlineAt is the offset at which a line feed is dropped, after the start tag of a pre or the like.
	newlineAt int32
	// declared is the first known encoding in a meta element.
	declared string
	steps    int
}

func newParser(doc *Document) *parser {
	doc.checkInputStream()
	b := newBuilder(doc)
	p := &doc.arena.parser
	b.attrs = p.attrs
	p.scanner, p.framesetOK, p.newlineAt, p.current = newScanner(b), true, -1, doc.Root
	return p
}

// forget keeps only the room in the parser's lists.
func (p *parser) forget() {
	stack, attrs := p.stack[:0], p.attrs[:0]
	clear(stack[:cap(stack)])
	clear(attrs[:cap(attrs)])
	*p = parser{stack: stack}
	p.attrs = attrs
}

func (p *parser) run() {
	for p.kind != eofToken {
		p.allowCDATA = p.adjustedCurrent().Namespace != HTMLNamespace
		p.next()
		if p.span.Start == p.newlineAt && p.kind == textToken && p.data[0] == '\n' {
			if p.dropText(1); p.data == "" {
				continue
			}
		}
		for !p.dispatch() {
		}
		if p.selfClosing && p.kind == startToken && traits[p.tag]&void == 0 {
			p.report(SelfClosingNonVoid, nil)
		}
	}
}

func (p *parser) adjustedCurrent() *Node {
	if p.context != nil && len(p.stack) == 1 {
		return p.context
	}
	return p.current
}

func (p *parser) dispatch() bool {
	if in := p.adjustedCurrent(); in.Namespace != HTMLNamespace && p.isForeignToken(in) {
		return p.inForeignContent()
	}
	return p.byMode()
}

func (p *parser) byMode() bool {
	if (p.kind == commentToken || p.kind == doctypeToken) && p.mode != initial {
		p.commentOrDoctype()
		return true
	}
	switch p.mode {
	case inBody:
		return p.inBody()
	case initial:
		return p.initial()
	case beforeHTML:
		return p.beforeHTML()
	case beforeHead:
		return p.beforeHead()
	case inHead:
		return p.inHead()
	case inHeadNoscript:
		return p.inHeadNoscript()
	case afterHead:
		return p.afterHead()
	case inText:
		return p.inText()
	case inTable:
		return p.inTable()
	case inCaption:
		return p.inCaption()
	case inColumnGroup:
		return p.inColumnGroup()
	case inTableBody:
		return p.inTableBody()
	case inRow:
		return p.inRow()
	case inCell:
		return p.inCell()
	case inTemplate:
		return p.inTemplate()
	case afterBody, afterAfterBody:
		return p.afterBody()
	}
	return p.inOrAfterFrameset()
}

// spend counts the steps of a search that hostile markup could make long and frequent.
func (p *parser) spend(steps int) {
	if p.steps += steps; p.steps > maxRecovery {
		panic(&LimitError{"steps to repair misnested tags", maxRecovery})
	}
}

func (p *parser) isStart(id tag.ID) bool { return p.kind == startToken && p.tag == id }
func (p *parser) isEnd(id tag.ID) bool   { return p.kind == endToken && p.tag == id }

// report records an error at the token in hand. For text it leaves out leading whitespace.
func (p *parser) report(code ErrorCode, open *Node) {
	e := ParseError{Code: code, Span: p.span, Open: open}
	switch p.kind {
	case startToken, endToken:
		e.Name = p.data
	case textToken:
		e.Span.Start = int32(skipSpace(p.src[:max(p.span.End-1, p.span.Start)], int(p.span.Start)))
	}
	p.doc.addError(e)
}

func (p *parser) strayStartTag() bool {
	p.report(StrayStartTag, nil)
	return true
}

func (p *parser) strayEndTag() bool {
	switch at := p.open(p.tag); {
	case traits[p.tag]&void != 0:
		p.report(VoidEndTag, nil)
	case at > 0 && p.tag != tag.Other:
		p.report(StrayEndTag, p.stack[at].node)
	default:
		p.report(StrayEndTag, nil)
	}
	return true
}

// commentOrDoctype handles the tokens that nearly all modes treat alike.
func (p *parser) commentOrDoctype() {
	if p.kind == doctypeToken {
		p.report(StrayDoctype, nil)
		return
	}
	parent := p.current
	if parent.Namespace == HTMLNamespace {
		switch p.mode {
		case afterBody:
			parent = p.stack[0].node
		case afterAfterBody, afterAfterFrameset:
			parent = p.doc.Root
		}
	}
	parent.insert(p.newNode(CommentNode, p.data, p.span), nil)
}

// dropText takes n characters of whitespace off the front of the text in hand, and returns them.
func (p *parser) dropText(n int) (string, Span) {
	dropped, end := p.data[:n], int(p.span.Start)
	for range n {
		switch rest := p.src[end:p.span.End]; {
		case len(rest) > 1 && rest[:2] == "\r\n":
			end += 2
		case rest != "" && rest[0] == '&':
			end += min(find(rest[:min(len(rest), len("&NewLine;"))], 0, ';')+1, len(rest))
		case rest != "":
			end++
		}
	}
	at := span(int(p.span.Start), end)
	p.data, p.span.Start = p.data[n:], at.End
	return dropped, at
}

// leadingSpace deals with the whitespace that text starts with, and reports whether the token is used up.
func (p *parser) leadingSpace(keep bool) bool {
	if p.kind != textToken {
		return false
	}
	if space, at := p.dropText(skipSpace(p.data, 0)); keep && space != "" {
		p.insertText(space, at)
	}
	return p.data == ""
}

// insertionPoint is "the appropriate place for inserting a node" into a target.
func (p *parser) insertionPoint(target *Node) (parent, before *Node, flags Flags) {
	if !p.fostering || traits[target.Tag]&fosters == 0 {
		return target, nil, 0
	}
	last := p.stack[p.open(tag.Table, tag.Template, tag.HTML)].node
	if last.Tag == tag.Table {
		return last.Parent, last, Fostered
	}
	return last, nil, Fostered
}

func (p *parser) placeIn(target, n *Node) {
	parent, before, flags := p.insertionPoint(target)
	n.Flags |= flags
	parent.insert(n, before)
}

func (p *parser) place(n *Node) { p.placeIn(p.current, n) }

func (p *parser) insertText(text string, at Span) {
	parent, before, flags := p.insertionPoint(p.current)
	p.addText(parent, before, text, at).Flags |= flags
}

func (p *parser) elementForToken() *Node {
	n := p.newNode(ElementNode, p.data, p.span)
	n.Tag, n.Attrs = p.tag, p.keepAttrs()
	if p.selfClosing {
		n.Flags = SelfClosed
	}
	return n
}

// insertElement opens an element for the start tag in hand.
func (p *parser) insertElement() *Node {
	n := p.elementForToken()
	p.place(n)
	p.push(n)
	return n
}

func (p *parser) insertVoid() { p.place(p.elementForToken()) }

// imply opens an element that has no start tag.
func (p *parser) imply(id tag.ID) *Node {
	n := p.newNode(ElementNode, id.String(), p.span)
	n.Tag, n.Flags = id, Implied
	p.place(n)
	p.push(n)
	return n
}

// insertRawText opens an element whose contents are not markup.
func (p *parser) insertRawText() {
	p.insertElement()
	p.rawText, p.modeAfterText, p.mode = p.tag, p.mode, inText
}

func (p *parser) inText() bool {
	switch p.kind {
	case textToken:
		p.insertText(p.data, p.span)
		return true
	case eofToken:
		p.report(EOFWithOpenElements, p.current)
	default:
		p.current.EndTag = p.span
	}
	p.pop()
	p.mode = p.modeAfterText
	return p.kind != eofToken
}
