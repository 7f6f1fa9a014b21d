package dashboard

import (
	"maps"
	"net/http"
	"slices"

	"webvet/audit/result"
	"webvet/check"
	"webvet/store"
)

type causesView struct {
	frame
	Severities, Rules []choice
	Causes            []causeRow
	Pager             pager
}

func (d *Dashboard) showCauses(w http.ResponseWriter, r *request) error {
	filter := store.CauseFilter{Rule: r.FormValue("rule")}
	_ = filter.Severity.UnmarshalText([]byte(r.FormValue("severity"))) // anything else is every severity
	causes, pager, err := d.findCauses(r, r.Run.ID, filter)
	if err != nil {
		return err
	}
	view := causesView{frame: r.titled("Causes", "Causes"), Causes: causeRows(r.Run, causes), Pager: pager}
	view.Severities = r.choices("severity", "", "All severities", check.Error.String(), "Errors", check.Warning.String(), "Warnings", check.Info.String(), "Notes")
	rules := []string{"", "All families"}
	for _, family := range slices.Sorted(maps.Keys(r.Run.Stats.Families)) {
		rules = append(rules, family, family)
	}
	if !slices.Contains(rules, filter.Rule) {
		rules = append(rules, filter.Rule, filter.Rule)
	}
	view.Rules = r.choices("rule", rules...)
	return render(w, "causes", view)
}

// findCauses returns the stretch of a run's causes that the request asks for.
func (d *Dashboard) findCauses(r *request, run int64, filter store.CauseFilter) ([]result.Cause, pager, error) {
	total, err := d.db.CountCauses(run, filter)
	if err != nil {
		return nil, pager{}, err
	}
	p := r.pager(total, rowsPerPage)
	causes, err := d.db.FindCauses(run, filter, p.From, p.To-p.From)
	return causes, p, err
}
