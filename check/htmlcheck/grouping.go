package htmlcheck

import (
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

func groupingElements(m *models) []element {
	items := sequence("only <li> elements", anyOf(tag.Li)).withScripts()
	const listWording = "groups of <dt> followed by <dd>, either all bare or each in a <div>"
	bareGroups := sequence(listWording, someOf(tag.Dt), someOf(tag.Dd)).withScripts().repeating().orEmpty()
	wrappedGroups := sequence(listWording, anyOf(tag.Div)).withScripts()
	oneGroup := sequence("one group of <dt> followed by <dd>, since it is in a <dl>", someOf(tag.Dt), someOf(tag.Dd)).withScripts()
	const figureWording = "at most one <figcaption>, as its first or last child"
	captionFirst := sequence(figureWording, optional(tag.Figcaption), flowStep)
	captionLast := sequence(figureWording, flowStep, optional(tag.Figcaption))
	inSelect := sequence("", step{inherits: true}).withScripts()

	return []element{
		{names: "p pre", is: flow, holds: m.phrasing},
		{names: "hr", is: flow, holds: m.nothing},
		{names: "blockquote", is: flow, holds: m.flow, values: values{"cite": microsyntax.URL}},
		{names: "ol", is: flow, holds: items, flags: "reversed",
			values: values{"start": microsyntax.Integer, "type": keywords("1 a i")}},
		{names: "ul menu", is: flow, holds: items},
		{names: "li", holds: m.flow, home: "<ul>, <ol> or <menu>", values: values{"value": microsyntax.Integer},
			check: func(w *walker, n *page.Node) {
				if len(n.Attrs) > 0 && (n.Parent.Tag == tag.Ul || n.Parent.Tag == tag.Menu) {
					w.forbid(n, "on an item of a list without numbers", "value")
				}
			}},
		{names: "dl", is: flow, holdsIf: func(_ *walker, n *page.Node) *model {
			if firstOf(n, tag.Div, tag.Dt, tag.Dd) == tag.Div {
				return wrappedGroups
			}
			return bareGroups
		}},
		{names: "dt", holds: m.flow, excludes: outlineNames},
		{names: "dd", holds: m.flow},
		{names: "figure", is: flow, check: (*walker).enterFigure, holdsIf: func(_ *walker, n *page.Node) *model {
			if first := firstContent(n); first != nil && first.Tag == tag.Figcaption {
				return captionFirst
			}
			return captionLast
		}},
		{names: "figcaption", holds: m.flow, home: "<figure>"},
		{names: "main", is: flow, holds: m.flow, check: (*walker).checkMain},
		{names: "search", is: flow, holds: m.flow},
		{names: "div", is: flow, holdsIf: func(w *walker, n *page.Node) *model {
			switch {
			case n.Parent.Tag == tag.Dl:
				return oneGroup
			case w.open[tag.Select] != nil && w.open[tag.Option] == nil:
				return inSelect
			}
			return m.flow
		}},
	}
}

// firstOf returns the name of the first child that has one of these.
func firstOf(n *page.Node, names ...tag.ID) tag.ID {
	for child := range elementsIn(n) {
		for _, name := range names {
			if child.Tag == name {
				return name
			}
		}
	}
	return tag.Other
}

// checkMain requires a "hierarchically correct main element".
func (w *walker) checkMain(n *page.Node) {
	for id, ancestor := range w.open {
		switch tag.ID(id) {
		case tag.Other, tag.HTML, tag.Body, tag.Div, tag.Form:
		default:
			if ancestor != nil {
				w.reportDescendant(n, ancestor, ", since only <div>, <form> and custom elements may be around it")
				return
			}
		}
	}
	if !n.Has("hidden") {
		w.checkOnlyOne(n, "visible <main>", `Remove the others, or mark them "hidden".`)
	}
}
