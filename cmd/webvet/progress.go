package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"webvet/crawl"
)

// showProgress draws a bar on a terminal, and else prints a line now and then. A short run shows nothing.
func showProgress(crawler *crawl.Crawler) (stop func()) {
	began := time.Now()
	every, clear := 5*time.Second, func() {}
	show := func(done, known int) {
		rate := float64(done) / time.Since(began).Seconds()
		left := time.Duration(float64(known-done) / max(rate, 0.01) * float64(time.Second))
		fmt.Fprintf(os.Stderr, "%d of %d URLs, %.0f a second, %s left\n", done, known, rate, left.Round(time.Second))
	}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		bar := progressbar.NewOptions(1,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(24), progressbar.OptionShowCount(),
			progressbar.OptionShowIts(), progressbar.OptionSetItsString("URLs"), progressbar.OptionSetPredictTime(true))
		every, clear = 150*time.Millisecond, func() { _ = bar.Clear() }
		show = func(done, known int) {
			// The bar would end for good if it were ever full, and more URLs may yet be found.
			bar.ChangeMax(max(known, done+1))
			_ = bar.Set(done) // a lost frame does no harm
		}
	}
	quit, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		defer clear()
		for ticks := time.Tick(every); ; {
			select {
			case <-ticks:
				show(crawler.Progress())
			case <-quit:
				return
			}
		}
	}()
	return func() {
		close(quit)
		<-ended
	}
}
