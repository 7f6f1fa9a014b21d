// Package seo reports what keeps search engines from reading a site as its owner meant.
// Each rule rests on a standard or on a search engine's own documentation.
package seo

import (
	"net/http"

	"webvet/check"
	"webvet/page"
)

// Checkers is the seo/ family.
var Checkers = []*check.Checker{
	{Rules: []*check.Rule{jsonLD}, Document: checkJSONLD, Input: check.Rendered},
	{Rules: []*check.Rule{ignoredLink}, Document: checkLinkElements, Input: check.Rendered},
	{Rules: []*check.Rule{robotsDirective}, Document: checkRobotsMeta, Input: check.Rendered},
	{Rules: []*check.Rule{robotsSyntax}, Document: checkRobotsFile},
	{Rules: []*check.Rule{sitemapSyntax}, Document: checkSitemapFile},
	{Rules: []*check.Rule{missingTitle, missingDescription, duplicateTitle, duplicateDescription, identicalPages}, Site: checkDistinctness},
	{Rules: []*check.Rule{longURL}, Site: checkURLLengths},
	{Rules: []*check.Rule{canonicalConflict, canonicalTarget}, Site: checkCanonical},
	{Rules: []*check.Rule{hreflangCode, hreflangReturn, hreflangTarget}, Site: checkAlternates},
	{Rules: []*check.Rule{sitemapEntry, sitemapOrphan}, Site: checkSitemapEntries},
}

const googleDocs = "https://developers.google.com/search/docs/"

// isWebPage reports whether the target is a whole HTML page that was served as such, not as an error.
func isWebPage(target *check.Target) bool {
	summary := target.Page
	return summary != nil && (summary.Kind == page.HTML || summary.Kind == page.XHTML) &&
		!summary.Partial && target.Status < http.StatusMultipleChoices
}

// preferred returns the other page that the target names as canonical, or nil.
func preferred(site check.Site, target *check.Target) *check.Target {
	if target.Page == nil || target.Page.Canonical == "" {
		return nil
	}
	if other := site.Target(target.Page.Canonical); other != target {
		return other
	}
	return nil
}

// obstacle says why a search engine would not index a link's target under that URL. The kind
// groups findings into causes; the words can follow the URL. Both are "" if nothing stands in the way.
func obstacle(pass *check.SitePass, target *check.Target) (kind, words string) {
	switch end, hops := check.Destination(pass.Site, target); {
	case end.Verdict == check.Broken || end.Verdict == check.Redirect:
		if pass.Selects("link/broken") {
			return "", ""
		}
		return "broken", "is broken"
	case hops > 0:
		return "redirect", "redirects to " + shown(pass, end.URL)
	case target.Disallowed:
		return "disallowed", "is disallowed by robots.txt"
	case target.Page != nil && target.Page.NoIndex:
		return "noindex", "is marked noindex"
	}
	if other := preferred(pass.Site, target); other != nil {
		return "not canonical", "names " + shown(pass, target.Page.Canonical) + " as its canonical page"
	}
	return "", ""
}

func shown(pass *check.SitePass, url string) string { return check.Clip(pass.Site.Short(url), 200) }

func reportLink(pass *check.SitePass, rule *check.Rule, link *check.Link, subject, message string) {
	pass.Report(check.SiteFinding{Rule: rule, Link: link, Subject: subject, Message: message})
}
