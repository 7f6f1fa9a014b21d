package seo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"webvet/check"
	"webvet/page"
	"webvet/scope/weburl"
)

const (
	sitemapNamespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
	mostEntries      = 50_000
	mostSitemapBytes = 50 << 20
)

var sitemapSyntax = &check.Rule{
	ID: "seo/sitemap-syntax", Severity: check.Error,
	Title: "Fault in a sitemap",
	Why:   "The file breaks the sitemap protocol, so a search engine skips the entry or the whole file.",
	Fix:   "Write UTF-8 and well-formed XML in the protocol's namespace, with absolute URLs and W3C dates. Split a sitemap at 50,000 URLs or 50 MiB.",
	Spec:  "https://www.sitemaps.org/protocol.html",
	Bad:   sitemapOf("<url><loc>https://example.com/</loc><lastmod>02/01/2026</lastmod></url>"),
	Good:  sitemapOf("<url><loc>https://example.com/</loc><lastmod>2026-01-02</lastmod></url>"),
}

var (
	urlFields   = []string{"loc", "lastmod", "changefreq", "priority"}
	frequencies = []string{"always", "hourly", "daily", "weekly", "monthly", "yearly", "never"}
	// dateLayouts are the forms of W3C Datetime, and the schema's date with a zone.
	dateLayouts = []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01", "2006", "2006-01-02Z07:00"}
)

type sitemapChecker struct{ *check.Pass }

func (c sitemapChecker) report(node *page.Node, subject, format string, args ...any) {
	c.Report(check.Finding{Rule: sitemapSyntax, Node: node, Subject: subject, Message: fmt.Sprintf(format, args...)})
}

func checkSitemapFile(pass *check.Pass) {
	doc, c := pass.Doc, sitemapChecker{pass}
	if doc.Kind != page.Sitemap {
		return
	}
	for _, fault := range doc.Errors {
		message := "The sitemap is not well-formed XML: " + fault.Name + "."
		switch fault.Code {
		case page.DamagedGzip:
			message = "The sitemap cannot be unpacked: " + fault.Name + "."
		case page.UndecodableBytes:
			message = "These bytes are not " + fault.Name + ". Save the sitemap as UTF-8."
		}
		pass.Report(check.Finding{Rule: sitemapSyntax, Span: fault.Span, Subject: string(fault.Code), Message: message})
	}
	if len(doc.Source) > mostSitemapBytes {
		c.report(nil, "size", "The sitemap is larger than 50 MiB. Split it, and list the parts in a sitemap index.")
	}
	if name := doc.Encoding.Name; name != "" && name != "utf-8" && strings.ContainsFunc(doc.Source, func(r rune) bool { return r > '~' }) {
		c.report(nil, "encoding", "The sitemap is in %s. Save it as UTF-8.", name)
	}
	var entries int
	switch {
	case len(doc.Errors) > 0:
		// The tree ends at the fault, so its last entry would seem to lack parts.
		return
	case doc.Root == nil:
		entries = c.checkLines()
	default:
		entries = c.checkRoot(doc.Elements[0])
	}
	if entries > mostEntries {
		c.report(nil, "entries", "The sitemap has more than 50,000 entries. Split it, and list the parts in a sitemap index.")
	}
}

func (c sitemapChecker) checkLines() (entries int) {
	start := 0
	for line := range strings.Lines(c.Doc.Source) {
		if url := strings.TrimSpace(line); url != "" {
			if entries++; entries > mostEntries {
				break
			}
			if fault := locationFault(url); fault != "" {
				span := page.Span{Start: int32(start), End: int32(start + len(strings.TrimRight(line, "\r\n")))}
				c.Report(check.Finding{Rule: sitemapSyntax, Span: span, Subject: "loc", Message: fault})
			}
		}
		start += len(line)
	}
	return entries
}

func (c sitemapChecker) checkRoot(root *page.Node) (entries int) {
	entryName, fields := "url", urlFields
	switch root.Data {
	case "rss", "feed":
		return 0 // The protocol takes feeds too.
	case "sitemapindex":
		entryName, fields = "sitemap", urlFields[:2]
	case "urlset":
	default:
		c.report(root, "root", "A sitemap's root is <urlset> or <sitemapindex>, not %s.", check.Quote(root.Data))
		return 0
	}
	if !slices.ContainsFunc(root.Attrs, func(attr page.Attr) bool { return attr.Value == sitemapNamespace }) {
		c.report(root, "xmlns", `<%s> needs xmlns="%s", spelt just so.`, root.Data, sitemapNamespace)
	}
	for entry := root.FirstChild; entry != nil; entry = entry.Next {
		if entry.Type == page.ElementNode && entry.Data == entryName {
			entries++
			c.checkEntry(entry, fields)
		} else {
			c.reportUnknown(entry, []string{entryName})
		}
	}
	return entries
}

// isExtension reports whether an element is from another vocabulary, as for images and languages.
func (c sitemapChecker) isExtension(n *page.Node) bool {
	return n.Has("xmlns") && n.Value("xmlns") != sitemapNamespace ||
		!strings.HasPrefix(c.Doc.Source[n.Span.Start+1:], n.Data) || strings.HasPrefix(c.Doc.Source[int(n.Span.Start)+1+len(n.Data):], ":")
}

func (c sitemapChecker) reportUnknown(n *page.Node, known []string) {
	if n.Type == page.ElementNode && !c.isExtension(n) {
		c.report(n, n.Data, "%s is no element of <%s>.%s", check.Quote(n.Data), n.Parent.Data, check.DidYouMean(n.Data, slices.Values(known)))
	}
}

func (c sitemapChecker) checkEntry(entry *page.Node, fields []string) {
	var seen [4]bool
	for field := entry.FirstChild; field != nil; field = field.Next {
		i := slices.Index(fields, field.Data)
		switch {
		case field.Type != page.ElementNode || i < 0:
			c.reportUnknown(field, fields)
		case seen[i]:
			c.report(field, field.Data, "<%s> has a second <%s>. Keep one.", entry.Data, field.Data)
		default:
			seen[i] = true
			c.checkField(field, strings.TrimSpace(field.Text()))
		}
	}
	if !seen[0] {
		c.report(entry, "loc", "<%s> needs a <loc> with the URL.", entry.Data)
	}
}

func (c sitemapChecker) checkField(field *page.Node, value string) {
	switch field.Data {
	case "loc":
		if fault := locationFault(value); fault != "" {
			c.report(field, "loc", "%s", fault)
		}
	case "lastmod":
		c.checkDate(field, value)
	case "changefreq":
		if !slices.Contains(frequencies, value) {
			c.report(field, field.Data, "%s is no change frequency. Use one of %s.", check.Quote(value), strings.Join(frequencies, ", "))
		}
	case "priority":
		if priority, err := strconv.ParseFloat(value, 64); err != nil || priority > 1 || strings.Trim(value, "+.0123456789") != "" {
			c.report(field, field.Data, "%s is no priority. Use a number from 0.0 to 1.0.", check.Quote(value))
		}
	}
}

func (c sitemapChecker) checkDate(field *page.Node, value string) {
	fits := func(layout string) bool {
		_, err := time.Parse(layout, value)
		return err == nil
	}
	if slices.ContainsFunc(dateLayouts, fits) {
		return
	}
	finding := check.Finding{
		Rule: sitemapSyntax, Node: field, Subject: field.Data,
		Message: check.Quote(value) + " is no W3C date. Write it as 2026-01-31 or 2026-01-31T18:30:00Z.",
	}
	// The protocol's schema allows what its text does not.
	if fits("2006-01-02T15:04:05") {
		finding.Severity, finding.Subject, finding.Message = check.Warning, "zone", "The time has no zone. Add Z, or an offset such as +01:00."
	}
	c.Report(finding)
}

// locationFault says what is wrong with a URL that must stand alone, or "".
func locationFault(url string) string {
	if u, err := weburl.Parse(url); err != nil || u.Host() == "" || !strings.Contains(url, "://") {
		return check.Quote(url) + " is no absolute URL. Write it in full, from https://."
	}
	if len(url) > longestURL {
		return "The URL is 2,048 characters or longer. Shorten it."
	}
	return ""
}
