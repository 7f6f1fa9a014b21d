package page

import (
	"slices"

	"webvet/page/tag"
)

// openElement is an entry in the stack of open elements. It remembers the positions
// that the standard finds by walking the stack, so that deep nesting costs nothing extra.
// While an element is open, its Index is its position plus one.
type openElement struct {
	node *Node
	// sameTag is the next open element of this tag further out, or -1.
	sameTag int16
	// The innermost elements, from this one outwards, that bound the default scope,
	// that are special, and that stop the search for an li, dd or dt to close.
	boundary, special, itemStop int16
	// reported is true once the element has been reported as unclosed.
	reported bool
}

func (p *parser) push(n *Node) {
	at := int16(len(p.stack))
	if at == MaxDepth {
		panic(tooDeep())
	}
	var entry openElement
	if at > 0 {
		entry = p.stack[at-1]
	}
	entry.node, entry.sameTag, entry.reported = n, p.innermost[n.Tag]-1, false
	has := traits[n.Tag]
	if n.Namespace != HTMLNamespace && (isMathTextPoint(n) || isAnnotation(n) || isHTMLPoint(n)) {
		has = special | scopeBoundary
	}
	if has&special != 0 {
		entry.special = at
		if n.Tag != tag.Address && n.Tag != tag.Div && n.Tag != tag.P {
			entry.itemStop = at
		}
		if has&scopeBoundary != 0 {
			entry.boundary = at
		}
	}
	p.stack = append(p.stack, entry)
	p.innermost[n.Tag], n.Index, p.current = at+1, int32(at)+1, n
}

// pop never removes the html element, which is at position 0.
func (p *parser) pop() {
	last := len(p.stack) - 1
	p.innermost[p.current.Tag], p.current.Index = p.stack[last].sameTag+1, 0
	p.stack, p.current = p.stack[:last], p.stack[last-1].node
}

// popTo leaves the elements outside a position open.
func (p *parser) popTo(at int) {
	for len(p.stack) > at {
		p.pop()
	}
}

// closeAt closes the element at a position with the end tag in hand.
func (p *parser) closeAt(at int) {
	p.stack[at].node.EndTag = p.span
	p.popTo(at)
}

// openFrom returns the elements from a position inwards, for restack.
func (p *parser) openFrom(at int) []*Node {
	p.spend(4 * (len(p.stack) - at))
	p.scratch = p.scratch[:0]
	for _, entry := range p.stack[at:] {
		p.scratch = append(p.scratch, entry.node)
	}
	return p.scratch
}

// restack replaces the elements from a position inwards. It skips nil.
func (p *parser) restack(at int, nodes []*Node) {
	p.popTo(at)
	for _, n := range nodes {
		if n != nil {
			p.push(n)
		}
	}
}

func (p *parser) removeOpen(n *Node) {
	if at := position(n); at > 0 {
		p.restack(at, p.openFrom(at+1))
	}
}

// position returns where an element is in the stack, or -1.
func position(n *Node) int { return int(n.Index) - 1 }

func (p *parser) top() *openElement { return &p.stack[len(p.stack)-1] }

// open returns the position of the innermost open element with one of these tags, or -1.
func (p *parser) open(ids ...tag.ID) int {
	var at int16
	for _, id := range ids {
		at = max(at, p.innermost[id])
	}
	return int(at) - 1
}

// inScope is open for the elements in the default scope, narrowed by further boundaries.
func (p *parser) inScope(id tag.ID, boundaries ...tag.ID) int {
	if at := p.open(id); at >= int(p.top().boundary) && at >= p.open(boundaries...) {
		return at
	}
	return -1
}

func (p *parser) inTableScope(ids ...tag.ID) int {
	if at := p.open(ids...); at >= p.open(tag.Table, tag.Template) {
		return at
	}
	return -1
}

// closeImplied generates implied end tags.
func (p *parser) closeImplied(except tag.ID) {
	for traits[p.current.Tag]&impliedEnd != 0 && p.current.Tag != except {
		p.pop()
	}
}

// reportUnclosed reports the elements inside a position, but for those with an exempt trait.
func (p *parser) reportUnclosed(at int, code ErrorCode, exempt trait) {
	p.spend(len(p.stack) - at)
	for i := len(p.stack) - 1; i > at; i-- {
		if entry := &p.stack[i]; traits[entry.node.Tag]&exempt == 0 && !entry.reported {
			entry.reported = true
			p.report(code, entry.node)
		}
	}
}

// close ends the element at a position, and reports what is unclosed in it.
func (p *parser) close(at int) {
	if at < len(p.stack)-1 {
		code := StartTagWithOpenElements
		if p.kind == endToken {
			code = EndTagWithOpenElements
		}
		p.reportUnclosed(at, code, optionalEnd)
	}
	if n := p.stack[at].node; p.kind == endToken && n.Tag == p.tag {
		n.EndTag = p.span
	}
	p.popTo(at)
}

// closeOrStray closes the element at a position with the end tag in hand, which is stray if that is -1.
func (p *parser) closeOrStray(at int) (closed bool) {
	if at < 0 {
		p.strayEndTag()
		return false
	}
	p.close(at)
	return true
}

// resetMode is "reset the insertion mode appropriately".
func (p *parser) resetMode() {
	at := p.open(tag.Td, tag.Th, tag.Tr, tag.Tbody, tag.Thead, tag.Tfoot, tag.Caption, tag.Colgroup,
		tag.Table, tag.Template, tag.Head, tag.Body, tag.Frameset, tag.HTML)
	id := p.stack[at].node.Tag
	if at == 0 && p.context != nil {
		if id = p.context.Tag; slices.Contains([]tag.ID{tag.Td, tag.Th, tag.Head}, id) {
			id = tag.Body
		}
	}
	switch id {
	case tag.Td, tag.Th:
		p.mode = inCell
	case tag.Tr:
		p.mode = inRow
	case tag.Tbody, tag.Thead, tag.Tfoot:
		p.mode = inTableBody
	case tag.Caption:
		p.mode = inCaption
	case tag.Colgroup:
		p.mode = inColumnGroup
	case tag.Table:
		p.mode = inTable
	case tag.Template:
		p.mode = p.templateModes[len(p.templateModes)-1]
	case tag.Head:
		p.mode = inHead
	case tag.Frameset:
		p.mode = inFrameset
	case tag.HTML:
		if p.mode = afterHead; p.head == nil {
			p.mode = beforeHead
		}
	default:
		p.mode = inBody
	}
}
