package page

import (
	"strings"

	"webvet/page/tag"
)

func (p *parser) inBody() bool {
	switch p.kind {
	case textToken:
		p.bodyText()
	case startToken:
		p.bodyStartTag()
	case endToken:
		return p.bodyEndTag()
	default:
		return p.endOfFile()
	}
	return true
}

// dropNulls removes NUL from the text in hand, and reports whether anything is left.
func (p *parser) dropNulls() bool {
	if p.hasNull {
		p.data = strings.ReplaceAll(p.data, "\x00", "")
	}
	return p.data != ""
}

func (p *parser) bodyText() {
	if p.dropNulls() {
		p.reopenFormatting()
		p.insertText(p.data, p.span)
		p.framesetOK = p.framesetOK && isBlank(p.data)
	}
}

func (p *parser) closeParagraph() {
	if at := p.inScope(tag.P, tag.Button); at > 0 {
		p.cutParagraph = p.stack[at].node
		p.close(at)
	}
}

func (p *parser) bodyStartTag() {
	switch p.tag {
	case tag.HTML:
		p.mergeAttrs(p.stack[0].node)
	case tag.Base, tag.Basefont, tag.Bgsound, tag.Link, tag.Meta, tag.Noframes, tag.Script, tag.Style, tag.Template, tag.Title:
		p.insertHeadContent()
	case tag.Body, tag.Frameset:
		p.secondBody()
	case tag.Address, tag.Article, tag.Aside, tag.Blockquote, tag.Center, tag.Details, tag.Dialog, tag.Dir, tag.Div,
		tag.Dl, tag.Fieldset, tag.Figcaption, tag.Figure, tag.Footer, tag.Header, tag.Hgroup, tag.Main, tag.Menu,
		tag.Nav, tag.Ol, tag.P, tag.Search, tag.Section, tag.Summary, tag.Ul:
		p.closeParagraph()
		p.insertElement()
	case tag.H1, tag.H2, tag.H3, tag.H4, tag.H5, tag.H6:
		p.closeParagraph()
		if traits[p.current.Tag]&heading != 0 {
			p.report(NestedElement, p.current)
			p.pop()
		}
		p.insertElement()
	case tag.Pre, tag.Listing:
		p.closeParagraph()
		p.insertElement()
		p.newlineAt, p.framesetOK = p.span.End, false
	case tag.Form:
		p.startForm()
	case tag.Li:
		p.startItem(p.open(tag.Li))
	case tag.Dd, tag.Dt:
		p.startItem(p.open(tag.Dd, tag.Dt))
	case tag.Plaintext:
		p.closeParagraph()
		p.insertElement()
		p.rawText = tag.Plaintext
	case tag.Button:
		if at := p.inScope(tag.Button); at > 0 {
			p.report(NestedElement, p.stack[at].node)
			p.popTo(at)
		}
		p.insertPhrasing()
		p.framesetOK = false
	case tag.A, tag.B, tag.Big, tag.Code, tag.Em, tag.Font, tag.I, tag.Nobr, tag.S, tag.Small, tag.Strike, tag.Strong, tag.Tt, tag.U:
		p.startFormatting()
	case tag.Applet, tag.Marquee, tag.Object:
		p.insertPhrasing()
		p.formatting, p.framesetOK = append(p.formatting, nil), false
	case tag.Table:
		if p.doc.Mode != Quirks {
			p.closeParagraph()
		}
		p.insertElement()
		p.framesetOK, p.mode = false, inTable
	case tag.Image:
		p.report(ImageTag, nil)
		p.tag, p.data = tag.Img, "img"
		fallthrough
	case tag.Area, tag.Br, tag.Embed, tag.Img, tag.Keygen, tag.Wbr:
		p.reopenFormatting()
		p.insertVoid()
		p.framesetOK = false
	case tag.Input:
		if !p.leaveSelect(ContentInSelect) || p.context == nil || p.context.Tag != tag.Select {
			p.reopenFormatting()
			p.insertVoid()
			p.framesetOK = p.framesetOK && p.isHiddenInput()
		}
	case tag.Param, tag.Source, tag.Track:
		p.insertVoid()
	case tag.Hr:
		p.closeParagraph()
		p.closeOptions(tag.Other, ContentInSelect, tag.Option, tag.Optgroup)
		p.insertVoid()
		p.framesetOK = false
	case tag.Xmp:
		p.closeParagraph()
		p.reopenFormatting()
		fallthrough
	case tag.Iframe:
		p.framesetOK = false
		fallthrough
	case tag.Noembed:
		p.insertRawText()
	case tag.Textarea:
		p.insertRawText()
		p.newlineAt, p.framesetOK = p.span.End, false
	case tag.Select:
		if !p.leaveSelect(NestedElement) {
			p.insertPhrasing()
			p.framesetOK = false
		}
	case tag.Option, tag.Optgroup:
		p.startOption()
	case tag.Rb, tag.Rtc:
		p.startRubyPart(tag.Other)
	case tag.Rp, tag.Rt:
		p.startRubyPart(tag.Rtc)
	case tag.Math:
		p.reopenFormatting()
		p.insertForeign(MathMLNamespace)
	case tag.SVG:
		p.reopenFormatting()
		p.insertForeign(SVGNamespace)
	case tag.Caption, tag.Col, tag.Colgroup, tag.Frame, tag.Head, tag.Tbody, tag.Td, tag.Tfoot, tag.Th, tag.Thead, tag.Tr:
		p.strayStartTag()
	default:
		p.insertPhrasing()
	}
}

func (p *parser) insertPhrasing() *Node {
	p.reopenFormatting()
	return p.insertElement()
}

func (p *parser) isHiddenInput() bool {
	input := Node{Attrs: p.attrs}
	return p.tag == tag.Input && lower(input.Value("type")) == "hidden"
}

// mergeAttrs gives the html or body element the new attributes of a second start tag.
func (p *parser) mergeAttrs(n *Node) {
	p.strayStartTag()
	if p.open(tag.Template) > 0 {
		return
	}
	for _, attr := range p.attrs {
		if p.spend(len(n.Attrs)); !n.Has(attr.Name) {
			checkAttrCount(len(n.Attrs))
			n.Attrs = append(n.Attrs, attr)
		}
	}
}

// secondBody handles a body or frameset start tag in the body.
func (p *parser) secondBody() {
	switch {
	case len(p.stack) < 2 || p.stack[1].node.Tag != tag.Body:
		p.strayStartTag()
	case p.tag == tag.Body:
		p.framesetOK = false
		p.mergeAttrs(p.stack[1].node)
	default:
		p.strayStartTag()
		if p.framesetOK {
			p.stack[1].node.detach()
			p.popTo(1)
			p.insertElement()
			p.mode = inFrameset
		}
	}
}

func (p *parser) startForm() {
	inTemplate := p.open(tag.Template) > 0
	if p.form != nil && !inTemplate {
		p.report(NestedElement, p.form)
		return
	}
	p.closeParagraph()
	if form := p.insertElement(); !inTemplate {
		p.form = form
	}
}

// startItem opens an li, dd or dt, given the position of the innermost one that it could end.
func (p *parser) startItem(previous int) {
	p.framesetOK = false
	if previous >= int(p.top().itemStop) {
		p.close(previous)
	}
	p.closeParagraph()
	p.insertElement()
}

// leaveSelect closes a select that cannot hold the start tag in hand, and reports whether there was one.
func (p *parser) leaveSelect(code ErrorCode) bool {
	if p.context != nil && p.context.Tag == tag.Select {
		p.report(code, p.context)
		return true
	}
	at := p.inScope(tag.Select)
	if at > 0 {
		p.report(code, p.stack[at].node)
		p.popTo(at)
	}
	return at > 0
}

// closeOptions generates implied end tags in a select, and reports an element
// that should have ended by then. It returns false outside a select.
func (p *parser) closeOptions(except tag.ID, code ErrorCode, ended ...tag.ID) bool {
	if p.inScope(tag.Select) < 0 {
		return false
	}
	p.closeImplied(except)
	if at := p.open(ended...); at >= int(p.top().boundary) {
		p.report(code, p.stack[at].node)
	}
	return true
}

func (p *parser) startOption() {
	var inSelect bool
	if p.tag == tag.Option {
		inSelect = p.closeOptions(tag.Optgroup, NestedElement, tag.Option)
	} else {
		inSelect = p.closeOptions(tag.Other, NestedElement, tag.Option, tag.Optgroup)
	}
	if !inSelect && p.current.Tag == tag.Option {
		p.pop()
	}
	p.insertPhrasing()
}

func (p *parser) startRubyPart(within tag.ID) {
	if p.inScope(tag.Ruby) > 0 {
		p.closeImplied(within)
		if id := p.current.Tag; id != tag.Ruby && (id != within || id == tag.Other) {
			p.report(MisplacedRubyPart, p.current)
		}
	}
	p.insertElement()
}
