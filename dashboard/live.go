package dashboard

import (
	"cmp"
	"net/http"
	"slices"

	"webvet/audit/result"
	"webvet/dashboard/catalog"
	"webvet/page"
)

type liveView struct {
	frame
	Pages []pageRow
	// Last is the page last visited, with its most severe causes. More counts the others.
	Last   *pageRow
	Faults []*result.Fault
	More   int
}

func (d *Dashboard) showLive(w http.ResponseWriter, r *request) error {
	const faultsShown = 6
	pages, err := d.shelf.Get(r.Run.ID)
	if err != nil {
		return err
	}
	listed := pages.Select("", pageSets[""])
	view := liveView{frame: r.titled("Live", "Live"), Pages: pageRows(r.Run, catalog.Top(listed, rowsPerPage, recency))}
	record, err := d.lastVisited(r.Run, pages)
	if err != nil {
		return err
	}
	if record != nil {
		view.Last = new(newPageRow(r.Run, &record.Page))
		groups, _ := groupByCause(record.Faults())
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.severity, a.severity) })
		for _, g := range groups[:min(len(groups), faultsShown)] {
			view.Faults = append(view.Faults, g.faults[0])
		}
		view.More = len(groups) - len(view.Faults)
	}
	return render(w, "live", view)
}

// lastVisited passes over what a page loads for itself. It returns nil if there is no page yet.
func (d *Dashboard) lastVisited(run *result.Run, pages *catalog.Catalog) (*result.Record, error) {
	visited := pages.Select("", func(p *catalog.Page) bool {
		return p.Listed() && !p.Traits.Has(result.Partial) && (p.MediaType == "text/html" || page.KindOf(p.MediaType) == page.XHTML)
	})
	if len(visited) == 0 {
		return nil, nil
	}
	return d.db.Record(run.ID, catalog.Top(visited, 1, recency)[0].ID)
}
