package dashboard

import (
	"errors"
	"net/http"
	"slices"

	"webvet/audit/result"
	"webvet/check"
	"webvet/dashboard/catalog"
	"webvet/report"
	"webvet/store"
)

type causeView struct {
	frame
	Cause   *result.Cause
	Rule    *check.Rule
	Example pageRow
	Excerpt report.Excerpt
	// Target is the record of the link at fault, if there is one.
	Target *pageRow
	Pages  []pageRow
	Pager  pager
}

func (d *Dashboard) showCause(w http.ResponseWriter, r *request) error {
	var id result.CauseID
	if err := id.UnmarshalText([]byte(r.PathValue("cause"))); err != nil {
		return refuse(http.StatusNotFound, "%v.", err)
	}
	cause, err := d.db.Cause(r.Run.ID, id)
	if errors.Is(err, store.ErrNotFound) {
		return refuse(http.StatusNotFound, "No page of run %d has this cause now. If one had, it is fixed.", r.Run.ID)
	} else if err != nil {
		return err
	}
	pages, err := d.shelf.Get(r.Run.ID)
	if err != nil {
		return err
	}
	example, err := d.db.Record(r.Run.ID, cause.Example)
	if err != nil {
		return err
	}
	source, err := d.db.Source(example.Body)
	if err != nil {
		return err
	}
	view := causeView{
		frame: r.titled("Causes", check.Clip(cause.Message, 60)), Cause: &cause, Rule: ruleOf(cause.Rule),
		Example: newPageRow(r.Run, &example.Page).showing(id), Excerpt: report.ExcerptOf(source, cause.Occurrences[0].Span, 320),
		Target: targetRow(r.Run, pages, cause.Target),
	}
	ids := cause.PageIDs.Unpack()
	affected, pager := stretch(r, pages.Select("", func(p *catalog.Page) bool {
		_, found := slices.BinarySearch(ids, p.ID)
		return found
	}))
	view.Pages, view.Pager = rowsShowing(r.Run, affected, id), pager
	return render(w, "cause", view)
}

// showing makes the row lead to a cause's first place in the page.
func (p pageRow) showing(cause result.CauseID) pageRow {
	p.Href += "?cause=" + cause.String() + "#at"
	return p
}

func rowsShowing(run *result.Run, pages []*catalog.Page, cause result.CauseID) []pageRow {
	rows := pageRows(run, pages)
	for i := range rows {
		rows[i] = rows[i].showing(cause)
	}
	return rows
}
