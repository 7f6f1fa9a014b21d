package dashboard

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"webvet/audit/result"
)

func (d *Dashboard) startCrawl(w http.ResponseWriter, r *request) error {
	form, problem := crawlRequestOf(r)
	if problem == nil {
		var run int64
		if run, problem = d.controller.Crawl(form); problem == nil {
			return redirect(w, r, runPath(run))
		}
	}
	view, err := d.runsView(r)
	if err != nil {
		return err
	}
	view.Form, view.Problem = form, problem.Error()
	return renderAs(w, http.StatusUnprocessableEntity, "runs", view)
}

func crawlRequestOf(r *request) (form CrawlRequest, err error) {
	fields := r.PostForm
	form = CrawlRequest{
		Start: fields.Get("start"), WholeSite: fields.Has("site"), Offline: fields.Has("offline"),
		Render: fields.Has("render"), WithLogin: fields.Has("login"), FromHere: fields.Has("here"),
	}
	if limit := strings.TrimSpace(fields.Get("max-pages")); limit != "" {
		if form.MaxPages, err = strconv.Atoi(limit); err != nil || form.MaxPages < 1 {
			return form, errors.New("the page limit must be a whole number from 1, or empty")
		}
	}
	return form, nil
}

func (d *Dashboard) stopCrawl(w http.ResponseWriter, r *request) error {
	if r.Progress() == nil && r.Run.State == result.Running {
		return refuse(http.StatusConflict, "This dashboard did not start run %d. Press Ctrl-C where it was started.", r.Run.ID)
	}
	d.controller.Stop(r.Run.ID)
	return redirect(w, r, r.Base())
}
