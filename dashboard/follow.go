package dashboard

import "net/http"

// showFollow shows the page last visited, whichever that is when it is asked.
func (d *Dashboard) showFollow(w http.ResponseWriter, r *request) error {
	pages, err := d.shelf.Get(r.Run.ID)
	if err != nil {
		return err
	}
	record, err := d.lastVisited(r.Run, pages)
	if err != nil {
		return err
	} else if record == nil {
		return d.showLive(w, r)
	}
	head, err := d.headOf(r, record, "Issues")
	if err != nil {
		return err
	}
	head.Following, head.Section = true, "Live"
	return d.renderPage(w, r, head)
}
