package a11y

import (
	"cmp"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/scope/weburl"
)

var purposeRules = []*check.Rule{sameFrameName, sameLinkName, vagueLinkName}

var sameFrameName = &check.Rule{
	ID: "a11y/same-frame-name", Severity: check.Warning,
	Title: "Different frames with the same title",
	Why:   "People choose a frame by its title. Frames may share one only if they serve the same purpose.",
	Fix:   "Give each frame a title that tells it from the others.",
	Spec:  actRules + "4b1c6c/", ACT: []string{"4b1c6c"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<iframe src="/oban" title="Map"></iframe><iframe src="/mull" title="Map"></iframe>`),
	Good: body(`<iframe src="/oban" title="Map of Oban"></iframe><iframe src="/mull" title="Map of Mull"></iframe>`),
}

var sameLinkName = &check.Rule{
	ID: "a11y/same-link-name", Severity: check.Warning,
	Title: "Different links with the same name",
	Why:   "In a screen reader's list of links they cannot be told apart. Links may share a name only if they serve the same purpose.",
	Fix:   "Name each link after where it leads.",
	Spec:  actRules + "b20e66/", ACT: []string{"b20e66"}, WCAG: []string{"2.4.9"}, Level: check.LevelAAA,
	Bad:  body(`<a href="/oban">Times</a> <a href="/mull">Times</a>`),
	Good: body(`<a href="/oban">Times for Oban</a> <a href="/mull">Times for Mull</a>`),
}

var vagueLinkName = &check.Rule{
	ID: "a11y/vague-link-name", Severity: check.Warning,
	Title: "Link that does not say where it leads",
	Why:   `Read without the text around it, "click here" or "more" means nothing. Only English phrases are recognised.`,
	Fix:   "Name the link after where it leads.",
	Spec:  understanding + "link-purpose-link-only", WCAG: []string{"2.4.9"}, Level: check.LevelAAA,
	Bad:  body(`For fares, <a href="/fares">click here</a>.`),
	Good: body(`See the <a href="/fares">fares</a>.`),
}

// purpose is a name that a frame or link goes by.
type purpose struct {
	rule *check.Rule
	name string
}

var vagueNames = []string{"click", "click here", "continue", "details", "go", "here", "learn more", "link", "more", "more info", "read more", "this", "this link", "this page"}

func (t *tree) checkLinkPurpose(link *page.Node) {
	if !t.judgesLinks {
		return
	}
	name := strings.ToLower(t.nameOf(link))
	if slices.Contains(vagueNames, strings.Trim(name, " .…:!>»→")) {
		t.report(fault{rule: vagueLinkName, node: link, subject: name,
			message: check.Quote(name) + " does not say where the link leads. " + vagueLinkName.Fix})
		return
	}
	t.checkSamePurpose(sameLinkName, link, name, cmp.Or(link.Value("href"), link.Value("xlink:href"), link.Value("onclick")))
}

func (t *tree) checkFramePurpose(frame *page.Node) {
	t.checkSamePurpose(sameFrameName, frame, strings.ToLower(t.nameOf(frame)), cmp.Or(frame.Value("srcdoc"), frame.Value("src")))
}

func (t *tree) checkSamePurpose(rule *check.Rule, n *page.Node, name, target string) {
	if name == "" || target == "" {
		return
	}
	if t.purposes == nil {
		t.purposes = map[purpose]string{}
	}
	first, seen := t.purposes[purpose{rule, name}]
	if !seen {
		t.purposes[purpose{rule, name}] = target
	} else if first != target && t.resolve(first) != t.resolve(target) {
		t.report(fault{rule: rule, node: n,
			message: "An earlier " + describe(n) + " is also named " + check.Quote(name) + ", but leads to " + check.Quote(first) + ". " + rule.Fix})
	}
}

// resolve lets two spellings of one address compare equal.
func (t *tree) resolve(ref string) string {
	base, err := weburl.Parse(t.Response.URL)
	if err != nil {
		return ref
	}
	target, err := base.Resolve(ref, "")
	if err != nil {
		return ref
	}
	return strings.TrimSuffix(target.String(), "/")
}
