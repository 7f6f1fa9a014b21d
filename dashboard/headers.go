package dashboard

import "net/http"

type headersView struct {
	pageHead
	Header http.Header
}

func (d *Dashboard) showHeaders(w http.ResponseWriter, r *request) error {
	head, err := d.requestedHead(r, "Headers")
	if err != nil {
		return err
	}
	return render(w, "headers", headersView{head, head.record.Header.Unpack()})
}
