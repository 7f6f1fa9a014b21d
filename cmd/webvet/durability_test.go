package main

import (
	"bytes"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var killRounds = flag.Int("kill-rounds", 1, "crawls that TestACrawlSurvivesKillsAtRandomMoments breaks up")

// query opens the database as any other program would.
func (u user) query(statement string) (answer string) {
	u.Helper()
	db, err := sql.Open("sqlite3", filepath.Join(u.folder, defaultDatabase))
	if err != nil {
		u.Fatal(err)
	}
	defer db.Close()
	if err := db.QueryRow(statement).Scan(&answer); err != nil && !errors.Is(err, sql.ErrNoRows) {
		u.Fatal(err)
	}
	return answer
}

// fails wants exit status 2, with these words.
func (u user) fails(command *exec.Cmd, words ...string) {
	u.Helper()
	out, err := command.CombinedOutput()
	if statusOf(err) != int(failed) {
		u.Errorf("%v: exit status %d, want 2: %.500s", command.Args, statusOf(err), out)
	}
	u.wantIn(string(out), words...)
}

// all lists every page and issue in full.
func (s seen) all() (lines []string) {
	for _, page := range s.Pages {
		lines = append(lines, fmt.Sprint(page))
	}
	return lines
}

// tangledSite has a bit of all that a crawl keeps track of. It calls each before it answers with a page.
func tangledSite(u user, pages int, each func()) *origin {
	return u.serve(routes{"/gone": answer(404), "*": func(w http.ResponseWriter, r *http.Request) {
		each()
		kind, number, _ := strings.Cut(r.URL.Path[1:], "/")
		n, _ := strconv.Atoi(number)
		switch kind {
		case "moved":
			http.Redirect(w, r, fmt.Sprint("/page/", n), http.StatusMovedPermanently)
		case "sheet":
			w.Header().Set("Content-Type", "text/css")
			fmt.Fprintf(w, "p { colr: red; background: url(/image/%d) }", 100+n)
		case "image":
			answer(200+204*(n%2), "Content-Type", "image/png")(w, r)
		case "robots.txt":
			fmt.Fprintf(w, "User-agent: *\nDisallow: /private\nSitemap: http://%s/sitemap.txt\n", r.Host)
		case "sitemap.txt":
			w.Header().Set("Content-Type", "text/plain")
			fmt.Fprintf(w, "http://%s/orphan/0\n", r.Host)
		default:
			sendPage(w, fmt.Sprint("Page ", n%50), fmt.Sprintf(`<link rel=stylesheet href="/sheet/%d"><img src="/image/%d"><p id=x><p id=x>`, n%7, n%20)+
				links(fmt.Sprint("/page/", (2*n+1)%pages, "#x"), fmt.Sprint("/moved/", (2*n+2)%pages, "#y"), "/gone", "/private", "/logout"))
		}
	}})
}

func TestACrawlSurvivesKillsAtRandomMoments(t *testing.T) {
	u := newUser(t)
	var countdown atomic.Int32
	var slow atomic.Bool
	strike := make(chan struct{}, 1)
	site := tangledSite(u, 150, func() {
		if countdown.Add(-1) == 0 {
			strike <- struct{}{}
		}
		if slow.Load() {
			time.Sleep(8 * time.Millisecond)
		}
	})
	crawl := []string{"--concurrency", "2", site.URL + "/"}
	unbroken := u.run(1, "crawl", crawl...).all()
	slow.Store(true)
	for round := range *killRounds {
		random := rand.New(rand.NewPCG(9, uint64(round)))
		u.folder = t.TempDir()
		for args, kills := crawl, 1; ; args, kills = []string{"--resume"}, kills+1 {
			if countdown.Store(0); kills <= 2 {
				countdown.Store(1 + random.Int32N(200))
			}
			unfinished := u.crawlUntilKilled(args, strike, random)
			if u.want("integrity", []string{u.query("PRAGMA integrity_check")}, "ok"); !unfinished {
				break
			}
		}
		u.want(fmt.Sprint("round ", round), u.run(1, "report").all(), unbroken...)
	}
}

// crawlUntilKilled kills a crawl a random while after strike, and reports whether that left it unfinished.
func (u user) crawlUntilKilled(args []string, strike <-chan struct{}, random *rand.Rand) bool {
	crawl := u.command(append([]string{"crawl"}, args...)...)
	if err := crawl.Start(); err != nil {
		u.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- crawl.Wait() }()
	select {
	case <-strike:
		time.Sleep(time.Duration(random.IntN(30_000)) * time.Microsecond)
		_ = crawl.Process.Kill() // it may just have ended
		<-ended
	case err := <-ended:
		if statusOf(err) != int(foundErrors) {
			u.Fatalf("crawl %v: %v", args, err)
		}
	}
	return statusOf(u.command("report").Run()) == int(incomplete)
}

func TestAFileThatIsNotOursIsLeftAlone(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": ""})
	path := filepath.Join(u.folder, defaultDatabase)
	for words, spoil := range map[string]func(){
		"not a database": func() { u.write(defaultDatabase, strings.Repeat("Dear diary. ", 100)) },
		"newer":          func() { u.query("PRAGMA user_version = 9999") },
	} {
		_ = os.RemoveAll(filepath.Dir(path))
		u.run(0, "crawl", "--only", "html", site.URL)
		spoil()
		before, _ := os.ReadFile(path)
		for _, args := range [][]string{{"crawl", site.URL}, {"crawl", "--resume"}, {"proxy", "--listen", "127.0.0.1:0", site.URL}, {"report"}} {
			u.fails(u.command(args...), "webvet.db", words)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("the file that is %s was changed", words)
		}
	}
}

func TestAProxyACrawlAndReportsShareOneDatabase(t *testing.T) {
	u := newUser(t)
	site := tangledSite(u, 100, func() { time.Sleep(2 * time.Millisecond) })
	p := u.startProxy("--only", "html", site.URL)
	crawled := make(chan []byte, 2)
	for range cap(crawled) {
		go func() {
			out, _ := u.command("crawl", "--format", "json", "--fresh", site.URL).Output()
			crawled <- out
		}()
	}
	var browsed []string
	for len(crawled) < cap(crawled) {
		browsed = append(browsed, fmt.Sprint("/browsed/", len(browsed)))
		p.send("GET", site.URL+browsed[len(browsed)-1])
		if out, err := u.command("report").CombinedOutput(); statusOf(err) == int(failed) {
			t.Fatalf("report: %s", out)
		}
	}
	u.want("browsed", p.stop(1).with("checked"), browsed...)
	alone := u.run(1, "crawl", "--db", "alone.db", site.URL).all()
	for range cap(crawled) {
		u.want("crawled", u.read(<-crawled).all(), alone...)
	}
}
