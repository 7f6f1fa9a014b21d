package dashboard

import (
	"net/http"
	"time"
)

func (d *Dashboard) checkAgain(w http.ResponseWriter, r *request) error {
	record, err := d.recordOf(r)
	if err != nil {
		return err
	}
	if reason := whyNotAgain(&record.Page); reason != "" {
		return refuse(http.StatusConflict, "%s", reason)
	}
	asked := time.Now().Truncate(time.Millisecond)
	holder, err := d.controller.CheckAgain(r.Context(), r.Run, &record.Page)
	if err != nil {
		return refuse(http.StatusConflict, "The page was not checked again: %v.", err)
	}
	id := record.ID
	if holder != r.Run.ID {
		id = 1 // a run's first page is its start
	}
	// The result is recorded in the background, within a moment.
	for range 40 {
		if page, err := d.db.Page(holder, id); err == nil && !page.Seen.Before(asked) {
			return redirect(w, r, pagePath(holder, id))
		}
		time.Sleep(50 * time.Millisecond)
	}
	return redirect(w, r, runPath(holder)+"/live")
}
