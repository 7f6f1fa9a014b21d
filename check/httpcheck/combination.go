package httpcheck

import (
	"net/http"

	"webvet/check"
)

var contradiction = &check.Rule{
	ID: "http/contradictory-headers", Severity: check.Error,
	Title: "Headers that contradict each other",
	Why:   "The headers cannot all be true of this response, so clients must guess which to believe.",
	Fix:   "Remove or correct one of them.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9112#name-content-length",
	Bad:   check.Example{Status: 204, Header: "Content-Length: 120"},
	Good:  check.Example{Status: 204},
}

func checkCombinations(w wire) {
	switch length := w.first("Content-Length"); {
	case length != "" && w.has("Transfer-Encoding"):
		w.report(contradiction, "Content-Length", "Content-Length and Transfer-Encoding both say where the body ends. Send only one.")
	case length != "" && length != "0" && w.Status == http.StatusNoContent:
		w.report(contradiction, "Content-Length", "A 204 answer has no body, yet Content-Length announces one. Remove it, or answer 200.")
	}
	if w.first("Access-Control-Allow-Origin") == "*" && w.first("Access-Control-Allow-Credentials") == "true" {
		w.warn(contradiction, "Access-Control-Allow-Credentials",
			`Access-Control-Allow-Credentials has no effect while Access-Control-Allow-Origin is "*". Name the origin, or remove it.`)
	}
	if modified, isDate := parseDate(w.first("Last-Modified")); isDate && modified.After(w.Time) {
		if sent, isDate := parseDate(w.first("Date")); isDate && modified.Sub(sent) > clockSlack {
			w.warn(contradiction, "Last-Modified", "Last-Modified is later than Date, so caches may miss changes. Correct the file's time or the server's clock.")
		}
	}
}
