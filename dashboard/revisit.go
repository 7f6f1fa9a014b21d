package dashboard

import (
	"net/http"
	"slices"
	"strings"

	"webvet/audit/result"
	"webvet/check"
	"webvet/dashboard/catalog"
	"webvet/report"
	"webvet/store"
)

// goneCauses splits the causes that the later run lacks into those that it would have found, and the rest.
func (d *Dashboard) goneCauses(earlier, later *result.Run) (fixed, unvisited []causeRow, err error) {
	gone, err := d.db.FindCauses(earlier.ID, store.CauseFilter{NotIn: later.ID}, 0, -1)
	if err != nil || len(gone) == 0 {
		return nil, nil, err
	}
	before, err := d.shelf.Get(earlier.ID)
	if err != nil {
		return nil, nil, err
	}
	after, err := d.shelf.Get(later.ID)
	if err != nil {
		return nil, nil, err
	}
	revisit := revisit{earlier: earlier, later: later, before: before, counterparts: before.Counterparts(after, earlier.Site, later.Site)}
	for _, row := range causeRows(earlier, gone) {
		if row.Remark = revisit.doubt(row.Cause); row.Remark == "" {
			fixed = append(fixed, row)
		} else {
			unvisited = append(unvisited, row)
		}
	}
	return fixed, unvisited, nil
}

// revisit tells what a later run saw of an earlier one's pages.
type revisit struct {
	earlier, later *result.Run
	before         *catalog.Catalog
	counterparts   []*catalog.Page
}

// doubt says why a cause's absence does not show that it was fixed, or returns "".
func (v revisit) doubt(cause *result.Cause) string {
	family, _, _ := strings.Cut(cause.Rule, "/")
	switch {
	case slices.Contains(v.later.Skipped, family) || !wasSelected(v.later, cause.Rule, family):
		return cause.Rule + " did not run"
	case cause.Scripted && v.earlier.Rendered && !v.later.Rendered:
		return "scripts did not run"
	}
	url, _, _ := strings.Cut(cause.Target, "#")
	if target := v.before.ByURL(url); target != nil {
		if now := v.counterparts[target.ID]; now != nil && now.Verdict != target.Verdict && (now.Verdict == check.Excluded || now.Verdict == check.Unverified) {
			return "its target was not verified again"
		}
	}
	missed := 0
	for _, id := range cause.PageIDs.Unpack() {
		if then := v.before.ByID(id); then == nil || !isSettled(then, v.counterparts[id]) {
			missed++
		}
	}
	switch missed {
	case 0:
		return ""
	case cause.Pages:
		return "not checked again"
	}
	return "gone from " + report.Count(cause.Pages-missed, "page") + ", " + report.Number(missed) + " not checked again"
}

// isSettled is true of a page that was checked as far as before, or that is there no more.
func isSettled(then, now *catalog.Page) bool {
	return now != nil && (now.Outcome == result.Checked || now.Outcome == then.Outcome && now.Outcome != result.PartlyChecked ||
		now.Status == http.StatusNotFound || now.Status == http.StatusGone || now.Status == http.StatusMovedPermanently)
}

// wasSelected reads the flags that choose single rules, which Run.Skipped does not tell of.
func wasSelected(run *result.Run, rule, family string) bool {
	names := func(flag string) bool {
		return slices.ContainsFunc(run.Flags[flag], func(name string) bool {
			name = strings.ToLower(strings.Trim(name, "/ "))
			return name == rule || name == family
		})
	}
	if known := ruleOf(rule); known != nil && known.Off {
		return names("enable") || names("only")
	}
	return !names("skip") && (len(run.Flags["only"]) == 0 || names("only") || names("enable"))
}
