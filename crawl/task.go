package crawl

import (
	"time"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/scope/weburl"
)

// depth is how much of a URL is wanted. A URL is requested again only if a later link wants more.
type depth uint8

const (
	notWanted depth = iota
	asLink          // its existence: HEAD, confirmed by GET
	asRead          // its anchors and title too
	asPage          // all that the scope asks for
	asSitemap       // its entries, though a page has linked to it as to any other
	asStart
)

// state is what the crawl keeps of every URL.
type state struct {
	wanted depth
	// busy: a task is queued or under way. offered: it was taken on as a page.
	busy, offered bool
	redirects     bool
	// retried: it was requested again as part of a redirect loop.
	retried                bool
	leftOut, refusedByText bool
	// seen: a crawled page links to it. trapped: it is part of an endless set.
	seen, trapped bool
	// The rest sums up its leads, of which only the first becomes a task.
	follow, verify, fragments bool
	uses                      result.Uses
	// nearest is one more than the fewest hops by which it may be crawled, or 0.
	nearest int32
}

func (s *state) note(l *lead) {
	s.uses, s.verify, s.fragments = s.uses|l.uses, s.verify || l.verify, s.fragments || l.fragments
	if l.follow && l.uses&pageUses != 0 {
		s.follow, s.nearest = true, s.fewest(l.hops)+1
	}
}

func (s *state) fewest(hops int32) int32 {
	if s.nearest == 0 {
		return hops
	}
	return min(hops, s.nearest-1)
}

// widen gives a lead the wishes of those that came while its request was under way.
func (s *state) widen(l lead) lead {
	l.uses, l.hops = l.uses|s.uses, s.fewest(l.hops)
	l.follow, l.verify, l.fragments = l.follow || s.follow, l.verify || s.verify, l.fragments || s.fragments
	return l
}

// task is a request to make.
type task struct {
	lead
	address weburl.URL
	leftOut string
	// turn is the task's place in a crawl that keeps strict order, from 1.
	turn  int32
	depth depth
	// inScope marks a file whose headers are judged, though it is no page.
	inScope bool
	// robots marks the task that reports on robots.txt.
	robots bool
	queued time.Duration
}

// stateOf needs the lock held, like all of this file. The pointer is good until the next call.
func (c *Crawler) stateOf(entry *audit.Entry) *state {
	if missing := int(entry.ID) + 1 - len(c.states); missing > 0 {
		c.states = append(c.states, make([]state, missing)...)
	}
	return &c.states[entry.ID]
}

// request queues a task, unless as much has been asked for already.
func (c *Crawler) request(t *task) (taken bool) {
	state := c.stateOf(t.entry)
	if t.depth <= state.wanted || c.ctx.Err() != nil {
		return false
	}
	state.wanted = t.depth
	if t.depth == asStart {
		c.starting++
	}
	if state.busy {
		if replaced := c.upgrades[t.entry]; replaced != nil && replaced.turn > 0 {
			c.budget.early[replaced.turn] = ended{task: replaced}
		}
		c.upgrades[t.entry] = t
		return true
	}
	state.busy = true
	c.active++
	c.enqueue(t)
	return true
}

// upgraded returns the deepest task that has been asked for in place of t.
func (c *Crawler) upgraded(t *task) (deeper *task, ok bool) {
	if deeper, ok = c.upgrades[t.entry]; ok {
		delete(c.upgrades, t.entry)
	}
	return deeper, ok
}

// finish ends a task. found is nil if it was not requested.
func (c *Crawler) finish(t *task, found *audit.Examination) {
	c.done++
	c.stateOf(t.entry).redirects = found != nil && found.Verdict == check.Redirect
	if deeper, ok := c.upgraded(t); ok {
		c.active++
		c.enqueue(deeper)
	} else {
		c.stateOf(t.entry).busy = false
	}

	if found != nil && found.Verdict == check.Redirect && t.depth == asStart {
		c.proceed(t, found)
		found = nil
	}
	c.inTurn(t, found)
	if t.depth == asStart {
		c.release()
		c.startSettled()
	}
	c.active--
	if c.release(); c.active == 0 {
		c.idle.Broadcast()
	}
}

// proceed takes up what a response leads to.
func (c *Crawler) proceed(t *task, found *audit.Examination) {
	switch {
	case found == nil || c.ctx.Err() != nil:
	case found.Verdict == check.Redirect:
		c.retryLoop(t)
		c.followRedirect(c.stateOf(t.entry).widen(t.lead), found.Location)
	case c.starting > 0:
		c.held = append(c.held, func() { c.proceed(t, found) })
	case t.depth >= asPage:
		if t.depth == asStart && c.config.Mode == Spider {
			c.reportOnRobots(t)
			c.suggestRendering(t, found)
		}
		c.expand(t.entry, &found.Page, found.Summary, found.Targets, t.lead)
	}
}

// retryLoop gives a loop a second round, since a cookie that was set on the way may end it.
func (c *Crawler) retryLoop(t *task) {
	chain, loops := c.config.Auditor.Redirects(t.entry)
	if !loops || len(chain) < 2 {
		return
	}
	if next := c.stateOf(chain[1]); !next.retried && !next.busy {
		*next = state{retried: true}
	}
}
