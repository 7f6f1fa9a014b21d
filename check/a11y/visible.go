package a11y

import (
	"math"
	"strconv"
	"strings"

	"webvet/page"
	"webvet/page/tag"
)

// area is a rectangle by its edges.
type area struct{ left, top, right, bottom float32 }

var everywhere = area{-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}

func areaOf(r page.Rect) area { return area{r.X, r.Y, r.X + r.Width, r.Y + r.Height} }

func (a area) within(b area) area {
	return area{max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)}
}

// seen is false of the single pixel that text for screen readers is put in.
func (a area) seen() bool { return a.right-a.left > 1 && a.bottom-a.top > 1 }

func (a area) centre() (x, y float32) { return (a.left + a.right) / 2, (a.top + a.bottom) / 2 }

func (a area) has(x, y float32) bool { return a.left <= x && x < a.right && a.top <= y && y < a.bottom }

// view is what an element's ancestors and its own style leave to be seen of it, given any scrolling.
type view struct {
	// self clips the element, inner its content, and positioned its absolutely positioned descendants.
	self, inner, positioned area
	// opacity is the product of the element's and its ancestors'.
	opacity float32
	// scroller is the nearest element, itself included, whose content scrolls.
	scroller *page.Node
	// filtered says that a filter or blend mode changes its colours.
	filtered bool
}

func (t *tree) view(n *page.Node) *view {
	if t.views == nil {
		t.views = make([]view, len(t.doc.Elements))
		canvas := areaOf(t.rendering.Content)
		top := view{inner: canvas, positioned: canvas, opacity: 1}
		for i, element := range t.doc.Elements {
			outer := &top
			if element.Parent.Type == page.ElementNode {
				outer = &t.views[element.Parent.Index]
			}
			t.views[i] = t.viewInside(outer, element)
		}
	}
	return &t.views[n.Index]
}

func (t *tree) viewInside(outer *view, n *page.Node) view {
	v, box := *outer, t.rendering.Box(n)
	v.self = outer.inner
	style := box.Style
	if style == nil {
		return v
	}
	switch style.Position {
	case "absolute":
		v.self = outer.positioned
	case "fixed":
		v.self = areaOf(t.rendering.Viewport)
	}
	v.opacity *= style.Opacity
	v.filtered = v.filtered || style.Filter != "none" || style.MixBlendMode != "normal"
	if clipsAll(style) || t.state(n)&inUnseenFrame != 0 {
		v.opacity = 0
	}
	v.inner = v.self
	bounds := areaOf(box.Bounds)
	switch {
	case !style.Clips() || style.Display == "inline":
	case n.Tag == tag.HTML || n.Tag == tag.Body && box.Scroll.Height <= box.Client.Height:
		// Their overflow is the viewport's.
	case scrolls(style.OverflowX) || scrolls(style.OverflowY):
		if v.scroller = n; bounds.within(v.self).seen() {
			v.inner = everywhere
		} else {
			v.inner = area{}
		}
	case n.Tag != tag.Body:
		v.inner = v.self.within(bounds)
	}
	if style.Position != "static" || style.Transform != "none" {
		v.positioned = v.inner
	}
	return v
}

func scrolls(overflow string) bool { return overflow == "auto" || overflow == "scroll" }

// clipsAll recognises the clip and clip-path that hide an element.
func clipsAll(style *page.Style) bool {
	if edges, ok := strings.CutPrefix(style.Clip, "rect("); ok && (style.Position == "absolute" || style.Position == "fixed") {
		sides := [4]float32{0, math.MaxFloat32, math.MaxFloat32, 0}
		for i, edge := range strings.SplitN(edges, ", ", len(sides)) {
			if pixels, err := strconv.ParseFloat(strings.TrimRight(edge, "px)"), 32); err == nil {
				sides[i] = float32(pixels)
			}
		}
		if !(area{top: sides[0], right: sides[1], bottom: sides[2], left: sides[3]}).seen() {
			return true
		}
	}
	switch style.ClipPath {
	case "inset(50%)", "inset(100%)", "circle(0px)", "circle(0%)", "polygon(0px 0px, 0px 0px, 0px 0px)", "polygon(0px 0px, 0px 0px, 0px 0px, 0px 0px)":
		return true
	}
	return false
}

// visible reports whether some of a rendered element's box can be seen.
func (t *tree) visible(n *page.Node) bool {
	box, v := t.rendering.Box(n), t.view(n)
	return box.Style != nil && t.state(n)&invisible == 0 && v.opacity > 0 && areaOf(box.Bounds).within(v.self).seen()
}

// visibleText returns the box of a rendered text node, and whether some of it can be seen.
func (t *tree) visibleText(text *page.Node) (page.TextBox, bool) {
	box := t.rendering.Texts[text]
	return box, t.firstVisibleLine(text, box).seen()
}

func (t *tree) firstVisibleLine(text *page.Node, box page.TextBox) area {
	if len(box.Lines) == 0 || box.Style.Visibility != "visible" || blank(text.Data) {
		return area{}
	}
	if v := t.view(text.Parent); v.opacity > 0 {
		for _, line := range box.Lines {
			if shown := areaOf(line).within(v.inner); shown.seen() {
				return shown
			}
		}
	}
	return area{}
}

// bands finds the things near a height of the page without looking at all of them.
type bands[T any] struct {
	height float32
	rows   [][]T
}

func newBands[T any](content page.Rect) bands[T] {
	const most, least = 1024, 128
	height := max(content.Height/most, least)
	return bands[T]{height: height, rows: make([][]T, int(content.Height/height)+1)}
}

func (b bands[T]) row(y float32) int { return int(min(max(y/b.height, 0), float32(len(b.rows)-1))) }

func (b bands[T]) add(item T, top, bottom float32) {
	for i := b.row(top); i <= b.row(bottom); i++ {
		if len(b.rows[i]) < walkLimit {
			b.rows[i] = append(b.rows[i], item)
		}
	}
}

func (b bands[T]) at(y float32) []T { return b.rows[b.row(y)] }
