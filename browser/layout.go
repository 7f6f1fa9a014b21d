package browser

import (
	"github.com/chromedp/cdproto/domsnapshot"

	"webvet/page"
	"webvet/page/tag"
)

// addLayout gives the nodes their boxes. One node may have several rows in the snapshot: its own
// comes first, and the rest hold generated text.
func (b *builder) addLayout() {
	layout, rendering := b.from.Layout, b.doc.Rendering
	rendering.Texts = make(map[*page.Node]page.TextBox, len(layout.NodeIndex)/2)
	lines, skipped := b.lines(), b.skipped()
	for row, at := range layout.NodeIndex {
		node, style := b.nodes[at], b.style(layout.Styles[row])
		bounds, order := rect(layout.Bounds[row]), int32(layout.PaintOrders[row])
		switch {
		case style == nil, skipped[at]:
		case node == nil:
			box := b.box(b.from.Nodes.ParentIndex[at])
			generated := page.Generated{Text: b.text(layout.Text[row]), Style: style, Bounds: bounds, PaintOrder: order}
			switch b.pseudo[at] {
			case "before":
				box.Before = extend(box.Before, generated)
			case "after":
				box.After = extend(box.After, generated)
			}
		case node.Type == page.TextNode:
			rendering.Texts[node] = page.TextBox{Style: style, Bounds: bounds, Lines: lines[row], PaintOrder: order}
			b.markContents(node)
		case node.Type == page.ElementNode && rendering.Box(node).Style == nil:
			box := rendering.Box(node)
			box.Style, box.Bounds, box.PaintOrder, box.Contents = style, bounds, order, false
			if style.Clips() {
				box.Client, box.Scroll = size(layout.ClientRects[row]), size(layout.ScrollRects[row])
			}
			b.markContents(node)
		}
	}
}

func (b *builder) findModal() {
	rendering := b.doc.Rendering
	for _, dialog := range b.doc.ByTag(tag.Dialog) {
		box := rendering.Box(dialog)
		modal := box.Style != nil && box.Style.TopLayer && dialog.Has("open")
		if modal && (rendering.Modal == nil || box.PaintOrder > rendering.Box(rendering.Modal).PaintOrder) {
			rendering.Modal = dialog
		}
	}
}

// skipped marks the nodes in a closed details element or under "content-visibility: hidden".
// They are not shown, although the browser may have laid them out.
func (b *builder) skipped() []bool {
	layout := b.from.Layout
	hides, skipped := make([]bool, len(b.nodes)), make([]bool, len(b.nodes))
	for row, at := range layout.NodeIndex {
		if style := b.style(layout.Styles[row]); style != nil && style.ContentVisibility == "hidden" && style.Display != "inline" {
			hides[at] = true
		}
	}
	hasSummary := map[int64]bool{}
	for i := 1; i < len(b.nodes); i++ {
		above := b.from.Nodes.ParentIndex[i]
		skipped[i] = skipped[above] || hides[above]
		if node := b.nodes[i]; node != nil && node.Parent.Tag == tag.Details && !node.Parent.Has("open") {
			if node.Tag == tag.Summary && !hasSummary[above] {
				hasSummary[above] = true
			} else {
				skipped[i] = true
			}
		}
	}
	return skipped
}

// lines returns the runs of text of each row of the layout.
func (b *builder) lines() [][]page.Rect {
	boxes := b.from.TextBoxes
	all := make([]page.Rect, len(boxes.Bounds))
	lines := make([][]page.Rect, len(b.from.Layout.NodeIndex))
	for i, row := range boxes.LayoutIndex {
		all[i] = rect(boxes.Bounds[i])
		// The runs of one row follow each other.
		lines[row] = all[i-len(lines[row]) : i+1 : i+1]
	}
	return lines
}

// markContents marks the ancestors of a laid-out node that have no box themselves.
func (b *builder) markContents(node *page.Node) {
	for above := node.Parent; above.Type == page.ElementNode; above = above.Parent {
		box := b.doc.Rendering.Box(above)
		if box.Style != nil || box.Contents {
			return
		}
		box.Contents = true
	}
}

func extend(generated *page.Generated, part page.Generated) *page.Generated {
	if generated == nil {
		return &part
	}
	generated.Text += part.Text
	return generated
}

func rect(r domsnapshot.Rectangle) page.Rect {
	if len(r) < 4 {
		return page.Rect{}
	}
	return page.Rect{X: float32(r[0]), Y: float32(r[1]), Width: float32(r[2]), Height: float32(r[3])}
}

func size(r domsnapshot.Rectangle) page.Size {
	whole := rect(r)
	return page.Size{Width: whole.Width, Height: whole.Height}
}
