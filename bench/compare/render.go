package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"webvet/browser"
)

//go:embed playwright.js
var playwrightScript []byte

func (b *bench) render() error {
	chromium, err := browser.Find("")
	if err != nil {
		return fmt.Errorf("%w: %w", errMissing, err)
	}
	return b.serveEach(b.sites, "http", func(s site, server *nginx) error {
		var pages []string
		webvet := &row{tool: "webvet", run: func() (sample, error) {
			return b.inFreshFolder(func(folder string) (sample, error) {
				cost, run, err := b.crawlAndRead(folder, s.crawlArgs(server.origin,
					"--render", "--browser", chromium, "--tabs", strconv.Itoa(b.tabs), "--max-pages", strconv.Itoa(b.renderingPages)))
				pages = nil
				for _, page := range run.Pages {
					if page.Outcome == "checked" && page.Type == "text/html" {
						pages = append(pages, page.URL)
					}
				}
				if slices.Contains(run.Run.Skipped, "js") {
					err = cmp.Or(err, errors.New("the pages were not rendered"))
				}
				return cost.did(len(pages), 1, err)
			})
		}}
		playwright := &row{tool: "Playwright with axe-core", run: func() (sample, error) {
			if webvet.err != nil {
				return sample{}, errors.New("webvet found no pages to load")
			}
			return b.playwright(chromium, pages)
		}}
		race(b.rounds, webvet, playwright)
		playwright.wallAgainst(webvet, 2)
		b.print(fmt.Sprintf("%s, %d tabs", s.name, b.tabs), webvet, playwright)
		return nil
	})
}

func (b *bench) playwright(chromium string, pages []string) (sample, error) {
	job, err := json.Marshal(map[string]any{"chromium": chromium, "tabs": b.tabs, "pages": pages})
	err = cmp.Or(err, os.WriteFile(filepath.Join(b.scratch, "job.json"), job, 0o600), os.WriteFile(filepath.Join(b.scratch, "playwright.mjs"), playwrightScript, 0o600))
	if err != nil {
		return sample{}, err
	}
	// Only require, not import, looks in NODE_PATH.
	cost, err := b.run(b.scratch, 0, "node", "--eval", `import("./playwright.mjs").then(script =>
		script.audit(require("playwright-core").chromium, require.resolve("axe-core/axe.min.js"), require("./job.json")))`)
	if strings.Contains(cost.output, "MODULE_NOT_FOUND") {
		err = fmt.Errorf("%w: playwright-core and axe-core are not both in NODE_PATH", errMissing)
	}
	return cost.did(strings.Count(cost.output, "audited "), most(len(pages)), err)
}
