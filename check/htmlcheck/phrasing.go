package htmlcheck

import (
	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// hyperlinkValues are the attributes that a and area share.
func hyperlinkValues() values {
	return values{
		"href": microsyntax.URL, "target": microsyntax.NavigableTarget, "download": nil,
		"ping": microsyntax.PingURLs, "rel": microsyntax.AnchorRel, "hreflang": microsyntax.OrEmpty(microsyntax.Language),
		"type": microsyntax.MIMEType, "referrerpolicy": referrerPolicy(),
	}
}

func textElements(m *models) []element {
	annotated := sequence("runs of text, each followed by its <rt>, with <rp> either on both sides of it or on neither",
		step{kinds: phrasing | text, tags: []tag.ID{tag.Rb}}, optional(tag.Rp), oneOf(tag.Rt, tag.Rtc), anyOf(tag.Rt, tag.Rtc, tag.Rp)).repeating()
	timeText := sequence(`only text, unless it has a "datetime" attribute`, step{kinds: text})

	return []element{
		{names: "a", is: inline, holds: m.transparent, excludes: "a", interactive: always,
			values: hyperlinkValues(), check: (*walker).checkAnchor},
		{names: "em strong small s cite abbr code var samp kbd sub sup i b u mark bdi span", is: inline, holds: m.phrasing},
		{names: "q", is: inline, holds: m.phrasing, values: values{"cite": microsyntax.URL}},
		{names: "dfn", is: inline, holds: m.phrasing, excludes: "dfn"},
		{names: "ruby", is: inline, holds: annotated},
		{names: "rt rb", holds: m.phrasing, home: "<ruby>"},
		{names: "rtc", home: "<ruby>", holds: sequence("only text, inline elements and <rt>", step{kinds: phrasing | text, tags: []tag.ID{tag.Rt}})},
		{names: "rp", holds: m.textOnly, home: "<ruby>", check: (*walker).checkRubyParenthesis},
		{names: "data", is: inline, holds: m.phrasing, values: values{"value": nil}, check: requiring("value", "")},
		{names: "time", is: inline, values: values{"datetime": microsyntax.TimeElementValue}, check: (*walker).checkTime,
			holdsIf: func(w *walker, n *page.Node) *model {
				if w.provides(n, "datetime") {
					return m.phrasing
				}
				return timeText
			}},
		{names: "bdo", is: inline, holds: m.phrasing, values: values{"dir": keywords("ltr rtl")},
			check: requiring("dir", ", which gives the direction")},
		{names: "br wbr", is: inline, holds: m.nothing},
		{names: "ins del", is: inline, holds: m.transparent,
			values: values{"cite": microsyntax.URL, "datetime": microsyntax.DateWithOptionalTime}},
	}
}

// linkOnly are the attributes that mean something on a and area only with href.
var linkOnly = []string{"target", "download", "ping", "rel", "hreflang", "type", "referrerpolicy", "itemprop"}

func (w *walker) checkAnchor(n *page.Node) {
	w.dependOn(n, "href", linkOnly...)
	name := n.Attr("name")
	if name == nil || name.Value == "" {
		return
	}
	// A name is obsolete, but conforms as long as it is the only target of its fragment.
	other := w.earlier(singleton{what: "#" + name.Value}, n)
	if owner := w.Doc.ByID(name.Value); other == nil && owner != n {
		other = owner
	}
	if other != nil && other.Span != n.Span {
		message := "Another element has " + check.Quote(name.Value) + " as its id or name, and links find only one. Rename one."
		w.Report(lenient(attributeFinding(duplicateID, n, name, message, note(other, "the other one")), n.Has("href") || w.astray))
	}
}

// checkRubyParenthesis requires the pattern rp (rt rp)+.
func (w *walker) checkRubyParenthesis(n *page.Node) {
	if n.Parent.Tag != tag.Ruby {
		return
	}
	before := func(n *page.Node) *page.Node { return n.Prev }
	after := func(n *page.Node) *page.Node { return n.Next }
	if !pairsWith(n, before) && !pairsWith(n, after) {
		w.atElement(misplacedElement, n, "<rp> must stand on both sides of an <rt>. Add the other one, or remove this.", w.endOf(n.Parent))
	}
}

// pairsWith reports whether an rt and then an rp are next to n in one direction.
func pairsWith(n *page.Node, next func(*page.Node) *page.Node) bool {
	for _, wanted := range [...]tag.ID{tag.Rt, tag.Rp} {
		for n = next(n); n != nil && !significant(n); {
			n = next(n)
		}
		if n == nil || n.Tag != wanted {
			return false
		}
	}
	return true
}

func (w *walker) checkTime(n *page.Node) {
	if w.provides(n, "datetime") {
		return
	}
	for range elementsIn(n) {
		return // the content model objects
	}
	text := microsyntax.Trim(n.Text())
	if fault := microsyntax.TimeElementValue(text); fault != nil && !fault.Warning {
		w.atElement(invalidText, n, check.Quote(text)+` is no date or time that a machine can read. Add a "datetime" attribute, as in datetime="2031-04-09".`, w.endOf(n))
	}
}
