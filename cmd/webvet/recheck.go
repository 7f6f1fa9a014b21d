package main

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"webvet/audit/result"
	"webvet/crawl"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

func (c *controller) CheckAgain(ctx context.Context, run *result.Run, page *result.Page) (int64, error) {
	if err := c.refuseDangerous(page.URL); err != nil {
		return 0, err
	}
	if c.live != nil && run.ID == c.live.run.ID {
		return run.ID, c.browseAgain(ctx, page)
	}
	s, start, err := c.settingsFor(page.URL)
	if err != nil {
		return 0, err
	}
	if run.LoggedIn && len(s.headers)+len(s.cookies)+len(s.cookieFiles)+len(s.basicAuth) == 0 {
		if c.live == nil || c.live.proxy.Login(start) == nil {
			return 0, errors.New("this run was logged in, and credentials are never stored. Give them again: webvet dashboard START --cookie …")
		}
		c.addLogin(s, start)
	}
	if err := s.checkAs(run); err != nil {
		return 0, err
	}
	job, err := c.start(s, crawl.Listed, start.String())
	if err != nil {
		return 0, err
	}
	// Slow links are not waited for: the dashboard shows them as they come.
	select {
	case <-job.ended:
		err = job.err
	case <-time.After(3 * time.Second):
	case <-ctx.Done():
	}
	return job.run.ID, err
}

// refuseDangerous keeps a button from requesting a browsed page that seems to log out, delete or unsubscribe.
func (c *controller) refuseDangerous(address string) error {
	anywhere, err := scope.New(scope.Options{All: true, Includes: c.settings.scope.Includes})
	if err != nil {
		return err
	}
	if u, err := weburl.Parse(address); err == nil && !anywhere.Decide(scope.Query{URL: u, Spider: true}).Request && u.IsWeb() {
		return errors.New("webvet does not request this URL by itself, since it is " + scope.StepDangerous.Reason() + ". --include allows it")
	}
	return nil
}

// checkAs takes over a run's choice of checks. Its other flags may name files or programs, and are left.
func (s *settings) checkAs(run *result.Run) error {
	own := *s
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	addCheckFlags(flags, s)
	*s = own // adding a flag has set its default
	s.kept = nil
	flags.VisitAll(func(flag *pflag.Flag) { s.kept = append(s.kept, flag) })
	err := s.recall(run.Flags)
	flags.VisitAll(func(flag *pflag.Flag) { flag.Changed = len(run.Flags[flag.Name]) > 0 })
	s.offline, s.render = s.offline || slices.Contains(run.Flags["offline"], "true"), s.render || run.Rendered
	return err
}

// browseAgain requests a page as the user's browser would, and hands it to the proxy's run.
func (c *controller) browseAgain(ctx context.Context, page *result.Page) error {
	if err := c.admit(); err != nil {
		return err
	}
	defer c.working.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.ctx, cancel)()

	l := c.live
	u, err := weburl.Parse(page.URL)
	if err != nil {
		return err
	}
	header := http.Header{"User-Agent": {l.spider.UserAgent}, "Accept": {strings.TrimPrefix(page.MediaType+",*/*;q=0.8", ",")}}
	if page.MediaType == "text/css" && len(l.plan.starts) > 0 {
		// A style sheet outside the boundary is in scope only for the page that loads it.
		header.Set("Referer", l.plan.starts[0].String())
	}
	maps.Copy(header, l.proxy.Login(u))
	l.observer.Add(l.proxy.Fetch(ctx, proxy.Request{URL: u, Header: header, Keep: l.observer.Keep}))
	return nil
}
