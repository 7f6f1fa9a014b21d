package page

import (
	"slices"

	"webvet/page/tag"
)

// activeFormatting returns the last formatting element of a tag since the last marker, or nil.
func (p *parser) activeFormatting(id tag.ID) *Node {
	for i := len(p.formatting) - 1; i >= 0 && p.formatting[i] != nil; i-- {
		if p.spend(1); p.formatting[i].Tag == id {
			return p.formatting[i]
		}
	}
	return nil
}

// formattingIndex returns the place of an element in the list of active formatting elements, or -1.
func (p *parser) formattingIndex(n *Node) int {
	i := len(p.formatting) - 1
	for i >= 0 && p.formatting[i] != n {
		i--
	}
	p.spend(len(p.formatting) - i)
	return i
}

func (p *parser) dropFormatting(n *Node) {
	if i := p.formattingIndex(n); i >= 0 {
		p.formatting = slices.Delete(p.formatting, i, i+1)
	}
}

// clearFormatting empties the list up to the last marker.
func (p *parser) clearFormatting() {
	p.formatting = p.formatting[:max(p.formattingIndex(nil), 0)]
}

func (p *parser) clone(n *Node) *Node {
	clone := p.newNode(ElementNode, n.Data, n.Span)
	// Shared attributes count, since every check reads them again.
	p.count(len(n.Attrs))
	clone.Tag, clone.Attrs, clone.Flags = n.Tag, n.Attrs, Cloned
	return clone
}

// reopenFormatting is "reconstruct the active formatting elements".
func (p *parser) reopenFormatting() {
	i := len(p.formatting)
	for i > 0 && p.formatting[i-1] != nil && position(p.formatting[i-1]) < 0 {
		i--
	}
	for ; i < len(p.formatting); i++ {
		clone := p.clone(p.formatting[i])
		p.place(clone)
		p.push(clone)
		p.formatting[i] = clone
	}
}

func (p *parser) startFormatting() {
	switch p.tag {
	case tag.A:
		if outer := p.activeFormatting(tag.A); outer != nil {
			p.endForNested(outer)
			p.dropFormatting(outer)
			p.removeOpen(outer)
		}
	case tag.Nobr:
		p.reopenFormatting()
		if at := p.inScope(tag.Nobr); at > 0 {
			p.endForNested(p.stack[at].node)
		}
	}
	n := p.insertPhrasing()
	// The Noah's Ark clause keeps three of a kind.
	for i, alike := len(p.formatting)-1, 0; i >= 0 && p.formatting[i] != nil; i-- {
		if p.isAlike(p.formatting[i], n) {
			if alike++; alike == 3 {
				p.formatting = slices.Delete(p.formatting, i, i+1)
				break
			}
		}
	}
	p.formatting = append(p.formatting, n)
}

// endForNested ends an element because another of its kind starts. That is one mistake, so one error.
func (p *parser) endForNested(outer *Node) {
	p.report(NestedElement, outer)
	reported := len(p.doc.Errors)
	p.adopt()
	p.doc.Errors = p.doc.Errors[:reported]
}

func (p *parser) isAlike(a, b *Node) bool {
	if p.spend(1); a.Tag != b.Tag || len(a.Attrs) != len(b.Attrs) {
		return false
	}
	for i := range a.Attrs {
		p.spend(len(b.Attrs))
		if other := b.Attr(a.Attrs[i].Name); other == nil || other.Value != a.Attrs[i].Value {
			return false
		}
	}
	return true
}

// adopt is the adoption agency algorithm, which ends a formatting element however it is nested.
func (p *parser) adopt() {
	if p.current.Tag == p.tag {
		i := p.formattingIndex(p.current)
		if i < 0 || i == len(p.formatting)-1 {
			if i >= 0 {
				p.formatting = p.formatting[:i]
			}
			p.close(len(p.stack) - 1)
			return
		}
	}
	for round := range 8 {
		element := p.activeFormatting(p.tag)
		if element == nil {
			p.otherEndTag()
			return
		}
		at := position(element)
		if at < int(p.top().boundary) {
			p.strayEndTag()
			if at < 0 {
				p.dropFormatting(element)
			}
			return
		}
		if round == 0 && element != p.current {
			p.report(MisnestedFormatting, p.current)
		}
		if p.kind == endToken {
			element.EndTag = p.span
		}
		if int(p.top().special) < at {
			p.popTo(at)
			p.dropFormatting(element)
			return
		}
		p.moveBlockOut(element)
	}
}

// moveBlockOut takes the outermost special element out of a formatting element,
// and wraps its children in a clone of that element.
func (p *parser) moveBlockOut(element *Node) {
	at := position(element)
	ancestor, open := p.stack[at-1].node, p.openFrom(at)
	blockAt := 1
	for int(p.stack[at+blockAt].special) < at {
		blockAt++
	}
	block := open[blockAt]
	// bookmark is the entry that the clone comes after in the list of formatting elements.
	bookmark, last := element, block
	for i := blockAt - 1; i > 0; i-- {
		if blockAt-i > 3 {
			p.dropFormatting(open[i])
		}
		listed := p.formattingIndex(open[i])
		if listed < 0 {
			open[i] = nil
			continue
		}
		clone := p.clone(open[i])
		open[i], p.formatting[listed] = clone, clone
		if last == block {
			bookmark = clone
		}
		last.detach()
		clone.insert(last, nil)
		last = clone
	}
	last.detach()
	p.placeIn(ancestor, last)

	clone := p.clone(element)
	p.spend(clone.takeChildren(block))
	block.insert(clone, nil)
	p.formatting = slices.Insert(p.formatting, p.formattingIndex(bookmark)+1, clone)
	p.dropFormatting(element)
	copy(open, open[1:blockAt+1])
	open[blockAt] = clone
	p.restack(at, open)
}
