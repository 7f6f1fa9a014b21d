package dashboard

import "net/http"

type linksInView struct {
	pageHead
	Referrers []pageRow
	Count     int
}

func (d *Dashboard) showLinksIn(w http.ResponseWriter, r *request) error {
	head, err := d.requestedHead(r, "Links in")
	if err != nil {
		return err
	}
	return render(w, "linksin", linksInView{head, pageRows(r.Run, pagesWith(head.pages, head.referrers.Pages)), int(head.referrers.Count)})
}
