package link

import (
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/scope/weburl"
)

func checkFragment(pass *check.SitePass, link *check.Link, end *check.Target) {
	// A text directive names no element.
	fragment, _, _ := strings.Cut(fragmentAfterRedirects(pass.Site, link), ":~:")
	// No browser of today reads an SVG font, whose fragment is mostly a guess.
	if fragment == "" || link.Use == page.Font || end.Page == nil || !hasAnchors(end.Page) || indicates(end.Page, fragment) {
		return
	}
	where := "this page"
	if end != pass.Page {
		where = shown(pass, end.URL)
	}
	finding := check.SiteFinding{
		Rule: missingAnchor, Link: link,
		Message: "No element of " + where + " has the id " + check.Quote(weburl.Unescape(fragment)) + ".",
	}
	finding.Subject = pass.Site.Short(link.URL) + "#" + fragment
	if end == pass.Page {
		// A template's "skip to content" link is one fault, whichever page it is on.
		finding.Subject = "#" + fragment
	}
	switch {
	case !end.Internal:
		finding.Severity = check.Warning
		finding.Message += " A script may make it."
	case strings.Contains(fragment, "="):
		finding.Severity = check.Warning
		finding.Message += " It may be a parameter for a script."
	}
	pass.Report(finding)
}

func hasAnchors(target *check.Summary) bool {
	return !target.Partial && (target.Kind == page.HTML || target.Kind == page.XHTML || target.Kind == page.SVG)
}

// fragmentAfterRedirects follows RFC 9110 section 10.2.2: a Location's own fragment replaces the link's.
func fragmentAfterRedirects(site check.Site, link *check.Link) string {
	fragment := link.Fragment
	for at := link.Target; at.Verdict == check.Redirect; at = site.Target(at.Location) {
		if _, own, ok := strings.Cut(at.Location, "#"); ok {
			fragment = own
		}
	}
	return fragment
}

// indicates follows the HTML standard's steps to select the indicated part, and lets pass
// the fragments that never name an element: routes of scripts, SVG views and media ranges.
func indicates(target *check.Summary, fragment string) bool {
	if target.HasAnchor(fragment) {
		return true
	}
	decoded := weburl.Unescape(fragment)
	return target.HasAnchor(decoded) || strings.EqualFold(decoded, "top") ||
		fragment[0] == '/' || fragment[0] == '!' ||
		target.Kind == page.SVG && strings.ContainsAny(decoded, "(=")
}
