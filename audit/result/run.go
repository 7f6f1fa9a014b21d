// Package result holds what an audit finds, in the form that is stored and shown.
package result

import (
	"strings"
	"time"

	"webvet/check"
	"webvet/scope"
	"webvet/scope/weburl"
)

// Run is one crawl, check or proxy session. It is stored as JSON.
type Run struct {
	ID int64 `json:"id"`
	// Command is "crawl", "check" or "proxy".
	Command string    `json:"command"`
	Version string    `json:"version"`
	Starts  []string  `json:"starts"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	State   State     `json:"state"`
	// Incomplete says why the run cannot count as a whole one, or is "".
	Incomplete string `json:"incomplete,omitempty"`
	// Notices are what a reader of the summary must know, such as a limit that was reached.
	Notices []string `json:"notices,omitempty"`
	// Site is the origin or folder that messages and causes leave out of a URL.
	Site string `json:"site"`
	// Skipped lists the rule families that did not run.
	Skipped  []string `json:"skipped,omitempty"`
	Rendered bool     `json:"rendered,omitempty"`
	// LoggedIn says that the run had credentials. Flags holds the others that were given, for --resume.
	LoggedIn bool                `json:"loggedIn,omitempty"`
	Flags    map[string][]string `json:"flags,omitempty"`
	Scope    Scope               `json:"scope"`
	// Settings is a hash of all that shapes a page's analysis, which only an equal run may reuse.
	Settings string `json:"settings"`
	Stats    Stats  `json:"stats"`
}

// Short leaves a Run.Site out of a URL that is on it.
func Short(site, url string) string {
	if path, ok := strings.CutPrefix(url, site); ok && strings.HasPrefix(path, "/") {
		return path
	}
	return url
}

// State is how far a run has come.
type State string

// The states of a run.
const (
	Running  State = "running"
	Finished State = "finished"
	// Stopped is a run that was interrupted or killed. A crawl can be resumed from there.
	Stopped State = "stopped"
)

// Scope is what it takes to explain a run's scope decisions later.
type Scope struct {
	Options scope.Options `json:"options"`
	// Starts are the start pages after their redirects; Sites the hosts that are in scope as a whole.
	Starts []string `json:"starts,omitempty"`
	Sites  []string `json:"sites,omitempty"`
	Roots  []string `json:"roots,omitempty"`
}

// AddTo gives the roots, starts and sites to a scope that was made with the options.
func (s Scope) AddTo(to *scope.Scope) {
	for _, root := range s.Roots {
		to.AddRoot(root)
	}
	for _, start := range s.Starts {
		if u, err := weburl.Parse(start); err == nil {
			to.AddStart(u)
		}
	}
	for _, site := range s.Sites {
		if u, err := weburl.Parse(site); err == nil {
			to.AddSite(u)
		}
	}
}

// Counts are numbers of issues.
type Counts struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Infos    int `json:"infos"`
}

// Add counts n more issues of a severity.
func (c *Counts) Add(severity check.Severity, n int) {
	switch severity {
	case check.Error:
		c.Errors += n
	case check.Warning:
		c.Warnings += n
	case check.Info:
		c.Infos += n
	}
}

// AddFaults counts every occurrence of faults.
func (c *Counts) AddFaults(faults []Fault) {
	for i := range faults {
		c.Add(faults[i].Severity, len(faults[i].Occurrences))
	}
}

// Plus returns the sum of two counts.
func (c Counts) Plus(more Counts) Counts {
	return Counts{c.Errors + more.Errors, c.Warnings + more.Warnings, c.Infos + more.Infos}
}

// Total is the number of issues of any severity.
func (c Counts) Total() int { return c.Errors + c.Warnings + c.Infos }

// The upper bounds of the buckets in Stats. One more bucket holds the rest.
var (
	SizeBounds = [...]int64{10 << 10, 30 << 10, 100 << 10, 300 << 10, 1 << 20}
	TimeBounds = [...]time.Duration{10 * time.Millisecond, 50 * time.Millisecond, 200 * time.Millisecond, 500 * time.Millisecond, 2 * time.Second}
)

// Stats sums a run up.
type Stats struct {
	Issues Counts `json:"issues"`
	// Causes counts causes by their severity.
	Causes   Counts            `json:"causes"`
	Families map[string]Counts `json:"families,omitempty"`
	// Checked counts the validated documents, and Valid those of them without an error.
	Checked int `json:"checked"`
	Valid   int `json:"valid"`
	// Outcomes counts every URL of the run.
	Outcomes map[Outcome]int `json:"outcomes,omitempty"`
	// LeftOut counts the URLs that were not validated or not requested, by Page.LeftOut.
	LeftOut map[string]int `json:"leftOut,omitempty"`
	Targets Targets        `json:"targets"`
	// The rest describes the responses in scope.
	Statuses map[int]int              `json:"statuses,omitempty"`
	Types    map[string]int           `json:"types,omitempty"`
	Bytes    int64                    `json:"bytes"`
	Sizes    [len(SizeBounds) + 1]int `json:"sizes"`
	Times    [len(TimeBounds) + 1]int `json:"times"`
}

// Targets counts the distinct URLs of a run by their verdict.
type Targets struct {
	OK         int `json:"ok"`
	Redirects  int `json:"redirects"`
	Broken     int `json:"broken"`
	Unverified int `json:"unverified"`
	Excluded   int `json:"excluded"`
}
