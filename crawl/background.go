package crawl

import (
	"slices"
	"time"

	"webvet/audit"
	"webvet/scope/weburl"
)

// browserFirst lets the browser load a page's images and scripts, which then need no probe.
const browserFirst = 250 * time.Millisecond

// CheckLinks queues the links of a browsed page. A target is asked for again once its facts are old,
// and soon if the link has an issue, so that fixing the target and reloading the page clears it.
func (c *Crawler) CheckLinks(entry *audit.Entry, found *audit.Examination) {
	address, err := weburl.Parse(found.URL)
	if err != nil || len(found.Targets) == 0 {
		return
	}
	auditor := c.config.Auditor
	doubtful := auditor.Doubtful(&found.Record)
	c.mu.Lock()
	h := c.hostOf(address, true)
	c.mu.Unlock()
	public := !c.isPrivate(h)

	c.mu.Lock()
	defer c.mu.Unlock()
	for i, target := range auditor.Refer(entry, found.Targets) {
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

// stillUnknown waits for the browser, and reports whether a probe is needed after all.
func (c *Crawler) stillUnknown(t *task) bool {
	if !c.sleep(t.queued+browserFirst-time.Since(epoch)) || c.config.Auditor.Browsed(t.entry) {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.probed[t.entry] = time.Now()
	return true
}
