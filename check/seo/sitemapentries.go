package seo

import (
	"fmt"
	"strings"

	"webvet/check"
	"webvet/page"
)

func sitemapOf(entries string) check.Example {
	return check.Example{
		URL: "/sitemap.xml", Type: "application/xml",
		Whole: `<urlset xmlns="` + sitemapNamespace + `">` + entries + "</urlset>",
	}
}

// listing is a site whose sitemap lists /prices.
func listing(homeBody, pricesHead string) check.Example {
	return check.Example{Body: homeBody, Others: []check.Example{
		robotsFile("Sitemap: https://example.com/sitemap.xml"),
		sitemapOf("<url><loc>https://example.com/prices</loc></url>"),
		{URL: "/prices", Head: pricesHead},
	}}
}

const linkToPrices = `<a href="/prices">Prices</a>`

var sitemapEntry = &check.Rule{
	ID: "seo/sitemap-entry", Severity: check.Warning,
	Title: "Sitemap entry that will not be indexed",
	Why:   "A sitemap lists the URLs that should show in search results. One that redirects, is noindex, is disallowed or names another as canonical says the opposite.",
	Fix:   "List the canonical URL, or take the entry out. If the page should be found, lift the block.",
	Spec:  googleDocs + "crawling-indexing/sitemaps/build-sitemap#general-guidelines",
	Bad:   listing(linkToPrices, `<meta name="robots" content="noindex">`),
	Good:  listing(linkToPrices, ""),
}

var sitemapOrphan = &check.Rule{
	ID: "seo/sitemap-orphan", Severity: check.Info,
	Title: "Page that only the sitemap leads to",
	Why:   "Visitors cannot browse to a page that no other links to, and Google asks that every page you care about have a link. It is reported only after a crawl of the whole site.",
	Fix:   "Link to the page, or retire it.",
	Spec:  googleDocs + "crawling-indexing/links-crawlable#internal-links",
	Bad:   listing("<h1>Acme</h1>", ""),
	Good:  listing(linkToPrices, ""),
}

func checkSitemapEntries(pass *check.SitePass) {
	if pass.Page.Page.Kind != page.Sitemap {
		return
	}
	for i := range pass.Links {
		link := &pass.Links[i]
		if link.Use != page.SitemapEntry {
			continue
		}
		if kind, words := obstacle(pass, link.Target); kind != "" {
			reportLink(pass, sitemapEntry, link, kind, fmt.Sprintf("%s %s. List only URLs that should be indexed.", shown(pass, link.URL), words))
		} else if pass.Site.Whole() && link.Target.Internal && isWebPage(link.Target) && !pass.Site.Linked(link.Target) && !isHome(pass, link.URL) {
			reportLink(pass, sitemapOrphan, link, "orphan", shown(pass, link.URL)+" is in the sitemap, but no page links to it.")
		}
	}
}

// isHome reports whether a URL is the site's home page, which visitors reach without a link.
func isHome(pass *check.SitePass, url string) bool {
	return strings.Trim(strings.TrimSuffix(pass.Site.Short(url), "index.html"), "/") == ""
}
