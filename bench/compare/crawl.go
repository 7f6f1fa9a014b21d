package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// most allows for tools that differ a little on what a link or a page is.
func most(pages int) int { return (pages*9 + 9) / 10 }

// start is where the crawlers begin. Not every peer follows an index that only refreshes to another page.
func (s site) start(origin string) string {
	index, _ := os.ReadFile(filepath.Join(s.folder, "index.html")) // the crawl reports an unreadable one
	if match := refresh.FindSubmatch(index); match != nil && slices.Contains(s.pages, filepath.FromSlash(string(match[1]))) {
		return pageURL(origin, string(match[1]))
	}
	return origin + "/"
}

var refresh = regexp.MustCompile(`(?i)http-equiv="refresh" content="\d+; *url=([^"]+)"`)

func (s site) crawlArgs(origin string, more ...string) []string {
	return append([]string{"crawl", "--offline", "--boundary", "site", s.start(origin)}, more...)
}

func (b *bench) muffet(start, include string) (sample, error) {
	return b.run(b.scratch, 1, "muffet", "--include", include, "--max-response-body-size", "100000000", start)
}

func (b *bench) crawl() error {
	return b.serveEach(b.sites, "http", func(s site, server *nginx) error {
		start, inside := s.start(server.origin), regexp.QuoteMeta(server.origin)+"(/|$)"
		// A first crawl warms the file cache, and finds the pages that every tool must fetch.
		_, err := b.webvet(1, s.crawlArgs(server.origin)...)
		pages, logErr := server.takePages()
		list := filepath.Join(server.Dir, "pages.txt")
		if err = cmp.Or(err, logErr, os.WriteFile(list, []byte(strings.Join(pages, "\n")), 0o600)); err != nil {
			return err
		}
		served := func(s sample, err error) (sample, error) {
			fetched, logErr := server.takePages()
			return s.did(len(fetched), most(len(pages)), cmp.Or(err, logErr))
		}
		webvet := &row{tool: "webvet", run: func() (sample, error) {
			return served(b.webvet(most(len(pages)), s.crawlArgs(server.origin)...))
		}}
		muffet := &row{tool: "muffet", run: func() (sample, error) {
			return served(b.muffet(start, "^"+inside))
		}}
		lychee := &row{tool: "lychee", once: true, run: func() (sample, error) {
			return served(b.run(b.scratch, 2, "lychee", "--no-progress", "--exclude", ".*", "--include", "^"+inside, "--max-retries", "0",
				"--host-concurrency", "32", "--host-request-interval", "0ms", "--files-from", list))
		}}
		linkinator := &row{tool: "linkinator", once: true, run: func() (sample, error) {
			return served(b.run(b.scratch, 1, "linkinator", server.origin+"/", start, "--recurse", "--verbosity", "error", "--skip", "^(?!"+inside+")"))
		}}
		race(b.rounds, webvet, muffet, lychee, linkinator)
		muffet.wallAgainst(webvet, 2)
		lychee.wallAgainst(webvet, 0)
		linkinator.wallAgainst(webvet, 0)
		b.print(s.name, webvet, muffet, lychee, linkinator)
		return nil
	})
}

func (b *bench) recrawl() error {
	return b.serveEach(b.sites, "http", func(s site, server *nginx) error {
		var folder string
		var before storedRun
		first := &row{tool: "first crawl"}
		first.run = func() (cost sample, err error) {
			if folder, err = os.MkdirTemp(b.scratch, "run"); err == nil {
				cost, before, err = b.crawlAndRead(folder, s.crawlArgs(server.origin))
			}
			return cost, err
		}
		second := &row{tool: "second crawl", run: func() (sample, error) {
			if first.err != nil {
				return sample{}, first.err
			}
			defer os.RemoveAll(folder)
			cost, after, err := b.crawlAndRead(folder, s.crawlArgs(server.origin))
			return cost, cmp.Or(err, sameIssues(before.Pages, after.Pages))
		}}
		race(b.rounds, first, second)
		second.atLeast("same issues, %s× as fast", ratio(first.wall, second.wall), 3)
		b.print(s.name, first, second)
		return nil
	})
}

// storedRun is part of the JSON report.
type storedRun struct {
	Run   struct{ Skipped []string }
	Pages []storedPage
}

type storedPage struct {
	URL, Outcome, Type string
	Issues             json.RawMessage
}

// crawlAndRead times a crawl, and then reads its report, with the pages in order of URL.
func (b *bench) crawlAndRead(folder string, args []string) (cost sample, run storedRun, err error) {
	if cost, err = b.webvetIn(folder, 1, args...); err != nil {
		return cost, run, err
	}
	report, err := b.run(folder, 1, b.binary, "report", "--format", "json", "--max-messages", "0")
	err = cmp.Or(err, json.Unmarshal([]byte(report.output), &run))
	slices.SortFunc(run.Pages, func(a, b storedPage) int { return strings.Compare(a.URL, b.URL) })
	return cost, run, err
}

func sameIssues(before, after []storedPage) error {
	if len(before) != len(after) || len(before) == 0 {
		return fmt.Errorf("the reports list %d and %d pages", len(before), len(after))
	}
	for i, page := range before {
		if page.URL != after[i].URL || !bytes.Equal(page.Issues, after[i].Issues) {
			return fmt.Errorf("the reports differ at %s", page.URL)
		}
	}
	return nil
}
