package page

import "webvet/page/tag"

// clearTo closes what stands in the way of a part of a table. The html element bounds a fragment.
func (p *parser) clearTo(ids ...tag.ID) {
	p.popTo(max(p.open(ids...), p.open(tag.Template, tag.HTML)) + 1)
}

func (p *parser) startsTablePart() bool { return p.kind == startToken && traits[p.tag]&tablePart != 0 }

// isStrayInTable reports whether an end tag that the table's mode did not take is to be ignored.
func (p *parser) isStrayInTable() bool {
	return p.kind == endToken && (traits[p.tag]&tablePart != 0 || p.tag == tag.Body || p.tag == tag.HTML)
}

// closeTablePart closes the table, section or row at a position. What is open in
// it was moved out of the table, and has been reported for that.
func (p *parser) closeTablePart(at int) {
	p.popTo(at + 1)
	p.close(at)
}

func (p *parser) inTable() bool {
	switch {
	case p.kind == textToken:
		p.tableText()
	case p.startsTablePart():
		return p.startTablePart()
	case p.tag == tag.Table:
		at := p.inTableScope(tag.Table)
		if at < 0 {
			return p.strayTag()
		}
		if p.kind == startToken {
			p.report(NestedElement, p.stack[at].node)
		}
		p.closeTablePart(at)
		p.resetMode()
		return p.kind == endToken
	case p.isStrayInTable():
		p.strayEndTag()
	case p.kind == eofToken, p.tag == tag.Template, p.isStart(tag.Style), p.isStart(tag.Script):
		return p.inBody()
	case p.kind == startToken && p.isHiddenInput():
		p.report(ContentInTable, p.adjustedCurrent())
		p.insertVoid()
	case p.isStart(tag.Form):
		p.report(ContentInTable, p.adjustedCurrent())
		if p.form == nil && p.open(tag.Template) < 0 {
			p.form = p.insertElement()
			p.pop()
		}
	default:
		p.foster()
	}
	return true
}

func (p *parser) strayTag() bool {
	if p.kind == startToken {
		return p.strayStartTag()
	}
	return p.strayEndTag()
}

// foster processes a token as in the body, but puts its node before the table. Only the outermost
// misplaced node is reported, not all that it holds; an end tag here is either its own or stray.
func (p *parser) foster() {
	if p.kind != endToken && p.atTableLevel() {
		p.report(ContentInTable, p.adjustedCurrent())
	}
	p.fostering = true
	p.inBody()
	p.fostering = false
}

func (p *parser) atTableLevel() bool {
	return traits[p.current.Tag]&fosters != 0 || p.current.Tag == tag.Template || len(p.stack) == 1
}

func (p *parser) tableText() {
	switch {
	case !p.dropNulls():
	case p.atTableLevel() && isBlank(p.data):
		p.insertText(p.data, p.span)
	default:
		p.foster()
	}
}

func (p *parser) startTablePart() bool {
	p.clearTo(tag.Table)
	switch p.tag {
	case tag.Caption:
		p.formatting, p.mode = append(p.formatting, nil), inCaption
	case tag.Colgroup:
		p.mode = inColumnGroup
	case tag.Col:
		p.imply(tag.Colgroup)
		p.mode = inColumnGroup
		return false
	case tag.Tbody, tag.Tfoot, tag.Thead:
		p.mode = inTableBody
	default:
		p.imply(tag.Tbody)
		p.mode = inTableBody
		return false
	}
	p.insertElement()
	return true
}

func (p *parser) inCaption() bool {
	switch {
	case p.startsTablePart(), p.isEnd(tag.Caption), p.isEnd(tag.Table):
		at := p.inTableScope(tag.Caption)
		if at < 0 {
			return p.strayTag()
		}
		p.close(at)
		p.clearFormatting()
		p.mode = inTable
		return p.isEnd(tag.Caption)
	case p.isStrayInTable():
		return p.strayEndTag()
	}
	return p.inBody()
}

func (p *parser) inColumnGroup() bool {
	switch {
	case p.leadingSpace(true):
	case p.isStart(tag.Col):
		p.insertVoid()
	case p.kind == eofToken, p.isStart(tag.HTML), p.tag == tag.Template:
		return p.inBody()
	case p.isEnd(tag.Col):
		p.strayEndTag()
	case p.current.Tag == tag.Colgroup:
		p.close(len(p.stack) - 1)
		p.mode = inTable
		return p.isEnd(tag.Colgroup)
	case p.kind == textToken:
		p.keepOnlySpace(ContentInTable)
	default:
		p.strayTag()
	}
	return true
}

func (p *parser) endsSection() bool {
	return p.kind == endToken && (p.tag == tag.Tbody || p.tag == tag.Tfoot || p.tag == tag.Thead)
}

func (p *parser) startsCell() bool { return p.isStart(tag.Td) || p.isStart(tag.Th) }

func (p *parser) inTableBody() bool {
	switch {
	case p.isStart(tag.Tr):
		p.clearTo(tag.Tbody, tag.Tfoot, tag.Thead)
		p.insertElement()
		p.mode = inRow
		return true
	case p.startsCell():
		p.report(CellOutsideRow, nil)
		p.clearTo(tag.Tbody, tag.Tfoot, tag.Thead)
		p.imply(tag.Tr)
		p.mode = inRow
		return false
	case p.endsSection(), p.startsTablePart(), p.isEnd(tag.Table):
		at := p.inTableScope(tag.Tbody, tag.Tfoot, tag.Thead)
		if at < 0 || p.endsSection() && p.stack[at].node.Tag != p.tag {
			return p.strayTag()
		}
		p.closeTablePart(at)
		p.mode = inTable
		return p.endsSection()
	}
	return p.inTable()
}

func (p *parser) inRow() bool {
	switch {
	case p.startsCell():
		p.clearTo(tag.Tr)
		p.insertElement()
		p.formatting, p.mode = append(p.formatting, nil), inCell
		return true
	case p.isEnd(tag.Tr), p.endsSection(), p.startsTablePart(), p.isEnd(tag.Table):
		at := p.inTableScope(tag.Tr)
		if at < 0 || p.endsSection() && p.inTableScope(p.tag) < 0 {
			return p.strayTag()
		}
		p.closeTablePart(at)
		p.mode = inTableBody
		return p.isEnd(tag.Tr)
	}
	return p.inTable()
}

func (p *parser) inCell() bool {
	endsCell := p.isEnd(tag.Td) || p.isEnd(tag.Th)
	switch {
	case endsCell, p.kind == endToken && traits[p.tag]&fosters != 0:
		if p.inTableScope(p.tag) < 0 {
			return p.strayEndTag()
		}
	case p.isStrayInTable():
		return p.strayEndTag()
	case !p.startsTablePart():
		return p.inBody()
	}
	p.close(p.open(tag.Td, tag.Th))
	p.clearFormatting()
	p.mode = inRow
	return endsCell
}
