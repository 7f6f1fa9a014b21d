package htmlcheck

import (
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

func interactiveElements(m *models) []element {
	inHead := sequence("only <link>, <style> and <meta>, since it is in the head", anyOf(tag.Link, tag.Style, tag.Meta))

	return []element{
		{names: "details", is: flow, interactive: always, values: values{"name": microsyntax.NonEmpty}, flags: "open", check: (*walker).checkDetails,
			holds: sequence("one <summary>, before all else", oneOf(tag.Summary), flowStep)},
		{names: "summary", holds: m.caption, home: "<details>"},
		{names: "dialog", is: flow, holds: m.flow, values: values{"closedby": keywords("any closerequest none")}, flags: "open",
			check: func(w *walker, n *page.Node) {
				w.focusRoot = n
				if attr := n.Attr("tabindex"); attr != nil {
					w.warnAtAttribute(misplacedAttribute, n, attr, `A <dialog> manages its own focus. Remove "tabindex".`)
				}
			}},
		{names: "script", is: metadata | inline | scriptSupporting, holds: m.anything, check: (*walker).checkScript,
			flags: "async defer nomodule", values: values{
				"src": microsyntax.NonEmptyURL, "type": nil, "language": nil, "charset": nil, "blocking": blocking(),
				"crossorigin": crossOrigin(), "integrity": microsyntax.Integrity, "referrerpolicy": referrerPolicy(),
				"fetchpriority": fetchPriority(),
			}},
		{names: "noscript", is: metadata | inline, excludes: "noscript",
			holdsIf: func(w *walker, n *page.Node) *model {
				switch {
				case n.Parent.Tag == tag.Head:
					return inHead
				case w.open[tag.Select] != nil:
					return m.anything
				}
				return m.transparent
			},
			check: func(w *walker, n *page.Node) {
				if w.xml {
					w.atElement(misplacedElement, n, "<noscript> does not work in XHTML. Remove it, and let a script hide the content instead.")
				}
			}},
		{names: "template", is: metadata | inline | scriptSupporting, holds: m.anything,
			flags:  "shadowrootclonable shadowrootcustomelementregistry shadowrootdelegatesfocus shadowrootserializable",
			values: values{"for": nil, "shadowrootmode": keywords("open closed"), "shadowrootslotassignment": keywords("named manual")}},
		{names: "slot", is: inline, holds: m.transparent, values: values{"name": nil}},
	}
}

func (w *walker) checkDetails(n *page.Node) {
	group, open := n.Value("name"), n.Attr("open")
	if group == "" || open == nil {
		return
	}
	if first := w.earlier(singleton{what: "open details " + group}, n); first != nil {
		w.warnAtAttribute(onlyOne, n, open, `Only one <details> with the same name can be "open". Remove one.`, note(first, "the first one"))
	}
}
