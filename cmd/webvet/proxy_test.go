package main

import (
	"bufio"
	"bytes"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// trust writes a test server's certificate to a file, and returns its name.
func (u user) trust(site *origin) string {
	u.write("origin.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: site.Certificate().Raw})))
	return "origin.pem"
}

// running is a "webvet proxy" and a client that uses it.
type running struct {
	user
	process *exec.Cmd
	out     bytes.Buffer
	address string
	client  *http.Client
	// said is what it printed while it started.
	said string
	// later returns what it has printed since.
	later func() string
}

func (u user) startProxy(args ...string) *running {
	u.Helper()
	if runtime.GOOS == "windows" {
		u.Skip("Windows cannot send an interrupt to one process")
	}
	p := &running{user: u, process: u.command(append([]string{"proxy", "--format", "json", "--listen", "127.0.0.1:0"}, args...)...)}
	p.process.Stdout = &p.out
	stderr, _ := p.process.StderrPipe()
	if err := p.process.Start(); err != nil {
		u.Fatal(err)
	}
	for lines := bufio.NewScanner(stderr); !strings.Contains(p.said, "Ctrl-C"); p.said += lines.Text() + "\n" {
		if !lines.Scan() {
			u.Fatal("the proxy did not start: " + p.said)
		}
	}
	log, err := os.CreateTemp(u.TempDir(), "")
	if err != nil {
		u.Fatal(err)
	}
	go func() {
		defer log.Close()
		_, _ = io.Copy(log, stderr)
	}()
	p.later = func() string {
		text, _ := os.ReadFile(log.Name())
		return string(text)
	}
	p.address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(p.said)
	p.client = &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: p.address})}}
	return p
}

func (p *running) send(method, address string, header ...string) (status int, body string) {
	p.Helper()
	request, _ := http.NewRequestWithContext(p.Context(), method, address, nil)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := p.client.Do(request)
	if err != nil {
		p.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// awaits waits until another process reads these issues from the database.
func (p *running) awaits(prefix string, want ...string) {
	p.Helper()
	p.eventually(fmt.Sprint("the issues are ", want), func() bool {
		out, _ := p.command("report", "--format", "json").Output()
		return slices.Equal(p.read(out).issues(prefix), want)
	})
}

func (p *running) stop(status int) seen {
	p.Helper()
	if err := p.process.Process.Signal(os.Interrupt); err != nil {
		p.Fatal(err)
	}
	if got := statusOf(p.process.Wait()); got != status {
		p.Errorf("exit status %d, want %d", got, status)
	}
	return p.read(p.out.Bytes())
}

func TestFixingAPageOrATargetClearsItsIssues(t *testing.T) {
	u := newUser(t)
	rest := links("/new", "/logout")
	site := u.serve(routes{"/": "<p id=x><p id=x>" + rest})
	p := u.startProxy("--only", "html,link", site.URL)
	p.send("GET", site.URL+"/", "Cookie", "session=s3cr3t")
	p.awaits("", "/ html/duplicate-id", "/ link/broken /new")

	site.set("/", rest)
	site.set("/new", "")
	p.send("GET", site.URL+"/", "Cookie", "session=s3cr3t")
	p.eventually("no target is broken", func() bool {
		out, _ := p.command("report", "--format", "json").Output()
		return strings.Contains(string(out), `"broken":0`)
	})
	p.awaits("link/")
	p.awaits("html/")
	u.want("checked", p.stop(0).with("checked"), "/")
	for _, request := range site.taken() {
		if request.URL.Path == "/logout" || request.URL.Path == "/new" && request.Header.Get("Cookie") != "" {
			t.Errorf("a probe went to %s with the cookies %q", request.URL, request.Header.Get("Cookie"))
		}
	}
}

func TestFormResultsPartialsAndFailedRequestsBelongToTheirPage(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{
		"/": "", "/search": "",
		"/save": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.WriteHeader(http.StatusUnprocessableEntity)
			fmt.Fprint(w, document("Try again", "<p id=x><p id=x>"))
		},
		"/rows": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, "<tr><td><img></td></tr>")
		},
	})
	p := u.startProxy("--only", "html,link", site.URL)
	home := site.URL + "/"
	p.send("GET", home)
	p.send("POST", site.URL+"/save", "Referer", home, "Accept", "text/html", "Authorization", "Bearer s3cr3t")
	p.send("GET", site.URL+"/rows", "Referer", home, "HX-Request", "true")
	p.send("GET", site.URL+"/chunk.js", "Referer", home)
	p.send("GET", site.URL+"/search?user=ann&password=s3cr3t")
	report := p.stop(1)
	u.want("checked", report.with("checked"), "/", "/save", "/rows", "/search?user=ann&password=hidden")
	u.want("links", report.issues("link/"), "/ link/broken /chunk.js")
	for _, issue := range report.issues("html/") {
		if issue != "/save html/duplicate-id" && !regexp.MustCompile(`^/rows html/.*(attribute|alt)`).MatchString(issue) {
			t.Error("unwanted: " + issue)
		}
	}
	u.wantIn(strings.Join(report.issues("html/"), "\n"), "/save ", "/rows ")
	u.want("requests", site.log(), "GET /", "POST /save", "GET /rows", "GET /chunk.js", "GET /search?user=ann&password=s3cr3t")
	if strings.Contains(u.stored(), "s3cr3t") {
		t.Error("a secret was stored")
	}
}

func TestACachedPageIsStillValidated(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") != "" {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		sendPage(w, "Cached", "<p id=x><p id=x>")
	}})
	p := u.startProxy("--only", "html", site.URL)
	first, _ := p.send("GET", site.URL+"/", "If-None-Match", `"1"`, "Accept", "text/html")
	p.awaits("", "/ html/duplicate-id")
	if second, _ := p.send("GET", site.URL+"/", "If-None-Match", `"1"`, "Accept", "text/html"); first != 200 || second != 304 {
		t.Errorf("statuses %d and %d, want 200 and then 304", first, second)
	}
	u.want("issues", p.stop(1).issues(""), "/ html/duplicate-id")
}

func TestAReverseProxyNeedsNoSetting(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/a": "<p id=x><p id=x>"})
	site.set("/", answer(302, "Location", site.URL+"/a"))
	p := u.startProxy("--only", "html", "--reverse", site.URL)
	p.client = http.DefaultClient
	_, body := p.send("GET", "http://"+p.address+"/")
	u.wantIn(body, "Page /a")
	u.want("issues", p.stop(1).issues(""), "/a html/duplicate-id")
}

func TestAProxyThatSawNothingIsNotClean(t *testing.T) {
	u := newUser(t)
	site, other := u.serve(nil), u.serve(routes{"/": ""})
	p := u.startProxy("--offline", site.URL)
	if status, _ := p.send("GET", other.URL+"/"); status == http.StatusOK || len(other.log()) > 0 {
		t.Error("--offline let a browser reach another host")
	}
	p.stop(3)
}

func TestRunReportsOnWhatCurlFetched(t *testing.T) {
	u := newUser(t)
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("this test needs curl, and it is not on PATH")
	}
	body := "<p id=x>é<p id=x>" + links("/gone")
	site := u.unstarted(routes{"/": body})
	site.StartTLS()
	flags := []string{"--only", "html,link", "--ca-file", u.trust(site), site.URL, "--", "curl", "-sS", "--fail", "-o", "got.html"}
	u.want("issues", u.run(1, "run", append(flags, site.URL)...).issues(""), "/ html/duplicate-id", "/ link/broken /gone")
	if got, _ := os.ReadFile(u.folder + "/got.html"); string(got) != document("Page /", body) {
		t.Errorf("curl got %q", got)
	}
	const curlsHTTPError = 22
	u.run(curlsHTTPError, "run", append(flags, site.URL+"/gone")...)
}
