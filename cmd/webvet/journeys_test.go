package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"webvet/browser"
)

// tab is a page in a Chromium that can reach nothing but loopback.
type tab struct {
	user
	ctx context.Context
}

func (u user) openTab() tab {
	path, err := browser.Find("")
	if errors.Is(err, browser.ErrNotFound) {
		u.Skip("this test needs Chromium, and none is installed")
	}
	ctx, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WindowSize(1280, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	ctx, _ = chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	u.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		cancel()
		release()
	})
	return tab{u, ctx}
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

// holds waits until an expression is true. It cannot be evaluated while a page loads.
func (t tab) holds(expression string) {
	t.Helper()
	t.eventually(expression, func() bool {
		ok, _ := chromedp.Run(t.ctx, chromedp.Evaluate[bool]("document.readyState === 'complete' && Boolean("+expression+")"))
		return ok
	})
}

func (t tab) shows(text string) {
	t.Helper()
	t.holds(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// follow puts the focus on the first link or button with a label, presses Enter, and waits for the next page.
func (t tab) follow(label string) {
	t.Helper()
	t.holds(fmt.Sprintf(`[...document.querySelectorAll("a, button")].find(e => e.checkVisibility() && e.innerText.startsWith(%q) && (e.focus(), window.left = true))`, label))
	t.do(chromedp.KeyEvent("\r"))
	t.holds("!window.left")
}

func TestJourneyFromAnEmptyDashboardToAFix(t *testing.T) {
	u := newUser(t)
	tab := u.openTab()
	site := faultySite(u)
	b, _ := u.startDashboard()
	tab.do(chromedp.Navigate(b.base), chromedp.SendKeys("[name=start]", site.URL))
	tab.follow("Start the crawl")
	tab.shows("finished")

	tab.follow(`The id "x"`)
	tab.shows("[[ignore]]")
	tab.follow("/docs/a:2")
	tab.holds(`document.querySelector("#at mark.error")?.textContent.includes("x") && document.querySelector(".chosen details").open`)
	site.set("/docs/a", "mended"+footer)
	tab.follow("Check again")
	tab.shows("mended")
	tab.follow("See what changed")
	tab.shows("html/duplicate-id")

	tab.do(chromedp.Navigate(b.base+"/runs/1/pages"), chromedp.SetValue("[name=in]", "text"), chromedp.KeyEvent("/"), chromedp.KeyEvent("window.ran"))
	tab.follow("Search")
	tab.shows("1 URL found")
	tab.follow("/odd")
	tab.holds(`document.querySelector("h1").innerText.includes("<script>") && !window.ran && document.scripts.length === 1`)

	site.set("/docs/a", stall)
	tab.follow("Runs")
	tab.do(chromedp.SendKeys("[name=start]", site.URL))
	tab.follow("Start the crawl")
	tab.follow("Stop the crawl")
	tab.shows("This run is incomplete")
	tab.follow("Runs")
	tab.follow("Delete")
	tab.follow("Delete")
	tab.holds(`!document.getElementById("run-3") && document.getElementById("run-2")`)
}

func TestJourneyOfBrowsingLive(t *testing.T) {
	u := newUser(t)
	tab := u.openTab()
	visits := &atomic.Int32{}
	visits.Store(1000)
	site := memberSite(u, visits, answer(302, "Location", "/login"))
	site.set("/a", twice)
	p := u.startProxy("--offline", "--only", "html", site.URL)
	browse := func(path string) { p.send("GET", site.URL+path, "Cookie", "session=s3cr3t") }

	tab.do(chromedp.Navigate(p.board().base))
	tab.shows("Waiting for the first page")
	tab.holds(`window.stayed = true`)
	browse("/a")
	tab.shows("html/duplicate-id")
	tab.holds("window.stayed")

	tab.follow("Follow the last page")
	tab.holds(`(document.querySelector(".finding details").open = true)`)
	site.set("/a", twice+footer)
	browse("/a")
	tab.shows("html/obsolete-element")
	tab.holds(`[...document.querySelectorAll(".finding")].filter(f => f.querySelector("details").open).map(f => f.querySelector("code").innerText).join() === "html/duplicate-id"`)
	site.set("/a", "mended")
	browse("/a")
	tab.shows("No issues")
	browse("/members/b")
	tab.shows("Member /members/b")

	site.taken()
	tab.follow("Crawl from here")
	tab.shows("finished")
	tab.shows("logged in")
	u.wantIn(p.board().get("/runs/2/pages").text(), "Member /c")
	if log := strings.Join(site.log(), " "); strings.Contains(log, "logout") || strings.Contains(log, "delete") {
		t.Errorf("the crawl sent %s", log)
	}
}

func TestJourneyOfAPageThatReachesForTheDashboard(t *testing.T) {
	u := newUser(t)
	tab := u.openTab()
	b, _ := u.startDashboard()
	site := u.serve(routes{})
	site.set("/", func(w http.ResponseWriter, _ *http.Request) {
		sendPage(w, "Curious", fmt.Sprintf(`<form method=post action="%[1]s/runs"><input name=start value="%[2]s"><button>Send</button></form>
			<script>fetch("%[1]s/runs").then(() => "read", () => "refused").then(word => document.body.append(word))</script>`, b.base, site.URL))
	})
	tab.do(chromedp.Navigate(site.URL))
	tab.shows("refused")
	tab.follow("Send")
	tab.shows("Other sites may not use")
	u.wantIn(b.get("/runs").text(), "No runs yet")
}
