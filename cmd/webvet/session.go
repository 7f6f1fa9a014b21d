package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/crawl"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
	"webvet/store"
)

const defaultDatabase = ".webvet/webvet.db"

func (s *settings) databaseName() string { return cmp.Or(s.database, defaultDatabase) }

func (s *settings) openDatabase() (*store.Store, error) {
	if s.database != "" {
		return store.Open(s.database)
	}
	db, err := store.Open(defaultDatabase)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(defaultDatabase), ".gitignore"), []byte("*\n"), 0o600); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// session is the parts of one run, wired together.
type session struct {
	settings *settings
	plan     *plan
	run      *result.Run
	scope    *scope.Scope
	rules    *check.Selection
	spider   crawl.Config
	proxy    *proxy.Proxy
	renderer *renderer

	// The rest is set by begin.
	recorder *store.Recorder
	auditor  *audit.Auditor
	crawler  *crawl.Crawler
	// stopSettling returns the failure that ended the recording, if any.
	stopSettling func() error
}

var commandOfMode = map[crawl.Mode]string{crawl.Spider: "crawl", crawl.Listed: "check", crawl.Background: "proxy"}

// prepare checks all that the user said, before anything is stored or requested.
// serving holds the proxy's options for clients, if it has any.
func prepare(s *settings, p *plan, serving proxy.Options) (*session, error) {
	options, err := s.scopeOptions()
	if err != nil {
		return nil, err
	}
	run := &session{settings: s, plan: p}
	if run.scope, err = scope.New(options); err != nil {
		return nil, err
	}
	for _, root := range p.guessed {
		run.scope.AddGuessedRoot(root)
	}
	for _, root := range p.roots {
		run.scope.AddRoot(root)
	}
	p.passOverExcluded(run.scope)
	if run.rules, err = s.selection(); err != nil {
		return nil, err
	}
	if run.spider, err = s.spiderConfig(p, run.scope); err != nil {
		return nil, err
	}
	run.spider.Rules = run.rules
	roots := run.scope.Roots()
	serving.Roots = func() []string { return roots }
	serving.Permit = func(u weburl.URL) bool { return run.crawler.Permits(u) }
	serving.UpstreamProxy, serving.CAFiles, serving.Insecure, serving.Timeout = s.upstreamProxy, s.caFiles, s.insecure, s.timeout
	if s.render && p.mode != crawl.Background {
		run.renderer, run.spider.Rendered = newRenderer(run, &serving), true
	}
	if run.proxy, err = proxy.New(serving); err != nil {
		return nil, err
	}
	run.run = &result.Run{
		Command: commandOfMode[p.mode], Version: currentVersion(), Starts: p.named, Started: time.Now(), State: result.Running,
		Notices: p.notices, Site: p.site(run.scope), Skipped: s.skippedFamilies(run.rules), Rendered: run.renderer != nil,
		LoggedIn: run.spider.Credentials.Any(), Flags: s.given(),
		Scope: result.Scope{Options: options, Roots: p.roots}, Settings: s.fingerprint(options, roots),
	}
	return run, nil
}

func (s *settings) spiderConfig(p *plan, within *scope.Scope) (config crawl.Config, err error) {
	config = crawl.Config{
		Mode: p.mode, Scope: within, CountsHops: s.scope.MaxHops > 0, Starts: p.starts, PassedOver: p.passedOver, Supplied: p.supplied,
		Offline: s.offline, Delay: s.delay, Concurrency: s.concurrency,
	}
	if p.mode != crawl.Background {
		config.Credentials = p.credentials
	}
	if p.mode == crawl.Spider {
		config.Limits = s.limits
		for _, ref := range s.sitemaps {
			if err := refuseLogin("--sitemap", ref); err != nil {
				return config, err
			}
			sitemap, err := weburl.Parse(ref)
			if path, _ := filepath.Abs(ref); err != nil && p.inRoot(path) {
				sitemap, err = weburl.FromPath(path), nil
			}
			if err != nil && len(p.starts) > 0 {
				sitemap, err = within.Resolve(p.starts[0], ref, "")
			}
			if err != nil {
				return config, fmt.Errorf("--sitemap %s is not a valid URL", withoutPassword(ref))
			}
			config.Sitemaps = append(config.Sitemaps, sitemap)
		}
	}
	config.UserAgent, err = s.agent()
	return config, err
}

// begin starts to record. It calls failed if recording breaks down in the background.
func (r *session) begin(ctx context.Context, db *store.Store, failed func(error)) (err error) {
	s, mode := r.settings, r.plan.mode
	config := audit.Config{
		Run: r.run, Scope: r.scope, Rules: r.rules, Ignores: s.file.Ignores, ErrorPages: s.errorPages, SkipIdentical: s.skipIdentical,
		SkipLinks: mode != crawl.Spider && !slices.ContainsFunc([]string{"link", "seo", "http"}, r.rules.Selects),
	}
	if mode == crawl.Spider && !s.fresh && !s.render {
		if config.Earlier, err = earlierRun(db, r.run.Settings); err != nil {
			return err
		}
	}
	if r.renderer != nil {
		if err := r.renderer.start(ctx); err != nil {
			return err
		}
		config.Render = r.renderer.render
	}
	if r.recorder, err = db.Begin(r.run); err != nil {
		r.renderer.close()
		return err
	}
	config.Recorder = r.recorder
	r.auditor = audit.New(config)
	r.spider.Proxy, r.spider.Auditor = r.proxy, r.auditor
	r.crawler = crawl.New(ctx, r.spider)

	pause := time.Second
	if mode == crawl.Background {
		pause = 50 * time.Millisecond
	}
	settling, stop := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan error, 1)
	go func() {
		err := r.auditor.KeepSettling(settling, pause)
		if err != nil {
			failed(err)
		}
		ended <- err
	}()
	r.stopSettling = sync.OnceValue(func() error {
		stop()
		return <-ended
	})
	return nil
}

func earlierRun(db *store.Store, settings string) (func(url string) *result.Record, error) {
	last, err := db.LastCrawl(settings)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	archive, err := db.Archive(last.ID)
	if err != nil {
		return nil, err
	}
	return archive.Earlier, nil
}

// end finishes the writes. Nothing may be committed any more.
func (r *session) end(state result.State) error {
	r.renderer.close()
	_ = r.proxy.Shutdown(context.Background()) // fails only with its context
	if err := r.stopSettling(); err != nil {
		_ = r.recorder.Close() // the same failure
		return err
	}
	r.auditor.Update(func(run *result.Run) { run.State, run.Ended = state, time.Now() })
	return cmp.Or(r.auditor.Settle(), r.recorder.Close())
}

// crawl runs a spider or a check from beginning to end. watch is called once the run has its ID.
func (r *session) crawl(ctx context.Context, db *store.Store, watch func() (stop func())) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	resuming := r.run.ID != 0
	if err := r.begin(ctx, db, func(error) { cancel() }); err != nil {
		return err
	}
	if resuming {
		if err := r.crawler.Resume(); err != nil {
			return errors.Join(err, r.end(result.Stopped))
		}
	}
	stop := watch()
	state := result.Stopped
	if r.crawler.Run() {
		state = result.Finished
	}
	stop()
	return r.end(state)
}
