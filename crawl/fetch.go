package crawl

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"webvet/proxy"
	"webvet/scope/weburl"
)

const (
	mostAttempts = 3
	// longestWait is the longest Retry-After that is waited for. Past it, a link is unverified.
	longestWait = time.Minute
	firstPause  = 250 * time.Millisecond
	// A host is given up after so many requests in a row without a usable answer.
	mostOutsideFailures, mostOwnFailures = 3, 25
)

// fetch makes a request, with its retries. It returns nil if the crawl ended first.
func (c *Crawler) fetch(h *host, request proxy.Request) *proxy.Exchange {
	c.mu.Lock()
	gaveUp := h.gaveUp
	c.mu.Unlock()
	if gaveUp {
		return &proxy.Exchange{URL: request.URL, Method: request.Method, Time: time.Now(), Size: -1, Fault: &proxy.Fault{
			Kind: proxy.Timeout, Message: "its host gave no answer to several requests in a row",
		}}
	}
	for attempt := 1; c.pace(h); attempt++ {
		exchange := c.send(h, request)
		if c.ctx.Err() != nil {
			break
		}
		pause, overloaded, again := retryPlan(exchange, attempt)
		switch {
		case !again:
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
		// A time-out has cost its full time already.
		return pause, false, fault.Temporary() && attempt < mostAttempts && (fault.Kind != proxy.Timeout || attempt == 1)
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
	case http.StatusBadGateway, http.StatusGatewayTimeout, http.StatusRequestTimeout:
		// GET follows a failed HEAD anyway.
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
	fault := exchange.Fault
	silent := fault != nil && exchange.Status == 0 && (fault.Kind == proxy.Timeout || h.own && (fault.Kind == proxy.Refused || fault.Kind == proxy.Unreachable))
	if !silent && exchange.Status != http.StatusTooManyRequests {
		c.speedUp(h, exchange.Duration)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch h.failures++; {
	case c.config.Mode == Background: // it lasts for hours, and hosts come back
	case !h.own && h.failures >= mostOutsideFailures:
		h.gaveUp = true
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
		next, ok := c.locationOf(exchange)
		if !ok {
			break
		}
		_, key := c.config.Scope.Locate(t.address)
		if _, nextKey := c.config.Scope.Locate(next); nextKey != key {
			break
		}
		request.URL = next
		exchange = c.fetch(h, request)
	}
	return exchange
}

func (c *Crawler) locationOf(exchange *proxy.Exchange) (next weburl.URL, ok bool) {
	if exchange == nil || exchange.Status/100 != 3 || exchange.Status == http.StatusNotModified {
		return next, false
	}
	location := exchange.Header.Get("Location")
	next, err := c.config.Scope.Resolve(exchange.URL, location, "")
	return next.WithoutFragment().WithoutCredentials(), err == nil && location != "" && (next.IsWeb() || next.IsFile())
}

// probe asks by HEAD, and by GET if that fails, since visitors use GET and servers botch HEAD.
func (c *Crawler) probe(h *host, t *task) *proxy.Exchange {
	exchange := c.get(h, t, proxy.Request{Method: http.MethodHead, Header: c.header})
	if exchange == nil || exchange.Status != 0 && exchange.Status < http.StatusBadRequest || exchange.Status == http.StatusTooManyRequests {
		return exchange
	}
	if fault := exchange.Fault; fault != nil {
		switch fault.Kind {
		case proxy.NoSuchHost, proxy.DNSFailure, proxy.Refused, proxy.Unreachable, proxy.BadCertificate, proxy.BadHandshake, proxy.Forbidden:
			return exchange // no method got as far as the server
		}
	}
	return c.get(h, t, proxy.Request{Method: http.MethodGet, Header: c.header})
}
