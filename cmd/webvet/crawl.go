package main

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"webvet/audit/result"
	"webvet/crawl"
	"webvet/proxy"
	"webvet/store"
)

func newCrawlCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "crawl START...",
		Short: "Crawl a site from URLs, files or folders, and report on it",
		Long:  "Crawl a site from URLs, files or folders, record the run, and print a report.",
		Example: `  webvet crawl https://example.com/docs/
  webvet crawl ./public --map https://example.com/=./public
  webvet crawl https://example.com/ --only link --exclude /archive/
  webvet crawl http://localhost:3000/ --render --cookies state.json`,
		RunE: func(command *cobra.Command, args []string) error { return runCrawl(command.Context(), s, args) },
	}, s, startFlags, listFlags, checkFlags, scopeFlags, spiderFlags, networkFlags, loginFlags, renderFlags, browserFlags, outputFlags, gateFlags, notifyFlags, databaseFlags)
}

func newCheckCommand() *cobra.Command {
	s := &settings{}
	return withFlags(&cobra.Command{
		Use:   "check INPUT...",
		Short: "Check just these files, folders or URLs, and their links",
		Long:  "Check just these files, folders or URLs, or - for standard input, and their links.\nNo link is crawled and nothing is stored.",
		Example: `  webvet check index.html style.css
  webvet check --only html ./public
  curl -s https://example.com/ | webvet check --only html -`,
		RunE: func(command *cobra.Command, args []string) error {
			run, err := prepareFor(s, crawl.Listed, args)
			if err != nil {
				return err
			}
			db, err := store.Scratch()
			if err != nil {
				return err
			}
			return crawlAndReport(command.Context(), run, db)
		},
	}, s, startFlags, listFlags, typeFlags, checkFlags, scopeFlags, networkFlags, loginFlags, renderFlags, browserFlags, outputFlags, gateFlags)
}

func prepareFor(s *settings, mode crawl.Mode, args []string) (*session, error) {
	if err := s.output.prepare(); err != nil {
		return nil, err
	}
	p, err := s.plan(mode, args)
	if err != nil {
		return nil, err
	}
	return prepare(s, p, proxy.Options{})
}

func runCrawl(ctx context.Context, s *settings, args []string) error {
	if s.resume {
		return resumeCrawl(ctx, s, args)
	}
	run, err := prepareFor(s, crawl.Spider, args)
	if err != nil {
		return err
	}
	db, err := s.openDatabase()
	if err != nil {
		return err
	}
	return crawlAndReport(ctx, run, db)
}

// crawlAndReport closes db.
func crawlAndReport(ctx context.Context, run *session, db *store.Store) error {
	defer db.Close()
	if err := run.crawl(ctx, db, func() func() { return showProgress(run.crawler) }); err != nil {
		return err
	}
	return run.settings.output.finish(ctx, db, run.run.ID)
}

func resumeCrawl(ctx context.Context, s *settings, args []string) error {
	db, err := store.OpenExisting(s.databaseName())
	if err != nil {
		return err
	}
	run, err := prepareResumed(s, args, db)
	if err != nil {
		return errors.Join(err, db.Close())
	}
	return crawlAndReport(ctx, run, db)
}

func prepareResumed(s *settings, args []string, db *store.Store) (*session, error) {
	last, err := db.LastUnfinishedCrawl()
	if err != nil {
		return nil, err
	}
	if alive, err := db.Alive(last); err != nil {
		return nil, err
	} else if alive {
		return nil, fmt.Errorf("run %d is still being crawled by another webvet", last.ID)
	}
	// What was not said again is as it was, but for credentials, which are never stored.
	if len(args) == 0 && len(s.urlLists) == 0 {
		args = last.Starts
	}
	if err := s.recall(last.Flags); err != nil {
		return nil, err
	}
	run, err := prepareFor(s, crawl.Spider, args)
	switch {
	case err != nil:
		return nil, err
	case !slices.Equal(run.run.Starts, last.Starts):
		return nil, fmt.Errorf("the unfinished crawl (run %d) started at %s: name the same starts, or none", last.ID, last.Starts[0])
	case last.LoggedIn && !run.run.LoggedIn:
		return nil, fmt.Errorf("run %d was logged in, and credentials are never stored: give them again", last.ID)
	case run.run.Settings != last.Settings || !reflect.DeepEqual(run.run.Scope.Options, last.Scope.Options):
		return nil, fmt.Errorf("the checks, the scope or webvet itself have changed since run %d began: undo that, or crawl without --resume", last.ID)
	}
	last.State, last.Ended, last.Incomplete = result.Running, time.Time{}, ""
	run.run = last
	return run, nil
}
