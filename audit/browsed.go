package audit

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"webvet/audit/result"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// failure is a request that a browsed page made in vain.
type failure struct {
	page.FailedRequest
	time time.Time
}

// maxFailures is what a page keeps, since a script may fail for as long as its tab is open.
const maxFailures = 100

func (a *Auditor) browsedVisit(exchange *proxy.Exchange) Visit {
	located, _ := a.config.Scope.Locate(exchange.URL)
	contentType := exchange.Header.Get("Content-Type")
	from := askerOf(exchange)
	decision := a.config.Scope.Decide(scope.Query{
		URL: located, MediaType: page.MediaType(contentType), From: from,
		Stylesheet: page.KindOf(contentType) == page.CSS && !from.IsZero(),
	})
	if !decision.Validate {
		return Visit{LeftOut: LeftOutBy(decision.Step)}
	}
	return Visit{Validate: true}
}

// followStart takes a start's boundary from where it redirects to, as a crawl does, but only on its own host.
func (a *Auditor) followStart(exchange *proxy.Exchange) {
	within, from := a.config.Scope, exchange.URL
	if !IsRedirect(exchange.Status) || exchange.Method != http.MethodGet || !within.IsStart(from) {
		return
	}
	to, err := within.Resolve(from, exchange.Header.Get("Location"), "")
	if err != nil || !to.IsWeb() || IsLoginAddress(to.String()) ||
		strings.TrimPrefix(to.Hostname(), "www.") != strings.TrimPrefix(from.Hostname(), "www.") {
		return
	}
	if to = to.WithoutCredentials().WithoutFragment(); within.IsStart(to) {
		return
	}
	within.AddStart(to)
	a.Update(func(run *result.Run) {
		run.Scope.Starts = append(run.Scope.Starts, maskQuery(to.String()))
		if slices.Contains(run.Scope.Sites, from.String()) {
			within.AddSite(to)
			run.Scope.Sites = append(run.Scope.Sites, maskQuery(to.String()))
		}
	})
}

// LeftOutBy words a scope step for Page.LeftOut.
func LeftOutBy(step scope.Step) string {
	if step.Flag() == "" {
		return step.Reason()
	}
	return step.Reason() + " (" + step.Flag() + ")"
}

// askerOf returns the page that made a request, or the zero URL.
func askerOf(exchange *proxy.Exchange) weburl.URL {
	header := exchange.RequestHeader
	asker, _ := weburl.Parse(cmp.Or(header.Get("Hx-Current-Url"), header.Get("Referer")))
	return asker.WithoutFragment().WithoutCredentials()
}

// isNavigation relies on Accept where a browser sends no Sec-Fetch headers, as to plain HTTP.
func isNavigation(request http.Header) bool {
	if request.Get("Hx-Request") != "" || request.Get("Turbo-Frame") != "" || request.Get("X-Requested-With") == "XMLHttpRequest" {
		return false
	}
	switch request.Get("Sec-Fetch-Dest") {
	case "document", "iframe", "frame":
		return true
	case "":
		return request.Get("Referer") == "" || strings.HasPrefix(request.Get("Accept"), "text/html")
	}
	return false
}

// isPartial is true of HTML that a script asked for and that does not start as a document.
func isPartial(exchange *proxy.Exchange) bool {
	if exchange.Body == nil || page.KindOf(exchange.Header.Get("Content-Type")) != page.HTML || isNavigation(exchange.RequestHeader) {
		return false
	}
	start := bytes.ToLower(exchange.Body[:min(len(exchange.Body), 1024)])
	return !bytes.Contains(start, []byte("<!doctype")) && !bytes.Contains(start, []byte("<html"))
}

// enterBrowsed also returns the entry as it was, and forgets what failed on the page's previous load.
func (a *Auditor) enterBrowsed(exchange *proxy.Exchange, method string, partial bool) (entry *Entry, known Entry) {
	s := &a.site
	located, key := s.scope.Locate(exchange.URL)
	s.mu.Lock()
	defer s.mu.Unlock()
	entry = s.enter(located, variant(key, method, partial))
	if failures, ok := s.failures[entry]; ok {
		s.failures[entry] = slices.DeleteFunc(failures, func(f failure) bool { return f.time.Before(exchange.Time) })
	}
	return entry, *entry
}

// attachFailure tells the page that made a request that it failed.
func (a *Auditor) attachFailure(exchange *proxy.Exchange) {
	failed := failure{time: exchange.Time, FailedRequest: page.FailedRequest{Method: exchange.Method, Status: exchange.Status}}
	if fault := exchange.Fault; fault != nil && exchange.Status == 0 && fault.Kind != proxy.Canceled && fault.Kind != proxy.Forbidden {
		failed.Reason = fault.Message
	} else if exchange.Status < http.StatusBadRequest {
		return
	}
	asker := askerOf(exchange)
	// Browsers ask for /favicon.ico of their own accord.
	if asker.IsZero() || isNavigation(exchange.RequestHeader) || exchange.URL.Path() == "/favicon.ico" {
		return
	}
	failed.URL = maskQuery(exchange.URL.WithoutCredentials().String())
	s := &a.site
	located, key := s.scope.Locate(asker)
	s.mu.Lock()
	defer s.mu.Unlock()
	// The page itself may still be in the queue.
	entry := s.enter(located, key)
	failures := slices.DeleteFunc(s.failures[entry], func(f failure) bool { return f.URL == failed.URL })
	if len(failures) < maxFailures {
		s.failures[entry] = append(failures, failed)
	}
	a.touch()
}
