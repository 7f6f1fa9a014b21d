package httpcheck

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"webvet/check"
)

const (
	sampleDate = "Sun, 06 Nov 1994 08:49:37 GMT"
	clockSlack = time.Minute
)

var badDate = &check.Rule{
	ID: "http/bad-date", Severity: check.Error,
	Title: "Malformed date",
	Why:   "HTTP has one format for dates. Caches ignore a date that they cannot read, and take such an Expires to lie in the past.",
	Fix:   `Write dates in GMT, as in "` + sampleDate + `".`,
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-date-time-formats",
	Bad:   withHeader("Last-Modified: 2024-05-01T10:00:00Z"),
	Good:  withHeader("Last-Modified: Wed, 01 May 2024 10:00:00 GMT"),
}

// knownDate is a date with its text.
type knownDate struct {
	text string
	time time.Time
}

// recentDates spares the parsing of dates that repeat, as Date and Last-Modified do in a crawl.
var recentDates [16]atomic.Pointer[knownDate]

// parseDate accepts only the format that HTTP has senders use.
func parseDate(value string) (date time.Time, ok bool) {
	if len(value) != len(sampleDate) {
		return date, false
	}
	slot := &recentDates[int(value[len(value)-len("7 GMT")]+value[len("Sun, 0")])%len(recentDates)]
	if known := slot.Load(); known != nil && known.text == value {
		return known.time, true
	}
	date, err := time.Parse(http.TimeFormat, value)
	if err == nil {
		slot.Store(&knownDate{value, date})
	}
	return date, err == nil
}

func judgeDate(w wire, name, value string) {
	// RFC 9111 names "0" as a way to say "already expired", and frameworks send "-1" for the same.
	if _, ok := parseDate(value); ok || name == "Expires" && (value == "0" || value == "-1") {
		return
	}
	if _, err := http.ParseTime(value); err == nil {
		w.warn(badDate, name, "%s has an obsolete date format. Write it as in %q.", name, sampleDate)
	} else {
		w.report(badDate, name, "%s is %s, which is not an HTTP date. Write it as in %q.", name, check.Quote(value), sampleDate)
	}
}

var cacheControl = &check.Rule{
	ID: "http/cache-control", Severity: check.Error,
	Title: "Faulty Cache-Control",
	Why:   "Caches ignore a directive that they cannot read, and of two that conflict they follow the stricter. Unknown and conflicting directives are warnings.",
	Fix:   "Put commas between directives, give ages as whole seconds, and keep only the directives that you mean.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9111#name-cache-control",
	Bad:   withHeader("Cache-Control: public; max-age=1h"),
	Good:  withHeader("Cache-Control: public, max-age=3600"),
}

// The response directives, those that take seconds first.
var cacheDirectives = [...]string{
	"max-age", "s-maxage", "stale-while-revalidate", "stale-if-error",
	"public", "private", "no-store", "no-cache", "immutable", "must-revalidate", "proxy-revalidate", "must-understand", "no-transform",
}

// Places in cacheDirectives.
const (
	maxAge = iota
	sharedMaxAge
	_
	_
	public
	private
	noStore
)

func checkCaching(w wire) {
	const header = "Cache-Control"
	var given [len(cacheDirectives)]struct {
		present  bool
		argument string
	}
	for _, value := range w.Header[header] {
		for directive := range items(value, ',') {
			name, argument, hasArgument := strings.Cut(directive, "=")
			name = strings.ToLower(name)
			switch i := slices.Index(cacheDirectives[:], name); {
			case !httpguts.ValidHeaderFieldName(name), hasArgument && argument == unquote(argument) && !httpguts.ValidHeaderFieldName(argument):
				w.report(cacheControl, header, `%s in %s is not a directive. Put commas between directives, and "=" without spaces before a value.`, check.Quote(directive), header)
			case i < 0:
				reportUnknownDirective(w, name)
			case i < public && !isDigits(unquote(argument)):
				w.report(cacheControl, header, "%s in %s needs whole seconds, as in %s=3600.", check.Quote(directive), header, name)
			case i < public && given[i].present && given[i].argument != argument:
				w.warn(cacheControl, header, "%s gives %s twice, with different values. Keep one.", header, name)
			default:
				given[i].present, given[i].argument = true, argument
			}
		}
	}
	// A max-age beside no-store can be a fallback, which must-understand announces.
	lasts := strings.Trim(given[maxAge].argument+given[sharedMaxAge].argument, `0"`) != ""
	switch {
	case given[public].present && given[private].present && given[private].argument == "":
		w.warn(cacheControl, header, "%s has both public and private. Keep one.", header)
	case lasts && given[noStore].present && !strings.Contains(w.first(header), "must-understand"):
		w.warn(cacheControl, header, "%s gives a lifetime, but no-store forbids caching at all. Keep one.", header)
	}
}

// reportUnknownDirective speaks only of likely slips, since caches may define directives of their own.
func reportUnknownDirective(w wire, name string) {
	if hint := check.DidYouMean(name, slices.Values(cacheDirectives[:])); hint != "" {
		w.warn(cacheControl, "Cache-Control", "Caches ignore the unknown directive %s in Cache-Control.%s", check.Quote(name), hint)
	}
}
