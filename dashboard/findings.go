package dashboard

import (
	"cmp"
	"slices"
	"strconv"

	"webvet/audit/result"
	"webvet/check"
)

// finding is the faults of one page that share a cause.
type finding struct {
	// Fault is the first of them.
	*result.Fault
	Rule      *check.Rule
	CauseHref string
	// Count is that of the occurrences here, and Pages that of the run's pages with the cause.
	Count, Pages int
	// Places are some of the occurrences; Earlier and Later lead to the others.
	Places         []place
	Earlier, Later string
	Chosen         bool
}

type place struct {
	Line, Column int32
	Href         string
	Current      bool
}

// group is a finding before it is known to be shown. A page may have a hundred thousand.
type group struct {
	faults       []*result.Fault
	count, pages int
	severity     check.Severity
}

func groupByCause(faults []result.Fault) (groups []group, ids []result.CauseID) {
	indexOf := make(map[result.CauseID]int, len(faults))
	for i := range faults {
		fault := &faults[i]
		at, known := indexOf[fault.Cause]
		if !known {
			at, indexOf[fault.Cause] = len(groups), len(groups)
			groups, ids = append(groups, group{}), append(ids, fault.Cause)
		}
		g := &groups[at]
		g.faults, g.count, g.severity = append(g.faults, fault), g.count+len(fault.Occurrences), max(g.severity, fault.Severity)
	}
	return groups, ids
}

// addFindings lists a page's own causes before the shared ones. It returns the offset of the chosen cause, or -1.
func (d *Dashboard) addFindings(r *request, view *pageView, faults []result.Fault) (focus int, err error) {
	groups, ids := groupByCause(faults)
	shared, err := d.db.PagesOfCauses(r.Run.ID, ids, 2)
	if err != nil {
		return 0, err
	}
	for i := range groups {
		groups[i].pages = max(shared[ids[i]], 1)
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(min(a.pages, 2), min(b.pages, 2)), cmp.Compare(b.severity, a.severity), cmp.Compare(a.pages, b.pages))
	})
	chosen := slices.IndexFunc(groups, func(g group) bool { return g.faults[0].Cause == view.chosen })
	if chosen >= 0 && !r.Form.Has(pageParameter) {
		r.Form.Set(pageParameter, strconv.Itoa(chosen/rowsPerPage+1))
	}
	groups, view.Pager = stretch(r, groups)

	focus = -1
	for _, g := range groups {
		fault := g.faults[0]
		f := finding{
			Fault: fault, Rule: ruleOf(fault.Rule), CauseHref: causePath(r.Run.ID, fault.Cause),
			Count: g.count, Pages: g.pages, Chosen: fault.Cause == view.chosen,
		}
		places := placesOf(g)
		current := -1
		if f.Chosen && len(places) > 0 {
			current, _ = slices.BinarySearchFunc(places, r.number("at"), func(p *check.Place, at int) int { return int(p.Span.Start) - at })
			current = min(current, len(places)-1)
			focus = int(places[current].Span.Start)
		}
		f.addPlaces(view, places, current)
		if g.pages == 1 {
			view.Own = append(view.Own, f)
		} else {
			view.Shared = append(view.Shared, f)
		}
	}
	return focus, nil
}

// placesOf returns the places of a group in the order of the source, without those that are about the whole page.
func placesOf(g group) []*check.Place {
	places := make([]*check.Place, 0, g.count)
	for _, fault := range g.faults {
		for i := range fault.Occurrences {
			if place := &fault.Occurrences[i].Place; place.Line > 0 {
				places = append(places, place)
			}
		}
	}
	slices.SortFunc(places, func(a, b *check.Place) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.CompactFunc(places, func(a, b *check.Place) bool { return a.Span.Start == b.Span.Start })
}

// addPlaces shows the stretch of places that has the current one.
func (f *finding) addPlaces(view *pageView, places []*check.Place, current int) {
	const shown = 8
	href := func(i int) string { return view.PlacePath(f.Cause, places[i].Span.Start) }
	from := max(current, 0) / shown * shown
	to := min(from+shown, len(places))
	for i := from; i < to; i++ {
		f.Places = append(f.Places, place{places[i].Line, places[i].Column, href(i), i == current})
	}
	if from > 0 {
		f.Earlier = href(from - 1)
	}
	if to < len(places) {
		f.Later = href(to)
	}
}
