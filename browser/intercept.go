package browser

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"webvet/page"
)

// decide returns the answer to a request that the browser has paused.
func (l *load) decide(paused *fetch.EventRequestPaused, options *Options) command {
	fail := func(reason network.ErrorReason) command {
		return command{fetch.CommandFailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: reason}}
	}
	if accept, _ := paused.Request.Headers["Accept"].(string); paused.ResourceType == network.ResourceTypeOther && strings.HasPrefix(accept, "image/") {
		// It is the browser that wants an icon for its tab, not the page.
		return fail(network.ErrorReasonAborted)
	}
	topLevel := paused.FrameID == l.frame && paused.ResourceType == network.ResourceTypeDocument
	if !topLevel && (options.Permit == nil || options.Permit(paused.Request.URL, paused.Request.Method)) {
		return command{fetch.CommandContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID, Headers: options.requestHeaders(paused.Request)}}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case !topLevel:
		l.refusedIDs[paused.NetworkID] = true
		if l.committed && feedsScripts(paused.ResourceType) {
			l.refused = record(l.refused, paused.Request.URL)
		}
		return fail(network.ErrorReasonBlockedByClient)
	case l.answered || l.visit.URL == "":
		// Unlike any other failure, this one leaves the page in place.
		return fail(network.ErrorReasonAborted)
	}
	l.answered = true
	return command{fetch.CommandFulfillRequest, fetch.FulfillRequestParams{
		RequestID: paused.RequestID, ResponseCode: int64(cmp.Or(l.visit.Status, http.StatusOK)), ResponsePhrase: "Served",
		ResponseHeaders: responseHeaders(l.visit), Body: l.visit.Body,
	}}
}

// requestHeaders returns nil to leave a request as it is. What it returns does not outlast a redirect.
func (o *Options) requestHeaders(request *network.Request) (headers []*fetch.HeaderEntry) {
	if o.Headers == nil {
		return nil
	}
	more := o.Headers(request.URL)
	if len(more) == 0 {
		return nil
	}
	for name, value := range request.Headers {
		if more.Get(name) == "" {
			headers = append(headers, &fetch.HeaderEntry{Name: name, Value: fmt.Sprint(value)})
		}
	}
	for name, values := range more {
		headers = append(headers, &fetch.HeaderEntry{Name: name, Value: strings.Join(values, ", ")})
	}
	return headers
}

func feedsScripts(kind network.ResourceType) bool {
	return kind == network.ResourceTypeScript || kind == network.ResourceTypeXHR || kind == network.ResourceTypeFetch
}

// responseHeaders makes the browser read the body just as it was parsed.
func responseHeaders(visit Visit) []*fetch.HeaderEntry {
	mediaType := "text/html"
	switch visit.Served.Kind {
	case page.XHTML:
		mediaType = "application/xhtml+xml"
	case page.SVG:
		mediaType = "image/svg+xml"
	}
	headers := []*fetch.HeaderEntry{{Name: "Content-Type", Value: mediaType + "; charset=" + visit.Served.Encoding.Name}}
	for name, values := range visit.Header {
		switch http.CanonicalHeaderKey(name) {
		case "Content-Type", "Content-Length", "Content-Encoding", "Transfer-Encoding", "Content-Disposition", "Location":
		default:
			for _, value := range values {
				headers = append(headers, &fetch.HeaderEntry{Name: name, Value: value})
			}
		}
	}
	return headers
}
