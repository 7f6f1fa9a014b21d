package browser

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"webvet/page"
)

// maxRecords bounds each list of what a page did, against scripts that loop.
const maxRecords = 1000

// load follows one page through the events of its tab.
type load struct {
	visit Visit
	frame cdp.FrameID
	// changed wakes the one goroutine that waits for progress.
	changed chan struct{}

	mu sync.Mutex
	// answered is set once the tab has been given the page, and committed once it shows it.
	// Until then, events belong to the page before.
	answered, committed bool
	loaded, replaced    bool
	started             int
	inFlight            map[network.RequestID]*network.EventRequestWillBeSent
	refusedIDs          map[network.RequestID]bool
	// foreign holds the frames that show no markup of the site: an image, a PDF, an error page.
	foreign map[cdp.FrameID]bool

	problems        []problem
	routes, refused []string
	failures        []page.FailedRequest
}

// progress is the state of a load at one moment.
type progress struct {
	committed, loaded bool
	// started counts requests, and inFlight those that have not ended.
	started, inFlight int
}

func newLoad(visit Visit, frame cdp.FrameID) *load {
	return &load{
		visit: visit, frame: frame, changed: make(chan struct{}, 1),
		inFlight: map[network.RequestID]*network.EventRequestWillBeSent{}, refusedIDs: map[network.RequestID]bool{}, foreign: map[cdp.FrameID]bool{},
	}
}

func (l *load) progress() progress {
	l.mu.Lock()
	defer l.mu.Unlock()
	return progress{l.committed, l.loaded, l.started, len(l.inFlight)}
}

func (l *load) await(ctx context.Context, reached func(progress) bool) (progress, error) {
	for {
		if now := l.progress(); reached(now) {
			return now, nil
		}
		select {
		case <-l.changed:
		case <-ctx.Done():
			return progress{}, ctx.Err()
		}
	}
}

func (l *load) observe(event any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if navigated, ok := event.(*cdppage.EventFrameNavigated); ok {
		l.observeFrame(navigated.Frame)
	} else if l.committed {
		l.observePage(event)
		l.observeNetwork(event)
	}
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

func (l *load) observeFrame(frame *cdp.Frame) {
	switch {
	case frame.ID != l.frame:
		l.foreign[frame.ID] = frame.UnreachableURL != "" || !strings.Contains(frame.MimeType, "html") && frame.MimeType != "image/svg+xml"
	case l.committed:
		l.replaced = true
	case l.answered && frame.URL != "about:blank":
		l.committed = true
	}
}

func (l *load) observePage(event any) {
	switch event := event.(type) {
	case *cdppage.EventLoadEventFired:
		l.loaded = true
	case *cdppage.EventFrameStoppedLoading:
		// A page that stops itself has no load event.
		l.loaded = l.loaded || event.FrameID == l.frame
	case *cdppage.EventNavigatedWithinDocument:
		if event.FrameID == l.frame {
			l.route(event.URL)
		}
	case *cdppage.EventFrameRequestedNavigation:
		if event.FrameID == l.frame && event.Reason != cdppage.ClientNavigationReasonFormSubmissionPost {
			l.route(event.URL)
		}
	case *cdppage.EventWindowOpen:
		l.route(event.URL)
	case *runtime.EventExceptionThrown:
		l.problem(exceptionProblem(event.ExceptionDetails))
	case *runtime.EventExceptionRevoked:
		// A rejected promise has got its handler after all.
		l.problems = slices.DeleteFunc(l.problems, func(p problem) bool { return p.exception == event.ExceptionID })
	case *runtime.EventConsoleAPICalled:
		if event.Type == runtime.ConsoleAPICalledTypeError || event.Type == runtime.ConsoleAPICalledTypeAssert {
			l.problem(consoleProblem(event))
		}
	}
}

func (l *load) observeNetwork(event any) {
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		// After a redirect, the request is still known by the URL that the page asked for.
		if l.inFlight[event.RequestID] == nil && l.matters(event) {
			l.inFlight[event.RequestID] = event
			l.started++
		}
	case *network.EventResponseReceived:
		switch status := int(event.Response.Status); {
		case status >= http.StatusBadRequest:
			l.fail(event.RequestID, status, "")
		case event.Type == network.ResourceTypeMedia, event.Response.MimeType == "text/event-stream":
			// A stream has no end to wait for.
			delete(l.inFlight, event.RequestID)
		}
	case *network.EventLoadingFailed:
		if !event.Canceled && !l.refusedIDs[event.RequestID] {
			l.fail(event.RequestID, 0, failureReason(event))
		}
		delete(l.inFlight, event.RequestID)
	case *cdppage.EventFrameDetached:
		// A frame that moves to another process takes its requests along.
		maps.DeleteFunc(l.inFlight, func(_ network.RequestID, sent *network.EventRequestWillBeSent) bool {
			return sent.FrameID == event.FrameID
		})
	case *network.EventLoadingFinished:
		delete(l.inFlight, event.RequestID)
	}
}

// matters reports whether a request is the page's own, and its end will be told to this tab.
func (l *load) matters(event *network.EventRequestWillBeSent) bool {
	topLevel := event.Type == network.ResourceTypeDocument && event.FrameID == l.frame
	// A worker's script has no loader.
	return isWeb(event.Request.URL) && event.LoaderID != "" && !topLevel
}

func failureReason(event *network.EventLoadingFailed) string {
	switch {
	case event.CorsErrorStatus != nil:
		return "blocked by CORS: " + string(event.CorsErrorStatus.CorsError)
	case event.BlockedReason != "":
		return "blocked by the browser: " + string(event.BlockedReason)
	}
	return event.ErrorText
}

func (l *load) fail(id network.RequestID, status int, reason string) {
	if sent := l.inFlight[id]; sent != nil {
		l.failures = record(l.failures, page.FailedRequest{URL: sent.Request.URL, Method: sent.Request.Method, Status: status, Reason: reason})
		delete(l.inFlight, id)
	}
}

func (l *load) route(url string) {
	if isWeb(url) && url != l.visit.URL {
		l.routes = record(l.routes, url)
	}
}

func (l *load) problem(p problem) {
	if len(l.problems) < maxRecords {
		l.problems = append(l.problems, p)
	}
}

func isWeb(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

// record adds an item to a list that lacks it and has room.
func record[T comparable](list []T, item T) []T {
	if len(list) >= maxRecords || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// report puts what the page did into its rendering. more are routes that only the page itself saw.
func (l *load) report(rendering *page.Rendering, more []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, url := range more {
		l.route(url)
	}
	rendering.Routes, rendering.Refused, rendering.Failures = slices.Clone(l.routes), slices.Clone(l.refused), slices.Clone(l.failures)
	address, _, _ := strings.Cut(l.visit.URL, "#")
	for _, p := range l.problems {
		p.URL, _, _ = strings.Cut(p.URL, "#")
		p.Inline = p.URL == address && p.Line > 0
		rendering.Problems = record(rendering.Problems, p.ScriptProblem)
	}
}
