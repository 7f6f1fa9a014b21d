package browser_test

import (
	"bufio"
	"context"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"webvet/browser"
	"webvet/browser/browsertest"
	"webvet/certs"
	"webvet/proxy"
	"webvet/scope/weburl"
)

func stillWorks(t *testing.T, pool *browser.Pool) {
	t.Helper()
	equal(t, "next page", browsertest.Render(t, pool, `<p id=p></p><script>p.append("fine")</script>`).ByID("p").Text(), "fine")
}

func TestHang(t *testing.T) {
	t.Parallel()
	pool := browsertest.Start(t, browser.Options{Tabs: 1, Timeout: 4 * time.Second}, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
	}))
	if _, err := pool.Render(t.Context(), browsertest.Visit(t, browsertest.Site, `<script>for (;;);</script>`)); !errors.Is(err, browser.ErrHung) {
		t.Errorf("an endless loop gave %v", err)
	}
	doc := browsertest.Render(t, pool, `<p id=p>shown</p><img src=/never>`)
	equal(t, "a page that never loads", []any{doc.ByID("p").Text(), doc.Rendering.Unsettled}, []any{"shown", true})

	// This one hangs only when the next page comes.
	browsertest.Render(t, pool, `<script>onbeforeunload = onpagehide = () => { for (;;); }</script>`)
	stillWorks(t, pool)
}

func TestCrash(t *testing.T) {
	t.Parallel()
	// Each request does the next mischief, and then keeps the page loading.
	mischief := make(chan func(), 1)
	pool := browsertest.Start(t, browser.Options{Tabs: 1}, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		select {
		case do := <-mischief:
			do()
		default:
		}
	}))
	visit := browsertest.Visit(t, browsertest.Site, `<script src=/wait.js></script><p id=p>done</p>`)
	stillWorks(t, pool)

	mischief <- pool.Crasher()
	if _, err := pool.Render(t.Context(), visit); !errors.Is(err, browser.ErrCrashed) {
		t.Errorf("a crash gave %v", err)
	}
	stillWorks(t, pool)

	first := pool.Process()
	mischief <- func() { _ = first.Kill() }
	if doc, err := pool.Render(t.Context(), visit); err != nil || doc.ByID("p") == nil || pool.Process() == first {
		t.Errorf("the page was not rendered in a new browser: %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	mischief <- cancel
	if _, err := pool.Render(ctx, visit); !errors.Is(err, context.Canceled) {
		t.Errorf("giving up gave %v", err)
	}
	pool.Close()
	if _, err := pool.Render(t.Context(), visit); err == nil {
		t.Error("a closed pool rendered a page")
	}
}

// secureSite serves handler over TLS, behind a real proxy that goes nowhere else.
func secureSite(t *testing.T, handler http.Handler) (url string, options browser.Options) {
	t.Helper()
	origin := httptest.NewTLSServer(handler)
	t.Cleanup(origin.Close)
	caFile := filepath.Join(t.TempDir(), "origin.pem")
	if err := os.WriteFile(caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: origin.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	authority, err := certs.Load(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	isOrigin := func(u weburl.URL) bool { return u.Origin() == origin.URL }
	server, err := proxy.New(proxy.Options{
		Authority: func() (*certs.Authority, error) { return authority, nil },
		Intercept: isOrigin, Permit: isOrigin, CAFiles: []string{caFile}, UpstreamProxy: "direct",
	})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Shutdown(context.Background()) })
	return origin.URL, browser.Options{ProxyAddress: listener.Addr().String(), SPKIHash: authority.SPKIHash(), Tabs: 1}
}

func needBrowser(t *testing.T) string {
	t.Helper()
	path, err := browser.Find("")
	if err != nil {
		t.Skip("this test needs Chromium, and none is installed")
	}
	return path
}

// runningBrowser starts a browser as a user would for --browser-url, but one that can reach loopback only.
func runningBrowser(t *testing.T) (url string) {
	t.Helper()
	path := needBrowser(t)
	profile, err := os.MkdirTemp("", "webvet-test-")
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(path, "--headless", "--remote-debugging-port=0", "--user-data-dir="+profile, "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "about:blank")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox")
	}
	output, _ := command.StderrPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if command.Process.Signal(os.Interrupt) != nil {
			_ = command.Process.Kill()
		}
		_ = command.Wait()
		_ = os.RemoveAll(profile)
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "DevTools listening on ws://"); ok {
			host, _, _ := strings.Cut(address, "/")
			return "http://" + host
		}
	}
	t.Fatal("the browser named no address")
	return ""
}

func TestThroughTheProxy(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"own browser", "running browser"} {
		t.Run(name, func(t *testing.T) {
			site := &recorder{Handler: files{"/app.js": `p.append("loaded")`, "/frame": `<!DOCTYPE html><img src=/logout>`}}
			url, options := secureSite(t, site)
			options.Permit = permitAllButLogout
			if name == "running browser" {
				options.RemoteURL = runningBrowser(t)
			}
			// The second round finds a running browser still there.
			for range 2 {
				pool := browsertest.Start(t, options, nil)
				doc, err := pool.Render(t.Context(), browsertest.Visit(t, url, `<p id=p></p><script src=/app.js></script><iframe sandbox src=/frame></iframe>`))
				if err != nil {
					t.Fatal(err)
				}
				equal(t, "page", []any{doc.ByID("p").Text(), doc.Rendering.Unsettled, len(doc.Rendering.Failures)}, []any{"loaded", false, 0})
				pool.Close()
			}
			equal(t, "requests", len(site.seen()), 4)
		})
	}
}

func TestProfileIsRemoved(t *testing.T) {
	needBrowser(t)
	temp, err := os.MkdirTemp("", "webvet-") // t.TempDir is too long for a socket's path
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(temp)
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	pool := browsertest.Start(t, browser.Options{}, files{})
	stillWorks(t, pool)
	pool.Close()
	left, _ := filepath.Glob(filepath.Join(temp, "*"))
	equal(t, "files left", left, nil)
}
