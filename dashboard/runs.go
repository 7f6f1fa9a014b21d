package dashboard

import (
	"net/http"

	"webvet/audit/result"
)

type runsView struct {
	frame
	Runs  []runRow
	Pager pager
	// Form is the crawl to offer, and Problem why it could not start.
	Form    CrawlRequest
	Problem string
}

type runRow struct {
	*result.Run
	Href     string
	Progress *Progress
}

func (d *Dashboard) showRuns(w http.ResponseWriter, r *request) error {
	view, err := d.runsView(r)
	if err != nil {
		return err
	}
	if len(r.Status.Starts) > 0 {
		view.Form.Start = r.Status.Starts[0]
	}
	return render(w, "runs", view)
}

func (d *Dashboard) runsView(r *request) (runsView, error) {
	view := runsView{frame: r.titled("Runs", "Runs")}
	runs, err := d.db.Runs()
	runs, view.Pager = stretch(r, runs)
	for _, run := range runs {
		view.Runs = append(view.Runs, runRow{run, runPath(run.ID), progressOf(r.Status, run.ID)})
	}
	return view, err
}
