package dashboard

import (
	"net/http"
	"slices"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

type linksOutView struct {
	pageHead
	Links    []linkOut
	Failures []page.FailedRequest
	Pager    pager
}

type linkOut struct {
	result.Reference
	Name, Why string
	// Target is nil if the run has no record under this very URL.
	Target *pageRow
	// First is the first link to it.
	First *result.Link
}

func (d *Dashboard) showLinksOut(w http.ResponseWriter, r *request) error {
	head, err := d.requestedHead(r, "Links out")
	if err != nil {
		return err
	}
	targets := head.links.Targets
	first := make([]*result.Link, len(targets))
	for i, link := range slices.Backward(head.links.Links) {
		if int(link.Target) < len(first) {
			first[link.Target] = &head.links.Links[i]
		}
	}
	var troubled, others []int
	for i, target := range targets {
		if p := head.pages.ByURL(target.URL); p != nil && (p.Verdict == check.Broken || p.Verdict == check.Unverified) {
			troubled = append(troubled, i)
		} else {
			others = append(others, i)
		}
	}
	shown, pager := stretch(r, append(troubled, others...))
	view := linksOutView{pageHead: head, Failures: head.links.Failures, Pager: pager}
	for _, i := range shown {
		url := targets[i].URL
		view.Links = append(view.Links, linkOut{targets[i], shortURL(r.Run, url), whyPath(r.Run.ID, url), targetRow(r.Run, head.pages, url), first[i]})
	}
	return render(w, "linksout", view)
}
