package audit

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
)

// A tree and its issues can take a hundred times the bytes of their source, so bodies that
// are not small are analysed only up to bulkBytes at once, and a larger one alone.
const smallBody, bulkBytes = 512 << 10, 4 << 20

// analyse parses a body once, and takes from the tree what the outcome calls for:
// anchors always, links in scope, and issues for a validated document.
func (a *Auditor) analyse(ctx context.Context, found *Examination, exchange *proxy.Exchange, input page.Input) {
	if size := int64(min(len(input.Body), bulkBytes)); size > smallBody {
		_ = a.bulk.Acquire(context.Background(), size) // fails only with its context
		defer a.bulk.Release(size)
	}
	a.cores <- struct{}{}
	defer func() { <-a.cores }()
	defer func() {
		if cause := recover(); cause != nil {
			found.Outcome, found.Reason = result.PartlyChecked, fmt.Sprint("webvet failed on this page: ", cause)
		}
	}()

	served, err := page.Parse(input)
	if err != nil {
		found.Outcome, found.Reason, found.Body = result.OverLimit, err.Error(), result.BodyID{}
		return
	}
	defer served.Release()
	validate := found.Outcome == result.Checked || found.Outcome == result.SiteFile
	crawled := found.Outcome != result.LinkOnly

	shown, failure := served, error(nil)
	if a.config.Render != nil && crawled && isPage(served) {
		shown, failure = a.render(ctx, exchange, served)
	}
	faults := newFaultList(a.ignoresAt(found.URL), served)
	defer faults.release()

	links := a.newLinkList(faults)
	defer links.release()
	if crawled && !a.config.SkipLinks {
		all := served.Links()
		if len(all) == page.MaxLinks {
			failure = errors.Join(failure, errTooManyLinks)
		}
		links.read(exchange, all, served, shown)
		found.Links = result.Pack(links.Links)
		found.Targets = result.TargetsOf(found.Links)
	} else if !crawled && isPage(served) {
		// For the canonical and alternates of its summary.
		links.read(exchange, served.Relations(), served, shown)
	}
	found.Title = strings.Clone(check.Clip(titleOf(shown), 200))
	found.Summary = summarise(served, shown, exchange.Header, links.Links, found.Body)
	found.Summary.AsksToLogIn = isLoginPage(shown, found.URL, found.Title)
	found.Record.Summary = result.Pack(found.Summary)

	if validate {
		// Conformance is judged on the served bytes, and the rest on what a visitor is shown.
		rules, response := a.config.Rules, responseOf(exchange)
		failure = errors.Join(failure, faults.run(rules, check.Served, served, response), faults.run(rules, check.Rendered, shown, response))
		found.Own, failure = faults.pack(&found.Counts), errors.Join(failure, faults.overflow())
		// Only read from here on, so a page's largest buffer need not be copied.
		found.source = unsafe.Slice(unsafe.StringData(served.Source), len(served.Source))
	}
	if failure != nil && found.Outcome == result.Checked {
		found.Outcome, found.Reason = result.PartlyChecked, failure.Error()
	}
}

func isPage(doc *page.Document) bool {
	return !doc.Partial && (doc.Kind == page.HTML || doc.Kind == page.XHTML || doc.Kind == page.SVG)
}

// render gives its core back while it waits for the browser. If that fails, the served tree stands in.
func (a *Auditor) render(ctx context.Context, exchange *proxy.Exchange, served *page.Document) (*page.Document, error) {
	<-a.cores
	defer func() { a.cores <- struct{}{} }()
	rendered, err := a.config.Render(ctx, exchange, served)
	if err != nil {
		return served, fmt.Errorf("it was not rendered: %w", err)
	}
	return rendered, nil
}
