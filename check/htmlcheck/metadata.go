package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

func metadataElements(m *models) []element {
	return []element{
		{names: "html", check: (*walker).checkHTML, home: "no other element",
			holds: sequence("<head> and then <body>", oneOf(tag.Head), oneOf(tag.Body, tag.Frameset))},
		{names: "head", check: (*walker).checkHead, home: "<html>",
			holds: sequence("only metadata, such as <title>, <meta> and <link>", step{kinds: metadata})},
		{names: "title", is: metadata, holds: m.textOnly, home: "<head>", check: (*walker).checkTitle},
		{names: "base", is: metadata, holds: m.nothing, home: "<head>", check: (*walker).checkBase,
			values: values{"href": microsyntax.URL, "target": microsyntax.NavigableTarget}},
		// Which link and meta elements may stand in the body is left to their checks, which can say why.
		{names: "link", is: metadata | inline, holds: m.nothing, check: (*walker).checkLink, flags: "disabled",
			values: values{
				"href": microsyntax.NonEmptyURL, "rel": microsyntax.LinkRel, "media": microsyntax.MediaQueryList,
				"hreflang": microsyntax.OrEmpty(microsyntax.Language), "type": microsyntax.MIMEType, "integrity": microsyntax.Integrity,
				"sizes": microsyntax.IconSizes, "color": microsyntax.Color, "as": nil, "imagesrcset": nil,
				"imagesizes": microsyntax.Sizes, "blocking": blocking(), "crossorigin": crossOrigin(),
				"referrerpolicy": referrerPolicy(), "fetchpriority": fetchPriority(),
			}},
		{names: "meta", is: metadata | inline, holds: m.nothing, check: (*walker).checkMeta,
			values: values{"name": microsyntax.NonEmpty, "content": nil, "charset": nil, "http-equiv": nil, "media": microsyntax.MediaQueryList}},
		{names: "style", is: metadata | flow, holds: m.textOnly, home: "<head>", check: (*walker).checkStyle,
			values: values{"media": microsyntax.MediaQueryList, "blocking": blocking(), "type": nil}},
	}
}

func (w *walker) checkHTML(n *page.Node) {
	// The accessibility rules say the same, and more firmly.
	if !w.Doc.Partial && !w.provides(n, "lang") && !n.Has("xml:lang") && !w.Selects("a11y") {
		w.reportMissing(missingLanguage, n, "lang", `The page does not name its language. Add "lang" to <html>, as in <html lang="en">.`)
	}
}

func (w *walker) checkHead(n *page.Node) {
	if !w.whole() {
		return
	}
	for child := range elementsIn(n) {
		if child.Tag == tag.Title {
			return
		}
	}
	related := []check.Note{w.endOf(n)}
	message := "<head> has no <title>. Add one that says what the page is about."
	if titles := w.Doc.ByTag(tag.Title); len(titles) > 0 && titles[0].Flags&page.Inert == 0 {
		message = "<head> ends before its <title>. Only metadata may stand in the head: move what comes before the title into <body>."
		related = append(related, note(titles[0], "the title is here"))
	}
	w.atElement(missingChild, n, message, related...)
}

func (w *walker) checkTitle(n *page.Node) {
	if n.Parent.Tag == tag.Head {
		w.checkOnlyOne(n, "<title>", "Remove the other.")
	}
	if firstContent(n) == nil && !w.cutShort {
		w.atElement(emptyElement, n, "<title> is empty. Say in it what the page is about.", w.endOf(n))
	}
}

func (w *walker) checkBase(n *page.Node) {
	if n.Parent.Tag == tag.Head {
		w.checkOnlyOne(n, "<base>", "Browsers use the first: merge them.")
	}
	if !n.Has("target") {
		w.require(n, "href", ` or "target"`)
	}
	if w.open[tag.Body] != nil {
		return
	}
	for _, id := range [...]tag.ID{tag.Link, tag.Script} {
		if users := w.Doc.ByTag(id); len(users) > 0 && users[0].Index < n.Index {
			w.atElement(misplacedElement, n, "<base> must come before every <link> and <script>, or their addresses resolve without it. Move it up.",
				note(users[0], "this comes first"))
			return
		}
	}
}

const belongsInHead = " belongs in <head>. If it is written there, something before it has ended the head."

// inBody reports whether a link or meta element stands where only flow content may.
func (w *walker) inBody(n *page.Node) bool {
	return w.open[tag.Head] == nil && n.Parent.Type == page.ElementNode && n.Parent.Namespace == page.HTMLNamespace && !w.misparsed[n.Span.Start]
}

func (w *walker) checkMeta(n *page.Node) {
	var kind *page.Attr
	for _, name := range [...]string{"charset", "http-equiv", "name", "itemprop"} {
		switch attr := n.Attr(name); {
		case attr == nil:
		case kind == nil:
			kind = attr
		default:
			w.atAttribute(misplacedAttribute, n, attr,
				"<meta> cannot have both "+check.Quote(kind.Name)+" and "+check.Quote(name)+". Write one element for each.")
		}
	}
	if !is(n, "name", "theme-color") {
		w.forbid(n, `on <meta> unless its name is "theme-color"`, "media")
	}
	if kind == nil {
		if kind = n.Attr("property"); kind == nil {
			w.require(n, "name", `, or else "charset", "http-equiv", "itemprop" or "property"`)
			return
		}
	}
	if w.inBody(n) && !n.Has("itemprop") && !n.Has("property") {
		w.Report(lenient(elementFinding(misplacedElement, n, "<meta> with "+check.Quote(kind.Name)+belongsInHead), w.astray))
	}
	if kind.Name == "charset" {
		w.forbid(n, `on <meta> together with "charset"`, "content")
		w.checkCharsetDeclaration(n, kind)
		return
	}
	w.require(n, "content", "")
	switch {
	case kind.Name == "http-equiv":
		w.checkPragma(n, kind)
	case is(n, "name", "description"):
		w.checkDescription(n)
	}
}

func (w *walker) checkDescription(n *page.Node) {
	first := w.earlier(singleton{what: "description"}, n)
	if first == nil {
		return
	}
	finding := elementFinding(onlyOne, n, `A page may have only one <meta name="description">. Merge them.`, note(first, "the first one"))
	w.Report(lenient(finding, n.Value("name") != "description" || first.Value("name") != "description"))
}

func (w *walker) checkPragma(n *page.Node, pragma *page.Attr) {
	switch strings.ToLower(pragma.Value) {
	case "content-type":
		w.checkCharsetDeclaration(n, pragma)
	case "refresh":
		w.checkValue(n, "content", microsyntax.Refresh)
	case "content-security-policy":
		w.checkValue(n, "content", microsyntax.CSP)
	case "x-ua-compatible":
		w.checkValue(n, "content", keywords("ie=edge"))
	case "default-style":
	case "content-language":
		w.reportValue(n, pragma, `It is obsolete: name the language with "lang" on <html>.`)
	default:
		const pragmas = "content-type default-style refresh x-ua-compatible content-security-policy"
		w.reportValue(n, pragma, "Only a few headers can be given this way; send the others as HTTP headers. "+
			keywords(pragmas)(pragma.Value).Message)
	}
}
