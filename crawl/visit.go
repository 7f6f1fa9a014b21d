package crawl

import (
	"net/http"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// run does a task and commits what it found. It returns nil if nothing was requested.
func (c *Crawler) run(h *host, t *task) *audit.Examination {
	if c.ctx.Err() != nil || c.config.Mode == Background && !c.stillUnknown(t) {
		return nil
	}
	auditor := c.config.Auditor
	query := t.query(t.address)
	if t.obeysScope() {
		query.Robots = c.robotsOf(h, t)
		if decision := c.config.Scope.Decide(query); !decision.Request {
			unreadable := decision.Step == scope.StepRobots && query.Robots.Unreachable
			if unreadable && !h.own {
				// Not the site's choice, but a sign of trouble that its links should show.
				exchange := unsent(proxy.Request{URL: t.address}, proxy.Unreachable, "its host answers even robots.txt with an error")
				auditor.Commit(t.entry, auditor.Examine(c.ctx, exchange, audit.Visit{}))
				return nil
			}
			if unreadable && t.depth >= asPage {
				auditor.MarkIncomplete(h.root.String() + "robots.txt could not be read, and RFC 9309 then disallows the whole site (--robots off crawls it anyway)")
			}
			auditor.LeaveOut(t.entry, t.address, audit.LeftOutBy(decision.Step), result.Disallowed)
			return nil
		}
	}

	var exchange *proxy.Exchange
	var earlier *result.Record
	// A tab that hangs may still be sent its page when this has returned.
	turn := proxy.Turn{Reuses: !c.config.Rendered}
	defer turn.Recycle()
	defer turn.End()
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
		exchange = c.get(h, t, proxy.Request{Method: http.MethodGet, Header: header, Turn: &turn, Keep: func(exchange *proxy.Exchange) bool {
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
	turn.End() // before the login is put to the test with more requests
	if c.ctx.Err() != nil || !c.stillLoggedIn(h, t, found) {
		return nil
	}
	if t.depth == asSitemap && found.Outcome == result.NotADocument {
		found.LeftOut = "named as a sitemap, but a page is served in its place"
	}
	auditor.Commit(t.entry, found)
	if t.address.IsFile() && found.Status == http.StatusNotFound {
		c.suggestRoot(t.address)
	}
	if t.depth == asPage && len(found.Targets) > 0 && len(exchange.Body) > 0 {
		c.traps.Measure(t.address, int(t.hops), exchange.Body, func(far weburl.URL) ([]byte, []weburl.URL) { return c.sound(h, t, far) })
	}
	if found.Verdict == check.Redirect || len(found.Targets) > 0 {
		t.public = t.public || !c.isPrivate(h)
	}
	return found
}

// obeysScope is false of what the user named, and of robots.txt.
func (t *task) obeysScope() bool { return t.start != typedStart && !t.robots && !t.named }

// refusal returns the step that forbids a request that a task would make beyond its own, or NoStep.
func (c *Crawler) refusal(h *host, t *task, u weburl.URL) scope.Step {
	query := t.query(u)
	query.Robots = c.robotsOf(h, t)
	if decision := c.config.Scope.Decide(query); !decision.Request {
		return decision.Step
	}
	return scope.NoStep
}

// sound reads a page that nothing links to, to learn whether a series has an end. It records nothing.
func (c *Crawler) sound(h *host, t *task, far weburl.URL) (body []byte, links []weburl.URL) {
	if c.refusal(h, t, far) != scope.NoStep {
		return nil, nil
	}
	visit := audit.Visit{Follow: true}
	exchange := c.fetch(h, proxy.Request{URL: far, Method: http.MethodGet, Header: c.header, PublicOnly: t.public, Keep: func(exchange *proxy.Exchange) bool {
		return c.config.Auditor.Wants(exchange, visit)
	}})
	if exchange == nil {
		return nil, nil
	}
	for _, target := range c.config.Auditor.Examine(c.ctx, exchange, visit).Targets {
		if u, err := weburl.Parse(target.URL); err == nil {
			located, _ := c.config.Scope.Locate(u)
			links = append(links, located)
		}
	}
	return exchange.Body, links
}

// visitFor asks the scope again, now that the media type is known.
func (c *Crawler) visitFor(t *task, query scope.Query, exchange *proxy.Exchange) audit.Visit {
	visit := audit.Visit{Hops: int(t.hops), LeftOut: t.leftOut, Headers: t.inScope}
	switch {
	case t.robots:
		visit.Kind, visit.Validate, visit.Follow = page.Robots, true, true
	case t.depth < asPage:
	case t.depth == asSitemap:
		visit.Kind, visit.Validate, visit.Follow = page.Sitemap, true, true
	default:
		if query.MediaType == "" {
			query.MediaType = page.MediaType(exchange.Header.Get("Content-Type"))
		}
		decision := c.config.Scope.Decide(query)
		if t.start == typedStart && !decision.Validate {
			// The scope learns of a start only once it has answered.
			decision.Validate, decision.Follow = true, true
		}
		visit.Start = t.depth == asStart && decision.Validate
		if visit.Validate, visit.Follow = decision.Validate, decision.Follow; !decision.Validate {
			visit.LeftOut = audit.LeftOutBy(decision.Step)
		}
	}
	return visit
}
