package a11y

import (
	"math"
	"slices"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

var probeRules = []*check.Rule{focusVisible, keyboardTrap, orientationLock, zoomClipping, unprobed}

var focusVisible = &check.Rule{
	ID: "a11y/focus-visible", Severity: check.Error, NeedsBrowser: true,
	Title: "Focus that cannot be seen",
	Why:   "Nothing changes when the element takes focus, so keyboard users do not know where they are. On a page with scripts, which may wait for a real key, this is a warning.",
	Fix:   "Keep the outline, or give :focus-visible another style that stands out.",
	Spec:  actRules + "oj04fd/", ACT: []string{"oj04fd"}, WCAG: []string{"2.4.7"}, Level: check.LevelAA,
	Bad:  check.Example{Head: `<style>a:focus { outline: none }</style>`, Body: `<a href="/">Home</a>`},
	Good: check.Example{Head: `<style>a:focus { outline: none; background: gold }</style>`, Body: `<a href="/">Home</a>`},
}

var keyboardTrap = &check.Rule{
	ID: "a11y/keyboard-trap", Severity: check.Error, NeedsBrowser: true,
	Title: "Keyboard trap",
	Why:   "A script takes focus back whenever it leaves, so keyboard users cannot reach the rest of the page. If a script listens for keys, one may lead out, and this is a warning.",
	Fix:   "Do not move focus in a blur handler.",
	Spec:  actRules + "80af7b/", ACT: []string{"80af7b", "a1b64e"}, WCAG: []string{"2.1.2"}, Level: check.LevelA,
	Bad:  body(`<label>Seats <input onblur="if (!value) setTimeout(() => focus())"></label>`),
	Good: body(`<label>Seats <input onblur="ariaInvalid = !value"></label>`),
}

var orientationLock = &check.Rule{
	ID: "a11y/orientation-lock", Severity: check.Error, NeedsBrowser: true,
	Title: "Page locked to one orientation",
	Why:   "The page turns itself when the device is turned. People whose device is fixed to a wheelchair must read it sideways.",
	Fix:   "Remove the rotation, and lay the page out for both orientations.",
	Spec:  actRules + "b33eff/", ACT: []string{"b33eff"}, WCAG: []string{"1.3.4"}, Level: check.LevelAA,
	Bad:  check.Example{Head: `<style>@media (orientation: portrait) { body { rotate: -90deg } }</style>`, Body: `<p>Times</p>`},
	Good: check.Example{Head: `<style>@media (orientation: portrait) { body { margin: 0 } }</style>`, Body: `<p>Times</p>`},
}

var zoomClipping = &check.Rule{
	ID: "a11y/zoom-clipping", Severity: check.Error, NeedsBrowser: true,
	Title: "Text that is cut off when zoomed",
	Why:   "At 200% zoom, overflow: hidden cuts off text that nothing can scroll to. It is an error where a box cuts through a line of its own text, and else a warning.",
	Fix:   "Let the box grow with its text, or let it scroll.",
	Spec:  actRules + "59br37/", ACT: []string{"59br37"}, WCAG: []string{"1.4.4"}, Level: check.LevelAA,
	Bad:  body(`<p style="width: 8em; height: 1.7em; overflow: hidden">Ferries leave every hour from the north pier.</p>`),
	Good: body(`<p style="width: 8em; min-height: 1.7em; overflow: hidden">Ferries leave every hour from the north pier.</p>`),
}

var unprobed = &check.Rule{
	ID: "a11y/not-checked", Severity: check.Info, NeedsBrowser: true,
	Title: "Focus, zoom and orientation not checked",
	Why:   "The page took too long, or its scripts broke the browser's functions, when focus was moved and the viewport changed.",
	Fix:   "Check these by hand.",
	Spec:  understanding + "focus-visible",
	Bad:   body(`<a href="/">Home</a><script>Document.prototype.querySelectorAll = null</script>`),
	Good:  body(`<a href="/">Home</a>`),
}

func (t *tree) passesFocusOn(n *page.Node) bool {
	return slices.ContainsFunc(t.rendering.Observations, func(o page.Observation) bool { return o.Kind == page.PassesFocusOn && o.Node == n })
}

// checkObservations judges what the browser saw when it moved focus and changed its viewport.
func (t *tree) checkObservations() {
	if t.rendering.Unprobed {
		t.report(fault{rule: unprobed, subject: "probes", message: "Focus, zoom and orientation could not be tried on this page. Check them by hand."})
	}
	for _, o := range t.rendering.Observations {
		n := o.Node
		switch o.Kind {
		case page.FocusUnmarked:
			if t.tabbable(n) {
				t.report(fault{rule: focusVisible, node: n, unsure: t.scripted,
					message: describe(n) + " looks the same with focus as without. " + focusVisible.Fix})
			}
		case page.HoldsFocus, page.HoldsFocusAndHearsKeys:
			// A dialog is meant to hold focus until it is closed.
			if !t.showsDialog() {
				t.report(fault{rule: keyboardTrap, node: n, unsure: o.Kind == page.HoldsFocusAndHearsKeys,
					message: "Once " + describe(n) + " has focus, a script takes it back whenever it leaves. " + keyboardTrap.Fix})
			}
		case page.Turns:
			t.checkTurn(n, o.Degrees)
		case page.CutsText, page.CutsOwnLine:
			t.report(fault{rule: zoomClipping, node: n, unsure: o.Kind == page.CutsText,
				message: "At 200% zoom, " + describe(n) + " cuts off " + check.Quote(check.Clip(collapse(o.Text), 40)) + ". " + zoomClipping.Fix})
		}
	}
}

func (t *tree) checkTurn(n *page.Node, degrees float64) {
	const tolerance = 0.5
	if math.Abs(math.Mod(math.Abs(degrees), 180)-90) > tolerance || blank(n.Text()) {
		return
	}
	bounds, viewport := t.rendering.Box(n).Bounds, t.rendering.Viewport
	wholePage := n.Tag == tag.HTML || n.Tag == tag.Body || bounds.Width*bounds.Height > viewport.Width*viewport.Height/2
	t.report(fault{rule: orientationLock, node: n, unsure: !wholePage,
		message: describe(n) + " makes a quarter turn between portrait and landscape. " + orientationLock.Fix})
}
