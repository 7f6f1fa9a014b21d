package a11y

import (
	"slices"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

var focusRules = []*check.Rule{hiddenFocusable, nestedFocusable, frameFocus, positiveTabindex}

var hiddenFocusable = &check.Rule{
	ID: "a11y/hidden-focusable", Severity: check.Error,
	Title: "Focusable content under aria-hidden",
	Why:   "The Tab key still stops there, and a screen reader then says nothing.",
	Fix:   `Use inert or hidden in place of aria-hidden, or give the control tabindex="-1".`,
	Spec:  actRules + "6cfa84/", ACT: []string{"6cfa84"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<div aria-hidden="true"><a href="/fares">Fares</a></div>`),
	Good: body(`<div inert><a href="/fares">Fares</a></div>`),
}

var nestedFocusable = &check.Rule{
	ID: "a11y/nested-focusable", Severity: check.Error,
	Title: "Focusable content in a control",
	Why:   "A button, check box, tab, option or image is read as one thing. A control inside it takes focus but is not announced.",
	Fix:   "Put the inner control beside the outer one.",
	Spec:  actRules + "307n5z/", ACT: []string{"307n5z"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<div role="button" tabindex="0">Book <a href="/help">Help</a></div>`),
	Good: body(`<div role="button" tabindex="0">Book</div> <a href="/help">Help</a>`),
}

var frameFocus = &check.Rule{
	ID: "a11y/frame-focus", Severity: check.Error, NeedsBrowser: true,
	Title: "Frame that the keyboard cannot enter",
	Why:   "A negative tabindex on a frame takes all its links and controls out of the tab order.",
	Fix:   "Remove the tabindex.",
	Spec:  actRules + "akn7bn/", ACT: []string{"akn7bn"}, WCAG: []string{"2.1.1"}, Level: check.LevelA,
	Bad:  body(`<iframe title="Booking" tabindex="-1" srcdoc="<button>Book</button>"></iframe>`),
	Good: body(`<iframe title="Booking" srcdoc="<button>Book</button>"></iframe>`),
}

var positiveTabindex = &check.Rule{
	ID: "a11y/positive-tabindex", Severity: check.Warning,
	Title: "Positive tabindex",
	Why:   "The element comes before everything else in the tab order, which then seldom follows the order of the page.",
	Fix:   `Use tabindex="0", and put the markup in the order that makes sense.`,
	Spec:  understanding + "focus-order", WCAG: []string{"2.4.3"}, Level: check.LevelA,
	Bad:  body(`<a href="/">Home</a> <button tabindex="1">Book</button>`),
	Good: body(`<a href="/">Home</a> <button>Book</button>`),
}

// checkFocus must see the notable elements that are shown, in tree order.
func (t *tree) checkFocus(n *page.Node) {
	is := t.state(n)
	if is&ariaHidden != 0 && !t.hider.holds(n) && isTrue(n, "aria-hidden") {
		t.hider = enclose(n)
	}
	inLeaf := t.leaf.holds(n)
	if !inLeaf && is&ariaHidden == 0 && (is&hasRole != 0 || n.Tag == tag.Button) && t.role(n).Is(aria.ChildrenPresentational) {
		t.leaf = enclose(n)
	}
	if !inLeaf && is&(ariaHidden|hasTabindex) == 0 || !t.tabbable(n) {
		return
	}
	if t.hider.holds(n) && !t.hider.reported {
		t.reportHiddenFocusable(n)
	}
	if outer := t.leaf.node; inLeaf && !t.leaf.reported {
		t.leaf.reported = true
		t.report(fault{rule: nestedFocusable, node: n, twin: when(outer.Tag == tag.Button, twinInteractive),
			message: describe(n) + " takes focus inside " + describe(outer) + ", whose content is not announced. Put it beside that element."})
	}
	if sign, _ := t.tabindex(n); sign > 0 {
		t.report(fault{rule: positiveTabindex, node: n, attr: n.Attr("tabindex"),
			message: describe(n) + " jumps the tab order. " + positiveTabindex.Fix})
	}
}

func (t *tree) reportHiddenFocusable(n *page.Node) {
	if t.rendering != nil && t.passesFocusOn(n) {
		return
	}
	hider := t.hider.node
	t.hider.reported = true
	f := fault{rule: hiddenFocusable, node: hider, attr: hider.Attr("aria-hidden"), subject: hider.Data}
	switch {
	case t.rendering != nil:
		// A script may hold focus in a dialog. The guards that pass it on are not tried in frames.
		f.unsure = t.scripted && (t.showsDialog() || t.owner != nil && !t.visible(n))
	case (t.styled || t.scripted) && n != hider:
		return // nearly always a closed menu or dialog, which a style sheet hides
	default:
		f.unsure = t.styled || t.scripted
	}
	f.message = "The Tab key stops at " + describe(n) + ", which aria-hidden hides from screen readers. " + hiddenFocusable.Fix
	t.report(f)
}

// checkFrameFocus judges a frame that has something to operate.
func (t *tree) checkFrameFocus(frame *page.Node) {
	if sign, _ := t.tabindex(frame); sign < 0 && frame.Tag == tag.Iframe {
		t.report(fault{rule: frameFocus, node: frame, attr: frame.Attr("tabindex"),
			message: "The frame has links or controls, but its tabindex keeps the keyboard out. " + frameFocus.Fix})
	}
}

func (t *tree) showsDialog() bool {
	if t.hasDialog == nil {
		t.hasDialog = new(slices.ContainsFunc(t.notable, func(n *page.Node) bool {
			role := t.role(n)
			return t.state(n)&hidden == 0 && (role == "dialog" || role == "alertdialog")
		}))
	}
	return *t.hasDialog
}
