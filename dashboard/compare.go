package dashboard

import (
	"net/http"
	"slices"

	"webvet/audit/result"
	"webvet/report"
	"webvet/store"
)

type comparisonView struct {
	frame
	// Earlier is the run to compare with, or nil if there is no other.
	Earlier *result.Run
	Others  []*result.Run
	Kinds   []choice
	Kind    string
	Causes  []causeRow
	Pager   pager
	// Differences are the flags that the two runs did not share.
	Differences []string
}

func (d *Dashboard) showComparison(w http.ResponseWriter, r *request) error {
	runs, err := d.db.Runs()
	if err != nil {
		return err
	}
	view := comparisonView{frame: r.titled("Compare", "Compare runs")}
	view.Others = slices.DeleteFunc(runs, func(other *result.Run) bool { return other.ID == r.Run.ID })
	if view.Earlier = closestRun(r.Run, view.Others); r.FormValue("with") != "" {
		if view.Earlier, err = d.runNamed(r.FormValue("with")); err != nil {
			return err
		}
	}
	if view.Earlier != nil {
		if err := d.compare(r, &view); err != nil {
			return err
		}
	}
	return render(w, "compare", view)
}

// closestRun prefers the last run before that had the same starts, then one of the same site.
func closestRun(run *result.Run, others []*result.Run) *result.Run {
	for _, suits := range []func(*result.Run) bool{
		func(other *result.Run) bool { return other.ID < run.ID && isLike(run, other) },
		func(other *result.Run) bool {
			return other.ID < run.ID && other.Site == run.Site && other.Command != "check"
		},
		func(other *result.Run) bool { return other.ID < run.ID },
		func(*result.Run) bool { return true },
	} {
		if at := slices.IndexFunc(others, suits); at >= 0 {
			return others[at]
		}
	}
	return nil
}

func (d *Dashboard) compare(r *request, view *comparisonView) error {
	earlier, later := view.Earlier, r.Run
	fixed, unvisited, err := d.goneCauses(earlier, later)
	if err != nil {
		return err
	}
	remaining := max(earlier.Stats.Causes.Total()-len(fixed)-len(unvisited), 0)
	view.Kinds = r.choices("show", "", "New", "fixed", "Fixed", "unvisited", "Not revisited", "remaining", "Remaining")
	for i, n := range []int{max(later.Stats.Causes.Total()-remaining, 0), len(fixed), len(unvisited), remaining} {
		view.Kinds[i].Count = n
	}
	view.Differences = differentFlags(earlier, later)

	var causes []result.Cause
	switch view.Kind = view.Kinds[chosen(view.Kinds)].Value; view.Kind {
	case "fixed":
		view.Causes, view.Pager = stretch(r, fixed)
	case "unvisited":
		view.Causes, view.Pager = stretch(r, unvisited)
	case "remaining":
		if causes, view.Pager, err = d.findCauses(r, later.ID, store.CauseFilter{AlsoIn: earlier.ID}); err == nil {
			view.Causes = causeRows(later, causes)
			err = d.remarkOnSpread(view.Causes, earlier)
		}
	default:
		causes, view.Pager, err = d.findCauses(r, later.ID, store.CauseFilter{NotIn: earlier.ID})
		view.Causes = causeRows(later, causes)
	}
	return err
}

func (d *Dashboard) remarkOnSpread(rows []causeRow, earlier *result.Run) error {
	ids := make([]result.CauseID, len(rows))
	for i, row := range rows {
		ids[i] = row.Fault.Cause
	}
	before, err := d.db.PagesOfCauses(earlier.ID, ids, 1)
	for i, id := range ids {
		if before[id] != rows[i].Pages {
			rows[i].Remark = "was on " + report.Count(before[id], "page")
		}
	}
	return err
}

func differentFlags(a, b *result.Run) (names []string) {
	for _, flags := range []map[string][]string{a.Flags, b.Flags} {
		for name := range flags {
			if !slices.Equal(a.Flags[name], b.Flags[name]) {
				names = append(names, "--"+name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
