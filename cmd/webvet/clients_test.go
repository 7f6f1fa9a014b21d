package main

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"webvet/browser/browsertest"
)

const twoIDs = "<p id=x><p id=x>"

func (u user) need(program string) {
	if _, err := exec.LookPath(program); err != nil {
		u.Skip("this test needs " + program + ", and it is not on PATH")
	}
}

// getAsGo is a program with Go's default client.
func getAsGo() {
	response, err := http.Get(os.Args[1])
	if err == nil {
		err = response.Write(os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(9)
	}
}

func TestRunSeesWhatEachClientFetches(t *testing.T) {
	// Go sends nothing for "localhost" through a proxy, but does for the names below it.
	const site = "https://app.localhost/"
	for name, words := range map[string][]string{
		"curl":   {"curl", "-sS", site},
		"python": {"python3", "-c", "import sys, urllib.request as r; r.urlopen(sys.argv[1]).read()", site},
		"go":     {"get-as-go", site},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			if u.need(words[0]); name == "go" && runtime.GOOS != "linux" {
				t.Skip("Go reads SSL_CERT_FILE only where the system has no verifier of its own")
			}
			flags := []string{"--only", "html", "--offline", "--password", "p@ss:word", "--map", site + "=" + u.serve(routes{"/": twoIDs}).URL, site, "--"}
			u.want("issues", u.run(1, "run", append(flags, words...)...).issues(""), "/ html/duplicate-id")
		})
	}
}

func TestAClientThatIgnoresProxiesIsSeenInReverse(t *testing.T) {
	u := newUser(t)
	u.need("node")
	site := u.serve(routes{"/": twoIDs})
	report := u.run(1, "run", "--only", "html", "--reverse", site.URL, "--", "node", "-e", "fetch(process.env.WEBVET_URL).then(r => r.text())")
	u.want("issues", report.issues(""), "/ html/duplicate-id")

	out, err := u.command("run", site.URL, "--", "get-as-go", site.URL).CombinedOutput()
	if u.wantIn(string(out), "--reverse"); statusOf(err) != int(incomplete) {
		t.Errorf("a run that saw nothing exits with %d, want 3", statusOf(err))
	}
}

func TestThePlaywrightRecipe(t *testing.T) {
	u := newUser(t)
	u.need("node")
	chromium := browsertest.Need(t)
	playwright, _ := filepath.Abs("../../.ci/node_modules/playwright-core")
	if _, err := os.Stat(playwright); err != nil {
		t.Skip(`this test needs Playwright: run "npm ci --prefix .ci"`)
	}
	manual, _ := os.ReadFile("../../docs/browsing.md")
	u.write("playwright.config.js", string(regexp.MustCompile("(?s)```js\n(.*?)```").FindSubmatch(manual)[1]))
	u.write("test.js", `(async () => {
		const { use } = require("./playwright.config.js"), [playwright, executablePath, ...urls] = process.argv.slice(2);
		const browser = await require(playwright).chromium.launch({ ...use.launchOptions, proxy: use.proxy, executablePath });
		const page = await browser.newPage({ proxy: use.proxy });
		for (const url of urls) await page.goto(url);
		await browser.close();
	})()`)
	plain, secure := u.serve(routes{"/plain": twoIDs}), u.unstarted(routes{"/secure": twoIDs})
	secure.StartTLS()
	report := u.run(1, "run", "--only", "html", "--offline", "--ca-file", u.trust(secure), plain.URL, secure.URL,
		"--", "node", "test.js", playwright, chromium, plain.URL+"/plain", secure.URL+"/secure")
	u.want("issues", report.issues(""), "/plain html/duplicate-id", "/secure html/duplicate-id")
}

// startUntil starts a program for the length of the test, and returns the first match in its output.
func (u user) startUntil(pattern string, words ...string) string {
	ctx, stop := context.WithCancel(context.Background())
	program := exec.CommandContext(ctx, words[0], words[1:]...)
	program.Cancel, program.WaitDelay = func() error { return program.Process.Signal(os.Interrupt) }, 10*time.Second
	out, _ := program.StdoutPipe()
	program.Stderr = program.Stdout
	if err := program.Start(); err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { stop(); _ = program.Wait() })
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if match := regexp.MustCompile(pattern).FindString(lines.Text()); match != "" {
			return match
		}
	}
	u.Fatal(words[0] + " did not start")
	return ""
}

func TestBrowseNeedsNoSetUp(t *testing.T) {
	for name, flags := range map[string][]string{"plain": nil, "password": {"--password", "word"}, "reverse": {"--password", "word", "--reverse"}} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			browsertest.Need(t)
			u.need("Xvfb")
			display := u.startUntil(`^\d+$`, "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
			site := u.unstarted(routes{"/": twoIDs + `<script>fetch("/rows")</script>`, "/rows": sendBytes([]byte("<tr><td id=y><td id=y>"))})
			site.StartTLS()
			args := append([]string{"browse", "--format", "json", "--only", "html", "--offline", "--listen", "127.0.0.1:0", "--ca-file", u.trust(site)}, flags...)
			p := &running{user: u, process: u.command(append(args, site.URL)...)}
			p.process.Stdout, p.process.Env = &p.out, append(p.process.Env, "DISPLAY=:"+display, "WAYLAND_DISPLAY=")
			p.process.Cancel = func() error { return p.process.Process.Signal(os.Interrupt) }
			if err := p.process.Start(); err != nil {
				t.Fatal(err)
			}
			u.eventually("the run is stored", func() bool { return statusOf(u.command("report").Run()) != int(failed) })
			p.awaits("", "/ html/duplicate-id", "/rows html/duplicate-id")
			u.want("checked", p.stop(1).with("checked"), "/", "/rows")
		})
	}
}

func TestARunningBrowserRenders(t *testing.T) {
	u := newUser(t)
	profile, _ := os.MkdirTemp("", "webvet-test-")
	t.Cleanup(func() { _ = os.RemoveAll(profile) }) // the browser's children may still write to it
	socket := u.startUntil(`ws://\S+`, browsertest.Need(t), "--headless", "--no-sandbox", "--remote-debugging-port=0", "--user-data-dir="+profile,
		"--proxy-server=nowhere.invalid", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "about:blank")
	site := u.unstarted(routes{"/": `<script src="/app.js"></script>`, "/app.js": sendBytes([]byte("boom()"), "Content-Type", "text/javascript")})
	site.StartTLS()
	for _, address := range []string{socket, "http://" + strings.Split(socket, "/")[2]} {
		u.wantIn(u.run(1, "check", "--render", "--browser-url", address, "--only", "js", "--offline", "--ca-file", u.trust(site), site.URL).text, "boom is not defined")
	}
}

func TestAReversedSiteKeepsItsCookiesSocketsAndLogin(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{
		"/login": answer(303, "Location", "/account", "Set-Cookie", "id=7; Domain=site.test; Secure; SameSite=None"),
		"/account": func(w http.ResponseWriter, r *http.Request) {
			sendPage(w, "Account", "["+r.Header.Get("Cookie")+"] ["+r.Header.Get("Authorization")+"]")
		},
		"/reload": func(w http.ResponseWriter, r *http.Request) {
			if socket, err := websocket.Accept(w, r, nil); err == nil {
				_ = socket.Write(r.Context(), websocket.MessageText, []byte("reload"))
				_ = socket.Close(websocket.StatusNormalClosure, "")
			}
		},
	})
	p := u.startProxy("--only", "html", "--password", "word", "--reverse", site.URL)
	jar, _ := cookiejar.New(nil)
	p.client = &http.Client{Jar: jar}
	front := "http://" + p.address
	if status, _ := p.send("GET", front+"/account", "Cookie", "webvet-pass=guess"); status != http.StatusUnauthorized {
		t.Errorf("without the password, the status is %d", status)
	}
	_, body := p.send("POST", "http://ann:word@"+p.address+"/login")
	u.wantIn(body, "[id=7] []")
	_, body = p.send("GET", front+"/account", "Authorization", "Bearer own")
	u.wantIn(body, "[id=7] [Bearer own]")

	socket, _, err := websocket.Dial(t.Context(), front+"/reload", &websocket.DialOptions{HTTPClient: p.client, HTTPHeader: http.Header{"Origin": {front}}})
	if err != nil {
		t.Fatal(err)
	}
	_, message, _ := socket.Read(t.Context())
	u.wantIn(string(message), "reload")
	_ = socket.CloseNow()
	u.want("checked", p.stop(0).with("checked"), "/account")
}

func TestTheProxysScopeFollowsItsStartsRedirect(t *testing.T) {
	u := newUser(t)
	secure := u.unstarted(routes{"*": ""})
	secure.StartTLS()
	elsewhere := u.serve(routes{"*": ""})
	plain := u.serve(routes{"/old/": answer(301, "Location", secure.URL+"/new/"), "/old/out": answer(302, "Location", elsewhere.URL)})
	p := u.startProxy("--only", "html", "--ca-file", u.trust(secure), plain.URL+"/old/")
	p.client = p.proxyClient(false)
	for _, address := range []string{plain.URL + "/old/", plain.URL + "/old/out", secure.URL + "/new/page", secure.URL + "/beside"} {
		p.send("GET", address)
	}
	u.want("checked", p.stop(0).with("checked"), "/new/", "/new/page")
}

func TestListeningBeyondLoopbackMakesAPassword(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": ""})
	p := u.startProxy("--only", "html", "--offline", "--listen", "0.0.0.0:0", site.URL)
	password := regexp.MustCompile(`[A-Z2-7]{26}`).FindString(p.said)
	proxied, _ := p.send("GET", site.URL)
	p.client = http.DefaultClient
	without, _ := p.send("GET", "http://"+p.address)
	with, _ := p.send("GET", "http://ann:"+password+"@"+p.address)
	if proxied != http.StatusProxyAuthRequired || without != http.StatusUnauthorized || with == http.StatusUnauthorized {
		t.Errorf("the proxy answers %d, and the dashboard %d without the password and %d with it", proxied, without, with)
	}
	p.stop(3)
}
