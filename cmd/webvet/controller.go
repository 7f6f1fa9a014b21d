package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"webvet/certs"
	"webvet/crawl"
	"webvet/dashboard"
	"webvet/proxy"
	"webvet/scope/weburl"
	"webvet/store"
)

// controller does for the dashboard what the command line would.
type controller struct {
	settings *settings
	// named is what the command line named. No other file may be read.
	named *plan
	db    *store.Store
	// live is nil unless this process serves the proxy.
	live *liveProxy

	ctx     context.Context
	cancel  context.CancelFunc
	working sync.WaitGroup

	mu       sync.Mutex
	jobs     map[int64]*job
	failures []string
}

// job is a crawl under way.
type job struct {
	*session
	stop context.CancelFunc
	// err is set before ended is closed.
	err   error
	ended chan struct{}
}

// mostJobs keeps an impatient user from swamping the machine or a site.
const mostJobs = 4

func newController(s *settings, named *plan, db *store.Store) *controller {
	c := &controller{settings: s, named: named, db: db, jobs: map[int64]*job{}}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// close stops the crawls, and waits for their last writes.
func (c *controller) close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.working.Wait()
}

// admit counts a piece of work, which must end with c.working.Done.
func (c *controller) admit() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.ctx.Err() != nil:
		return errors.New("webvet is stopping")
	case len(c.jobs) >= mostJobs:
		return fmt.Errorf("%d crawls are running already: wait for one, or stop it", mostJobs)
	}
	c.working.Add(1)
	return nil
}

func (c *controller) Status() dashboard.Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	status := dashboard.Status{Starts: c.named.named, Crawls: map[int64]dashboard.Progress{}, Failures: slices.Clone(c.failures)}
	for id, job := range c.jobs {
		done, known := job.crawler.Progress()
		status.Crawls[id] = dashboard.Progress{Done: done, Known: known}
	}
	if l := c.live; l != nil {
		status.Proxy = dashboard.Proxy{Run: l.run.ID, Notices: l.notices.latest()}
		status.Proxy.Hosts, status.Proxy.AllHosts = l.scope.Hosts()
		if c.settings.reverse != "" {
			status.Proxy.ReverseURL = "http://" + l.address + "/"
		}
		if err := l.recorder.Err(); err != nil {
			status.Failures = append(status.Failures, "Browsing goes on, but no more pages are stored: "+err.Error())
		}
	}
	return status
}

func (c *controller) Authority() (*certs.Authority, error) {
	if c.live == nil {
		return loadAuthority()
	}
	return c.live.authority()
}

func (c *controller) Crawl(request dashboard.CrawlRequest) (int64, error) {
	s, start, err := c.settingsFor(request.Start)
	if err != nil {
		return 0, err
	}
	s.offline, s.render, s.limits.Pages = s.offline || request.Offline, s.render || request.Render, request.MaxPages
	if request.WholeSite {
		s.scope.Boundary = "site"
	}
	if request.WithLogin && c.live != nil {
		c.addLogin(s, start)
	}
	starts := []string{start.String()}
	if request.FromHere {
		if err := c.refuseDangerous(start.String()); err != nil {
			return 0, err
		}
		starts = c.widen(s, start)
	}
	job, err := c.start(s, crawl.Spider, starts...)
	if err != nil {
		return 0, err
	}
	return job.run.ID, nil
}

// widen returns the starts that make a crawl from a browsed page cover what the proxy covers on its origin.
func (c *controller) widen(s *settings, page weburl.URL) []string {
	host := strings.TrimPrefix(page.Host(), "www.")
	if c.settings.scope.All || slices.ContainsFunc(c.named.sites, func(site weburl.URL) bool { return strings.TrimPrefix(site.Host(), "www.") == host }) {
		s.scope.Boundary = "site"
		return []string{page.String()}
	}
	starts := []string{page.String()}
	for _, start := range c.named.starts {
		if start.Origin() == page.Origin() && start.String() != page.String() {
			starts = append(starts, start.String())
		}
	}
	return starts
}

// addLogin adds the credentials that the proxy's clients last sent to a start's origin.
func (c *controller) addLogin(s *settings, start weburl.URL) {
	for name, values := range c.live.proxy.Login(start) {
		for _, value := range values {
			s.headers = append(slices.Clip(s.headers), name+": "+value)
		}
	}
}

func (c *controller) Stop(run int64) {
	c.mu.Lock()
	job := c.jobs[run]
	c.mu.Unlock()
	if job != nil {
		job.stop()
		<-job.ended
	}
}

// settingsFor returns a copy of the command's settings for an address that came from the dashboard.
func (c *controller) settingsFor(address string) (*settings, weburl.URL, error) {
	s := *c.settings
	s.starts, s.urlLists, s.scope.All = nil, nil, false
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") && !looksLikeHost(address, crawl.Spider) {
		return nil, weburl.URL{}, errors.New("the start must be a URL, such as https://example.com/. To crawl a folder, run: webvet dashboard FOLDER")
	}
	start, err := parseAddress(address)
	if err != nil {
		return nil, start, err
	}
	if start.IsFile() {
		at := slices.IndexFunc(c.named.roots, func(root string) bool { return crawl.Inside(root, start.FilePath()) })
		if at < 0 {
			return nil, start, errors.New("the dashboard reads only the folders that its command named. To allow one, run: webvet dashboard FOLDER")
		}
		s.root = c.named.roots[at]
	}
	// The command's credentials are for its own starts, not for whatever is typed.
	if !slices.ContainsFunc(c.named.starts, func(named weburl.URL) bool { return named.IsWeb() && named.Origin() == start.Origin() }) {
		s.headers, s.cookies, s.cookieFiles, s.basicAuth = nil, nil, nil, ""
	} else if basic, ok := c.named.credentials.Basic[start.Origin()]; ok {
		s.headers = append(slices.Clip(s.headers), "Authorization: "+basic)
	}
	return &s, start, nil
}

// start returns once the run has its ID.
func (c *controller) start(s *settings, mode crawl.Mode, starts ...string) (*job, error) {
	p, err := s.plan(mode, starts)
	if err != nil {
		return nil, err
	}
	run, err := prepare(s, p, proxy.Options{})
	if err != nil {
		return nil, err
	}
	noteChoices(run.run.Flags, s)
	if err := c.admit(); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(c.ctx)
	j := &job{session: run, stop: stop, ended: make(chan struct{})}
	began := make(chan struct{})
	go c.work(ctx, j, began)
	select {
	case <-began:
		return j, nil
	case <-j.ended:
		return j, j.err
	}
}

func (c *controller) work(ctx context.Context, j *job, began chan<- struct{}) {
	defer c.working.Done()
	defer close(j.ended)
	defer j.stop()
	j.err = j.crawl(ctx, c.db, func() (stop func()) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.jobs[j.run.ID] = j
		close(began)
		return func() {}
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.jobs[j.run.ID] == j && j.err != nil {
		c.failures = append(c.failures, fmt.Sprintf("Run %d has ended early: %v", j.run.ID, j.err))
		notify("RECORDING OF RUN %d HAS STOPPED: %v", j.run.ID, j.err)
	}
	delete(c.jobs, j.run.ID)
}

// noteChoices adds to a run's flags what the dashboard can choose, so that --resume goes on in the same way.
func noteChoices(flags map[string][]string, s *settings) {
	if s.scope.Boundary == "site" {
		flags["boundary"] = []string{"site"}
	}
	for name, on := range map[string]bool{"offline": s.offline, "render": s.render} {
		if on {
			flags[name] = []string{"true"}
		}
	}
	if s.limits.Pages > 0 {
		flags["max-pages"] = []string{fmt.Sprint(s.limits.Pages)}
	}
}
