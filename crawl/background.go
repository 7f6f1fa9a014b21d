package crawl

import (
	"slices"
	"time"

	"webvet/audit"
	"webvet/scope/weburl"
)

// A probe waits until the browser has rested for browserFirst, since what the browser loads needs
// no probe, but no longer than longestYield.
const browserFirst, longestYield = 250 * time.Millisecond, time.Second

// CheckLinks queues the links of a browsed page. A target is asked for again once its facts are old,
// and soon if the link has an issue, so that fixing the target and reloading the page clears it.
func (c *Crawler) CheckLinks(entry *audit.Entry, found *audit.Examination) {
	address, err := weburl.Parse(found.URL)
	if err != nil || len(found.Targets) == 0 {
		return
	}
	auditor := c.config.Auditor
	targets := auditor.Refer(entry, found.Targets)
	c.mu.Lock()
	c.lastBrowsed = time.Since(epoch)
	h := c.hostOf(address, true)
	anyProbed := slices.ContainsFunc(targets, func(target *audit.Entry) bool { return !c.probed[target].IsZero() })
	c.mu.Unlock()
	public := !c.isPrivate(h)
	var doubtful []string
	if anyProbed {
		doubtful = auditor.Doubtful(&found.Record)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	for i, target := range targets {
		if last, ok := c.probed[target]; ok {
			_, inDoubt := slices.BinarySearch(doubtful, found.Targets[i].URL)
			if time.Since(last) > shelfLife(auditor.Facts(target).Internal, inDoubt) {
				c.forget(target)
			}
		}
	}
	c.expand(entry, &found.Page, found.Summary, found.Targets, lead{public: public})
}

func shelfLife(internal, inDoubt bool) time.Duration {
	switch {
	case internal && inDoubt:
		return 0
	case internal || inDoubt:
		return 5 * time.Minute
	}
	return time.Hour
}

// forget needs the lock held.
func (c *Crawler) forget(target *audit.Entry) {
	chain, _ := c.config.Auditor.Redirects(target)
	for _, hop := range chain {
		if known := c.stateOf(hop); !known.busy {
			*known = state{}
		}
	}
}

// BrowsingEnded lets the probes go without waiting for the browser.
func (c *Crawler) BrowsingEnded() { c.endBrowsing() }

// stillUnknown waits for the browser, and reports whether a probe is needed after all.
func (c *Crawler) stillUnknown(t *task) bool {
	for !c.config.Auditor.Browsed(t.entry) && c.ctx.Err() == nil {
		c.mu.Lock()
		wait := min(max(t.queued, c.lastBrowsed)+browserFirst, t.queued+longestYield) - time.Since(epoch)
		if wait <= 0 || c.browsing.Err() != nil {
			defer c.mu.Unlock()
			c.probed[t.entry] = time.Now()
			return true
		}
		c.mu.Unlock()
		select {
		case <-time.After(wait):
		case <-c.browsing.Done():
		}
	}
	return false
}
