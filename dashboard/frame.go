package dashboard

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"webvet/audit/result"
	"webvet/report"
)

// frame is what surrounds every view.
type frame struct {
	Title, Section string
	// Run is nil in the views that are about no run.
	Run    *result.Run
	Status Status
	// Version changes whenever the view may have. It is empty in a view that must not be requested again.
	Version string
}

func (r *request) titled(section, title string) frame {
	f := r.frame
	f.Section, f.Title = section, title
	if r.Method == http.MethodPost {
		f.Version = ""
	}
	return f
}

func runPath(run int64) string { return fmt.Sprint("/runs/", run) }

func pagePath(run int64, page int32) string { return fmt.Sprint(runPath(run), "/pages/", page) }

func causePath(run int64, cause result.CauseID) string {
	return runPath(run) + "/causes/" + cause.String()
}

func whyPath(run int64, url string) string { return address(runPath(run)+"/scope", nil, "url", url) }

// Base is the path of the run's overview, which its other views lie under.
func (f frame) Base() string { return runPath(f.Run.ID) }

// Recording reports whether the run is that of this process's proxy.
func (f frame) Recording() bool { return f.Run != nil && f.Run.ID == f.Status.Proxy.Run }

// SkippedLinks is true of a run that checked no links.
func (f frame) SkippedLinks() bool { return slices.Contains(f.Run.Skipped, "link") }

// Progress is nil unless this process is crawling the run.
func (f frame) Progress() *Progress { return progressOf(f.Status, f.Run.ID) }

func progressOf(status Status, run int64) *Progress {
	if progress, ok := status.Crawls[run]; ok {
		return &progress
	}
	return nil
}

// Sections are the views of the run.
func (f frame) Sections() []choice {
	stats := &f.Run.Stats
	sections := []choice{
		{Label: "Overview", Count: noCount},
		{Label: "Causes", Value: "/causes", Count: stats.Causes.Total()},
		{Label: "Pages", Value: "/pages", Count: noCount},
		{Label: "Links", Value: "/links", Count: noCount},
		{Label: "Live", Value: "/live", Count: noCount},
		{Label: "Scope", Value: "/scope", Count: noCount},
		{Label: "Compare", Value: "/compare", Count: noCount},
	}
	for i := range sections {
		sections[i].Href, sections[i].Current = f.Base()+sections[i].Value, sections[i].Label == f.Section
	}
	return sections
}

// runName says what a run was of.
func runName(run *result.Run) string {
	if len(run.Starts) == 0 {
		return "Every site"
	}
	name := readable(run.Starts[0])
	if _, rest, ok := strings.Cut(name, "://"); ok {
		name = rest
	}
	if len(run.Starts) > 1 {
		name += " and " + report.Number(len(run.Starts)-1) + " more"
	}
	return name
}

// runState never lets an incomplete run pass for a finished one.
func runState(run *result.Run) string {
	if run.State == result.Finished && run.Incomplete != "" {
		return "incomplete"
	}
	return string(run.State)
}
