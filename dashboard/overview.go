package dashboard

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"webvet/audit/result"
	"webvet/report"
	"webvet/store"
)

type overviewView struct {
	frame
	Causes []causeRow
	Worst  []pageRow
	// Valid is the percentage of the validated pages that have no error, rounded down.
	Valid           int
	Families, Trend []bar
	Statistics      []chart
	// Outcomes and LeftOut count the URLs that were not validated.
	Outcomes, LeftOut []bar
}

type chart struct {
	Title string
	Bars  []bar
}

func (d *Dashboard) showOverview(w http.ResponseWriter, r *request) error {
	const topCauses, worstPages = 10, 8
	run, stats := r.Run, &r.Run.Stats
	causes, err := d.db.FindCauses(run.ID, store.CauseFilter{}, 0, topCauses)
	if err != nil {
		return err
	}
	worst, err := d.db.WorstPages(run.ID, worstPages)
	if err != nil {
		return err
	}
	runs, err := d.db.Runs()
	if err != nil {
		return err
	}
	d.prepare(run.ID)
	view := overviewView{
		frame: r.titled("Overview", "Overview"), Causes: causeRows(run, causes),
		Valid: 100 * stats.Valid / max(stats.Checked, 1), Families: familyBars(run), Trend: trendBars(run, runs), Statistics: statistics(run),
	}
	for i := range worst {
		view.Worst = append(view.Worst, newPageRow(run, &worst[i]))
	}
	for outcome, n := range stats.Outcomes {
		if outcome != result.Checked {
			view.Outcomes = append(view.Outcomes, bar{Label: outcomeText(outcome), Count: n, Href: pagesPath(run, "outcome", string(outcome))})
		}
	}
	for reason, n := range stats.LeftOut {
		view.LeftOut = append(view.LeftOut, bar{Label: reason, Count: n, Href: pagesPath(run, "reason", reason)})
	}
	slices.SortFunc(view.Outcomes, byCount)
	view.LeftOut = largestFirst(view.LeftOut)
	return render(w, "overview", view)
}

func pagesPath(run *result.Run, name, value string) string {
	return address(runPath(run.ID)+"/pages", nil, "show", "all", name, value)
}

func familyBars(run *result.Run) (bars []bar) {
	for _, family := range slices.Sorted(maps.Keys(run.Stats.Families)) {
		bars = append(bars, bar{Label: family, Counts: run.Stats.Families[family], Href: address(runPath(run.ID)+"/causes", nil, "rule", family)})
	}
	slices.SortStableFunc(scaled(bars), byCount)
	return bars
}

// trendBars shows the causes of this run and of those like it before, the oldest first.
func trendBars(run *result.Run, runs []*result.Run) (bars []bar) {
	const most = 12
	for _, other := range runs {
		if other.ID == run.ID || other.ID < run.ID && isLike(run, other) && other.Incomplete == "" && len(bars) < most {
			bars = append(bars, bar{Label: fmt.Sprint(other.ID), Counts: other.Stats.Causes, Href: runPath(other.ID), Current: other.ID == run.ID})
		}
	}
	slices.Reverse(bars)
	return scaled(bars)
}

func isLike(a, b *result.Run) bool { return a.Command == b.Command && slices.Equal(a.Starts, b.Starts) }

func statistics(run *result.Run) []chart {
	stats := &run.Stats
	if len(stats.Statuses) == 0 {
		return nil
	}
	var statuses, types []bar
	for status, n := range stats.Statuses {
		statuses = append(statuses, bar{Label: statusLine(status), Count: n, Href: pagesPath(run, "status", strconv.Itoa(status))})
	}
	for mediaType, n := range stats.Types {
		mediaType = cmp.Or(mediaType, noType)
		types = append(types, bar{Label: mediaType, Count: n, Href: pagesPath(run, "type", mediaType)})
	}
	return []chart{
		{"Statuses", scaled(largestFirst(statuses))},
		{"Types", scaled(largestFirst(types))},
		{"Sizes", histogram(stats.Sizes[:], result.SizeBounds[:], size)},
		{"Response times", histogram(stats.Times[:], result.TimeBounds[:], report.Duration)},
	}
}
