package main

import (
	"bufio"
	"database/sql"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"webvet/scope/weburl"
)

// board is a dashboard, as a browser without JavaScript uses it.
type board struct {
	user
	base string
}

// startDashboard also returns a function that interrupts it and waits for it to end well.
func (u user) startDashboard(args ...string) (b board, stop func()) {
	u.Helper()
	process := u.command(append([]string{"dashboard", "--offline", "--listen", "127.0.0.1:0"}, args...)...)
	stderr, _ := process.StderrPipe()
	if err := process.Start(); err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { _ = process.Wait() })
	said, _ := bufio.NewReader(stderr).ReadString('\n')
	base := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(said)
	if base == "" {
		u.Fatal("the dashboard did not start: " + said)
	}
	return board{u, base}, func() {
		if runtime.GOOS == "windows" {
			u.Skip("Windows cannot send an interrupt to one process")
		}
		_ = process.Process.Signal(os.Interrupt)
		if err := process.Wait(); err != nil {
			u.Fatal(err)
		}
	}
}

func (p *running) board() board { return board{p.user, "http://" + p.address} }

// view is a response of the dashboard, after redirects.
type view struct {
	path, html string
	header     http.Header
}

var markup = regexp.MustCompile(`(\s|<[^>]*>)+`)

func (v view) text() string { return html.UnescapeString(markup.ReplaceAllString(v.html, " ")) }

func (b board) request(status int, method, path string, form url.Values, header ...string) view {
	b.Helper()
	request, _ := http.NewRequestWithContext(b.Context(), method, b.base+path, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	v := view{response.Request.URL.RequestURI(), string(body), response.Header}
	if response.StatusCode != status {
		b.Fatalf("%s %s gave %d, want %d: %.1000s", method, path, response.StatusCode, status, v.text())
	}
	return v
}

func (b board) get(path string) view {
	b.Helper()
	return b.request(http.StatusOK, http.MethodGet, path, nil)
}

func (b board) post(status int, path string, fields ...string) view {
	b.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return b.request(status, http.MethodPost, path, form)
}

// awaits asks for a view until it has a text.
func (b board) awaits(path, text string) (v view) {
	b.Helper()
	b.eventually(path+" says "+text, func() bool {
		v = b.get(path)
		return strings.Contains(v.text(), text)
	})
	return v
}

// link returns the address of the first link whose text starts with a label.
func (b board) link(v view, label string) string {
	b.Helper()
	for _, match := range regexp.MustCompile(`(?s)<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>`).FindAllStringSubmatch(v.html, -1) {
		if strings.HasPrefix(strings.TrimSpace(view{html: match[2]}.text()), label) {
			path, _, _ := strings.Cut(html.UnescapeString(match[1]), "#")
			return path
		}
	}
	b.Fatalf("%s has no link %q: %.2000s", v.path, label, v.text())
	return ""
}

func (b board) wantNotIn(v view, parts ...string) {
	b.Helper()
	for _, part := range parts {
		if strings.Contains(v.text(), part) {
			b.Errorf("%s says %q: %.2000s", v.path, part, v.text())
		}
	}
}

const (
	twice  = "<p id=x>a<p id=x>b"
	footer = "<center>footer</center>"
	// awkward is what a site can put in a title, a link, a header or an attribute.
	awkward = `</title></div><script>window.ran=1</script><img src=x>"'&{{.}}` + "\u202e\x01\ufffe"
)

func faultySite(u user) *origin {
	return u.serve(routes{
		"/robots.txt": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "User-agent: *\nDisallow: /private\n")
		},
		"/":            links("/docs/a", "/docs/deep/b", "/odd?q=%01%3Cb%3E%ff", "/gone", "/moved", "/private", "/logout", "/docs/a#nowhere") + footer,
		"/docs/a":      twice + " The quick brown fox. 東京都の天気 <script>unspoken()</script>" + links("/gone") + footer,
		"/docs/deep/b": `<link rel=stylesheet href=/s.css><p>A brown café, and a quick one.</p>` + footer,
		"/x":           "",
		"/moved":       answer(301, "Location", "/docs/a"),
		"/s.css": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/css")
			_, _ = io.WriteString(w, "a { colr: red }\r\n")
		},
		"/odd": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Odd", "<script>window.ran=1</script>\xff")
			sendPage(w, html.EscapeString(awkward), awkward+`<p dir="`+html.EscapeString(awkward)+`"><a href="javascript:window.ran=1">`+html.EscapeString(awkward)+"</a>")
		},
	})
}

func TestWebvetFindsNothingWrongWithItsDashboard(t *testing.T) {
	u := newUser(t)
	site := faultySite(u)
	u.run(1, "crawl", "--offline", "--max-pages", "2", site.URL)
	u.run(1, "crawl", "--offline", site.URL)
	p := u.startProxy("--offline", site.URL)
	b := p.board()
	waiting := b.get("/")
	p.send("GET", site.URL+"/docs/a")
	p.send("POST", site.URL+"/docs/a", "Referer", site.URL+"/docs/a", "Accept", "text/html")
	b.awaits("/runs/3/live", "POST")

	paths := []string{
		"/", "/runs", "/setup", "/runs/1/delete", "/runs/2/delete", "/runs/3/follow", "/runs/3/pages/1", "/runs/1/compare?with=2&show=unvisited",
		"/runs/2/compare?show=remaining", "/runs/2/causes?severity=error&rule=html/duplicate-id", "/runs/2/links?rule=link/soft-404",
		"/runs/2/pages?q=brown&in=text", "/runs/2/pages?q=nothing", "/runs/2/pages?show=all&status=200&sort=size&folder=" + url.QueryEscape(site.URL+"/docs/"),
		"/runs/2/scope?url=/private", "/runs/2/scope?url=http://%5B",
	}
	b.awaits("/runs/2/pages?q=brown&in=text", "2 URLs found")
	for _, section := range []string{"", "/causes", "/pages", "/links", "/live", "/scope", "/compare"} {
		paths = append(paths, "/runs/2"+section, "/runs/3"+section)
	}
	everything := b.get("/runs/2/pages?show=all").html + b.get("/runs/2/causes").html
	paths = append(paths, regexp.MustCompile(`/runs/2/causes/\w+`).FindAllString(everything, -1)...)
	for _, page := range regexp.MustCompile(`/runs/2/pages/\d+`).FindAllString(everything, -1) {
		paths = append(paths, page, page+"/headers", page+"/links", page+"/referrers")
	}
	for i, path := range paths {
		if v := b.get(path); strings.Contains(v.html, "<script>") || strings.Contains(v.html, "<img src=x") || strings.Contains(v.html, `href="javascript`) {
			t.Errorf("%s has a site's markup", path)
		}
		paths[i] = b.base + path
	}
	wantClean := func(report seen, least int) {
		for _, page := range report.Pages {
			for _, issue := range page.Issues {
				if issue.Severity != "info" {
					t.Errorf("%s:%d:%d: %s: %s", page.URL, issue.Line, issue.Column, issue.Rule, issue.Message)
				}
			}
		}
		if checked := len(report.with("checked")); checked < least {
			t.Errorf("%d views were checked, want %d", checked, least)
		}
	}
	// An export of a large run is slow, and the site is not the dashboard.
	flags := []string{"--offline", "--fail-on", "never", "--exclude", "/export/", "--exclude", regexp.QuoteMeta(site.URL + "/")}
	wantClean(u.run(0, "check", slices.Concat(flags, paths, []string{b.base + "/assets/base.css", b.base + "/assets/views.css"})...), 70)

	u.write("waiting.html", waiting.html)
	u.write("missing.html", b.request(404, "GET", "/runs/9", nil).html)
	u.write("refused.html", b.post(422, "/runs", "start", awkward).html)
	wantClean(u.run(0, "check", "--fail-on", "never", "--only", "html,a11y", "waiting.html", "missing.html", "refused.html"), 3)
}

func TestTheDashboardSortsFiltersSearchesAndExplains(t *testing.T) {
	u := newUser(t)
	site := faultySite(u)
	u.run(1, "crawl", "--offline", site.URL)
	b, _ := u.startDashboard()
	listed := func(query string, want ...string) {
		t.Helper()
		b.eventually("the index is whole", func() bool { return !strings.Contains(b.get("/runs/1/pages?"+query).html, "being built") })
		var got []string
		for _, match := range regexp.MustCompile(`<td class="wide"><a [^>]*>([^<]*)`).FindAllStringSubmatch(b.get("/runs/1/pages?"+query).html, -1) {
			got = append(got, match[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s lists %q, want %q", query, got, want)
		}
	}
	listed("q=DOCS&sort=url", "/docs/a", "/docs/deep/b")
	listed("q=DOCS&sort=-url&p=99", "/docs/deep/b", "/docs/a")
	listed("folder="+url.QueryEscape(site.URL+"/docs/deep/"), "/docs/deep/b")
	listed("show=all&status=404", "/gone")
	listed("show=all&outcome=not-requested&sort=url", "/logout", "/private")
	listed("in=text&sort=url&q=Quick+brown", "/docs/a", "/docs/deep/b")
	listed("in=text&q=%22quick+brown%22", "/docs/a")
	listed("in=text&q=CAFE", "/docs/deep/b")
	listed("in=text&q="+url.QueryEscape("京都"), "/docs/a")
	listed("in=text&q=unspoken")
	listed("in=text&q=" + url.QueryEscape(`fox OR " * ( words:-`))

	unchecked := b.get("/runs/1/pages?show=unchecked&q=private")
	u.wantIn(b.get(b.link(unchecked, "why?")).text(), "Request No", "Disallow: /private", "robots.txt:2")
	u.wantIn(b.get("/runs/1/scope?url=/new").text(), "Request Yes Validate Yes")
	u.wantIn(b.get("/runs/1/scope?url=http://elsewhere.test/").text(), "Request No", "--offline")

	broken := b.get("/runs/1/links")
	u.wantIn(broken.text(), "Broken 1", "Missing anchors 1", "on 2 pages")
	cause := b.get(b.link(broken, "/gone leads to a 404"))
	u.write("webvet.toml", regexp.MustCompile(`\[\[ignore\]\][^<]*`).FindString(cause.html))
	u.want("with the lines that ignore it", u.run(1, "crawl", "--offline", site.URL).issues("link/broken"))

	page := b.get(b.link(cause, "/docs/a")).text()
	if own, shared := strings.Index(page, "html/duplicate-id"), strings.Index(page, "html/obsolete-element"); own < 0 || shared < own {
		t.Errorf("the page's own issue is not before the shared one: %s", page)
	}
	for _, format := range []string{"html", "csv", "json", "sarif", "junit", "text"} {
		export := b.get("/runs/1/export/" + format)
		u.wantIn(export.header.Get("Content-Disposition")+export.html, "attachment", "duplicate-id")
	}
	for _, path := range []string{"/runs/0", "/runs/x", "/runs/1/pages/99999999999", "/runs/1/causes/0", "/runs/1/export/exe", "/runs/1/compare?with=7", "/proxy.pac"} {
		b.request(404, "GET", path, nil)
	}
}

func TestComparingTellsFixedFromNotRevisited(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": links("/a", "/b") + footer, "/a": twice, "/b": "<blink>b</blink>"})
	u.run(1, "crawl", "--only", "html", site.URL)
	moved := u.serve(routes{"/": links("/a", "/b") + footer, "/a": "<p dir=up>"})
	u.run(1, "crawl", "--only", "html", "--exclude", "/b", moved.URL)
	u.run(0, "crawl", "--only", "html/legacy-doctype", site.URL)
	b, _ := u.startDashboard()
	u.wantIn(b.get("/runs/2/compare").text(), "New 1 Fixed 1 Not revisited 1 Remaining 1", `"up"`, "--exclude")
	u.wantIn(b.get("/runs/2/compare?show=fixed").text(), "html/duplicate-id")
	u.wantIn(b.get("/runs/2/compare?show=unvisited").text(), "<blink>")
	u.wantIn(b.get("/runs/3/compare?show=unvisited").text(), "Fixed 0 Not revisited 3", "html/duplicate-id did not run")

	b.awaits("/runs/2/pages?in=text&q=footer", "1 URL found")
	b.wantNotIn(b.post(200, "/runs/2/delete", "older", "on"), "run 1", "run 2")
	b.awaits("/runs/3/pages?in=text&q=footer", "1 URL found")
}

func TestTheDashboardReadsOnlyWhatItsCommandNamed(t *testing.T) {
	u := newUser(t)
	if err := os.Mkdir(filepath.Join(u.folder, "public"), 0o700); err != nil {
		t.Fatal(err)
	}
	u.write("index.html", document("Outside", ""))
	u.write("public/index.html", document("Inside", twice+links("../index.html")))
	own, other := u.serve(routes{"/": ""}), u.serve(routes{"/": ""})
	b, _ := u.startDashboard("--cookie", "session=s3cr3t", "--only", "html", "public", own.URL)
	folder, _ := filepath.EvalSymlinks(u.folder)
	public := weburl.FromPath(filepath.Join(folder, "public")).String() + "/"
	for _, start := range []string{"", ".", "index.html", folder, public + "../index.html", public + "%2e%2e/", public + "..%2findex.html", "ftp://127.0.0.1/"} {
		u.wantIn(b.post(422, "/runs", "start", start).text(), "The crawl did not start")
	}
	b.post(422, "/runs", "start", own.URL, "max-pages", "-1")

	b.awaits(b.post(200, "/runs", "start", public).path, "finished")
	b.wantNotIn(b.get("/runs/1/pages?show=all"), "Outside")
	u.write("public/index.html", document("Inside", ""))
	again := b.post(200, "/runs/1/pages/1/check")
	u.wantIn(again.path+again.text(), "/runs/2/pages/1", "No issues")
	u.wantIn(b.get("/").text(), "run 1")

	for site, cookie := range map[*origin]string{own: "session=s3cr3t", other: ""} {
		b.awaits(b.post(200, "/runs", "start", site.URL).path, "finished")
		for _, request := range site.taken() {
			if got := request.Header.Get("Cookie"); got != cookie {
				t.Errorf("%s got the cookie %q, want %q", request.URL, got, cookie)
			}
		}
	}
}

func stall(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestStoppingTheDashboardLeavesItsCrawlToResume(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": links("/slow"), "/slow": stall})
	b, stop := u.startDashboard("--only", "html")
	b.awaits(b.post(200, "/runs", "start", site.URL, "max-pages", "9").path+"/pages", "Page /")
	u.wantIn(b.post(409, "/runs/1/delete").text(), "Stop it first")
	stop()
	u.wantIn(u.run(3, "report").text, "interrupted")
	site.set("/slow", "")
	u.want("resumed", u.run(0, "crawl", "--resume").with("checked"), "/", "/slow")
}

func TestOtherSitesCanNeitherReadNorDriveTheDashboard(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": ""})
	b, _ := u.startDashboard()
	start := url.Values{"start": {site.URL}}
	for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", site.URL}, {"Origin", "null"}, {"Host", "rebound.test"}} {
		b.request(403, "GET", "/runs", nil, header...)
		b.request(403, "POST", "/runs", start, header...)
	}
	b.request(404, "GET", "/runs/1/stop", nil)
	home := b.get("/")
	u.wantIn(home.text(), "No runs yet")
	u.wantIn(home.header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'", "form-action 'self'")
	u.want("requests", site.log())

	locked, _ := u.startDashboard("--password", "pw")
	locked.request(401, "GET", "/", nil)
	locked.request(200, "GET", "/", nil, "Authorization", "Basic OnB3")
}

func TestFormsAndPartialsStayWithTheirPageAndAreNeverReplayed(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": twice, "/send": "", "/logout": "", "/piece": func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, "<b>piece</b>")
	}})
	p := u.startProxy("--offline", "--only", "html", site.URL)
	b := p.board()
	u.wantIn(b.get("/setup").text(), "No page in scope has passed", "Firefox")
	u.wantIn(b.get("/proxy.pac").html, `"hosts":["127.0.0.1"]`, "PROXY "+p.address)
	u.wantIn(b.get("/webvet-ca.crt").html, "BEGIN CERTIFICATE")
	p.send("GET", site.URL+"/", "Cookie", "session=s3cr3t")
	b.awaits("/setup", "It works")
	p.send("POST", site.URL+"/send", "Referer", site.URL+"/", "Accept", "text/html")
	p.send("GET", site.URL+"/piece", "Referer", site.URL+"/", "Hx-Request", "true")
	p.send("GET", site.URL+"/logout")
	b.awaits("/runs/1/pages/1", "/send POST")
	page := b.awaits("/runs/1/pages/1", "/piece partial")
	site.taken()
	for _, name := range []string{"/send", "/piece"} {
		u.wantIn(b.get(b.link(page, name)).text(), "Asked for by /")
		b.post(409, b.link(page, name)+"/check")
	}
	logout := b.link(b.awaits("/runs/1/live", "/logout"), "/logout")
	u.wantIn(b.post(409, logout+"/check").text(), "it is likely to log out")
	b.post(422, "/runs", "start", site.URL+"/logout", "login", "on", "here", "on")
	u.want("requests", site.log())

	site.set("/", "")
	u.wantIn(b.post(200, "/runs/1/pages/1/check").text(), "No issues")
	if requests := site.taken(); len(requests) != 1 || requests[0].Header.Get("Cookie") != "session=s3cr3t" {
		t.Errorf("checking again sent %v, want one request with the browser's cookie", requests)
	}
}

func TestAFailedRecordingIsShownInEveryView(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": ""})
	p := u.startProxy("--offline", site.URL)
	db, err := sql.Open("sqlite3", filepath.Join(u.folder, defaultDatabase))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec("CREATE TRIGGER fails BEFORE INSERT ON pages BEGIN SELECT raise(ABORT, 'no room left'); END"); err != nil {
		t.Fatal(err)
	}
	p.send("GET", site.URL+"/")
	for _, path := range []string{"/", "/runs", "/runs/1/pages", "/setup"} {
		u.wantIn(p.board().awaits(path, "Recording has stopped").text(), "no room left")
	}
	p.board().post(200, "/runs", "start", site.URL)
	p.board().awaits("/runs", "Run 2 has ended early")
}
