package seo

import (
	"fmt"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
	"webvet/scope/weburl"
)

func canonicalTo(path string) string {
	return `<link rel="canonical" href="` + check.ExampleSite + path + `">`
}

var canonicalConflict = &check.Rule{
	ID: "seo/canonical-conflict", Severity: check.Warning,
	Title: "Conflicting canonical links",
	Why:   "A page can have one canonical URL. Given several, in its head or its Link header, a search engine may ignore them all.",
	Fix:   "Keep one. A theme and a plug-in often add one each.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc6596#section-3",
	Bad:   check.Example{Head: canonicalTo("/") + canonicalTo("/home"), Others: []check.Example{{URL: "/home"}}},
	Good:  check.Example{Head: canonicalTo("/")},
}

var canonicalTarget = &check.Rule{
	ID: "seo/canonical-target", Severity: check.Warning,
	Title: "Canonical link to a page that is not canonical",
	Why:   "The canonical URL should be the one to index. If it redirects, names yet another as canonical, is noindex or is disallowed, the signals contradict each other.",
	Fix:   "Name the final URL, and let that page be indexed.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc6596#section-3",
	Bad: check.Example{Head: canonicalTo("/a"), Others: []check.Example{
		{URL: "/a", Head: canonicalTo("/b")}, {URL: "/b"},
	}},
	Good: check.Example{Head: canonicalTo("/b"), Others: []check.Example{{URL: "/b", Head: canonicalTo("/b")}}},
}

func checkCanonical(pass *check.SitePass) {
	if !isWebPage(pass.Page) {
		return
	}
	var first *check.Link
	for i := range pass.Links {
		switch link := &pass.Links[i]; {
		case link.Use != page.Canonical:
		case first == nil:
			first = link
		case link.Target != first.Target:
			reportLink(pass, canonicalConflict, link, "canonical", fmt.Sprintf(
				"The page names both %s and %s as canonical. Keep one.", shown(pass, first.URL), shown(pass, link.URL)))
			return
		}
	}
	// A page that wants no place in the index loses nothing.
	if first == nil || first.Target == pass.Page || pass.Page.Page.NoIndex {
		return
	}
	kind, words := obstacle(pass, first.Target)
	if kind == "" {
		return
	}
	if preferred(pass.Site, first.Target) == pass.Page {
		kind, words = "loop", "names this page as canonical in turn"
	}
	reportLink(pass, canonicalTarget, first, kind, fmt.Sprintf(
		"The canonical URL %s %s. Name the URL that should be indexed.", shown(pass, first.URL), words))
}

var ignoredLink = &check.Rule{
	ID: "seo/ignored-link", Severity: check.Warning,
	Title: "Canonical or hreflang link that search engines ignore",
	Why:   "Google reads these links only in the head. It does not use a canonical link that has hreflang, lang, media or type, or is no web address, nor the fragment of one.",
	Fix:   "Put the link in the head, before any element that ends the head early, and give a canonical link only rel and a URL without a fragment.",
	Spec:  googleDocs + "crawling-indexing/consolidate-duplicate-urls#rel-canonical-link-method",
	Bad:   check.Example{Head: `<link rel="canonical" href="https://example.com/" hreflang="en">`},
	Good:  check.Example{Head: canonicalTo("/")},
}

func hasRelation(link *page.Node, wanted string) bool {
	for relation := range strings.FieldsSeq(link.Value("rel")) {
		if strings.EqualFold(relation, wanted) {
			return true
		}
	}
	return false
}

func checkLinkElements(pass *check.Pass) {
	if pass.Doc.Partial || pass.Doc.Kind == page.SVG {
		return
	}
	for _, link := range pass.Doc.ByTag(tag.Link) {
		canonical := hasRelation(link, "canonical")
		if link.Flags&page.Inert != 0 || !canonical && (!link.Has("hreflang") || !hasRelation(link, "alternate")) {
			continue
		}
		report := func(subject, message string) {
			pass.Report(check.Finding{Rule: ignoredLink, Node: link, Subject: subject, Message: message})
		}
		if link.Parent.Tag != tag.Head {
			if !pass.Selects("html") {
				report("place", "Search engines ignore this link outside the head. Move it there, before any element that ends the head early.")
			}
			continue
		}
		if !canonical {
			continue
		}
		for _, name := range [...]string{"hreflang", "lang", "media", "type"} {
			if link.Has(name) {
				report(name, "Google does not use a canonical link that has "+name+". Remove the attribute.")
			}
		}
		if u, err := weburl.Parse(link.Value("href")); err == nil && !u.IsWeb() {
			report("scheme", "The canonical link has a "+u.Scheme()+": URL, which no search engine can fetch. Give the page's address on the web.")
		}
		if _, fragment, _ := strings.Cut(link.Value("href"), "#"); fragment != "" {
			report("fragment", "Google does not support a fragment in a canonical URL. Remove the part from #.")
		}
	}
}
