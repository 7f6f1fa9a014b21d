package a11y

import (
	"slices"
	"strconv"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

var headRules = []*check.Rule{pageTitle, viewportZoom, refreshDelay, refreshDelayStrict}

var pageTitle = &check.Rule{
	ID: "a11y/page-title", Severity: check.Error,
	Title: "Page without a title",
	Why:   "The title is the first thing that a screen reader says, and what tells tabs and bookmarks apart.",
	Fix:   "Put a title element that describes the page in the head.",
	Spec:  actRules + "2779a5/", ACT: []string{"2779a5"}, WCAG: []string{"2.4.2"}, Level: check.LevelA,
	Bad:  check.Example{Head: `<title></title>`},
	Good: check.Example{Head: `<title>Ferry times</title>`},
}

var viewportZoom = &check.Rule{
	ID: "a11y/viewport-zoom", Severity: check.Error,
	Title: "Viewport that blocks zoom",
	Why:   "People with low vision need to enlarge a page to at least twice its size.",
	Fix:   "Remove user-scalable and maximum-scale.",
	Spec:  actRules + "b4f0c3/", ACT: []string{"b4f0c3"}, WCAG: []string{"1.4.4"}, Level: check.LevelAA,
	Bad:  check.Example{Head: `<meta name="viewport" content="width=device-width, maximum-scale=1">`},
	Good: check.Example{Head: `<meta name="viewport" content="width=device-width">`},
}

var refreshDelay = &check.Rule{
	ID: "a11y/refresh-delay", Severity: check.Error,
	Title: "Timed refresh or redirect",
	Why:   "The page goes away while people who need more time are still reading it.",
	Fix:   "Redirect at once, best with an HTTP status, or let the visitor choose when.",
	Spec:  actRules + "bc659a/", ACT: []string{"bc659a", "bisz58"}, WCAG: []string{"2.2.1"}, Level: check.LevelA,
	Bad:  check.Example{Head: `<meta http-equiv="refresh" content="10; url=/times">`},
	Good: check.Example{Head: `<meta http-equiv="refresh" content="0; url=/times">`},
}

var refreshDelayStrict = &check.Rule{
	ID: "a11y/refresh-delay-long", Severity: check.Error,
	Title: "Refresh or redirect after more than 20 hours",
	Why:   "Level AAA allows no change of page that the visitor did not ask for, however late it comes.",
	Fix:   "Remove the refresh, or let the visitor choose when.",
	Spec:  actRules + "bisz58/", ACT: []string{"bisz58"}, WCAG: []string{"2.2.4", "3.2.5"}, Level: check.LevelAAA,
	Bad:  check.Example{Head: `<meta http-equiv="refresh" content="86400">`},
	Good: check.Example{Head: `<meta http-equiv="refresh" content="0; url=/times">`},
}

// inDocument reports whether an element is in the document's own tree: not in a template or shadow tree.
func (t *tree) inDocument(n *page.Node) bool {
	return n.Flags&page.Inert == 0 && (t.rendering == nil || t.rendering.Box(n).Scope == nil)
}

// root returns the html element, or nil.
func (t *tree) root() *page.Node {
	if len(t.doc.Elements) == 0 || t.doc.Elements[0].Tag != tag.HTML {
		return nil
	}
	return t.doc.Elements[0]
}

func (t *tree) checkHead() {
	if t.root() == nil {
		return
	}
	refreshes := false
	for _, meta := range t.doc.ByTag(tag.Meta) {
		content := meta.Attr("content")
		switch {
		case content == nil || !t.inDocument(meta):
		case strings.EqualFold(meta.Value("name"), "viewport"):
			t.checkViewport(meta, content)
		case !refreshes && strings.EqualFold(meta.Value("http-equiv"), "refresh"):
			refreshes = t.checkRefresh(meta, content)
		}
	}
	t.checkTitle()
}

func (t *tree) checkTitle() {
	f := fault{rule: pageTitle, subject: "title", evenHidden: true, unsure: t.rendering == nil && t.scripted}
	titles := t.doc.ByTag(tag.Title)
	switch first := slices.IndexFunc(titles, t.inDocument); {
	case first < 0:
		f.twin, f.message = twinTitle, "The page has no title. "+pageTitle.Fix
	case blank(titles[first].Text()):
		f.node, f.twin, f.message = titles[first], twinEmptyTitle, "The title is empty. Say what the page is about."
	default:
		return
	}
	t.report(f)
}

func (t *tree) checkViewport(meta *page.Node, content *page.Attr) {
	var scalable, maximum string
	words := strings.FieldsFunc(strings.ToLower(content.Value), func(r rune) bool { return strings.ContainsRune(" \t\n\r,;=", r) })
	for i := 1; i < len(words); i++ {
		switch words[i-1] {
		case "user-scalable":
			scalable = words[i]
		case "maximum-scale":
			maximum = words[i]
		}
	}
	var setting string
	if scale := viewportNumber(scalable); scalable != "" && -1 < scale && scale < 1 {
		setting = "user-scalable=" + scalable
	} else if scale := viewportNumber(maximum); maximum != "" && 0 <= scale && scale < 2 {
		setting = "maximum-scale=" + maximum
	} else {
		return
	}
	t.report(fault{rule: viewportZoom, node: meta, attr: content, subject: "viewport", evenHidden: true,
		message: check.Quote(setting) + " keeps people from zooming to 200%. Remove it."})
}

// viewportNumber reads a value as CSS Viewport does: by its leading number, and as 0 if it is unknown.
func viewportNumber(value string) float64 {
	switch value {
	case "yes":
		return 1
	case "device-width", "device-height":
		return 10
	}
	number, _ := strconv.ParseFloat(strings.TrimSuffix(value, strings.TrimLeft(value, "+-.0123456789")), 64)
	return number
}

// checkRefresh reports whether browsers obey the element: only the first such one counts.
func (t *tree) checkRefresh(meta *page.Node, content *page.Attr) bool {
	refresh, obeyed := page.ParseRefresh(content.Value)
	if obeyed && refresh.Seconds > 0 && meta.Parent.Tag != tag.Noscript {
		const twentyHours = 20 * 60 * 60
		rule := refreshDelay
		if refresh.Seconds > twentyHours {
			rule = refreshDelayStrict
		}
		t.report(fault{rule: rule, node: meta, attr: content, subject: "refresh", evenHidden: true,
			message: "The page is replaced after " + strconv.Itoa(refresh.Seconds) + " s, whether or not it has been read. " + rule.Fix})
	}
	return obeyed
}
