package page

import (
	"strings"

	"webvet/page/tag"
)

// endOfFile reports what is left open in the body.
func (p *parser) endOfFile() bool {
	if at := p.open(tag.Template); at > 0 {
		p.reportUnclosed(at-1, EOFWithOpenElements, optionalEnd)
		p.popTo(at)
		p.leaveTemplate()
		return false
	}
	p.reportUnclosed(0, EOFWithOpenElements, optionalEnd)
	return true
}

// afterBody serves the modes "after body" and "after after body".
func (p *parser) afterBody() bool {
	switch {
	case p.kind == eofToken:
	case p.kind == textToken && isBlank(p.data), p.isStart(tag.HTML):
		return p.inBody()
	case p.isEnd(tag.HTML) && p.mode == afterBody:
		if p.context != nil {
			return p.strayEndTag()
		}
		p.stack[0].node.EndTag, p.mode = p.span, afterAfterBody
	default:
		p.report(ContentAfterBody, nil)
		p.mode = inBody
		return false
	}
	return true
}

// inOrAfterFrameset serves the modes "in frameset", "after frameset" and "after after frameset".
func (p *parser) inOrAfterFrameset() bool {
	inside := p.mode == inFrameset
	switch {
	case p.kind == eofToken:
		return p.endOfFile()
	case p.kind == textToken:
		p.keepOnlySpace(ContentInFrameset)
	case p.isStart(tag.HTML), p.isStart(tag.Noframes):
		return p.inBody()
	case inside && p.isStart(tag.Frameset):
		p.insertElement()
	case inside && p.isStart(tag.Frame):
		p.insertVoid()
	case inside && p.isEnd(tag.Frameset) && len(p.stack) > 1:
		p.closeAt(len(p.stack) - 1)
		if p.context == nil && p.current.Tag != tag.Frameset {
			p.mode = afterFrameset
		}
	case p.mode == afterFrameset && p.isEnd(tag.HTML):
		p.stack[0].node.EndTag, p.mode = p.span, afterAfterFrameset
	case p.kind == endToken:
		p.strayEndTag()
	default:
		p.report(ContentInFrameset, nil)
	}
	return true
}

// keepOnlySpace inserts the whitespace of the text in hand, and reports the rest.
func (p *parser) keepOnlySpace(code ErrorCode) {
	space := strings.Map(func(r rune) rune {
		if r <= ' ' && isSpace(byte(r)) {
			return r
		}
		return -1
	}, p.data)
	if space != p.data {
		p.report(code, p.adjustedCurrent())
	}
	if space != "" {
		if p.mode == afterAfterFrameset {
			p.reopenFormatting()
		}
		p.insertText(space, p.span)
	}
}
