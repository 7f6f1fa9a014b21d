package page

import "webvet/page/tag"

func (p *parser) initial() bool {
	switch {
	case p.leadingSpace(false):
		return true
	case p.kind == commentToken:
		p.commentOrDoctype()
		return true
	case p.kind != doctypeToken:
		p.report(MissingDoctype, nil)
		p.doc.Mode, p.mode = Quirks, beforeHTML
		return false
	}
	doctype := p.newNode(DoctypeNode, p.data, p.span)
	doctype.Attrs = p.keepAttrs()
	p.doc.Root.insert(doctype, nil)
	mode, current := judgeDoctype(doctype, p.forceQuirks)
	p.doc.Doctype, p.doc.Mode, p.mode = doctype, mode, beforeHTML
	switch {
	case current:
	case mode == Quirks:
		p.report(QuirkyDoctype, nil)
	default:
		p.report(LegacyDoctype, nil)
	}
	return true
}

// isEarlyEndTag reports whether the token is an end tag that is ignored before the body.
func (p *parser) isEarlyEndTag() bool {
	return p.kind == endToken && p.tag != tag.Body && p.tag != tag.HTML && p.tag != tag.Br &&
		(p.tag != tag.Head || p.mode > inHead)
}

func (p *parser) beforeHTML() bool {
	switch {
	case p.leadingSpace(false):
		return true
	case p.isEarlyEndTag():
		return p.strayEndTag()
	}
	p.mode = beforeHead
	if p.isStart(tag.HTML) {
		p.insertElement()
		return true
	}
	p.imply(tag.HTML)
	return false
}

func (p *parser) beforeHead() bool {
	switch {
	case p.leadingSpace(false):
		return true
	case p.isStart(tag.HTML):
		return p.inBody()
	case p.isEarlyEndTag():
		return p.strayEndTag()
	case p.isStart(tag.Head):
		p.head, p.mode = p.insertElement(), inHead
		return true
	}
	p.head, p.mode = p.imply(tag.Head), inHead
	return false
}

func (p *parser) isHeadContent() bool { return p.kind == startToken && traits[p.tag]&headContent != 0 }

func (p *parser) inHead() bool {
	switch {
	case p.leadingSpace(true):
	case p.isHeadContent():
		p.insertHeadContent()
	case p.isStart(tag.HTML):
		return p.inBody()
	case p.isStart(tag.Noscript):
		p.insertElement()
		p.mode = inHeadNoscript
	case p.isStart(tag.Head):
		p.strayStartTag()
	case p.isEnd(tag.Template):
		p.endTemplate()
	case p.isEarlyEndTag():
		p.strayEndTag()
	default:
		p.close(len(p.stack) - 1)
		p.mode = afterHead
		return p.isEnd(tag.Head)
	}
	return true
}

func (p *parser) insertHeadContent() {
	switch p.tag {
	case tag.Meta:
		p.noteEncoding()
		p.insertVoid()
	case tag.Title, tag.Noframes, tag.Style, tag.Script:
		p.insertRawText()
	case tag.Template:
		p.insertElement()
		p.formatting = append(p.formatting, nil)
		p.framesetOK, p.mode = false, inTemplate
		p.templateModes = append(p.templateModes, inTemplate)
	default:
		p.insertVoid()
	}
}

func (p *parser) noteEncoding() {
	if p.declared != "" {
		return
	}
	label := metaLabel(p.attrs)
	if e := &p.doc.Encoding; e.Meta == "" && label != "" {
		e.Meta, e.MetaSpan = label, p.span
	}
	p.declared = declaredName(label)
}

func (p *parser) endTemplate() {
	if p.closeOrStray(p.open(tag.Template)) {
		p.leaveTemplate()
	}
}

func (p *parser) leaveTemplate() {
	p.clearFormatting()
	p.templateModes = p.templateModes[:len(p.templateModes)-1]
	p.resetMode()
}

func (p *parser) inHeadNoscript() bool {
	switch {
	case p.leadingSpace(true):
	case p.isStart(tag.HTML):
		return p.inBody()
	case p.isHeadContent() && p.tag != tag.Base && p.tag != tag.Script && p.tag != tag.Template && p.tag != tag.Title:
		p.insertHeadContent()
	case p.isStart(tag.Head), p.isStart(tag.Noscript):
		p.strayStartTag()
	case p.isEnd(tag.Noscript):
		p.closeAt(len(p.stack) - 1)
		p.mode = inHead
	case p.kind == endToken && p.tag != tag.Br:
		p.strayEndTag()
	default:
		if p.kind == eofToken {
			p.report(EOFWithOpenElements, p.current)
		} else {
			p.report(ContentInHeadNoscript, p.current)
		}
		p.pop()
		p.mode = inHead
		return false
	}
	return true
}

func (p *parser) afterHead() bool {
	switch {
	case p.leadingSpace(true):
	case p.isStart(tag.HTML):
		return p.inBody()
	case p.isStart(tag.Body):
		p.insertElement()
		p.framesetOK, p.mode = false, inBody
	case p.isStart(tag.Frameset):
		p.insertElement()
		p.mode = inFrameset
	case p.isHeadContent():
		p.report(HeadContentAfterHead, nil)
		p.push(p.head)
		p.insertHeadContent()
		p.removeOpen(p.head)
	case p.isStart(tag.Head):
		p.strayStartTag()
	case p.isEarlyEndTag():
		p.strayEndTag()
	default:
		p.imply(tag.Body)
		p.mode = inBody
		return false
	}
	return true
}

func (p *parser) inTemplate() bool {
	switch {
	case p.kind == textToken, p.kind == eofToken, p.isHeadContent(), p.isEnd(tag.Template):
		return p.inBody()
	case p.kind == endToken:
		return p.strayEndTag()
	}
	switch p.tag {
	case tag.Caption, tag.Colgroup, tag.Tbody, tag.Tfoot, tag.Thead:
		p.mode = inTable
	case tag.Col:
		p.mode = inColumnGroup
	case tag.Tr:
		p.mode = inTableBody
	case tag.Td, tag.Th:
		p.mode = inRow
	default:
		p.mode = inBody
	}
	p.templateModes[len(p.templateModes)-1] = p.mode
	return false
}
