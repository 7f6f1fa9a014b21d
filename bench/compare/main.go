// Compare measures webvet and its peers in turn on the same work, and prints Markdown tables.
//
//	go run ./bench/compare [-only NAME,...] [-rounds N] [SITE-FOLDER...]
//
// Peers are found on PATH, Nu through VNU_JAR, and Playwright and axe-core through NODE_PATH.
// All traffic stays on loopback. The exit status is 1 if any work could not be verified;
// a missed target or a missing peer shows only in the tables.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

type measurement struct {
	name, about string
	take        func(*bench) error
}

var measurements = []measurement{
	{"crawl", "All default checks, stored, report printed. Work is the pages that nginx served; lychee cannot crawl, and is given webvet's.", (*bench).crawl},
	{"recrawl", "A second crawl of an unchanged site, which must report the same issues.", (*bench).recrawl},
	{"html", "`check --only html` on a folder.", (*bench).html},
	{"startup", "`check` on one small file.", (*bench).startup},
	{"css", "`check --only css` on real style sheets, start-up included.", (*bench).css},
	{"proxy", "Every page over HTTPS, 8 at a time. webvet's clock runs until it has validated and stored them, and exited. CPU includes start-up.", (*bench).proxy},
	{"delay", "Each page over HTTPS with and without the proxy, 50 ms apart. Wall is the difference.", (*bench).delay},
	{"download", "One HTTPS download through the proxy. Work is in MiB.", (*bench).download},
	{"latency", "An origin with 50 ms of latency links to 40 hosts that take 300 ms and one that takes 3 s. Work is the URLs requested.", (*bench).latency},
	{"scale", "One crawl of a generated site with 20 links and a few faults a page. Its server shares the processors.", (*bench).scale},
	{"render", "`crawl --render`, and Playwright with axe-core on the same pages. CPU and memory may leave out Chromium's.", (*bench).render},
	{"interfaces", "The other commands, after a small and a large crawl. Work is the bytes printed.", (*bench).interfaces},
}

// bench holds the settings, and what the measurements share.
type bench struct {
	ctx                        context.Context
	binary, scratch, sheets    string
	sites                      []site
	rounds, tabs, downloadMiB  int
	delayPages, latencyPages   int
	scalePages, renderingPages int
	failed                     bool
}

func main() {
	if err := compare(); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func compare() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b := &bench{ctx: ctx}
	var names []string
	for _, m := range measurements {
		names = append(names, m.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the measurements to take")
	flag.StringVar(&b.binary, "bin", "", "the webvet `program` (default: built from this module)")
	flag.StringVar(&b.sheets, "css", "", "css: `files or folders` of style sheets, separated by commas (default: the sites)")
	flag.IntVar(&b.rounds, "rounds", 5, "rounds to take the median of")
	flag.IntVar(&b.delayPages, "delay-pages", 500, "delay: pages to browse")
	flag.IntVar(&b.downloadMiB, "download-mib", 2048, "download: the size, which is compared with an eighth of it")
	flag.IntVar(&b.latencyPages, "latency-pages", 1000, "latency: pages of the site")
	flag.IntVar(&b.scalePages, "scale-pages", 1_000_000, "scale: pages of the site, which is compared with a tenth of it")
	flag.IntVar(&b.renderingPages, "render-pages", 50, "render: pages of each site")
	flag.IntVar(&b.tabs, "tabs", runtime.NumCPU(), "render: pages at once")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no measurement %q: choose from %s", name, strings.Join(names, ", "))
		}
	}
	if min(b.rounds, b.tabs, b.delayPages, b.latencyPages, b.renderingPages, b.downloadMiB/8, b.scalePages/10) < 1 {
		return errors.New("counts must be at least 1, -download-mib at least 8 and -scale-pages at least 10")
	}
	if b.sites, err = findSites(flag.Args()); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "webvet-compare"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if err := b.build(); err != nil {
		return err
	}

	fmt.Printf("%s/%s, %d processors, medians of %d rounds. Peak memory never reads below this command's own, about 10 MiB.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.rounds)
	for _, m := range measurements {
		if slices.Contains(chosen, m.name) && ctx.Err() == nil {
			printHeading(m)
			if err := m.take(b); err != nil {
				b.print(m.name, &row{err: err})
			}
		}
	}
	if b.failed {
		return errors.New("some work failed or could not be verified")
	}
	return ctx.Err()
}

func (b *bench) build() (err error) {
	if b.binary != "" {
		if b.binary, err = exec.LookPath(b.binary); err == nil {
			b.binary, err = filepath.Abs(b.binary)
		}
		return err
	}
	b.binary = filepath.Join(b.scratch, "webvet.exe") // Windows needs the suffix, and the others ignore it
	build := exec.CommandContext(b.ctx, "go", "build", "-o", b.binary, "webvet/cmd/webvet")
	build.Stderr = os.Stderr
	return build.Run()
}
