package main

import (
	"fmt"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
)

// stallingSite holds every page from number 40 until open is set.
func stallingSite(u user) (site *origin, open *atomic.Bool) {
	open = &atomic.Bool{}
	return u.serve(routes{"/robots.txt": answer(404), "/gone": answer(404), "*": func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.URL.Path[1:])
		if n >= 40 && !open.Load() {
			<-r.Context().Done()
			return
		}
		sendPage(w, fmt.Sprint("Page ", n%30), "<p id=x><p id=x>"+links(fmt.Sprint("/", min(2*n+1, 99), "#x"), fmt.Sprint("/", min(2*n+2, 99), "#y"), "/gone"))
	}}), open
}

func TestResumeEndsAsAnUnbrokenCrawlWould(t *testing.T) {
	for name, signal := range map[string]os.Signal{"kill": os.Kill, "interrupt": os.Interrupt} {
		t.Run(name, func(t *testing.T) {
			if signal == os.Interrupt && runtime.GOOS == "windows" {
				t.Skip("Windows cannot send an interrupt to one process")
			}
			u := newUser(t)
			site, open := stallingSite(u)
			crawl := u.command("crawl", "--skip", "http", "--concurrency", "64", site.URL+"/0")
			if err := crawl.Start(); err != nil {
				t.Fatal(err)
			}
			var stored []string
			u.eventually("the first pages are stored", func() bool {
				if out, _ := u.command("report", "--format", "json").Output(); len(out) > 0 {
					stored = u.read(out).with("checked")
				}
				return len(stored) == 40
			})
			if err := crawl.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			if status := statusOf(crawl.Wait()); signal == os.Interrupt && status != 3 {
				t.Errorf("an interrupted crawl exits with %d, want 3", status)
			}
			u.run(3, "report")

			open.Store(true)
			site.taken()
			resumed := u.run(1, "crawl", "--resume")
			for _, request := range site.taken() {
				if slices.Contains(stored, request.URL.Path) {
					t.Errorf("%s was fetched again", request.URL)
				}
			}
			unbroken := u.run(1, "crawl", "--fresh", "--skip", "http", site.URL+"/0")
			u.want("pages", resumed.with("checked"), unbroken.with("checked")...)
			u.want("issues", resumed.issues(""), unbroken.issues("")...)
		})
	}
}
