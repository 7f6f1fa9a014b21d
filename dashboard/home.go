package dashboard

import (
	"net/http"

	"webvet/audit/result"
)

// showHome shows the run that the user most likely came for.
func (d *Dashboard) showHome(w http.ResponseWriter, r *request) (err error) {
	switch r.Run, err = d.homeRun(); {
	case err != nil:
		return err
	case r.Run == nil:
		return d.showRuns(w, r)
	case r.Recording():
		return d.showLive(w, r)
	}
	return d.showOverview(w, r)
}

// homeRun returns the proxy's run, or else the latest that is more than a check of a page. It is nil if there is no run.
func (d *Dashboard) homeRun() (*result.Run, error) {
	if id := d.controller.Status().Proxy.Run; id != 0 {
		return d.db.Run(id)
	}
	runs, err := d.db.Runs()
	if err != nil || len(runs) == 0 {
		return nil, err
	}
	for _, run := range runs {
		if run.Command != "check" {
			return run, nil
		}
	}
	return runs[0], nil
}
