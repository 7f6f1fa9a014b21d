package page

import "webvet/page/tag"

func (p *parser) bodyEndTag() bool {
	switch p.tag {
	case tag.Template:
		p.endTemplate()
	case tag.Body, tag.HTML:
		return p.endBody()
	case tag.Address, tag.Article, tag.Aside, tag.Blockquote, tag.Button, tag.Center, tag.Dd, tag.Details, tag.Dialog,
		tag.Dir, tag.Div, tag.Dl, tag.Dt, tag.Fieldset, tag.Figcaption, tag.Figure, tag.Footer, tag.Header, tag.Hgroup,
		tag.Listing, tag.Main, tag.Menu, tag.Nav, tag.Ol, tag.Pre, tag.Search, tag.Section, tag.Select, tag.Summary, tag.Ul:
		p.closeOrStray(p.inScope(p.tag))
	case tag.Form:
		p.endForm()
	case tag.P:
		at := p.inScope(tag.P, tag.Button)
		if at < 0 {
			p.report(StrayParagraphEnd, p.cutParagraph)
			at = position(p.imply(tag.P))
		}
		p.close(at)
		p.cutParagraph = nil
	case tag.Li:
		p.closeOrStray(p.inScope(tag.Li, tag.Ol, tag.Ul))
	case tag.H1, tag.H2, tag.H3, tag.H4, tag.H5, tag.H6:
		p.endHeading()
	case tag.A, tag.B, tag.Big, tag.Code, tag.Em, tag.Font, tag.I, tag.Nobr, tag.S, tag.Small, tag.Strike, tag.Strong, tag.Tt, tag.U:
		p.adopt()
	case tag.Applet, tag.Marquee, tag.Object:
		if p.closeOrStray(p.inScope(p.tag)) {
			p.clearFormatting()
		}
	case tag.Br:
		p.strayEndTag()
		p.reopenFormatting()
		p.imply(tag.Br)
		p.pop()
		p.framesetOK = false
	default:
		p.otherEndTag()
	}
	return true
}

func (p *parser) endBody() bool {
	at := p.inScope(tag.Body)
	if at < 0 {
		return p.strayEndTag()
	}
	p.reportUnclosed(at, EndTagWithOpenElements, optionalEnd)
	p.mode = afterBody
	if p.tag == tag.Body {
		p.stack[at].node.EndTag = p.span
	}
	return p.tag == tag.Body
}

func (p *parser) endForm() {
	if p.open(tag.Template) > 0 {
		p.closeOrStray(p.inScope(tag.Form))
		return
	}
	form := p.form
	p.form = nil
	if form == nil || position(form) < int(p.top().boundary) {
		p.strayEndTag()
		return
	}
	p.closeImplied(tag.Other)
	// What is open in the form stays open, so it may yet be reported again.
	if p.current != form {
		p.report(EndTagWithOpenElements, p.current)
	}
	form.EndTag = p.span
	p.removeOpen(form)
}

func (p *parser) endHeading() {
	at := p.open(tag.H1, tag.H2, tag.H3, tag.H4, tag.H5, tag.H6)
	if at < int(p.top().boundary) {
		p.strayEndTag()
		return
	}
	if n := p.stack[at].node; n.Tag != p.tag {
		p.report(MismatchedHeadingEnd, n)
		n.EndTag = p.span
	}
	p.close(at)
}

// otherEndTag is the standard's "any other end tag".
func (p *parser) otherEndTag() {
	at, outermost := p.open(p.tag), int(p.top().special)
	for p.tag == tag.Other && at >= outermost {
		if n := p.stack[at].node; n.Data == p.data && n.Namespace == HTMLNamespace {
			break
		}
		p.spend(2)
		at = int(p.stack[at].sameTag)
	}
	if at < outermost {
		at = -1
	}
	p.closeOrStray(at)
}
