package result

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"webvet/check"
	"webvet/page"
)

// Outcome says what became of a URL. Every one but Checked names why it was not validated.
type Outcome string

// The outcomes.
const (
	Checked       Outcome = "checked"
	PartlyChecked Outcome = "partly-checked" // a check or the browser failed; see Reason
	Followed      Outcome = "followed"       // read for its links only
	SiteFile      Outcome = "site-file"      // robots.txt or a sitemap
	Identical     Outcome = "identical"      // the same bytes were validated at another URL
	NotADocument  Outcome = "not-a-document"
	NoBody        Outcome = "no-body" // HEAD, 204, 206 or 304
	Redirected    Outcome = "redirect"
	ErrorStatus   Outcome = "error-status"
	FetchFailed   Outcome = "fetch-failed"
	OverLimit     Outcome = "over-limit"
	LoginPage     Outcome = "login-page" // a login form came in its place
	LinkOnly      Outcome = "link-only"  // only its existence was checked
	NotRequested  Outcome = "not-requested"
)

// Validated reports whether checks ran on the document.
func (o Outcome) Validated() bool { return o == Checked || o == PartlyChecked }

// Page is one URL of a run, whether it was validated, only probed, or left out.
type Page struct {
	// ID is unique within the run, from 1.
	ID  int32
	URL string
	// Method is "" for a page as anyone can request it, and else that of a browser's request, such as POST.
	Method  string
	Outcome Outcome
	// Reason names a failure. LeftOut names the scope step or limit that kept the page out, with its flag.
	Reason, LeftOut string
	Status          int
	Verdict         check.Verdict
	MediaType       string
	Location        string
	Title           string
	// AskedBy is the URL of the page that loaded a partial or sent a form.
	AskedBy  string
	Size     int64
	Duration time.Duration
	Seen     time.Time
	Hops     int
	Traits   Traits
	Counts   Counts
}

// Traits are the yes-or-no facts about a page.
type Traits uint16

// The traits of a page. They are stored, so new ones go last.
const (
	InScope    Traits = 1 << iota // the scope wanted it validated or followed
	Internal                      // on a start's own site
	Partial                       // a piece of a page, as htmx or Turbo load them
	Follow                        // its links are crawled
	Start                         // a start page, or a redirect on the way to one
	Read                          // requested by GET, not only by HEAD
	Disallowed                    // by robots.txt
	NoSniff
)

// Has reports whether all of these traits hold.
func (t Traits) Has(these Traits) bool { return t&these == these }

// If returns t if the condition holds, and else no traits.
func (t Traits) If(condition bool) Traits {
	if condition {
		return t
	}
	return 0
}

// Listed reports whether a report's list of pages includes this one.
func (p *Page) Listed() bool {
	return p.Counts.Total() > 0 || p.Traits.Has(InScope) && p.Outcome != Redirected
}

// BodyID is the hash of a stored source. The zero ID is no source.
type BodyID [16]byte

// Record is all that is stored of a page. The parts stay packed until they are asked for.
type Record struct {
	Page
	Body BodyID
	// Header has no credentials.
	Header Packed[http.Header]
	// Wire are the faults of status and headers, Own those of the document, and
	// Site those that the rest of the run shows, such as broken links.
	Wire, Own, Site Packed[[]Fault]
	Summary         Packed[*check.Summary]
	Links           Packed[Links]
}

// Judgement is the part of a record that changes when other pages do.
type Judgement struct {
	Page   int32
	Counts Counts
	Site   Packed[[]Fault]
}

// Faults returns all the faults of the page.
func (r *Record) Faults() []Fault {
	return slices.Concat(r.Wire.Unpack(), r.Own.Unpack(), r.Site.Unpack())
}

// Issue is one occurrence of a fault.
type Issue struct {
	*Fault
	*Occurrence
}

// Issues lists a page's issues in the order of its source. A limit above zero keeps that many, the most severe.
func (r *Record) Issues(limit int) []Issue {
	faults := r.Faults()
	issues := make([]Issue, 0, r.Counts.Total())
	for i := range faults {
		for j := range faults[i].Occurrences {
			issues = append(issues, Issue{&faults[i], &faults[i].Occurrences[j]})
		}
	}
	byPlace := func(a, b Issue) int { return cmp.Compare(a.Span.Start, b.Span.Start) }
	if limit > 0 && len(issues) > limit {
		slices.SortStableFunc(issues, func(a, b Issue) int { return cmp.Or(cmp.Compare(b.Severity, a.Severity), byPlace(a, b)) })
		issues = issues[:limit]
	}
	slices.SortStableFunc(issues, byPlace)
	return issues
}

// Links are the links of a page.
type Links struct {
	// Targets holds each URL once.
	Targets []Reference
	Links   []Link
	// Failures are requests that the page's scripts made and that failed.
	Failures []page.FailedRequest
}

// TargetsOf unpacks only the targets, which come first.
func TargetsOf(links Packed[Links]) []Reference { return Packed[[]Reference](links).Unpack() }

// Reference is a URL that a page links to.
type Reference struct {
	// URL is absolute, without fragment or credentials.
	URL string
	// Text is the start of the first link's text.
	Text string
	Uses Uses
	// Fragments is true if a link names a fragment of it.
	Fragments bool
}

// Uses is a set of page.Use.
type Uses uint32

// UsesOf makes a set.
func UsesOf(uses ...page.Use) (set Uses) {
	for _, use := range uses {
		set |= 1 << use
	}
	return set
}

// Link is one link of a page.
type Link struct {
	Fragment, Lang string
	// Silenced names the rules that the user ignores at this place, separated by spaces.
	Silenced string
	Place    check.Place
	// Target indexes Links.Targets.
	Target   int32
	Use      page.Use
	Scripted bool
}

// MaxReferrers is how many of the pages that link to a URL are kept.
const MaxReferrers = 25

// Referrers are the pages that link to a URL.
type Referrers struct {
	Count int32
	// Pages holds the IDs of the first MaxReferrers.
	Pages []int32
}
