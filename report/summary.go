package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"webvet/audit/result"
	"webvet/check/htmlcheck"
)

// Incomplete says why a run cannot count as a whole one, or is "".
func Incomplete(run *result.Run) string {
	if run.Incomplete == "" && run.State == result.Running {
		return "the run has not ended"
	}
	return run.Incomplete
}

// headline sums a run up in a sentence.
func headline(run *result.Run) string {
	stats := run.Stats
	if stats.Checked == 0 {
		return "Nothing was checked."
	}
	text := "No issues"
	if stats.Issues.Total() > 0 {
		text = Counts(stats.Issues) + ", from " + Count(stats.Causes.Total(), "cause") + ","
	}
	text += " in " + Count(stats.Checked, "document")
	if !run.Ended.IsZero() && run.Command != "proxy" {
		text += " (" + Duration(run.Ended.Sub(run.Started)) + ")"
	}
	return text + "."
}

// summary is what every report says of the run as a whole.
type summary struct {
	Headline   string
	Facts      []string
	NotChecked []string
	Incomplete string
}

const (
	mostReasons  = 8
	mostFailures = 3
)

var failedOutcomes = []result.Outcome{result.FetchFailed, result.OverLimit, result.LoginPage, result.PartlyChecked}

func (r *report) summary() (summary, error) {
	run := r.run
	s := summary{Headline: headline(run), Incomplete: Incomplete(run), Facts: slices.Clone(run.Notices)}
	if r.Baseline != nil {
		s.Facts = append(s.Facts, r.baselineFact())
	}
	if presets := r.presetsSeen(); len(presets) > 0 {
		s.Facts = append(s.Facts, "Some unknown names belong to a framework. --preset "+strings.Join(presets, ",")+" allows them.")
	}

	leftOut := run.Stats.LeftOut
	reasons := slices.SortedFunc(maps.Keys(leftOut), func(a, b string) int { return cmp.Or(leftOut[b]-leftOut[a], strings.Compare(a, b)) })
	for _, reason := range reasons[:min(len(reasons), mostReasons)] {
		s.NotChecked = append(s.NotChecked, Count(leftOut[reason], "URL")+": "+reason)
	}
	if more := len(reasons) - mostReasons; more > 0 {
		s.NotChecked = append(s.NotChecked, "URLs for "+Count(more, "more reason")+" (webvet dashboard)")
	}
	failed := failedOutcomes
	if slices.Contains(run.Skipped, "link") {
		// No link's issue tells of them.
		failed = append(slices.Clip(failed), result.ErrorStatus)
	}
	failures, total, err := r.db.PagesInScope(run.ID, failed, mostFailures)
	for _, page := range failures {
		s.NotChecked = append(s.NotChecked, pageName(&page)+": "+cmp.Or(page.Reason, fmt.Sprint("status ", page.Status)))
	}
	if total > len(failures) {
		s.NotChecked = append(s.NotChecked, Count(total-len(failures), "more URL")+" that failed (--format json)")
	}
	// Without a browser, js/ goes without saying.
	if skipped := slices.DeleteFunc(slices.Clone(run.Skipped), func(family string) bool { return family == "js" }); len(skipped) > 0 {
		s.NotChecked = append(s.NotChecked, "the rules of "+strings.Join(skipped, ", "))
	}
	return s, err
}

func (r *report) baselineFact() string {
	known := len(r.causes) - len(r.fresh)
	fact := fmt.Sprintf("Against the baseline: %s, %s known", Count(len(r.fresh), "new cause"), Number(known))
	if gone := len(r.Baseline) - known; gone > 0 {
		fact += ", " + Number(gone) + " not seen any more"
	}
	return fact + "."
}

func (r *report) presetsSeen() []string {
	seen := map[string]bool{}
	for _, cause := range r.causes {
		if cause.Rule == "html/unknown-attribute" || cause.Rule == "html/unknown-element" {
			seen[htmlcheck.PresetFor(cause.Subject)] = true
		}
	}
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen))
}

// lines is the summary as plain text.
func (s summary) lines() []string {
	lines := append([]string{s.Headline}, s.Facts...)
	for i, reason := range s.NotChecked {
		if i == 0 {
			lines = append(lines, "Not checked:")
		}
		lines = append(lines, "  "+reason)
	}
	if s.Incomplete != "" {
		lines = append(lines, "Incomplete: "+s.Incomplete+".")
	}
	for i := range lines {
		lines[i] = oneLine(lines[i])
	}
	return lines
}
