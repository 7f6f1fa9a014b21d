package dashboard

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"webvet/audit/result"
	"webvet/report"
	"webvet/scope/weburl"
)

func shortURL(run *result.Run, url string) string { return readable(report.ShortURL(run, url)) }

// readable shows the letters that a URL escapes.
func readable(url string) string {
	if plain := weburl.Unescape(url); utf8.ValidString(plain) {
		return plain
	}
	return url
}

func size(bytes int64) string {
	if bytes < 1<<10 {
		return fmt.Sprint(bytes, " B")
	}
	if bytes < 1<<20 {
		return fmt.Sprint((bytes+1<<9)>>10, " KiB")
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(bytes)/(1<<20)), ".0") + " MiB"
}

func moment(t time.Time) string { return t.Local().Format("2 Jan 2006, 15:04:05") }

func statusLine(status int) string {
	return strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status)))
}

var outcomeTexts = map[result.Outcome]string{
	result.PartlyChecked: "only partly checked",
	result.Followed:      "read for its links only",
	result.SiteFile:      "robots.txt or a sitemap",
	result.Identical:     "identical to another page",
	result.NotADocument:  "not a page or a style sheet",
	result.NoBody:        "came without a body",
	result.Redirected:    "a redirect",
	result.ErrorStatus:   "answered with an error",
	result.FetchFailed:   "could not be fetched",
	result.OverLimit:     "beyond a limit of webvet",
	result.LoginPage:     "a login form came instead",
	result.LinkOnly:      "only checked as a link",
	result.NotRequested:  "not requested",
}

func outcomeText(outcome result.Outcome) string {
	return cmp.Or(outcomeTexts[outcome], string(outcome))
}
