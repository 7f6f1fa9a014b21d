package page

import "webvet/page/tag"

// fragmentContext returns an element in which the first tag of a fragment can stand.
func fragmentContext(source string) *Node {
	context := &Node{Type: ElementNode, Tag: tag.Body}
	for first := range tagsOf(source) {
		switch first.tag {
		case tag.Td, tag.Th:
			context.Tag = tag.Tr
		case tag.Tr:
			context.Tag = tag.Tbody
		case tag.Caption, tag.Colgroup, tag.Tbody, tag.Tfoot, tag.Thead:
			context.Tag = tag.Table
		case tag.Col:
			context.Tag = tag.Colgroup
		case tag.Head, tag.Body:
			context.Tag = tag.HTML
		case tag.Other:
			switch first.data {
			case "g", "path", "circle", "ellipse", "rect", "line", "polyline", "polygon", "defs", "symbol", "use":
				context.Tag, context.Namespace = tag.Other, SVGNamespace
			}
		}
		break
	}
	return context
}

// parseFragment is the HTML fragment parsing algorithm. It leaves the nodes below the document's Root.
func (p *parser) parseFragment(context *Node) {
	root := p.imply(tag.HTML)
	p.context = context
	switch context.Tag {
	case tag.Title, tag.Textarea:
		p.insertText(p.text(0, len(p.src), withReferences), span(0, len(p.src)))
		p.pos = len(p.src)
	case tag.Style, tag.Xmp, tag.Iframe, tag.Noembed, tag.Noframes, tag.Script, tag.Plaintext:
		p.rawText = tag.Plaintext
	case tag.Template:
		p.templateModes = append(p.templateModes, inTemplate)
	}
	p.resetMode()
	p.run()
	root.detach()
	p.doc.Root.takeChildren(root)
}
