package check

import (
	"hash/fnv"
	"slices"

	"webvet/page"
)

// Verdict is what a request for a URL came to.
type Verdict uint8

// The verdicts. They are stored, so new ones go last.
const (
	Pending    Verdict = iota // not requested yet
	OK                        // it exists
	Redirect                  // it leads to Target.Location
	Broken                    // it is dead
	Unverified                // the answer proves nothing: 401, 403, a lasting 429, a time-out
	Excluded                  // the scope forbids the request
)

// Target holds the latest facts about one URL.
type Target struct {
	// URL has no fragment.
	URL string
	// Location is the absolute URL that a redirect names, with its fragment.
	Location string
	// Reason says why the target is broken, unverified or excluded, unless Status does.
	Reason string
	// MediaType is in lower case, without parameters.
	MediaType string
	// Page is set if the body was read as a document.
	Page    *Summary
	Status  int16
	Verdict Verdict
	// Internal marks a URL on a site that a start page is on.
	Internal bool
	// Disallowed marks a URL that robots.txt keeps webvet from.
	Disallowed bool
	// NoSniff marks "X-Content-Type-Options: nosniff".
	NoSniff bool
}

// Summary is what other pages may need to know about a document.
type Summary struct {
	// Anchors holds the Hash of each fragment that the page has, sorted.
	Anchors []uint64
	// Title, Description and Body are hashes; the first two are zero if the page has none.
	Title, Description, Body uint64
	// Canonical is an absolute URL, or "".
	Canonical string
	// Alternates are the absolute URLs of the page's hreflang links.
	Alternates []string
	Kind       page.Kind
	// NoIndex and NoFollow come from the robots meta element and X-Robots-Tag.
	NoIndex, NoFollow bool
	// LooksMissing marks a page whose title or first heading says that it was not found.
	LooksMissing bool
	// Partial marks a piece of a page.
	Partial bool
	// AsksToLogIn marks a login page.
	AsksToLogIn bool
}

// HasAnchor reports whether the page has an element that this fragment names.
func (s *Summary) HasAnchor(fragment string) bool {
	_, found := slices.BinarySearch(s.Anchors, Hash(fragment))
	return found
}

// Hash is the hash that summaries and causes use. It is stored, so it never changes.
func Hash(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// Link is a resolved link of a page.
type Link struct {
	// URL is absolute and has no fragment.
	URL string
	// Fragment is percent-encoded as the URL Standard leaves it, without "#".
	Fragment string
	// Lang is the hreflang of an alternate.
	Lang  string
	Place Place
	Use   page.Use
	// Scripted marks a link that only the rendered page has.
	Scripted bool
	// Target is never nil.
	Target *Target
}

// Place is a span with the line and column of its start, both from 1. The zero Place is the whole page.
type Place struct {
	Span         page.Span
	Line, Column int32
}

// Trait is something that pages should not share.
type Trait uint8

// The traits of a page.
const (
	SameTitle Trait = iota
	SameDescription
	SameBody
)

// Site is what is known of a run's URLs.
type Site interface {
	// Target returns the facts about an absolute URL, never nil. Two URLs of one page give one pointer.
	Target(url string) *Target
	// Twins counts the other validated, whole HTML pages that share a trait with this one, and
	// returns the first of all by URL. Pages that are noindex, or canonical elsewhere, have none and are none.
	Twins(of *Target, trait Trait) (others int, first *Target)
	// Linked reports whether another page links to the target, sitemaps aside.
	Linked(*Target) bool
	// Whole reports whether a crawl saw all of the site, so that an absent link proves something.
	Whole() bool
	// Short leaves out the origin or folder of the run's own site, for messages and causes.
	Short(url string) string
}

// MaxRedirects is the limit of the Fetch Standard.
const MaxRedirects = 20

// Destination follows redirects and returns where they end and how many there were.
// The end is still a Redirect if they loop.
func Destination(site Site, from *Target) (end *Target, hops int) {
	for end = from; end.Verdict == Redirect && hops < MaxRedirects; hops++ {
		end = site.Target(end.Location)
	}
	return end, hops
}

// SiteFinding is a fault that only the rest of the run shows.
type SiteFinding struct {
	Rule     *Rule
	Severity Severity
	Message  string
	// Subject makes the cause, with the rule. If it is empty, the link's target does.
	Subject string
	// Link is the link at fault; nil if the issue is about the whole page.
	Link *Link
}

// SitePass is one run of the site checkers over one page.
type SitePass struct {
	Site Site
	// Page is the page being judged. Its Page field is set.
	Page  *Target
	Links []Link
	*Selection

	findings []SiteFinding
}

// Report records a finding, if its rule is selected.
func (p *SitePass) Report(finding SiteFinding) {
	if p.Enabled(finding.Rule) {
		finding.Severity = p.severity(finding.Rule, finding.Severity)
		p.findings = append(p.findings, finding)
	}
}

// RunSite applies the selected site checkers to one page.
func (s *Selection) RunSite(site Site, of *Target, links []Link) ([]SiteFinding, error) {
	pass := SitePass{Site: site, Page: of, Links: links, Selection: s}
	var failed error
	for _, checker := range s.checkers {
		if checker.Site != nil {
			contain(checker, &failed, func() { checker.Site(&pass) })
		}
	}
	return pass.findings, failed
}
