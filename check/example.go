package check

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
)

// Example is a response that shows a rule. Tests run every one.
type Example struct {
	// Head and Body are snippets, which are put into an otherwise faultless page.
	Head, Body string
	// Whole is the complete text of the response, in place of snippets.
	Whole string
	// Type is the Content-Type, by default HTML in UTF-8; "none" sends none.
	Type string
	// Header holds more headers, one "Name: value" a line.
	Header string
	// URL is https://example.com/ by default; a path is taken on that site.
	URL string
	// Status is 200 by default.
	Status int
	// CertificateDays is how long the site's certificate is still valid, if that matters.
	CertificateDays int
	// Others are the other responses of the site, for a rule that looks across pages.
	Others []Example
}

// ExampleSite is the origin of examples that name no other.
const ExampleSite = "https://example.com"

// Address returns the example's absolute URL.
func (e Example) Address() string {
	if strings.Contains(e.URL, "://") {
		return e.URL
	}
	return ExampleSite + cmp.Or(e.URL, "/")
}

// Source returns the complete text of the response.
func (e Example) Source() string {
	if e.Whole != "" {
		return e.Whole
	}
	title := "<title>Example " + e.URL + "</title>"
	if strings.Contains(e.Head, "<title") {
		title = ""
	}
	return "<!DOCTYPE html>\n<html lang=\"en\"><head>" + title + e.Head + "</head>\n<body>" + e.Body + "</body></html>\n"
}

// Headers returns the headers of the response.
func (e Example) Headers() http.Header {
	header := http.Header{}
	if e.Type != "none" {
		header.Set("Content-Type", cmp.Or(e.Type, "text/html; charset=utf-8"))
	}
	for line := range strings.Lines(e.Header) {
		name, value, _ := strings.Cut(line, ":")
		header.Add(name, strings.TrimSpace(value))
	}
	return header
}

// String shows what matters of the example, for documentation.
func (e Example) String() string {
	var parts []string
	add := func(show bool, text string) {
		if show {
			parts = append(parts, strings.TrimSpace(text))
		}
	}
	add(e.URL != "", "GET "+e.URL)
	add(e.Status != 0, "Status: "+strings.TrimSpace(statusLine(e.Status)))
	add(e.CertificateDays != 0, "Certificate: valid for "+strconv.Itoa(e.CertificateDays)+" more days")
	add(e.Type != "" && e.Type != "none", "Content-Type: "+e.Type)
	for _, text := range []string{e.Header, e.Head, e.Body, e.Whole} {
		add(text != "", Clip(text, 600))
	}
	for _, other := range e.Others {
		parts = append(parts, "\n"+other.String())
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}
