package crawl

import (
	"runtime"
	"sync"
	"time"

	"webvet/proxy"
	"webvet/scope/robots"
	"webvet/scope/weburl"
)

// Requests under way at once, unless --concurrency says otherwise.
const (
	firstPerHost     = 6
	mostPerOwnHost   = 24
	mostOnLoopback   = 96
	mostPerOutside   = 6
	mostInBackground = 2
	mostOutside      = 256
)

// slowEnough is the response time past which more connections gain more than they cost.
const slowEnough = 8 * time.Millisecond

// host is one origin's queue and pace. Each has its own workers, so a slow host holds up no other.
type host struct {
	root weburl.URL
	// own marks a site that is being validated.
	own bool

	// The Crawler's lock guards these.
	queue          []*task
	workers        int
	limit, ceiling int
	delay, fastest time.Duration
	// next is the earliest time for a request.
	next time.Time
	// failures counts the requests in a row that got no usable answer.
	failures int
	// answered is true once it has answered, and stalled once a HEAD or its robots.txt has timed out.
	answered, stalled bool
	// lost is the time that another site has cost by being slow or busy.
	lost time.Duration
	// gaveUp says why another site is asked no more.
	gaveUp string
	// robotsReported is true once robots.txt has its task.
	robotsReported bool

	readRobots sync.Once
	rules      *robots.Rules
	robotsFile *proxy.Exchange

	lookUp  sync.Once
	private bool
}

// hostOf needs the lock held.
func (c *Crawler) hostOf(u weburl.URL, start bool) *host {
	if h, ok := c.hosts[u.Origin()]; ok {
		return h
	}
	h := &host{own: start || c.config.Scope.Covers(u), delay: c.config.Delay}
	h.root, _ = u.Resolve("/", "")
	switch {
	case u.IsFile():
		h.limit, h.ceiling, h.delay = 2*runtime.GOMAXPROCS(0), 2*runtime.GOMAXPROCS(0), 0
	case c.config.Concurrency > 0:
		h.limit, h.ceiling = c.config.Concurrency, c.config.Concurrency
	case c.config.Mode == Background:
		h.limit, h.ceiling = mostInBackground, mostInBackground
	case !h.own:
		h.limit, h.ceiling = mostPerOutside, mostPerOutside
	case u.IsLoopback():
		h.limit, h.ceiling = firstPerHost, mostOnLoopback
	default:
		h.limit, h.ceiling = firstPerHost, mostPerOwnHost
	}
	c.hosts[h.root.Origin()] = h
	return h
}

// enqueue needs the lock held.
func (c *Crawler) enqueue(t *task) {
	h := c.hostOf(t.address, t.depth == asStart)
	if c.config.Mode == Background {
		t.queued = time.Since(epoch)
	}
	h.queue = append(h.queue, t)
	c.staff(h)
}

// epoch lets a task hold a time in a third of the bytes.
var epoch = time.Now()

func (c *Crawler) staff(h *host) {
	for waiting := len(h.queue); waiting > 0 && h.workers < h.limit; waiting-- {
		h.workers++
		go c.work(h)
	}
}

func (c *Crawler) work(h *host) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(h.queue) > 0 && h.workers <= h.limit {
		t := h.queue[0]
		h.queue[0], h.queue = nil, h.queue[1:]
		// A task that is counted in the budget or among the starts must end as itself.
		if deeper := c.upgrades[t.entry]; deeper != nil && t.turn == 0 && deeper.address == t.address {
			t, _ = c.upgraded(t)
		}
		c.mu.Unlock()
		found := c.run(h, t)
		c.mu.Lock()
		c.finish(t, found)
	}
	h.workers--
}

// pace waits for the host's next slot, and reports whether the crawl is still on.
func (c *Crawler) pace(h *host) bool {
	for {
		c.mu.Lock()
		wait := time.Until(h.next)
		if h.gaveUp != "" {
			wait = 0
		}
		if wait <= 0 && h.delay > 0 {
			h.next = time.Now().Add(h.delay)
		}
		c.mu.Unlock()
		if wait <= 0 {
			return c.ctx.Err() == nil
		}
		if !c.sleep(wait) {
			return false
		}
	}
}

func (c *Crawler) sleep(duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-c.ctx.Done():
		return false
	}
}

// speedUp adds a connection while a host is slow to answer but no slower for the load. It needs the lock held.
func (c *Crawler) speedUp(h *host, took time.Duration) {
	h.failures = 0
	// The fastest time fades, so that one quick answer does not hide that the rest are slow.
	if h.fastest += h.fastest/8 + time.Microsecond; took < h.fastest || h.fastest == time.Microsecond {
		h.fastest = took
	}
	if h.limit < h.ceiling && (h.limit < firstPerHost || h.fastest > slowEnough && took < 2*h.fastest) && time.Since(h.next) > calmAfter {
		h.limit++
		c.staff(h)
	}
}

// calmAfter is how long a host is spared more connections after it had to be waited for.
const calmAfter = 2 * time.Second

// backOff holds all requests to a host, and halves their number.
func (c *Crawler) backOff(h *host, wait time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if until := time.Now().Add(wait); until.After(h.next) {
		if time.Now().After(h.next) {
			h.limit = max(h.limit/2, 1)
		}
		c.charge(h, min(wait, until.Sub(h.next)))
		h.next = until
	}
}

// charge gives up on another site once it has held the run for too long. It needs the lock held.
func (c *Crawler) charge(h *host, lost time.Duration) {
	// A run in the background lasts for hours, and hosts come back.
	if h.lost += lost; !h.own && c.config.Mode != Background && h.lost > longestWait {
		h.gaveUp = "its host is too slow or busy to ask for every link"
	}
}

func (c *Crawler) isPrivate(h *host) bool {
	h.lookUp.Do(func() { h.private = c.config.Proxy.IsPrivate(c.ctx, h.root) })
	return h.private
}
