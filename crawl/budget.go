package crawl

import (
	"fmt"
	"slices"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/page"
)

// budget makes limits exact, whatever the concurrency. Pages wait here until there is room
// for them, and their links are taken up in the order in which the pages were let go, so that
// the crawl is the one that a single breadth-first worker would make.
type budget struct {
	limits, used Limits
	// strict is false if no limit depends on the order, and then nothing waits.
	strict bool
	// oneByOne: a page's issues count its links, so those are verified before the next page goes.
	oneByOne bool
	// reached is the flag of the limit that ended the crawl.
	reached string

	waiting []*task
	// given and taken count turns. early holds the pages that ended before their turn.
	given, taken int32
	early        map[int32]ended
	unjudged     *result.Record
}

type ended struct {
	task  *task
	found *audit.Examination
}

func newBudget(config Config) budget {
	limits := config.Limits
	return budget{
		limits: limits, early: map[int32]ended{},
		strict:   limits != Limits{} || config.CountsHops,
		oneByOne: limits.Issues > 0 || limits.FailingPages > 0,
	}
}

func (b *budget) startsWait() bool {
	return b.oneByOne && len(b.waiting) > 0 && b.waiting[0].depth == asStart
}

// offer takes a URL on as a page. Like all of this file, it needs the lock held.
func (c *Crawler) offer(t *task) {
	b := &c.budget
	if b.reached != "" {
		c.turnAway(t)
		return
	}
	c.stateOf(t.entry).offered = true
	switch {
	case !b.strict:
		c.request(t)
	case t.redirects > 0:
		b.waiting = slices.Insert(b.waiting, 0, t)
	default:
		b.waiting = append(b.waiting, t)
	}
	if b.oneByOne && t.depth == asPage && !t.usedAs(page.SitemapEntry) {
		probe := *t
		c.verify(&probe)
	}
}

// turnAway still verifies a page that a limit leaves out, since a validated page links to it.
func (c *Crawler) turnAway(t *task) {
	c.partial = true
	if t.robots {
		c.config.Auditor.Notice("The crawl stopped at " + c.budget.reached + ", before any sitemap was read.")
		return
	}
	c.config.Auditor.Notice("The crawl stopped at " + c.budget.reached + "; there are more pages.")
	c.stateOf(t.entry).offered = false
	t.leftOut, t.start = "past the limit ("+c.budget.reached+")", noStart
	t.verify = t.verify && t.uses != result.UsesOf(page.SitemapEntry)
	c.verify(t)
}

// release lets go as many waiting pages as the limits have room for.
func (c *Crawler) release() {
	b := &c.budget
	for b.strict && b.reached == "" && (!b.oneByOne || c.active == 0) {
		c.countIssues()
		if b.reached = b.limitReached(); b.reached != "" {
			for _, t := range b.waiting {
				c.turnAway(t)
			}
			b.waiting = nil
		}
		if len(b.waiting) == 0 || b.limits.Pages > 0 && b.used.Pages+int(b.given-b.taken) >= b.limits.Pages {
			return
		}
		t := b.waiting[0]
		b.waiting = b.waiting[1:]
		if t.turn = b.given + 1; c.request(t) {
			b.given++
		}
	}
}

func (c *Crawler) countIssues() {
	if b := &c.budget; b.unjudged != nil {
		b.count(c.config.Auditor.Failing(b.unjudged))
		b.unjudged = nil
	}
}

func (b *budget) count(issues int) {
	b.used.Issues += issues
	b.used.FailingPages += min(issues, 1)
}

func (b *budget) limitReached() string {
	switch limits, used := b.limits, b.used; {
	case limits.Pages > 0 && used.Pages >= limits.Pages:
		return fmt.Sprint("--max-pages ", limits.Pages)
	case limits.Issues > 0 && used.Issues >= limits.Issues:
		return fmt.Sprint("--max-issues ", limits.Issues)
	case limits.FailingPages > 0 && used.FailingPages >= limits.FailingPages:
		return fmt.Sprint("--max-failing-pages ", limits.FailingPages)
	}
	return ""
}

// inTurn proceeds from an ended task, and from those that waited for it.
func (c *Crawler) inTurn(t *task, found *audit.Examination) {
	b := &c.budget
	if t.turn == 0 {
		c.proceed(t, found)
		return
	}
	b.early[t.turn] = ended{t, found}
	for next, ok := b.early[b.taken+1]; ok; next, ok = b.early[b.taken+1] {
		b.taken++
		delete(b.early, b.taken)
		if next.found != nil && next.found.Outcome.Validated() && !next.found.Replaces {
			b.used.Pages++
			if b.oneByOne {
				b.unjudged = &next.found.Record
			}
		}
		c.proceed(next.task, next.found)
	}
}
