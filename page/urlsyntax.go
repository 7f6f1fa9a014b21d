package page

import (
	"iter"
	"strings"
)

// Candidate is one image in a srcset or imagesrcset attribute.
type Candidate struct {
	// URL is empty where a comma stands with no candidate before it.
	URL string
	// Offset is where URL starts in the attribute's value.
	Offset int
	// Descriptors is the text after the URL, such as "2x", without whitespace around it.
	Descriptors string
}

// Srcset yields the candidates of a srcset value as browsers split them: a URL runs to the
// next whitespace, so it may hold commas. It does not judge the descriptors.
func Srcset(value string) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		for at := skipSpace(value, 0); at < len(value); at = skipSpace(value, at+1) {
			start := at
			for value[start] != ',' && at < len(value) && !isSpace(value[at]) {
				at++
			}
			candidate := Candidate{URL: strings.TrimRight(value[start:at], ","), Offset: start}
			end := start + len(candidate.URL)
			for at = end; at < len(value) && value[at] != ','; at++ {
				if value[at] == '(' {
					at = min(find(value, at, ')'), len(value)-1)
				}
			}
			candidate.Descriptors = strings.Trim(value[end:at], whitespace)
			if !yield(candidate) {
				return
			}
		}
	}
}

// Redirect is the meaning of a Refresh header or of its meta element.
type Redirect struct {
	// Seconds is the whole part of the delay.
	Seconds int
	// URL is empty if the page reloads itself.
	URL string
	// Offset is where URL starts in the value.
	Offset int
}

// ParseRefresh follows HTML's "shared declarative refresh steps". It fails for a value that browsers ignore.
func ParseRefresh(value string) (refresh Redirect, ok bool) {
	start := skipSpace(value, 0)
	seconds, at := parseDigits(value, start, 10)
	for at < len(value) && (isDigit(value[at]) || value[at] == '.') {
		at++
	}
	if at == start || at < len(value) && strings.IndexByte(";,"+whitespace, value[at]) < 0 {
		return Redirect{}, false
	}
	if at = skipSpace(value, at); at < len(value) && (value[at] == ';' || value[at] == ',') {
		at = skipSpace(value, at+1)
	}
	if hasPrefixFold(value[at:], "url") {
		if rest, ok := afterEquals(value, at+len("url")); ok {
			at = len(value) - len(rest)
		}
	}
	end := len(value)
	if at < end && (value[at] == '"' || value[at] == '\'') {
		at, end = at+1, find(value, at+1, value[at])
	}
	return Redirect{Seconds: int(seconds), URL: strings.TrimRight(value[at:end], whitespace), Offset: at}, true
}
