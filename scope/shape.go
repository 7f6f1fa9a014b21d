package scope

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"webvet/scope/weburl"
)

// shape is the series that a URL's spelling suggests it is part of.
type shape struct {
	kind shapeKind
	// pattern is what the URLs of the series have in common.
	pattern string
	// year is 0 if none shows.
	year int
	// filters holds each "name=value" of the query, but for the page number.
	filters []string
	paged   bool
}

// isSimple reports whether the URL is one of a series that cannot multiply.
func (s shape) isSimple() bool { return s.kind == plain || s.kind == filtered && len(s.filters) == 1 }

type shapeKind uint8

const (
	plain    shapeKind = iota
	calendar           // a date in the query, or a number under a name such as /calendar/
	archive            // a path that ends in a date
	list               // a page number and nothing else
	filtered           // any other query
)

var (
	calendarWords  = strings.Fields("calendar calendars cal kalender calendrier calendario agenda events schedule booking")
	dateParameters = strings.Fields("year month week day date")
	pageParameters = strings.Fields("page paged pg offset start")
)

func shapeOf(u weburl.URL) shape {
	if !u.IsWeb() {
		return shape{}
	}
	path := u.Path()
	if u.Query() != "" {
		return queryShape(u)
	}
	digit := strings.IndexAny(path, "0123456789")
	if digit < 0 {
		return shape{}
	}
	s := shape{year: finalDate(path)}
	stem := strings.TrimRight(strings.TrimRight(path, "/"), "0123456789")
	switch {
	case s.year > 0 && namesCalendar(path), strings.HasSuffix(strings.TrimRight(stem, "-"), "/calendar/") && stem != path:
		s.kind, stem = calendar, path[:digit]
	case s.year > 0:
		s.kind, stem = archive, path[:digit]
	case strings.HasSuffix(stem, "/page/"):
		s.kind = list
	default:
		return shape{}
	}
	s.pattern = u.Origin() + strings.TrimSuffix(stem, "-") + "*"
	return s
}

func queryShape(u weburl.URL) shape {
	s := shape{kind: filtered, pattern: u.WithoutQuery().String() + "?*"}
	dated, hasID := false, false
	for parameter := range strings.SplitSeq(weburl.Unescape(u.Query()), "&") {
		name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
		isDate := slices.ContainsFunc(dateParameters, func(word string) bool { return strings.HasSuffix(name, word) })
		switch year := finalDate(value); {
		case strings.HasSuffix(name, "id"):
			hasID = true
		case slices.Contains(pageParameters, name) && isNumber(value):
			s.paged = true
			continue
		case (name == "y" || strings.HasSuffix(name, "year")) && isNumber(value) && len(value) == 4:
			dated = dated || isDate || strings.Contains(u.Query(), "m=")
			s.year, _ = strconv.Atoi(value)
		case year > 0:
			dated, s.year = true, year
		case isNumber(strings.TrimPrefix(value, "-")):
			dated = dated || isDate
		}
		for one := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == '|' }) {
			s.filters = append(s.filters, name+"="+one)
		}
	}
	switch {
	case dated, !hasID && namesCalendar(u.Path()) && !strings.Contains(u.Path(), "events") && strings.ContainsAny(u.Query(), "0123456789"):
		s.kind = calendar
	case hasID && len(s.filters) <= 2:
		// A record, perhaps in one of several languages or views.
		return shape{}
	case s.paged && len(s.filters) == 0:
		s.kind = list
	}
	return s
}

func namesCalendar(path string) bool {
	return slices.ContainsFunc(newPhrase(path), func(word string) bool { return slices.Contains(calendarWords, word) })
}

// finalDate returns the year if text ends in a year and a month, and perhaps a day, or else 0.
func finalDate(text string) int {
	text = strings.TrimSuffix(strings.TrimSuffix(text, "/"), ".html")
	// The last three numbers, the last first.
	var numbers [3]string
	for i := range numbers {
		start := len(text)
		for start > 0 && text[start-1]-'0' < 10 {
			start--
		}
		numbers[i] = text[start:]
		if start == 0 || start == len(text) || text[start-1] != '/' && text[start-1] != '-' {
			break
		}
		text = text[:start-1]
	}
	year, month := numbers[1], numbers[0]
	if len(year) <= 2 && len(month) <= 2 {
		year, month = numbers[2], numbers[1]
	}
	y, _ := strconv.Atoi(year)
	m, _ := strconv.Atoi(month)
	// Wider years would take /thread/4711/2 for a date. A calendar is stopped long before it leaves these.
	if len(year) != 4 || len(month) > 2 || m < 1 || m > 12 || y < 1900 || y > 2100 {
		return 0
	}
	return y
}

// The limits on the growth of a URL.
const (
	longestURL      = 2048
	wordRepeats     = 3 // of a segment without digits, or of a parameter
	numberedRepeats = 10
	deepestPath     = 40
)

// growth returns a pattern for a URL that has grown by repeating itself, or "".
func growth(u weburl.URL) string {
	path, query := u.Path(), u.Query()
	if len(u.String()) > longestURL || strings.Contains(query, "%25252525") ||
		strings.Count(query, "&") >= wordRepeats && firstRepeat(query, "&", wordRepeats) >= 0 {
		if query != "" {
			return u.WithoutQuery().String() + "?*"
		}
		return u.Origin() + "/*"
	}
	depth := strings.Count(path, "/")
	if depth > deepestPath {
		return u.Origin() + "/*"
	}
	if depth > wordRepeats {
		if end := firstRepeat(path, "/", numberedRepeats); end >= 0 {
			return u.Origin() + path[:end] + "/*"
		}
	}
	return ""
}

// firstRepeat finds a part that comes too often, and returns where it first ends, or -1.
// Parts with digits may come up to mostNumbered times.
func firstRepeat(text, separator string, mostNumbered int) int {
	var buffer [16]string
	parts := buffer[:0]
	for part := range strings.SplitSeq(text, separator) {
		parts = append(parts, part)
	}
	end := -len(separator)
	for i, part := range parts {
		end += len(separator) + len(part)
		count := 0
		for _, later := range parts[i:] {
			if later == part {
				count++
			}
		}
		if count > mostNumbered || count > wordRepeats && !strings.ContainsAny(part, "0123456789") {
			return end
		}
	}
	return -1
}

// foldersAbove yields the URL of each folder above u's own.
func foldersAbove(u weburl.URL) iter.Seq[string] {
	return func(yield func(string) bool) {
		folder := u.Folder().String()
		for i := len(u.Origin()); i < len(folder)-1; i++ {
			if folder[i] == '/' && !yield(folder[:i+1]) {
				return
			}
		}
	}
}
