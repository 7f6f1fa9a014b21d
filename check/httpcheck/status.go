package httpcheck

import (
	"net/http"
	"strconv"
	"strings"

	"webvet/check"
)

var serverError = &check.Rule{
	ID: "http/server-error", Severity: check.Error,
	Title: "Server error",
	Why:   "A status from 500 up means that the server failed. A 503 that says when to come back is a warning, since it is planned.",
	Fix:   "Find the cause in the server's log.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-server-error-5xx",
	Bad:   check.Example{Status: 500},
	Good:  check.Example{Status: 200},
}

var requiredHeader = &check.Rule{
	ID: "http/required-header", Severity: check.Warning,
	Title: "Status without the header that it needs",
	Why:   "Some statuses are of use only with a header that says where to go, how to log in, or what was sent.",
	Fix:   "Send the header, or use another status.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-status-codes",
	Bad:   check.Example{Status: 302},
	Good:  check.Example{Status: 302, Header: "Location: /next"},
}

func checkStatus(w wire) {
	needs := func(header, saying string) {
		if len(w.Header.Values(header)) == 0 {
			w.report(requiredHeader, header, "A %d answer needs the %s header, to say %s.", w.Status, header, saying)
		}
	}
	switch w.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		needs("Location", "where to go")
	case http.StatusUnauthorized:
		needs("WWW-Authenticate", "how to log in")
	case http.StatusMethodNotAllowed:
		needs("Allow", "which methods work")
	case http.StatusPartialContent:
		if w.mediaType() != "multipart/byteranges" {
			needs("Content-Range", "which part this is")
		}
	}
	if w.Status/100 != 5 {
		return
	}
	code := strconv.Itoa(w.Status)
	status := strings.TrimSpace(code + " " + http.StatusText(w.Status))
	switch {
	case w.Status == http.StatusServiceUnavailable && w.has("Retry-After"):
		w.warn(serverError, code, "The server answers %s, and asks to come back later.", status)
	case w.Method == http.MethodHead:
		// Only the answer to GET tells whether visitors are affected.
	default:
		w.report(serverError, code, "The server answers %s. Find the cause in its log.", status)
	}
}
