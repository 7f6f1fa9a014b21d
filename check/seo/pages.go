package seo

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page"
)

func withTwin(head, twinHead string) check.Example {
	return check.Example{
		Head: head, Body: `<a href="/prices">Prices</a>`,
		Others: []check.Example{{URL: "/prices", Head: twinHead, Body: "<h1>Prices</h1>"}},
	}
}

func described(text string) string { return `<meta name="description" content="` + text + `">` }

var missingTitle = &check.Rule{
	ID: "seo/missing-title", Severity: check.Warning,
	Title: "Page without a title",
	Why:   "A search result's link is taken from the title, and without one the engine makes something up. This rule is quiet when an html/ or a11y/ rule reports the same fault.",
	Fix:   "Add a title element that says what this page is about.",
	Spec:  googleDocs + "appearance/title-link",
	Bad:   check.Example{Head: "<title></title>"},
	Good:  check.Example{Head: "<title>Prices</title>"},
}

var missingDescription = &check.Rule{
	ID: "seo/missing-description", Severity: check.Info,
	Title: "Page without a description",
	Why:   "A search engine may show the description under the link. Without one it picks text from the page.",
	Fix:   "Add a description to the pages that matter most.",
	Spec:  googleDocs + "appearance/snippet#meta-descriptions",
	Bad:   check.Example{Head: "<title>Prices</title>"},
	Good:  check.Example{Head: described("What each plan costs.")},
}

var duplicateTitle = &check.Rule{
	ID: "seo/duplicate-title", Severity: check.Warning,
	Title: "Title shared with another page",
	Why:   "People cannot tell pages with one title apart in search results, tabs or bookmarks.",
	Fix:   "Give each page its own title. If they are one page, name one URL as canonical.",
	Spec:  googleDocs + "appearance/title-link",
	Bad:   withTwin("<title>Acme</title>", "<title>Acme</title>"),
	Good:  withTwin("<title>Acme</title>", "<title>Prices - Acme</title>"),
}

var duplicateDescription = &check.Rule{
	ID: "seo/duplicate-description", Severity: check.Info,
	Title: "Description shared with another page",
	Why:   "The same description on several pages does not help people choose among them in search results.",
	Fix:   "Describe each page, or keep the general description for the home page.",
	Spec:  googleDocs + "appearance/snippet#meta-descriptions",
	Bad:   withTwin(described("Tools by Acme."), described("Tools by Acme.")),
	Good:  withTwin(described("Tools by Acme."), described("What each plan costs.")),
}

func copied(head string) check.Example {
	example := check.Example{Head: "<title>Acme</title>" + head, Body: `<a href="/home">Home</a>`}
	twin := example
	twin.URL = "/home"
	example.Others = []check.Example{twin}
	return example
}

var identicalPages = &check.Rule{
	ID: "seo/identical-pages", Severity: check.Info,
	Title: "One page at several URLs",
	Why:   "A search engine indexes one of the URLs, and not always the one that you would choose.",
	Fix:   "Redirect the others to one URL, or name that one as canonical.",
	Spec:  googleDocs + "crawling-indexing/consolidate-duplicate-urls",
	Bad:   copied(""),
	Good:  copied(`<link rel="canonical" href="https://example.com/">`),
}

// wantsIndexing passes over pages that search results will not show.
func wantsIndexing(pass *check.SitePass) bool {
	if !isWebPage(pass.Page) || pass.Page.Page.NoIndex || pass.Page.Disallowed || pass.Page.Page.LooksMissing {
		return false
	}
	// A canonical URL on another site is often this very page, once it is published.
	if other := preferred(pass.Site, pass.Page); other != nil && other.Internal {
		return false
	}
	return !slices.ContainsFunc(pass.Links, func(link check.Link) bool { return link.Use == page.Refresh && link.Target != pass.Page })
}

func checkDistinctness(pass *check.SitePass) {
	if !wantsIndexing(pass) {
		return
	}
	summary := pass.Page.Page
	if summary.Title == 0 && !pass.Selects("html") && !pass.Selects("a11y/page-title") {
		pass.Report(check.SiteFinding{Rule: missingTitle, Message: "The page has no title. Add a <title> that says what it is about."})
	}
	if summary.Description == 0 {
		pass.Report(check.SiteFinding{
			Rule:    missingDescription,
			Message: `The page has no description, so search results show text picked from it. Add <meta name="description">.`,
		})
	}
	// Copies share a title and description as a matter of course, and translations may.
	copies, _ := pass.Site.Twins(pass.Page, check.SameBody)
	excused := copies + max(len(summary.Alternates)-1, 0)
	reportTwins(pass, identicalPages, check.SameBody, 0, "%d URLs serve one page, among them %s. Redirect to one, or name it as canonical.")
	if summary.Title != 0 {
		reportTwins(pass, duplicateTitle, check.SameTitle, excused, "%d pages share one title, among them %s. Give each its own.")
	}
	if summary.Description != 0 {
		reportTwins(pass, duplicateDescription, check.SameDescription, excused, "%d pages share one description, among them %s. Give each its own.")
	}
}

func reportTwins(pass *check.SitePass, rule *check.Rule, trait check.Trait, excused int, format string) {
	if others, first := pass.Site.Twins(pass.Page, trait); others > excused {
		name := shown(pass, first.URL)
		pass.Report(check.SiteFinding{Rule: rule, Subject: name, Message: fmt.Sprintf(format, others+1, name)})
	}
}

// longestURL is the sitemap protocol's limit.
const longestURL = 2047

var longURL = &check.Rule{
	ID: "seo/long-url", Severity: check.Info,
	Title: "Very long URL",
	Why:   "A URL of 2,048 characters or more cannot be listed in a sitemap. Such URLs often come from parameters that pile up.",
	Fix:   "Drop the parameters that do not change the page.",
	Spec:  "https://www.sitemaps.org/protocol.html#locdef",
	Bad:   check.Example{Body: `<a href="/?` + strings.Repeat("sort=up&amp;", 260) + `">Sort</a>`},
	Good:  check.Example{Body: `<a href="/?sort=up">Sort</a>`},
}

func checkURLLengths(pass *check.SitePass) {
	for i := range pass.Links {
		if link := &pass.Links[i]; len(link.URL) > longestURL && link.Use == page.Navigation && link.Target.Internal {
			path, _, _ := strings.Cut(shown(pass, link.URL), "?")
			reportLink(pass, longURL, link, path, fmt.Sprintf("The link to %s is 2,048 characters or longer, too long for a sitemap. Shorten it.", path))
		}
	}
}
