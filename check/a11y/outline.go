package a11y

import (
	"strconv"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

var outlineRules = []*check.Rule{bypassBlocks, headingOrder, mainLandmark}

var bypassBlocks = &check.Rule{
	ID: "a11y/bypass-blocks", Severity: check.Warning,
	Title: "No way to skip to the content",
	Why:   "With no heading, main landmark or link within the page, keyboard users go through the same navigation on every page.",
	Fix:   "Put the content in a main element, and start it with a heading.",
	Spec:  understanding + "bypass-blocks", WCAG: []string{"2.4.1"}, Level: check.LevelA,
	Bad:  body(`<nav><a href="/">Home</a> <a href="/times">Times</a> <a href="/fares">Fares</a></nav><p>No ferries today.</p>`),
	Good: body(`<nav><a href="/">Home</a> <a href="/times">Times</a> <a href="/fares">Fares</a></nav><main>No ferries today.</main>`),
}

var headingOrder = &check.Rule{
	ID: "a11y/heading-order", Severity: check.Warning, Off: true,
	Title: "Skipped heading level",
	Why:   "People who move by headings take a gap in the levels for a section that they missed. WCAG does not require this.",
	Fix:   "Go down one level at a time, and set sizes with CSS.",
	Spec:  "https://www.w3.org/WAI/tutorials/page-structure/headings/",
	Bad:   body(`<h1>Ferries</h1><h3>Fares</h3>`),
	Good:  body(`<h1>Ferries</h1><h2>Fares</h2>`),
}

var mainLandmark = &check.Rule{
	ID: "a11y/main-landmark", Severity: check.Warning, Off: true,
	Title: "No main landmark",
	Why:   "Screen readers have a key that jumps to the main content. WCAG does not require this.",
	Fix:   "Put the content in a main element.",
	Spec:  "https://www.w3.org/WAI/ARIA/apg/practices/landmark-regions/",
	Bad:   body(`<div><h1>Ferries</h1></div>`),
	Good:  body(`<main><h1>Ferries</h1></main>`),
}

func (t *tree) checkOutline() {
	if t.Enabled(headingOrder) {
		t.checkHeadingOrder()
	}
	if t.hasMain || t.owner != nil || t.doc.Partial || len(t.doc.ByTag(tag.Body)) == 0 {
		return
	}
	t.report(fault{rule: mainLandmark, subject: "main", message: "The page has no main landmark. " + mainLandmark.Fix})
	if len(t.headings) == 0 && t.startsWithNavigation() {
		t.report(fault{rule: bypassBlocks, subject: "main",
			message: "The page starts with links, and has no heading, main landmark or link to skip them by. " + bypassBlocks.Fix})
	}
}

// startsWithNavigation reports whether several links to other pages come before the first sentence, and none within the page.
func (t *tree) startsWithNavigation() bool {
	const manyLinks, sentence = 3, 3 // in links and in spaces
	body, links := t.doc.ByTag(tag.Body)[0], 0
	for n := body.FirstChild; n != nil; {
		switch {
		case n.Type == page.ElementNode && t.state(n)&hidden != 0:
			n = after(n, body)
		case n.Tag == tag.A && n.Has("href"):
			if href := n.Value("href"); len(href) > 1 && href[0] == '#' {
				return false
			}
			links++
			n = after(n, body)
		case n.Type == page.TextNode && links >= manyLinks && strings.Count(strings.TrimSpace(n.Data), " ") >= sentence-1:
			return true
		default:
			n = n.Following(body)
		}
	}
	return false
}

func (t *tree) checkHeadingOrder() {
	previous := 0
	for _, heading := range t.headings {
		level := headingLevel(heading)
		if previous > 0 && level > previous+1 {
			t.report(fault{rule: headingOrder, node: heading,
				message: "A heading of level " + strconv.Itoa(level) + " follows one of level " + strconv.Itoa(previous) + ". " + headingOrder.Fix})
		}
		previous = level
	}
}

func headingLevel(heading *page.Node) int {
	if level, err := strconv.Atoi(strings.TrimSpace(heading.Value("aria-level"))); err == nil && level > 0 {
		return level
	}
	if tag.H1 <= heading.Tag && heading.Tag <= tag.H6 {
		return int(heading.Tag-tag.H1) + 1
	}
	return 2
}
