package a11y

import (
	"fmt"
	"math"
	"slices"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

var layoutRules = []*check.Rule{scrollableFocus, targetSize, letterSpacing, wordSpacing, lineHeight}

var scrollableFocus = &check.Rule{
	ID: "a11y/scrollable-focus", Severity: check.Error, NeedsBrowser: true,
	Title: "Scrolling region that the keyboard cannot reach",
	Why:   "Not every browser lets the Tab key stop at a region that scrolls. There, keyboard users cannot read what is out of view.",
	Fix:   `Give the region tabindex="0".`,
	Spec:  actRules + "0ssw9k/", ACT: []string{"0ssw9k"}, WCAG: []string{"2.1.1"}, Level: check.LevelA,
	Bad:  body(`<pre style="width: 5em; overflow: auto">Oban 9:40, Craignure 10:30</pre>`),
	Good: body(`<pre style="width: 5em; overflow: auto" tabindex="0">Oban 9:40, Craignure 10:30</pre>`),
}

var targetSize = &check.Rule{
	ID: "a11y/target-size", Severity: check.Warning, NeedsBrowser: true,
	Title: "Small control close to another",
	Why:   "People with unsteady hands hit the wrong one. A control needs 24 by 24 pixels to itself, unless a larger one does the same.",
	Fix:   "Make the control larger, or move it away from its neighbours.",
	Spec:  understanding + "target-size-minimum", WCAG: []string{"2.5.8"}, Level: check.LevelAA,
	Bad:  body(`<button style="width: 16px; height: 16px; padding: 0">+</button><button style="width: 16px; height: 16px; padding: 0">-</button>`),
	Good: body(`<button style="width: 24px; height: 24px">+</button><button style="width: 24px; height: 24px">-</button>`),
}

func (t *tree) checkLayout() {
	stops := slices.DeleteFunc(slices.Clone(t.notable), func(n *page.Node) bool { return !t.tabbable(n) })
	for _, n := range t.doc.Elements {
		style := t.rendering.Box(n).Style
		if style == nil || n.Namespace != page.HTMLNamespace {
			continue
		}
		if t.state(n)&hasStyle != 0 {
			t.checkSpacing(n)
		}
		if scrolls(style.OverflowX) || scrolls(style.OverflowY) {
			t.checkScrollable(n, stops)
		}
		if n.Tag == tag.A && n.Has("href") {
			t.checkLinkColor(n)
		}
	}
	if t.Enabled(targetSize) {
		t.checkTargets(stops)
	}
}

// checkScrollable takes the stops of the Tab key, in tree order.
func (t *tree) checkScrollable(n *page.Node, stops []*page.Node) {
	box := t.rendering.Box(n)
	sideways := scrolls(box.Style.OverflowX) && box.Scroll.Width > box.Client.Width+1
	down := scrolls(box.Style.OverflowY) && box.Scroll.Height > box.Client.Height+1
	if !sideways && !down || n.Tag == tag.HTML || n.Tag == tag.Body || labelable(n) && !isCustom(n) || t.state(n)&inert != 0 || !t.visible(n) {
		return
	}
	next, _ := slices.BinarySearchFunc(stops, n.Index, func(stop *page.Node, index int32) int { return int(stop.Index - index) })
	// The arrow keys of a composite widget scroll it.
	if next < len(stops) && stops[next].Index <= lastIndex(n) || t.role(n).Is(aria.Widget) {
		return
	}
	port := areaOf(box.Bounds)
	const slack = 4 // a line's box is larger than its letters
	for at := n.FirstChild; at != nil; at = at.Following(n) {
		var content area
		if text, seen := t.visibleText(at); seen {
			content = areaOf(text.Bounds)
		} else if at.Type == page.ElementNode && isPicture(at) && t.visible(at) {
			content = areaOf(t.rendering.Box(at).Bounds)
		} else {
			continue
		}
		if sideways && max(content.right-port.right, port.left-content.left) > slack || down && max(content.bottom-port.bottom, port.top-content.top) > slack {
			t.report(fault{rule: scrollableFocus, node: n,
				message: describe(n) + " scrolls, but has nothing that takes focus. " + scrollableFocus.Fix})
			return
		}
	}
}

// minimumTarget is the side of the square, and the diameter of the circle, that a control needs.
const minimumTarget = 24

type target struct {
	node *page.Node
	area area
}

func (a area) undersized() bool {
	return a.right-a.left < minimumTarget-0.5 || a.bottom-a.top < minimumTarget-0.5
}

func (t *tree) checkTargets(stops []*page.Node) {
	near := newBands[target](t.rendering.Content)
	var small []target
	for _, n := range stops {
		box := t.rendering.Box(n)
		// The size of a link in text is set by its line, and that of a check box by the browser.
		if !t.visible(n) || box.Style.Display == "inline" || !t.role(n).Is(aria.Widget) {
			continue
		}
		control := target{n, areaOf(box.Bounds)}
		near.add(control, control.area.top-minimumTarget, control.area.bottom+minimumTarget)
		if control.area.undersized() && n.Tag != tag.Input && n.Tag != tag.Select {
			small = append(small, control)
		}
	}
	for _, control := range small {
		_, y := control.area.centre()
		if slices.ContainsFunc(near.at(y), func(other target) bool { return t.crowds(other, control) }) {
			bounds := t.rendering.Box(control.node).Bounds
			t.report(fault{rule: targetSize, node: control.node,
				message: fmt.Sprintf("%s is %.0f by %.0f pixels, and close to another control. Give it 24 by 24.", describe(control.node), bounds.Width, bounds.Height)})
		}
	}
}

// crowds reports whether another control reaches into the circle around a small one.
func (t *tree) crowds(other, small target) bool {
	href := small.node.Value("href")
	// Controls that overlap are on different layers, or one is in the other.
	if other.area.within(small.area).seen() || href != "" && href == other.node.Value("href") || t.view(other.node).scroller != t.view(small.node).scroller {
		return false
	}
	x, y := small.area.centre()
	distance := func(toX, toY float32) float64 { return math.Hypot(float64(toX-x), float64(toY-y)) }
	if other.area.undersized() && distance(other.area.centre()) < minimumTarget-0.5 {
		return true
	}
	return distance(min(max(x, other.area.left), other.area.right), min(max(y, other.area.top), other.area.bottom)) < minimumTarget/2-0.5
}
