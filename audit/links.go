package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// leadingUses are the links by which a visitor can come to a page.
var leadingUses = result.UsesOf(page.Navigation, page.Frame, page.Refresh, page.Alternate)

// linkList resolves the links of one page.
type linkList struct {
	result.Links
	scope   *scope.Scope
	faults  *faultList
	indexOf map[string]int32
}

var errTooManyLinks = fmt.Errorf("only its first %d links were read", page.MaxLinks)

// mostKeptLinks is the length past which a list is not used again.
const mostKeptLinks = 1 << 14

var linkLists = sync.Pool{New: func() any { return &linkList{indexOf: map[string]int32{}} }}

func (a *Auditor) newLinkList(faults *faultList) *linkList {
	l := linkLists.Get().(*linkList)
	l.scope, l.faults = a.config.Scope, faults
	return l
}

func (l *linkList) release() {
	if len(l.Links.Links) > mostKeptLinks {
		return
	}
	// Clearing a map takes as long as its largest size did.
	if len(l.Targets) > 256 {
		l.indexOf = map[string]int32{}
	} else {
		clear(l.indexOf)
	}
	clear(l.Targets)
	clear(l.Links.Links)
	*l = linkList{Links: result.Links{Targets: l.Targets[:0], Links: l.Links.Links[:0]}, indexOf: l.indexOf}
	linkLists.Put(l)
}

// read resolves the links of the headers, some of the served document and, if it differs, the rendered one.
func (l *linkList) read(exchange *proxy.Exchange, links []page.Link, served, shown *page.Document) {
	l.Links.Links = slices.Grow(l.Links.Links, len(links))
	for _, link := range page.HeaderLinks(exchange.Header) {
		l.add(link, exchange.URL, "", false)
	}
	base := l.baseOf(served, exchange.URL)
	for _, link := range links {
		l.add(link, base, served.Encoding.Name, false)
	}
	if shown.Rendering != nil {
		l.addScripted(links, shown, exchange.URL)
	}
}

func (l *linkList) baseOf(doc *page.Document, address weburl.URL) weburl.URL {
	if ref, ok := doc.Base(); ok {
		if base, err := l.scope.Resolve(address, ref, doc.Encoding.Name); err == nil && (base.IsWeb() || base.IsFile()) {
			return base
		}
	}
	return address
}

func (l *linkList) addScripted(served []page.Link, rendered *page.Document, address weburl.URL) {
	known := make(map[string]bool, len(served))
	for _, link := range served {
		known[link.Ref] = true
	}
	l.faults.lookAt(rendered)
	base := l.baseOf(rendered, address)
	for _, link := range rendered.Links() {
		if !known[link.Ref] {
			l.add(link, base, rendered.Encoding.Name, true)
		}
	}
	for _, route := range rendered.Rendering.Routes {
		route, _, _ = strings.Cut(route, "#")
		l.add(page.Link{Ref: route, Use: page.Navigation}, address, "", true)
	}
	for _, failed := range rendered.Rendering.Failures {
		failed.URL = maskQuery(maskText(failed.URL))
		l.Failures = append(l.Failures, failed)
	}
}

// add passes over a URL with bad syntax, which is an html/ issue, and over other schemes.
func (l *linkList) add(link page.Link, base weburl.URL, encoding string, scripted bool) {
	if link.InCSS {
		encoding = ""
	}
	u, err := l.scope.Resolve(base, link.Ref, encoding)
	if err != nil || !u.IsWeb() && !u.IsFile() {
		return
	}
	url := u.WithoutFragment().WithoutCredentials().String()
	index, known := l.indexOf[url]
	if !known {
		index = int32(len(l.Targets))
		l.indexOf[url] = index
		l.Targets = append(l.Targets, result.Reference{URL: url})
	}
	target := &l.Targets[index]
	target.Uses |= result.UsesOf(link.Use)
	target.Fragments = target.Fragments || u.Fragment() != ""
	if target.Text == "" && link.Use == page.Navigation && link.Node != nil {
		target.Text = firstWords(link.Node)
	}
	l.Links.Links = append(l.Links.Links, result.Link{
		Target: index, Fragment: u.Fragment(), Lang: link.Lang, Use: link.Use, Scripted: scripted,
		Place: l.faults.place(link.Span), Silenced: l.faults.silencedAt(link.Node, link.Span),
	})
}

// firstWords is enough of a link's text to tell "Log out".
func firstWords(link *page.Node) string {
	const longest, farthest = 40, 12
	for n, steps := link.FirstChild, 0; n != nil && steps < farthest; n, steps = n.Following(link), steps+1 {
		if text := strings.TrimSpace(n.Data); n.Type == page.TextNode && text != "" {
			return check.Clip(text, longest)
		}
	}
	return check.Clip(cmp.Or(link.Value("aria-label"), link.Value("title")), longest)
}
