package crawl

import (
	"net/http"
	"time"

	"webvet/audit/result"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope/robots"
	"webvet/scope/weburl"
)

// robotsRedirects is how many redirects RFC 9309 section 2.3.1.2 asks a crawler to follow.
const robotsRedirects = 5

// robotsOf reads a host's robots.txt once. It returns nil if none applies.
func (c *Crawler) robotsOf(h *host, t *task) *robots.Rules {
	h.readRobots.Do(func() {
		if !c.config.Scope.UsesRobots() || !h.root.IsWeb() {
			return
		}
		exchange := c.fetchRobots(h, t.public)
		if exchange == nil {
			return
		}
		if h.own && exchange.Status == http.StatusOK && exchange.URL.Origin() == h.root.Origin() {
			h.robotsFile = exchange
		}
		if exchange.Status == 0 && (!h.own || neverArrived(exchange)) {
			c.mu.Lock()
			h.stalled = timedOut(exchange)
			c.mu.Unlock()
			return // a dead host's links must still be reported
		}
		h.rules = c.rulesFrom(exchange)
		// Another site gets few requests, and must not be able to stall the run.
		if delay := h.rules.CrawlDelay; delay > 0 {
			if !h.own {
				delay = min(delay, time.Second)
			}
			c.mu.Lock()
			h.delay = max(h.delay, delay)
			h.next = time.Now().Add(h.delay)
			c.mu.Unlock()
		}
	})
	return h.rules
}

func (c *Crawler) rulesFrom(exchange *proxy.Exchange) *robots.Rules {
	status := exchange.Status
	if exchange.Fault != nil && status < http.StatusBadRequest {
		status = 0
	}
	return c.config.Scope.ParseRobots(status, exchange.Body)
}

func (c *Crawler) fetchRobots(h *host, public bool) *proxy.Exchange {
	request := proxy.Request{Method: http.MethodGet, Header: c.header, PublicOnly: public, Keep: func(exchange *proxy.Exchange) bool {
		return exchange.Status/100 == 2
	}}
	request.URL, _ = h.root.Resolve("/robots.txt", "")
	for hops := 0; ; hops++ {
		var exchange *proxy.Exchange
		if h.own {
			exchange = c.fetch(h, request)
		} else {
			exchange = c.send(h, request) // the link itself is retried
		}
		next, redirects := c.locationOf(exchange)
		if !redirects || hops == robotsRedirects || !c.Permits(next) {
			return exchange
		}
		request.URL = next
		request.PublicOnly = public || !c.isPrivate(h)
	}
}

// RobotsFor reads the robots.txt that governs a URL, for the rule checker. It returns nil if none does.
func (c *Crawler) RobotsFor(u weburl.URL) *robots.Rules {
	c.mu.Lock()
	h := c.hostOf(u, false)
	c.mu.Unlock()
	return c.robotsOf(h, &task{})
}

// reportOnRobots makes a start's robots.txt a page of the run, whose links are its sitemaps. It needs the lock held.
func (c *Crawler) reportOnRobots(start *task) {
	site, _ := weburl.Parse(c.config.Auditor.Facts(start.entry).URL)
	h := c.hostOf(site, true)
	if h.robotsReported || !site.IsWeb() || !c.config.Scope.UsesRobots() {
		return
	}
	h.robotsReported = true
	file, _ := site.Resolve("/robots.txt", "")
	entry, _ := c.config.Auditor.Enter(file)
	c.offer(&task{
		lead:    lead{entry: entry, url: file.String(), uses: result.UsesOf(page.Resource), follow: true, public: start.public && !c.logins.isStart(site)},
		address: file, depth: asPage, robots: true,
	})
}
