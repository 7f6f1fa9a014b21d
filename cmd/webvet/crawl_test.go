package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestEachTargetIsFetchedOnceAndHeadIsConfirmedByGet(t *testing.T) {
	u := newUser(t)
	outside := u.serve(routes{"/ok": "", "/part": `<p id="here">`, "/no-head": func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			w.WriteHeader(http.StatusNotFound)
		}
	}})
	shared := links("/a", "/b", "/old", outside.URL+"/ok", outside.URL+"/no-head", outside.URL+"/gone", outside.URL+"/part#here")
	site := u.serve(routes{"/": shared, "/a": shared, "/b": shared, "/old": answer(301, "Location", "/b")})
	report := u.run(1, "crawl", "--only", "link/broken,link/missing-anchor", site.URL)
	u.want("issues", report.issues("link/"), "/ link/broken /gone", "/a link/broken /gone", "/b link/broken /gone")
	u.want("own requests", site.log(), "GET /", "GET /a", "GET /b", "GET /old")
	u.want("outside requests", outside.log(), "HEAD /ok", "HEAD /no-head", "GET /no-head", "HEAD /gone", "GET /gone", "GET /part")
}

func TestWhatCannotBeVerifiedIsNoError(t *testing.T) {
	u := newUser(t)
	outside := u.serve(routes{
		"/login": answer(401), "/private": answer(403), "/odd": answer(999), "/busy": answer(429, "Retry-After", "3600"),
		"/wall": answer(404, "Cf-Mitigated", "challenge"), "/page": "<p>Made by script.",
	})
	var targets []string
	for _, path := range []string{"/login", "/private", "/odd", "/busy", "/wall", "/page#late"} {
		targets = append(targets, outside.URL+path)
	}
	report := u.run(0, "check", "--only", "link", u.serve(routes{"/": links(targets...)}).URL)
	u.want("issues", report.issues("link/"), "/ link/unverified /login", "/ link/unverified /private", "/ link/unverified /odd",
		"/ link/unverified /busy", "/ link/unverified /wall", "/ link/missing-anchor /page#late")
}

func hijack(raw string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			fmt.Fprint(conn, raw)
			conn.Close()
		}
	}
}

func TestAFaultCostsOneURLAndIsNamed(t *testing.T) {
	u := newUser(t)
	const head = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
	site := u.serve(routes{
		"/": links("/reset", "/half", "/gzip", "/stall", "/deep", "/fine"), "/fine": "",
		"/reset": hijack(""),
		"/half":  hijack(head + "Content-Length: 999\r\n\r\n<p id=a><p id=a>"),
		"/gzip":  hijack(head + "Content-Encoding: gzip\r\nContent-Length: 5\r\n\r\nplain"),
		"/stall": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"/deep":  strings.Repeat("<div>", 10_001),
	})
	report := u.run(0, "crawl", "--only", "html,link", "--timeout", "2", site.URL)
	u.want("checked", report.with("checked"), "/", "/fine")
	u.want("failed", report.with("fetch-failed"), "/reset", "/half", "/gzip", "/stall")
	u.want("refused", report.with("over-limit"), "/deep")
	u.wantIn(report.text, "gzip", "nest")
}

func TestAPassingFaultIsTriedAgain(t *testing.T) {
	u := newUser(t)
	var tries atomic.Int32
	site := u.serve(routes{"/": links("/flaky", "/reset"), "/reset": hijack(""), "/flaky": func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) < 3 {
			hijack("")(w, r)
		} else {
			sendPage(w, "Flaky", "")
		}
	}})
	report := u.run(0, "crawl", "--only", "html,link", site.URL)
	u.want("checked in "+report.text, report.with("checked"), "/", "/flaky")
}

func TestAFamilyThatIsNotSelectedCostsNoRequest(t *testing.T) {
	u := newUser(t)
	outside := u.serve(nil)
	site := u.serve(routes{"/": `<img src="/i.png" alt=""><link rel="stylesheet" href="/s.css">` + links("/a", outside.URL), "/a": ""})
	u.run(0, "crawl", "--only", "html", site.URL)
	u.want("requests", append(site.log(), outside.log()...), "GET /", "GET /a")
}

func TestAFolderAndItsIndexAreOnePage(t *testing.T) {
	u := newUser(t)
	same := func(w http.ResponseWriter, _ *http.Request) { sendPage(w, "Same", "") }
	site := u.serve(routes{
		"/":   links("/a/index.html", "/a/", "/b/", "/b/index.html", "/c/", "/c/index.html"),
		"/a/": same, "/a/index.html": same, "/b/": same, "/b/index.html": same, "/c/": "one", "/c/index.html": "another",
	})
	report := u.run(0, "crawl", "--only", "html", "--concurrency", "1", site.URL)
	u.want("checked", report.with("checked"), "/", "/a/", "/b/", "/c/", "/c/index.html")
	u.want("identical", report.with("identical"), "/a/index.html", "/b/index.html")
}

// randomSite answers after random delays, so that responses overtake each other.
func randomSite(u user, seed uint64, size int) (site *origin, linksOf [][]int) {
	random := rand.New(rand.NewPCG(seed, 0))
	pages := routes{}
	for i := range size {
		var to []int
		var targets []string
		for range 2 + random.IntN(3) {
			to = append(to, random.IntN(size))
			targets = append(targets, fmt.Sprintf("/%d#part%d", to[len(to)-1], random.IntN(8)))
		}
		linksOf = append(linksOf, to)
		body := links(targets...) + `<p id="part0"><p id="part1"><p id="part2">`
		pages["/"+strconv.Itoa(i)] = func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(rand.N(4 * time.Millisecond))
			sendPage(w, fmt.Sprint("Page ", i%20), body)
		}
	}
	return u.serve(pages), linksOf
}

func breadthFirst(linksOf [][]int) (paths []string, hops []int) {
	queue, hops := []int{0}, []int{0}
	for i := 0; i < len(queue); i++ {
		paths = append(paths, "/"+strconv.Itoa(queue[i]))
		for _, next := range linksOf[queue[i]] {
			if !slices.Contains(queue, next) {
				queue, hops = append(queue, next), append(hops, hops[i]+1)
			}
		}
	}
	return paths, hops
}

func TestLimitsGiveTheBreadthFirstPrefix(t *testing.T) {
	u := newUser(t)
	for seed := range uint64(3) {
		site, linksOf := randomSite(u, seed, 80)
		order, hops := breadthFirst(linksOf)
		crawl := func(flag, limit string) []string {
			return u.run(0, "crawl", "--only", "html", flag, limit, site.URL+"/0").with("checked")
		}
		u.want("--max-pages", crawl("--max-pages", "25"), order[:25]...)
		u.want("--max-hops", crawl("--max-hops", "3"), order[:slices.Index(hops, 4)]...)
	}
}

func TestTheReportDoesNotDependOnTheOrderOfTheCrawl(t *testing.T) {
	u := newUser(t)
	site, _ := randomSite(u, 7, 80)
	serial := u.run(1, "crawl", "--fresh", "--concurrency", "1", site.URL+"/0").issues("")
	u.want("issues", u.run(1, "crawl", "--fresh", "--concurrency", "16", site.URL+"/0").issues(""), serial...)
}

func TestFailingPagesCountTheirLinks(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": links("/1", "/2", "/3", "/4"), "/1": links("/gone"), "/2": "", "/3": links("/2#none"), "/4": links("/gone")})
	report := u.run(1, "crawl", "--only", "link", "--max-failing-pages", "2", site.URL)
	u.want("checked", report.with("checked"), "/", "/1", "/2", "/3")
	u.wantIn(report.text, "--max-failing-pages 2")
}

func TestAnEndlessCalendarEnds(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": links("/calendar?year=2027&month=1"), "/calendar": func(w http.ResponseWriter, r *http.Request) {
		year, _ := strconv.Atoi(r.FormValue("year"))
		month, _ := strconv.Atoi(r.FormValue("month"))
		sendPage(w, r.URL.RawQuery, links(fmt.Sprintf("/calendar?year=%d&amp;month=%d", year+month/12, month%12+1)))
	}})
	u.wantIn(u.run(0, "crawl", "--only", "link", site.URL).text, "--traps off")
}

func TestDelayAndCrawlDelaySpaceRequests(t *testing.T) {
	u := newUser(t)
	for _, robots := range []string{"", "User-agent: *\nCrawl-delay: 0.2\n"} {
		site := u.serve(routes{"/": links("/a", "/b", "/c"), "*": "", "/robots.txt": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, robots) }})
		delay := map[bool]string{true: "0.2", false: "0"}[robots == ""]
		began := time.Now()
		u.run(0, "crawl", "--only", "link", "--delay", delay, site.URL)
		if took := time.Since(began); took < 600*time.Millisecond {
			t.Errorf("three delays of 0.2 s passed in %v", took)
		}
	}
}

func TestASecondCrawlAsksConditionallyAndJudgesLinksAnew(t *testing.T) {
	u := newUser(t)
	contentType := atomic.Value{}
	contentType.Store("text/html; charset=utf-8")
	tagged := func(tag, body string) func(http.ResponseWriter, *http.Request) {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType.Load().(string))
			w.Header().Set("Etag", `"`+tag+`"`)
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(document(tag, body)))
		}
	}
	site := u.serve(routes{"/": tagged("home", links("/a", "/b")), "/a": tagged("a", "<p id=x><p id=x>"+links("/b#part")), "/b": tagged("b", "<p id=part>")})
	first := u.run(1, "crawl", site.URL)
	site.taken()
	u.want("an unchanged site", u.run(1, "crawl", site.URL).issues(""), first.issues("")...)
	for _, request := range site.taken() {
		if request.URL.Path != "/" && request.Header.Get("If-None-Match") == "" {
			t.Errorf("%s was fetched whole", request.URL)
		}
	}
	site.set("/b", tagged("b2", "<p id=renamed>"))
	u.want("a changed target", u.run(1, "crawl", site.URL).issues("link/"), "/a link/missing-anchor /b#part")
	u.want("changed rules", u.run(1, "crawl", "--skip", "html/duplicate-id", site.URL).issues("html/"))

	contentType.Store("text/html; charset=iso-8859-2")
	second := u.run(1, "crawl", site.URL)
	u.want("a header that a 304 hides", second.issues(""), u.run(1, "crawl", "--fresh", site.URL).issues("")...)
}

func TestAStartIsCrawledWhereItsRedirectEnds(t *testing.T) {
	u := newUser(t)
	secure := u.unstarted(routes{"/": links("/a"), "/a": ""})
	secure.StartTLS()
	plain := u.serve(routes{"/": answer(301, "Location", secure.URL+"/")})
	report := u.run(0, "crawl", "--only", "html", "--offline", "--ca-file", u.trust(secure), plain.URL)
	u.want("checked", report.with("checked"), "/", "/a")
	u.wantIn(u.run(3, "crawl", "--only", "html", secure.URL).text, "certificate")
}
