package dashboard

import (
	"net/http"
	"slices"

	"webvet/audit/result"
)

type deletionView struct {
	frame
	Older int
}

func (d *Dashboard) showDeletion(w http.ResponseWriter, r *request) error {
	older, err := d.olderRuns(r)
	if err != nil {
		return err
	}
	return render(w, "delete", deletionView{r.titled("", "Delete this run?"), len(older)})
}

// olderRuns returns the ended runs before the request's. It fails if that one has not ended.
func (d *Dashboard) olderRuns(r *request) ([]*result.Run, error) {
	// A stalled process may still write to a run that looks dead.
	underWay := func(run *result.Run) bool {
		return run.State == result.Running || run.ID == r.Status.Proxy.Run || progressOf(r.Status, run.ID) != nil
	}
	if underWay(r.Run) {
		return nil, refuse(http.StatusConflict, "Run %d is still being recorded. Stop it first.", r.Run.ID)
	}
	runs, err := d.db.Runs()
	return slices.DeleteFunc(runs, func(run *result.Run) bool { return run.ID >= r.Run.ID || underWay(run) }), err
}

func (d *Dashboard) deleteRuns(w http.ResponseWriter, r *request) error {
	doomed, err := d.olderRuns(r)
	if err != nil {
		return err
	}
	if !r.PostForm.Has("older") {
		doomed = nil
	}
	for _, run := range append(doomed, r.Run) {
		if err := d.db.DeleteRun(run.ID); err != nil {
			return err
		}
		d.shelf.Forget(run.ID)
	}
	return redirect(w, r, "/runs")
}
