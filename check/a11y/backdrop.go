package a11y

import (
	"cmp"
	"slices"

	"webvet/page"
	"webvet/page/tag"
)

// layer is a box that paints something which text may stand on.
type layer struct {
	node  *page.Node
	style *page.Style
	area  area
	order int32
	// end is the Index of the last element inside the box; a pseudo-element holds none.
	end     int32
	opacity float32
	// picture says that its colours are not known.
	picture bool
}

func (l *layer) holds(n *page.Node) bool { return l.node.Index <= n.Index && n.Index <= l.end }

// backdrops finds what lies behind each text of a document.
type backdrops struct {
	*tree
	layers bands[*layer]
	canvas paint
	stack  []*layer
}

// backdrop holds the colours that a text may have, with those behind it.
type backdrop struct {
	// plain leaves out images, gradients and shadows.
	plain pixels
	// variants has each colour of the gradients and shadows, if there are any.
	variants []pixels
	picture  bool
	// doubtful says that the colours depend on more than the text's own ancestors.
	doubtful bool
}

func newBackdrops(t *tree) *backdrops {
	b := &backdrops{tree: t, layers: newBands[*layer](t.rendering.Content), canvas: paint{1, 1, 1, 1}}
	if t.rendering.DarkCanvas {
		b.canvas = paint{18.0 / 255, 18.0 / 255, 18.0 / 255, 1}
	}
	rootPaints := false
	for _, n := range t.doc.Elements {
		box := t.rendering.Box(n)
		if box.Style == nil {
			continue
		}
		l := b.layerOf(n, box.Style, box.Bounds, box.PaintOrder, isPicture(n))
		if l != nil {
			l.end = lastIndex(n)
			// The background of the root, or else of the body, covers the canvas.
			if n.Tag == tag.HTML || n.Tag == tag.Body && !rootPaints {
				l.area, l.order, rootPaints = everywhere, -1, true
			}
			b.file(l)
		}
		for _, generated := range []*page.Generated{box.Before, box.After} {
			if generated != nil {
				if l := b.layerOf(n, generated.Style, generated.Bounds, generated.PaintOrder, false); l != nil {
					l.end, l.opacity = -1, l.opacity*generated.Style.Opacity
					b.file(l)
				}
			}
		}
	}
	return b
}

func isPicture(n *page.Node) bool {
	switch n.Tag {
	case tag.Canvas, tag.Embed, tag.Iframe, tag.Img, tag.Object, tag.Video:
		return true
	}
	return n.Namespace == page.SVGNamespace && n.Data == "svg"
}

// layerOf returns the layer of a box, or nil if it paints nothing.
func (b *backdrops) layerOf(n *page.Node, style *page.Style, bounds page.Rect, order int32, picture bool) *layer {
	if !picture && !style.BackgroundImage && style.BackgroundColor.A == 0 || style.Visibility != "visible" {
		return nil
	}
	v := b.view(n)
	l := &layer{node: n, style: style, area: areaOf(bounds).within(v.self), order: order, opacity: v.opacity,
		picture: picture || style.BackgroundImage && style.Gradient == nil}
	if viewport := areaOf(b.rendering.Viewport); style.Position == "fixed" && l.area.within(viewport) == viewport {
		l.area = everywhere // all text scrolls over it
	}
	return l
}

func (b *backdrops) file(l *layer) {
	if l.opacity > 0 && l.area.seen() {
		b.layers.add(l, l.area.top, l.area.bottom)
	}
}

// below returns the layers under a point of a text, the uppermost first.
func (b *backdrops) below(parent *page.Node, order int32, x, y float32) []*layer {
	b.stack = b.stack[:0]
	// Text that is scrolled away will be read over what is behind its scroller.
	scroller, outerX, outerY := b.view(parent).scroller, x, y
	if scroller != nil {
		if port := areaOf(b.rendering.Box(scroller).Bounds); !port.has(x, y) {
			outerX, outerY = port.centre()
		}
	}
	collect := func(x, y float32, scrolled bool) {
		for _, l := range b.layers.at(y) {
			inScroller := scroller != nil && l.node != scroller && b.view(l.node).scroller == scroller
			// The box of an inline element that wraps takes in the text around it.
			solid := l.holds(parent) || l.style.Display != "inline" || isPicture(l.node)
			if inScroller == scrolled && l.order <= order && solid && l.area.has(x, y) {
				b.stack = append(b.stack, l)
			}
		}
	}
	collect(outerX, outerY, false)
	if scroller != nil {
		collect(x, y, true)
	}
	slices.Reverse(b.stack)
	slices.SortStableFunc(b.stack, func(l, m *layer) int { return cmp.Compare(m.order, l.order) })
	return b.stack
}

// maxVariants bounds the colours that gradients on gradients make.
const maxVariants = 64

// behind composites a text with all that is under the middle of one of its lines.
func (b *backdrops) behind(parent *page.Node, text page.TextBox, line area) backdrop {
	v, ink := b.view(parent), paintOf(text.Style.Color)
	found := backdrop{plain: pixels{text: ink}, doubtful: v.filtered}
	if shadows := text.Style.ShadowColors; len(shadows) > 0 {
		found.variants = append(found.variants, found.plain)
		for _, shadow := range shadows {
			found.variants = append(found.variants, found.plain.over(paintOf(shadow)))
		}
	}
	opacity := v.opacity
	x, y := line.centre()
	for _, l := range b.below(parent, text.PaintOrder, x, y) {
		if found.plain.ground.a >= 1 && opacity >= 1 {
			break
		}
		strength := min(l.opacity/opacity, 1)
		if l.holds(parent) {
			// What lies above this layer is done, so the opacity of the elements in between applies.
			found.each(func(p pixels) pixels { return p.faded(opacity / l.opacity) })
			opacity = l.opacity
		}
		if found.plain.ground.a < 1 {
			found.doubtful = found.doubtful || !l.holds(parent)
			found.picture = found.picture || l.picture
			found.addGradient(l.style.Gradient, text.Style.Color, strength)
			found.each(func(p pixels) pixels { return p.over(paintOf(l.style.BackgroundColor).faded(strength)) })
		}
	}
	// A frame lets its page show through.
	found.doubtful = found.doubtful || b.owner != nil && found.plain.ground.a < 1
	found.each(func(p pixels) pixels { return p.faded(opacity).over(b.canvas) })
	return found
}

func (d *backdrop) each(change func(pixels) pixels) {
	d.plain = change(d.plain)
	for i, variant := range d.variants {
		d.variants[i] = change(variant)
	}
}

func (d *backdrop) addGradient(stops []page.Color, ink page.Color, strength float32) {
	// A gradient in the colour of the text draws an underline.
	if !slices.ContainsFunc(stops, func(stop page.Color) bool { return stop.A > 0 && stop != ink }) {
		return
	}
	above := d.variants
	if above == nil {
		above = []pixels{d.plain}
	}
	if len(above)*len(stops) > maxVariants {
		d.picture = true
		return
	}
	d.variants = nil
	for _, p := range above {
		for i, stop := range stops {
			halfway := paintOf(stop).plus(paintOf(stops[max(i-1, 0)])).faded(0.5)
			d.variants = append(d.variants, p.over(paintOf(stop).faded(strength)), p.over(halfway.faded(strength)))
		}
	}
}
