package seo

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
)

const hreflangDocs = googleDocs + "specialty/international/localized-versions"

func alternate(lang, path string) string {
	return `<link rel="alternate" hreflang="` + lang + `" href="` + check.ExampleSite + path + `">`
}

var bothLanguages = alternate("en", "/") + alternate("de", "/de/")

func translated(germanHead string) check.Example {
	return check.Example{Head: bothLanguages, Others: []check.Example{{URL: "/de/", Head: germanHead}}}
}

var hreflangCode = &check.Rule{
	ID: "seo/hreflang-code", Severity: check.Warning,
	Title: "hreflang code that search engines cannot use",
	Why:   "Google takes x-default, or a two-letter language with an optional script and two-letter country, and one URL for each code. It ignores regions such as EU and 419.",
	Fix:   "Use a code such as es, es-MX or zh-Hant, once.",
	Spec:  hreflangDocs + "#language-codes",
	Bad:   check.Example{Head: alternate("es-419", "/")},
	Good:  check.Example{Head: alternate("es-MX", "/")},
}

var hreflangReturn = &check.Rule{
	ID: "seo/hreflang-return", Severity: check.Warning,
	Title: "hreflang link without its return link",
	Why:   "Each language version must list itself and the others. Google ignores a link between two pages unless both have it.",
	Fix:   "Put the same set of hreflang links on every version.",
	Spec:  hreflangDocs + "#all-method-guidelines",
	Bad:   translated(alternate("de", "/de/")),
	Good:  translated(bothLanguages),
}

var hreflangTarget = &check.Rule{
	ID: "seo/hreflang-target", Severity: check.Warning,
	Title: "hreflang link to a page that is not indexed",
	Why:   "A search engine can offer a language version only if it indexes that URL, which it does not if the URL redirects, is noindex, is disallowed or names another as canonical.",
	Fix:   "Link to the canonical URL of each version, and let each be its own canonical page.",
	Spec:  googleDocs + "crawling-indexing/consolidate-duplicate-urls#best-practices",
	Bad:   translated(bothLanguages + canonicalTo("/")),
	Good:  translated(bothLanguages + canonicalTo("/de/")),
}

func checkAlternates(pass *check.SitePass) {
	if !isWebPage(pass.Page) || len(pass.Page.Page.Alternates) == 0 || pass.Page.Page.NoIndex {
		return
	}
	var links []*check.Link
	for i := range pass.Links {
		if pass.Links[i].Use == page.Alternate {
			links = append(links, &pass.Links[i])
		}
	}
	checkCodes(pass, links)
	// The links of a duplicate count for its canonical page, and a preview names only published pages.
	listsItself := slices.ContainsFunc(links, func(link *check.Link) bool { return leadsTo(pass.Site, link.Target, pass.Page) })
	if preferred(pass.Site, pass.Page) != nil || !slices.ContainsFunc(links, func(link *check.Link) bool { return link.Target.Internal }) {
		return
	}
	if !listsItself {
		reportLink(pass, hreflangReturn, links[0], "self", "The page's hreflang links leave out the page itself. Add a link with its own language and URL.")
	}
	for _, link := range links {
		if link.Target != pass.Page {
			checkAlternate(pass, link)
		}
	}
}

func checkAlternate(pass *check.SitePass, link *check.Link) {
	version := func() string {
		return fmt.Sprintf("The %s version, %s,", check.Quote(link.Lang), shown(pass, link.URL))
	}
	// The default is often a page that redirects by the visitor's language.
	isDefault := strings.EqualFold(link.Lang, "x-default")
	if kind, words := obstacle(pass, link.Target); kind != "" {
		if !isDefault || kind != "redirect" {
			reportLink(pass, hreflangTarget, link, kind, version()+" "+words+". Link to a URL that is indexed.")
		}
	} else if hasKnownLinks(link.Target) && !linksBack(pass, link.Target.Page) {
		reportLink(pass, hreflangReturn, link, strings.ToLower(link.Lang), version()+" has no hreflang link back to this page. Add one there.")
	}
}

// hasKnownLinks is false of another site's page without hreflang links, which may be a wall for robots.
func hasKnownLinks(target *check.Target) bool {
	return isWebPage(target) && (len(target.Page.Alternates) > 0 || target.Internal)
}

func leadsTo(site check.Site, from, to *check.Target) bool {
	end, _ := check.Destination(site, from)
	return end == to
}

// mostVersions is more than any site has languages and countries. It bounds the work for one link.
const mostVersions = 500

func linksBack(pass *check.SitePass, from *check.Summary) bool {
	return len(from.Alternates) > mostVersions || slices.Contains(from.Alternates, pass.Page.URL) ||
		slices.ContainsFunc(from.Alternates, func(url string) bool { return leadsTo(pass.Site, pass.Site.Target(url), pass.Page) })
}

// checkCodes leaves to html/ an attribute that is no language tag at all.
func checkCodes(pass *check.SitePass, links []*check.Link) {
	targets := make(map[string]*check.Target, len(links))
	for _, link := range links {
		code := strings.ToLower(link.Lang)
		if earlier, seen := targets[code]; seen && earlier != link.Target {
			reportLink(pass, hreflangCode, link, code, fmt.Sprintf("hreflang %s names two different pages. Keep one.", check.Quote(link.Lang)))
		} else if !isSupportedCode(code) && (microsyntax.Language(code) == nil || link.Place == check.Place{} || !pass.Selects("html")) {
			reportLink(pass, hreflangCode, link, code, fmt.Sprintf(
				"Google does not support hreflang %s. Use a two-letter language and perhaps a country, as in en-GB.", check.Quote(link.Lang)))
		}
		targets[code] = link.Target
	}
}

func isSupportedCode(code string) bool {
	base, rest, _ := strings.Cut(code, "-")
	if _, err := language.ParseBase(base); err != nil || len(base) != 2 {
		return code == "x-default"
	}
	script, country, _ := strings.Cut(rest, "-")
	if _, err := language.ParseScript(script); err != nil {
		country = rest
	}
	region, err := language.ParseRegion(country)
	return country == "" || err == nil && len(country) == 2 && region.IsCountry() && country != "uk"
}
