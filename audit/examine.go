package audit

import (
	"context"
	"net/http"

	"github.com/zeebo/xxh3"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
)

// Visit says what is wanted of a response.
type Visit struct {
	// Validate and Follow are the scope's answers. With neither, a body is read only for its anchors.
	Validate, Follow bool
	// Headers asks for the headers to be judged, of a file in scope that is no page.
	Headers bool
	// Kind is set for robots.txt and sitemaps, which no media type gives away.
	Kind page.Kind
	// Start pages are validated whatever their twins.
	Start bool
	// Partial asks for a piece of a page to be parsed as one.
	Partial bool
	Hops    int
	// LeftOut says why the page is not validated.
	LeftOut string
	// Earlier is the record that a 304 refers to, and that an equal body can reuse.
	Earlier *result.Record
}

// Examination is what a response came to. Once it is committed, nothing in it points into the body.
type Examination struct {
	result.Record
	// Summary is nil unless the body was read as a document.
	Summary *check.Summary
	// Targets are the URLs that the page links to.
	Targets []result.Reference

	// Replaces is true if Commit took it in place of a twin, so that the run has no more pages than before.
	Replaces bool

	source  []byte
	browsed bool
}

// Wants reports, from the headers, whether Examine will read the body.
func (a *Auditor) Wants(exchange *proxy.Exchange, visit Visit) bool {
	switch status := exchange.Status; {
	case exchange.Method == http.MethodHead, status < http.StatusOK, IsRedirect(status),
		status == http.StatusNoContent, status == http.StatusPartialContent, status == http.StatusNotModified:
		return false
	case status >= http.StatusBadRequest:
		if !visit.Validate || !a.config.ErrorPages && !isFormError(exchange) {
			return false
		}
	}
	contentType := exchange.Header.Get("Content-Type")
	kind := page.KindOf(contentType)
	if kind == page.CSS {
		return visit.Validate || visit.Follow
	}
	return kind != page.NotADocument || visit.Kind != page.NotADocument || contentType == "" && visit.Validate
}

// isFormError is true of a form that is shown again with its errors, which is a page like any other.
func isFormError(exchange *proxy.Exchange) bool {
	return exchange.Method != http.MethodGet && exchange.Status < http.StatusInternalServerError
}

// Examine judges one exchange. Nothing is stored until Commit.
func (a *Auditor) Examine(ctx context.Context, exchange *proxy.Exchange, visit Visit) *Examination {
	unchanged := exchange.Status == http.StatusNotModified && visit.Earlier != nil
	if unchanged {
		exchange = revalidated(exchange, visit.Earlier)
	}
	found := &Examination{}
	found.Page = a.describe(exchange)
	found.Hops = visit.Hops
	found.Traits |= result.InScope.If(visit.Validate || visit.Follow || visit.Headers) | result.Follow.If(visit.Follow) |
		result.Start.If(visit.Start) | result.Partial.If(visit.Partial)
	// A dead link is no page that the scope kept out.
	if found.LeftOut == "" && found.Verdict != check.Broken {
		found.LeftOut = visit.LeftOut
	}
	if (visit.Validate || visit.Headers) && visit.Kind == page.NotADocument && exchange.Status != 0 {
		a.examineHeaders(found, exchange, unchanged)
	}

	switch {
	case unchanged:
		a.reuse(found, visit)
	case exchange.Fault == nil && a.Wants(exchange, visit):
		a.examineBody(ctx, found, exchange, visit)
	case visit.Validate && found.Outcome == result.LinkOnly:
		found.Outcome = result.NotADocument
		if page.KindOf(found.MediaType) != page.NotADocument {
			found.Outcome = result.NoBody
		}
	}
	if found.Summary != nil && found.Summary.NoFollow && visit.Kind == page.NotADocument {
		found.Traits &^= result.Follow
	}
	return found
}

func (a *Auditor) examineHeaders(found *Examination, exchange *proxy.Exchange, unchanged bool) {
	header := storable(exchange.Header)
	found.Header = result.Pack(header)
	if !unchanged && a.config.Earlier != nil {
		a.headerShapes.Store(shapeOf(header), true)
	}
	faults := newFaultList(a.ignoresAt(found.URL), nil)
	defer faults.release()
	if err := faults.run(a.config.Rules, check.Wire, nil, responseOf(exchange)); err != nil {
		a.Notice(err.Error())
	}
	found.Wire = faults.pack(&found.Counts)
}

func responseOf(exchange *proxy.Exchange) *check.Response {
	return &check.Response{
		URL: exchange.URL.String(), Method: exchange.Method, Status: exchange.Status,
		Header: exchange.Header, RequestHeader: exchange.RequestHeader, Size: exchange.Size,
		Time: exchange.Time, CertificateExpiry: exchange.CertificateExpiry,
		Local: exchange.URL.IsFile() || exchange.URL.IsLoopback(),
	}
}

func (a *Auditor) examineBody(ctx context.Context, found *Examination, exchange *proxy.Exchange, visit Visit) {
	kind := kindOf(exchange, visit)
	if kind == page.NotADocument {
		found.Outcome = result.NotADocument
		return
	}
	body := maskPasswords(exchange.Body)
	if visit.Validate {
		found.Body = bodyID(exchange.Header.Get("Content-Type"), body)
		if canReuse(visit, found) {
			a.reuse(found, visit)
			return
		}
	}
	switch {
	case kind == page.Robots || kind == page.Sitemap:
		found.Outcome = result.SiteFile
	case visit.Validate:
		a.claim(found, visit)
	case visit.Follow:
		found.Outcome = result.Followed
	}
	a.analyse(ctx, found, exchange, page.Input{
		Kind: kind, Body: body, Header: exchange.Header, Partial: visit.Partial, Local: exchange.URL.IsFile(),
	})
}

// claim sets the outcome of a document that the scope wants validated.
func (a *Auditor) claim(found *Examination, visit Visit) {
	found.Outcome = result.Checked
	if a.config.SkipIdentical {
		if first, known := a.validatedBodies.LoadOrStore(found.Body, found.URL); known && first != found.URL && !visit.Start {
			markIdentical(&found.Record, first.(string))
		}
	}
}

func kindOf(exchange *proxy.Exchange, visit Visit) page.Kind {
	contentType := exchange.Header.Get("Content-Type")
	if contentType == "" {
		contentType = http.DetectContentType(exchange.Body)
	}
	kind := page.KindOf(contentType)
	if visit.Kind == page.NotADocument {
		return kind
	}
	// A single-page app answers every URL with its page, robots.txt too.
	if kind == page.HTML && page.KindOf(http.DetectContentType(exchange.Body)) == page.HTML {
		return page.NotADocument
	}
	return visit.Kind
}

// bodyID covers the Content-Type, which decides how the bytes are read.
func bodyID(contentType string, body []byte) result.BodyID {
	return xxh3.Hash128Seed(body, xxh3.HashString(contentType)).Bytes()
}
