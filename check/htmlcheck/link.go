package htmlcheck

import "webvet/page"

// linkConditions lists the attributes of link that go only with some link types.
var linkConditions = []struct {
	attribute string
	types     []string
}{
	{"as", []string{"preload", "modulepreload"}},
	{"blocking", []string{"stylesheet", "expect"}},
	{"color", []string{"mask-icon"}},
	{"disabled", []string{"stylesheet"}},
	{"imagesizes", []string{"preload"}},
	{"imagesrcset", []string{"preload"}},
	{"integrity", []string{"stylesheet", "preload", "modulepreload"}},
	{"sizes", []string{"icon", "apple-touch-icon", "apple-touch-icon-precomposed"}},
}

var bodyOK = []string{"stylesheet", "preload", "modulepreload", "prefetch", "preconnect", "dns-prefetch", "pingback", "prerender"}

func (w *walker) checkLink(n *page.Node) {
	rel := n.Value("rel")
	describes := n.Has("itemprop") || n.Has("property")
	switch {
	case !n.Has("rel") && !describes:
		w.require(n, "rel", `, which says what the link is for, or else "itemprop" or "property"`)
	case !describes && w.inBody(n) && !hasToken(rel, bodyOK...):
		w.atElement(misplacedElement, n, "<link> with "+written(n.Attr("rel"))+belongsInHead)
	case n.Has("rel"):
		w.forbid(n, `on <link> together with "rel"`, "itemprop")
	}
	if !n.Has("imagesrcset") && !n.Has("resource") {
		w.require(n, "href", "")
	}
	for _, condition := range linkConditions {
		if n.Has(condition.attribute) && !hasToken(rel, condition.types...) {
			w.forbid(n, `on <link> unless "rel" has `+either(condition.types), condition.attribute)
		}
	}
	switch {
	case hasToken(rel, "preload"):
		w.checkPreload(n)
	case hasToken(rel, "modulepreload"):
		w.checkValue(n, "as", keywords("script json style text worker sharedworker serviceworker audioworklet paintworklet"))
	case hasToken(rel, "alternate") && hasToken(rel, "stylesheet") && n.Value("title") == "":
		w.reportMissing(missingAttribute, n, "title", `An alternative style sheet needs a "title" by which to choose it.`)
	}
}

func (w *walker) checkPreload(n *page.Node) {
	w.require(n, "as", ", which says what kind of file to preload")
	w.checkValue(n, "as", keywords("fetch font image script style track"))
	if !is(n, "as", "image") {
		w.forbid(n, `on <link> unless it has as="image"`, "imagesrcset", "imagesizes")
		return
	}
	w.dependOn(n, "imagesrcset", "imagesizes")
	w.checkSourceSet(n, "imagesrcset", "imagesizes", false)
}
