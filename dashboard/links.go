package dashboard

import (
	"net/http"

	"webvet/store"
)

type linksView struct {
	frame
	Kinds   []choice
	Targets []linkTarget
	Pager   pager
}

// linkTarget is one target at fault. A cause has exactly one, and knows every page that uses it.
type linkTarget struct {
	causeRow
	Target *pageRow
	// Users are the first pages that use it. More counts the rest.
	Users []pageRow
	More  int
}

func (d *Dashboard) showLinks(w http.ResponseWriter, r *request) error {
	const usersShown = 5
	view := linksView{frame: r.titled("Links", "Links")}
	view.Kinds = r.choices("rule",
		"link/broken", "Broken", "link/missing-anchor", "Missing anchors", "link/soft-404", "Soft 404s",
		"link/unverified", "Unverified", "link/redirect-chain", "Redirect chains", "link/permanent-redirect", "Moved")
	counts, err := d.db.CausesByRule(r.Run.ID, "link")
	if err != nil {
		return err
	}
	for i := range view.Kinds {
		view.Kinds[i].Count = counts[view.Kinds[i].Value]
	}
	causes, pager, err := d.findCauses(r, r.Run.ID, store.CauseFilter{Rule: view.Kinds[chosen(view.Kinds)].Value})
	if err != nil {
		return err
	}
	pages, err := d.shelf.Get(r.Run.ID)
	if err != nil {
		return err
	}
	for _, row := range causeRows(r.Run, causes) {
		ids := row.PageIDs.Unpack()
		users := rowsShowing(r.Run, pagesWith(pages, ids[:min(len(ids), usersShown)]), row.Fault.Cause)
		view.Targets = append(view.Targets, linkTarget{row, targetRow(r.Run, pages, row.Target), users, len(ids) - len(users)})
	}
	view.Pager = pager
	return render(w, "links", view)
}
