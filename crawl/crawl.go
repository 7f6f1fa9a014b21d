// Package crawl is the spider. It decides what to request and when, and leaves
// fetching to the proxy and reading to the audit.
package crawl

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// Mode is how far a Crawler goes.
type Mode uint8

// The modes.
const (
	// Spider validates the start pages and all that the scope lets their links lead to.
	Spider Mode = iota
	// Listed validates only the start pages, and checks their links.
	Listed
	// Background checks the links of pages that a person browses.
	Background
)

// Limits end a crawl early. Zero is no limit.
type Limits struct{ Pages, Issues, FailingPages int }

// Config is what a Crawler works with.
type Config struct {
	Mode    Mode
	Proxy   *proxy.Proxy
	Auditor *audit.Auditor
	Scope   *scope.Scope
	Rules   *check.Selection
	// CountsHops says that the scope limits hops, which only a crawl in strict order counts right.
	CountsHops bool
	Starts     []weburl.URL
	// PassedOver are files that would be starts, but that the scope forbids.
	PassedOver []weburl.URL
	// Supplied is the response of a start that has no address of its own, such as standard input.
	Supplied    *proxy.Exchange
	Sitemaps    []weburl.URL
	Limits      Limits
	Credentials Credentials
	UserAgent   string
	Offline     bool
	// Rendered says that a browser loads the pages too.
	Rendered bool
	// Delay and Concurrency are per host. Zero concurrency adapts to the host.
	Delay       time.Duration
	Concurrency int
}

// Crawler runs one crawl.
type Crawler struct {
	config Config
	needs  needs
	header http.Header
	logins *logins
	guard  loginGuard
	// outside bounds the requests to other sites, however many there are.
	outside chan struct{}

	ctx  context.Context
	stop context.CancelCauseFunc
	// browsing lasts, in the background, while a browser may yet load what a probe would ask for.
	browsing    context.Context
	endBrowsing context.CancelFunc

	mu sync.Mutex
	// idle is signalled when active falls to zero.
	idle *sync.Cond
	// active counts the tasks that are queued or under way, and done those that ended.
	active, done int
	// states is indexed by the ID of an audit.Entry.
	states []state
	// upgrades holds a deeper task for a URL whose task is still queued or under way.
	upgrades map[*audit.Entry]*task
	hosts    map[string]*host
	budget   budget
	traps    *scope.Traps
	// A start's boundary is known only after its redirects, so links are held while starting is not zero.
	starting int
	held     []func()
	// unplaced holds the links outside every boundary, while a limit makes further starts wait.
	unplaced []lead
	// partial is true once a page of the site was left out.
	partial bool
	// elsewhere is the first, by the alphabet, of the sitemaps' entries on other sites.
	elsewhere string
	// probed holds, in the background, when each URL was last requested.
	probed      map[*audit.Entry]time.Time
	lastBrowsed time.Duration
}

// New makes a Crawler that works until ctx ends.
func New(ctx context.Context, config Config) *Crawler {
	c := &Crawler{
		config: config, needs: needsOf(config.Rules), logins: newLogins(config.Credentials, config.Starts),
		header: http.Header{
			"User-Agent":      {config.UserAgent},
			"Accept":          {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
			"Accept-Encoding": {proxy.AcceptEncoding},
		},
		outside:  make(chan struct{}, mostOutside),
		upgrades: map[*audit.Entry]*task{}, hosts: map[string]*host{}, probed: map[*audit.Entry]time.Time{},
		traps: config.Scope.NewTraps(),
	}
	c.budget = newBudget(config)
	c.idle = sync.NewCond(&c.mu)
	c.ctx, c.stop = context.WithCancelCause(ctx)
	c.browsing, c.endBrowsing = context.WithCancel(c.ctx)
	return c
}

// Run crawls from the starts, and reports whether it came to its end. If not, the auditor knows why.
func (c *Crawler) Run() (finished bool) {
	c.mu.Lock()
	c.begin()
	c.mu.Unlock()
	c.Wait()

	if cause := context.Cause(c.ctx); cause != nil {
		reason := "the run was interrupted"
		if failure, ok := errors.AsType[fatal](cause); ok {
			reason = string(failure)
		}
		c.config.Auditor.MarkIncomplete(reason)
		return false
	}
	if c.config.Scope.AddedExtension() {
		c.config.Auditor.Notice(`Some links leave out ".html". They were taken to work, as on GitHub Pages or Netlify, but not every server adds it.`)
	}
	if c.config.Mode == Spider && c.budget.reached == "" {
		c.noteUnreached()
	}
	if c.elsewhere != "" {
		c.config.Auditor.Notice("A sitemap lists pages on another site, such as " + check.Clip(c.elsewhere, 200) + ". They were not checked; --map can lead them to this one.")
	}
	if c.startsSucceeded() && c.sitemapsWereRead() && c.config.Mode == Spider && !c.partial {
		c.config.Auditor.MarkWhole()
	}
	return true
}

// fatal is a reason for which the crawl stops itself.
type fatal string

func (f fatal) Error() string { return string(f) }

func (c *Crawler) begin() {
	// Counted as a start, so that no link is weighed until every start is known.
	c.starting++
	for _, start := range c.config.Starts {
		entry, located := c.config.Auditor.Enter(start)
		if c.config.Mode == Listed {
			c.config.Scope.AddStart(located)
		}
		c.consider(lead{entry: entry, url: start.String(), uses: result.UsesOf(page.Navigation), start: typedStart, follow: true})
	}
	for _, file := range c.config.PassedOver {
		entry, located := c.config.Auditor.Enter(file)
		c.leaveOut(&task{lead: lead{entry: entry}, address: located}, audit.LeftOutBy(c.config.Scope.Decide(scope.Query{URL: located}).Step))
		c.partial = true
	}
	c.held = append(c.held, func() {
		for _, sitemap := range c.config.Sitemaps {
			entry, _ := c.config.Auditor.Enter(sitemap)
			c.consider(lead{entry: entry, url: sitemap.String(), uses: result.UsesOf(page.ChildSitemap), follow: true, named: true})
		}
	})
	c.release()
	c.startSettled()
	c.release()
}

func (c *Crawler) startSettled() {
	if c.starting--; c.starting == 0 && !c.budget.startsWait() {
		unplaced := c.unplaced
		c.unplaced = nil
		for _, l := range unplaced {
			c.consider(l)
		}
	}
	// What is held may add starts, which hold the rest again.
	for c.starting == 0 && len(c.held) > 0 {
		next := c.held[0]
		c.held = c.held[1:]
		next()
	}
}

// Wait returns when no request is queued or under way.
func (c *Crawler) Wait() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.active > 0 {
		c.idle.Wait()
	}
}

// Progress returns how many URLs are done, and how many are known in all.
func (c *Crawler) Progress() (done, known int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.done, c.done + c.active + len(c.budget.waiting)
}
