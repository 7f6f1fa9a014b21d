package crawl

import (
	"net/http"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
)

// run does a task and commits what it found. It returns nil if nothing was requested.
func (c *Crawler) run(h *host, t *task) *audit.Examination {
	if c.ctx.Err() != nil || c.config.Mode == Background && !c.stillUnknown(t) {
		return nil
	}
	auditor := c.config.Auditor
	query := t.query(t.address)
	if t.start != typedStart && !t.robots && !t.named {
		query.Robots = c.robotsOf(h, t)
		if decision := c.config.Scope.Decide(query); !decision.Request {
			if h.own && query.Robots != nil && query.Robots.Unreachable && t.depth >= asPage {
				auditor.MarkIncomplete(h.root.String() + "robots.txt could not be read, and RFC 9309 then disallows the whole site (--robots off crawls it anyway)")
			}
			auditor.LeaveOut(t.entry, t.address, audit.LeftOutBy(decision.Step), result.Disallowed)
			return nil
		}
	}

	var exchange *proxy.Exchange
	var earlier *result.Record
	switch {
	case c.config.Supplied != nil && c.config.Supplied.URL == t.address:
		exchange = c.config.Supplied
	case t.robots:
		c.robotsOf(h, t)
		exchange = h.robotsFile
	case t.depth == asLink:
		exchange = c.probe(h, t)
	default:
		header := c.header
		if t.depth >= asPage {
			earlier, header = auditor.Earlier(t.address, header)
		}
		exchange = c.get(h, t, proxy.Request{Method: http.MethodGet, Header: header, Keep: func(exchange *proxy.Exchange) bool {
			return auditor.Wants(exchange, c.visitFor(t, query, exchange))
		}})
	}
	if exchange == nil {
		return nil
	}
	if _, redirects := c.locationOf(exchange); t.depth == asStart && !redirects && exchange.Status != 0 {
		c.settleStart(t, exchange.URL)
	}
	visit := c.visitFor(t, query, exchange)
	if visit.Earlier = earlier; earlier != nil && exchange.Status == http.StatusNotModified {
		query.MediaType = earlier.MediaType
		visit = c.visitFor(t, query, exchange)
		visit.Earlier = earlier
	}
	found := auditor.Examine(c.ctx, exchange, visit)
	if c.ctx.Err() != nil || !c.stillLoggedIn(h, t, found) {
		return nil
	}
	auditor.Commit(t.entry, found)
	if found.Verdict == check.Redirect || len(found.Targets) > 0 {
		t.public = t.public || !c.isPrivate(h)
	}
	return found
}

// visitFor asks the scope again, now that the media type is known.
func (c *Crawler) visitFor(t *task, query scope.Query, exchange *proxy.Exchange) audit.Visit {
	visit := audit.Visit{Hops: int(t.hops), LeftOut: t.leftOut, Headers: t.inScope}
	switch {
	case t.robots:
		visit.Kind, visit.Validate, visit.Follow = page.Robots, true, true
	case t.depth < asPage:
	case t.usedAs(page.ChildSitemap):
		visit.Kind, visit.Validate, visit.Follow = page.Sitemap, true, true
	case t.depth == asStart:
		visit.Start, visit.Validate, visit.Follow = true, true, true
	default:
		if query.MediaType == "" {
			query.MediaType = page.MediaType(exchange.Header.Get("Content-Type"))
		}
		decision := c.config.Scope.Decide(query)
		if visit.Validate, visit.Follow = decision.Validate, decision.Follow; !decision.Validate {
			visit.LeftOut = audit.LeftOutBy(decision.Step)
		}
	}
	return visit
}
