// Package link judges a page's links by the latest facts about their targets.
package link

import (
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/net/publicsuffix"

	"webvet/check"
	"webvet/page"
)

// Checkers is the link/ family.
var Checkers = []*check.Checker{{
	Rules: []*check.Rule{broken, missingAnchor, permanentRedirect, redirectChain, soft404, unverified},
	Site:  checkLinks,
}}

const longChain = 3

func checkLinks(pass *check.SitePass) {
	for i := range pass.Links {
		if link := &pass.Links[i]; pass.ChecksLinksTo(link.Target) {
			checkLink(pass, link)
		}
	}
}

func checkLink(pass *check.SitePass, link *check.Link) {
	report := func(rule *check.Rule, severity check.Severity, format string, args ...any) {
		message := shown(pass, link.URL) + " " + fmt.Sprintf(format, args...)
		pass.Report(check.SiteFinding{Rule: rule, Severity: severity, Link: link, Message: message})
	}
	end, hops := check.Destination(pass.Site, link.Target)
	via := ""
	if hops > 0 {
		via = "redirects to " + shown(pass, end.URL) + ", which "
	}
	switch end.Verdict {
	case check.Redirect:
		report(broken, 0, "never reaches a page: it is a loop, or has more than %d redirects.", check.MaxRedirects)
	case check.Broken:
		// A form's action needs its fields, and a vocabulary's name need be no page.
		if link.Use == page.Mention {
			report(broken, check.Warning, "%s%s.", via, failure(end))
		} else {
			report(broken, 0, "%s%s.%s", via, failure(end), hint(link.URL))
		}
	case check.Unverified:
		report(unverified, 0, "%s%s, so it could not be verified. Try it in a browser.", via, failure(end))
	case check.OK:
		switch status := link.Target.Status; {
		case hops > 0 && end.Page != nil && end.Page.AsksToLogIn && status != http.StatusMovedPermanently && status != http.StatusPermanentRedirect:
			report(unverified, check.Info, "redirects to a login page, so it could not be verified.")
			return
		case end.Page != nil && end.Page.LooksMissing && end != pass.Page && (hops > 0 || !strings.Contains(link.URL, "404")):
			report(soft404, 0, "%sanswers %d but says that the page was not found.", via, end.Status)
		case hops >= longChain:
			report(redirectChain, 0, "passes %d redirects. Link to %s.", hops, shown(pass, end.URL))
		case (status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect) && !strings.HasPrefix(link.URL, "file:") && !isLeftToSEO(pass, link):
			report(permanentRedirect, 0, "has moved for good. Link to %s.", shown(pass, link.Target.Location))
		}
		checkFragment(pass, link, end)
	}
}

// isLeftToSEO reports whether a selected seo/ rule has more to say about a link's redirect.
func isLeftToSEO(pass *check.SitePass, link *check.Link) bool {
	switch link.Use {
	case page.Canonical:
		return pass.Selects("seo/canonical-target")
	case page.Alternate:
		return pass.Selects("seo/hreflang-target")
	case page.SitemapEntry:
		return pass.Selects("seo/sitemap-entry")
	}
	return false
}

func failure(target *check.Target) string {
	switch {
	case target.Reason != "":
		return "fails: " + target.Reason
	case strings.HasPrefix(target.URL, "file:") && target.Status == http.StatusNotFound:
		return "does not exist"
	}
	return fmt.Sprintf("leads to a %d", target.Status)
}

// hint spots an address that was meant to be absolute and was resolved as a file name.
func hint(url string) string {
	path, _, _ := strings.Cut(url, "?")
	segments := strings.Split(path, "/")
	if user, domain, ok := strings.Cut(segments[len(segments)-1], "@"); ok && user != "" && looksLikeDomain(domain) {
		return ` It looks like an email address: add "mailto:".`
	}
	for _, segment := range segments[min(3, len(segments)):] {
		if rest, ok := strings.CutPrefix(segment, "www."); ok && looksLikeDomain(rest) {
			return ` It looks like another site's address: add "https://".`
		}
	}
	return ""
}

func looksLikeDomain(name string) bool {
	_, icann := publicsuffix.PublicSuffix(strings.ToLower(name))
	return icann && strings.Contains(name, ".")
}

// shown leaves out the page's own origin, so that a message reads the same on any host or port.
func shown(pass *check.SitePass, url string) string {
	return check.Clip(pass.Site.Short(url), 200)
}
