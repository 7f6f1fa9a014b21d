package a11y

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
)

var languageRules = []*check.Rule{pageLanguage, pageLanguageValid, languageMismatch, elementLanguage}

func pageWith(attributes string) check.Example {
	return check.Example{Whole: `<!DOCTYPE html><html` + attributes + `><title>Ferries</title><p>No ferries today.</p></html>`}
}

var pageLanguage = &check.Rule{
	ID: "a11y/page-lang", Severity: check.Error,
	Title: "Page without a language",
	Why:   "A screen reader must guess which voice and pronunciation to use.",
	Fix:   `Name the language on the html element, as in lang="en".`,
	Spec:  actRules + "b5c3f8/", ACT: []string{"b5c3f8"}, WCAG: []string{"3.1.1"}, Level: check.LevelA,
	Bad:  pageWith(""),
	Good: pageWith(` lang="en"`),
}

var pageLanguageValid = &check.Rule{
	ID: "a11y/page-lang-valid", Severity: check.Error,
	Title: "Page in an unknown language",
	Why:   "A screen reader ignores a language tag that it does not know, and guesses.",
	Fix:   `Use a tag from the IANA registry, such as "en" or "pt-BR".`,
	Spec:  actRules + "bf051a/", ACT: []string{"bf051a"}, WCAG: []string{"3.1.1"}, Level: check.LevelA,
	Bad:  pageWith(` lang="english"`),
	Good: pageWith(` lang="en-GB"`),
}

var elementLanguage = &check.Rule{
	ID: "a11y/element-lang-valid", Severity: check.Error,
	Title: "Passage in an unknown language",
	Why:   "A screen reader cannot switch to a language whose tag it does not know, and mispronounces the passage.",
	Fix:   `Use a tag from the IANA registry, such as "fr" or "zh-Hans".`,
	Spec:  actRules + "de46e4/", ACT: []string{"de46e4"}, WCAG: []string{"3.1.2"}, Level: check.LevelAA,
	Bad:  body(`<p lang="gaelic">Fàilte</p>`),
	Good: body(`<p lang="gd">Fàilte</p>`),
}

func (t *tree) checkPageLanguage() {
	root := t.root()
	if root == nil {
		return
	}
	lang := root.Attr("lang")
	if lang == nil && t.doc.Kind == page.XHTML {
		lang = root.Attr("xml:lang")
	}
	if lang == nil || blank(lang.Value) {
		ignored := when(root.Has("xml:lang"), " Browsers ignore xml:lang in HTML.")
		t.report(fault{rule: pageLanguage, node: root, subject: "lang", evenHidden: true,
			message: "The page does not say what language it is in. " + pageLanguage.Fix + ignored})
	} else if !isLanguage(lang.Value) {
		t.reportLanguage(pageLanguageValid, root, lang)
	} else {
		t.checkLanguageMatch(root, lang)
	}
}

func isLanguage(value string) bool { return microsyntax.IsLanguage(strings.TrimSpace(value)) }

func (t *tree) checkElementLanguage(n *page.Node) {
	lang := n.Attr("lang")
	if lang.Value != "" && n.Namespace == page.HTMLNamespace && n.Parent.Type == page.ElementNode && !isLanguage(lang.Value) && t.speaks(n) {
		t.reportLanguage(elementLanguage, n, lang)
	}
}

func (t *tree) reportLanguage(rule *check.Rule, n *page.Node, lang *page.Attr) {
	invalid := microsyntax.Language(lang.Value)
	t.report(fault{rule: rule, node: n, attr: lang, twin: when(invalid != nil && !invalid.Warning, twinAttributeValue),
		message: check.Quote(lang.Value) + " is no known language. " + rule.Fix})
}

// speaks reports whether any text or name takes its language from an element.
func (t *tree) speaks(element *page.Node) bool {
	for n := element; n != nil; {
		switch {
		case n.Type == page.TextNode:
			if t.state(n.Parent)&invisible == 0 && !blank(n.Data) {
				return true
			}
		case n.Type != page.ElementNode:
		case t.state(n)&undisplayed != 0, n != element && n.Value("lang") != "":
			n = after(n, element)
			continue
		case t.state(n)&hidden == 0 && !t.namedByContent(n) && t.role(n) != "none" && t.named(n):
			return true
		}
		n = n.Following(element)
	}
	return false
}
