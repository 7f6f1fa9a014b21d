package main

import (
	"cmp"
	"fmt"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
)

func (b *bench) interfaces() error {
	small := httptest.NewServer(generatedSite(10, nil))
	defer small.Close()
	if err := b.commandsAfter("10 generated pages", small.URL+"/", []string{"crawl", "--offline", small.URL}); err != nil {
		return err
	}
	if len(b.sites) == 0 {
		return errNoSites
	}
	largest := slices.MaxFunc(b.sites, func(a, b site) int { return len(a.pages) - len(b.pages) })
	return b.serveEach([]site{largest}, "http", func(s site, server *nginx) error {
		return b.commandsAfter(s.name, s.start(server.origin), s.crawlArgs(server.origin))
	})
}

// commandsAfter times the commands in the folder of a crawl. Each must print a text that shows that it did its job.
func (b *bench) commandsAfter(input, start string, crawl []string) error {
	folder, err := os.MkdirTemp(b.scratch, "run")
	if err != nil {
		return err
	}
	if _, err := b.webvetIn(folder, 1, crawl...); err != nil {
		return err
	}
	var rows []*row
	add := func(command, proof string, more ...string) {
		rows = append(rows, &row{tool: "`" + command + "`", run: func() (sample, error) {
			cost, err := b.run(folder, 1, b.binary, append(strings.Fields(command), more...)...)
			if cost.work = len(cost.output); !strings.Contains(cost.output, proof) {
				err = cmp.Or(err, fmt.Errorf("the output lacks %q: %s", proof, tail(cost.output)))
			}
			return cost, err
		}})
	}
	add("report", " document")
	add("report --show issues", " document")
	add("report --format json", `"pages":[`)
	add("report --format sarif", `"results"`)
	add("report --format junit", "</testsuites>")
	add("report --format csv", "severity")
	add("report --format html", "</html>")
	add("report --format github", " document")
	add("scope", start, start, "--start", start, "--offline")
	add("rules", "link/broken")
	race(b.rounds, rows...)
	b.print(input, rows...)
	return nil
}
