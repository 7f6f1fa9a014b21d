package crawl

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"webvet/audit"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

const (
	mostAttempts = 3
	// longestWait is the longest Retry-After that is waited for, and the most time that another site
	// may cost in all. Past it, a link is unverified.
	longestWait = time.Minute
	// An answer that takes over tooSlow counts towards that, and a lasting 429 counts as turnedAwayCost.
	tooSlow, turnedAwayCost = 2 * time.Second, 5 * time.Second

	firstPause = 250 * time.Millisecond
	// A host is given up after so many requests in a row without a usable answer.
	mostOutsideFailures, mostOwnFailures = 3, 25
)

// fetch makes a request, with its retries. It returns nil if the crawl ended first.
func (c *Crawler) fetch(h *host, request proxy.Request) *proxy.Exchange {
	for attempt := 1; c.pace(h); attempt++ {
		c.mu.Lock()
		gaveUp, stalled := h.gaveUp, h.stalled
		c.mu.Unlock()
		if gaveUp != "" {
			return unsent(request, proxy.Timeout, gaveUp)
		}
		exchange := c.send(h, request)
		if c.ctx.Err() != nil {
			break
		}
		pause, overloaded, again := retryPlan(exchange, attempt)
		switch {
		case !again, stalled && !h.own && timedOut(exchange):
			c.noteAnswer(h, exchange)
			return exchange
		case overloaded:
			c.backOff(h, pause)
		default:
			c.sleep(pause)
		}
	}
	return nil
}

func unsent(request proxy.Request, kind proxy.FaultKind, why string) *proxy.Exchange {
	return &proxy.Exchange{URL: request.URL, Method: request.Method, Time: time.Now(), Size: -1, Fault: &proxy.Fault{Kind: kind, Message: why}}
}

func timedOut(exchange *proxy.Exchange) bool {
	return exchange.Fault != nil && exchange.Fault.Kind == proxy.Timeout && exchange.Status == 0
}

// neverArrived reports whether a request failed before the server could read it.
func neverArrived(exchange *proxy.Exchange) bool {
	return exchange.Fault != nil && slices.Contains([]proxy.FaultKind{
		proxy.NoSuchHost, proxy.DNSFailure, proxy.Refused, proxy.Unreachable, proxy.BadCertificate, proxy.BadHandshake, proxy.Forbidden,
	}, exchange.Fault.Kind)
}

func (c *Crawler) send(h *host, request proxy.Request) *proxy.Exchange {
	if !h.own {
		c.outside <- struct{}{}
		defer func() { <-c.outside }()
	}
	request.Header = c.logins.sign(request.URL, request.Header)
	exchange := c.config.Proxy.Fetch(c.ctx, request)
	c.logins.remember(request.URL, exchange.Header)
	return exchange
}

// retryPlan says whether to try again after a pause, and whether the whole host must pause.
func retryPlan(exchange *proxy.Exchange, attempt int) (pause time.Duration, overloaded, again bool) {
	pause = firstPause << (attempt - 1)
	if fault := exchange.Fault; fault != nil {
		// A time-out has cost its full time already, and GET follows a failed HEAD anyway.
		return pause, false, fault.Temporary() && attempt < mostAttempts &&
			(fault.Kind != proxy.Timeout || attempt == 1 && exchange.Method != http.MethodHead)
	}
	switch exchange.Status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		if asked, ok := retryAfter(exchange); ok {
			return asked, true, attempt < mostAttempts && asked <= longestWait
		}
		if exchange.Status == http.StatusTooManyRequests {
			return 4 * pause, true, attempt < mostAttempts
		}
		fallthrough
	case http.StatusInternalServerError, http.StatusBadGateway, http.StatusGatewayTimeout, http.StatusRequestTimeout:
		return pause, false, attempt == 1 && exchange.Method == http.MethodGet
	}
	return 0, false, false
}

func retryAfter(exchange *proxy.Exchange) (wait time.Duration, ok bool) {
	value := exchange.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	at, err := http.ParseTime(value)
	return time.Until(at), err == nil
}

// noteAnswer speeds up on a host that answers, and gives up on one that has stopped.
func (c *Crawler) noteAnswer(h *host, exchange *proxy.Exchange) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h.answered = h.answered || exchange.Status != 0
	if exchange.Duration > tooSlow {
		c.charge(h, exchange.Duration/time.Duration(h.limit))
	}
	fault, busy := exchange.Fault, exchange.Status == http.StatusTooManyRequests
	// A host in scope that never answered is a dead link, and no reason to stop.
	vital := h.own && (h.answered || c.logins.isStart(h.root))
	switch {
	case busy && !h.own:
		c.charge(h, turnedAwayCost)
	case timedOut(exchange) && exchange.Method == http.MethodHead:
		h.stalled = true
	case busy, timedOut(exchange), vital && fault != nil && (fault.Kind == proxy.Refused || fault.Kind == proxy.Unreachable):
		c.noteFailure(h, vital)
	default:
		c.speedUp(h, exchange.Duration)
	}
}

func (c *Crawler) noteFailure(h *host, vital bool) {
	switch h.failures++; {
	case c.config.Mode == Background: // it lasts for hours, and hosts come back
	case !vital && h.failures >= mostOutsideFailures:
		h.gaveUp = "its host gave no answer to several requests in a row"
	case h.failures >= mostOwnFailures:
		c.stop(fatal(fmt.Sprintf("%s stopped answering: %d requests in a row failed or were turned away", h.root.Host(), h.failures)))
	}
}

// get fetches a task's URL. It follows only the redirects that stay on the same page as the
// scope sees it, such as one that sets a cookie or drops "www.". Other hops are URLs of their own.
func (c *Crawler) get(h *host, t *task, request proxy.Request) *proxy.Exchange {
	const mostRounds = 4
	request.URL, request.PublicOnly = t.address, t.public
	exchange := c.fetch(h, request)
	for range mostRounds {
		next, ok := c.samePage(t, exchange)
		if !ok {
			break
		}
		request.URL = next
		if t.obeysScope() {
			if step := c.refusal(h, t, next); step != scope.NoStep {
				return unsent(request, proxy.Forbidden, audit.LeftOutBy(step))
			}
		}
		exchange = c.fetch(h, request)
	}
	return exchange
}

// samePage returns another address to try for a task's page.
func (c *Crawler) samePage(t *task, exchange *proxy.Exchange) (next weburl.URL, ok bool) {
	next, redirects := c.locationOf(exchange)
	if !redirects && (exchange == nil || !neverArrived(exchange)) {
		return next, false
	}
	_, key := c.config.Scope.Locate(t.address)
	if !redirects {
		// The links without "www." share this answer, and must not fail for the sake of one with it.
		next, err := weburl.Parse(key)
		return next, err == nil && next.Host() != exchange.URL.Host() && exchange.URL == t.address
	}
	located, nextKey := c.config.Scope.Locate(next)
	if located.Origin() != next.Origin() {
		next = located
	}
	return next, nextKey == key
}

func (c *Crawler) locationOf(exchange *proxy.Exchange) (next weburl.URL, ok bool) {
	if exchange == nil || !audit.IsRedirect(exchange.Status) {
		return next, false
	}
	location := exchange.Header.Get("Location")
	next, err := c.config.Scope.ResolveLocation(exchange.URL, location)
	return next.WithoutFragment().WithoutCredentials(), err == nil && location != "" && (next.IsWeb() || next.IsFile())
}

// probe asks by HEAD, and by GET if that fails, since visitors use GET and servers botch HEAD.
func (c *Crawler) probe(h *host, t *task) *proxy.Exchange {
	c.mu.Lock()
	stalled := h.stalled
	c.mu.Unlock()
	if !stalled {
		exchange := c.get(h, t, proxy.Request{Method: http.MethodHead, Header: c.header})
		if _, redirects := c.locationOf(exchange); exchange == nil || redirects || neverArrived(exchange) ||
			exchange.Status/100 == 2 || exchange.Status == http.StatusTooManyRequests {
			return exchange
		}
	}
	return c.get(h, t, proxy.Request{Method: http.MethodGet, Header: c.header})
}
