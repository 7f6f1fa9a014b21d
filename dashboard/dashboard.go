// Package dashboard serves stored runs as web pages, and lets the user start and stop crawls.
package dashboard

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"

	"webvet/audit/result"
	"webvet/check"
	"webvet/dashboard/catalog"
	"webvet/store"
)

// Dashboard is an http.Handler. Serve it behind proxy.Guard, which checks the Host, the password and who is asking.
type Dashboard struct {
	db         *store.Store
	controller Controller
	shelf      *catalog.Shelf
	indexer    *indexer
	handler    http.Handler

	wanted     chan int64
	background sync.WaitGroup
	stop       context.CancelFunc
}

// New makes a dashboard. It must be closed before the store is.
func New(db *store.Store, controller Controller) *Dashboard {
	d := &Dashboard{db: db, controller: controller, shelf: catalog.NewShelf(db), indexer: newIndexer(db), wanted: make(chan int64, 1)}
	d.handler = http.NewCrossOriginProtection().Handler(d.routes())
	ctx, stop := context.WithCancel(context.Background())
	d.stop = stop
	d.background.Go(func() { d.indexer.work(ctx) })
	d.background.Go(func() {
		for {
			select {
			case run := <-d.wanted:
				_, _ = d.shelf.Get(run) // the view that needs it reports a failure
			case <-ctx.Done():
				return
			}
		}
	})
	if run, err := d.homeRun(); err == nil && run != nil {
		d.prepare(run.ID)
	}
	return d
}

// prepare has a run's list of pages read in the background, before a view waits for it.
func (d *Dashboard) prepare(run int64) {
	select {
	case d.wanted <- run:
	default:
	}
}

// Close ends the work in the background.
func (d *Dashboard) Close() {
	d.stop()
	d.background.Wait()
}

func (d *Dashboard) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, handle := range map[string]handler{
		"GET /":                                  d.showNotFound,
		"GET /{$}":                               d.showHome,
		"GET /runs":                              d.showRuns,
		"POST /runs":                             d.startCrawl,
		"GET /runs/{run}":                        d.showOverview,
		"GET /runs/{run}/causes":                 d.showCauses,
		"GET /runs/{run}/causes/{cause}":         d.showCause,
		"GET /runs/{run}/pages":                  d.showPages,
		"GET /runs/{run}/pages/{page}":           d.showPage,
		"GET /runs/{run}/pages/{page}/headers":   d.showHeaders,
		"GET /runs/{run}/pages/{page}/links":     d.showLinksOut,
		"GET /runs/{run}/pages/{page}/referrers": d.showLinksIn,
		"POST /runs/{run}/pages/{page}/check":    d.checkAgain,
		"GET /runs/{run}/links":                  d.showLinks,
		"GET /runs/{run}/live":                   d.showLive,
		"GET /runs/{run}/follow":                 d.showFollow,
		"GET /runs/{run}/scope":                  d.showScope,
		"GET /runs/{run}/compare":                d.showComparison,
		"GET /runs/{run}/export/{format}":        d.export,
		"POST /runs/{run}/stop":                  d.stopCrawl,
		"GET /runs/{run}/delete":                 d.showDeletion,
		"POST /runs/{run}/delete":                d.deleteRuns,
		"GET /setup":                             d.showSetup,
		"GET /webvet-ca.crt":                     d.sendAuthority,
		"GET /proxy.pac":                         d.sendPAC,
	} {
		mux.Handle(pattern, d.adapt(handle))
	}
	mux.HandleFunc("GET /assets/{name}", serveAsset)
	return mux
}

const (
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types webvet"
	longestForm = 64 << 10
	// versionHeader carries the version of a view that a script shows already.
	versionHeader = "Webvet-Version"
)

func (d *Dashboard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	r.Body = http.MaxBytesReader(w, r.Body, longestForm)
	d.handler.ServeHTTP(w, r)
}

// request is an HTTP request with what every view needs.
type request struct {
	*http.Request
	frame
}

// handler leaves the response alone if it fails.
type handler func(http.ResponseWriter, *request) error

func (d *Dashboard) adapt(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, incoming *http.Request) {
		r := &request{Request: incoming, frame: frame{Status: d.controller.Status()}}
		// The version is taken first, so that a change during the view is never missed.
		stored, err := d.db.Version()
		r.Version = fmt.Sprintf("%x", check.Hash(fmt.Sprint(stored, r.Status, d.indexer.steps.Load())))
		if r.Header.Get(versionHeader) == r.Version {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		if err == nil {
			err = d.loadRun(r)
		}
		if err == nil {
			err = r.ParseForm()
			if err != nil {
				err = refuse(http.StatusBadRequest, "The request cannot be read: %v.", err)
			}
		}
		if err == nil {
			err = handle(w, r)
		}
		if err != nil {
			showProblem(w, r, err)
		}
	}
}

// loadRun loads the run that the path names, if it names one.
func (d *Dashboard) loadRun(r *request) (err error) {
	if name := r.PathValue("run"); name != "" {
		r.Run, err = d.runNamed(name)
	}
	return err
}

func (d *Dashboard) runNamed(name string) (*result.Run, error) {
	if id, err := strconv.ParseInt(name, 10, 32); err == nil && id > 0 {
		if run, err := d.db.Run(id); !errors.Is(err, store.ErrNotFound) {
			return run, err
		}
	}
	return nil, refuse(http.StatusNotFound, "There is no run %s. It may have been deleted.", check.Clip(name, 20))
}

// number returns a parameter that is a count or an offset. Anything else is zero.
func (r *request) number(name string) int {
	n, _ := strconv.ParseInt(r.FormValue(name), 10, 32)
	return int(max(n, 0))
}

// with returns the request's address with parameters replaced, in pairs of name and value, and without its page number.
func (r *request) with(pairs ...string) string {
	query := r.URL.Query()
	query.Del(pageParameter)
	return address(r.URL.EscapedPath(), query, pairs...)
}

func redirect(w http.ResponseWriter, r *request, to string) error {
	http.Redirect(w, r.Request, to, http.StatusSeeOther)
	return nil
}
