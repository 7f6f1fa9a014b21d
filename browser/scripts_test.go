package browser_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"webvet/browser"
	"webvet/browser/browsertest"
	"webvet/page"
)

// recorder notes the requests that reach a handler.
type recorder struct {
	http.Handler
	mu    sync.Mutex
	paths []string
}

func (r *recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	r.paths = append(r.paths, request.Host+request.URL.RequestURI())
	r.mu.Unlock()
	r.Handler.ServeHTTP(w, request)
}

func (r *recorder) seen() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.paths)
}

func permitAllButLogout(url, _ string) bool { return !strings.Contains(url, "logout") }

func TestScripts(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	mux.Handle("/", files{
		"/app.js":    `setTimeout(async () => { app.innerHTML = await (await fetch("/slow")).text(); history.pushState(null, "", "/home") }, 50)`,
		"/throw.js":  "\n  null.x",
		"/worker.js": `fetch("/logout?worker").catch(() => postMessage(0))`,
	})
	mux.HandleFunc("/slow", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(150 * time.Millisecond)
		fmt.Fprint(w, `<a id=late href=/about>About</a>`)
	})
	mux.Handle("/leave", http.RedirectHandler("/logout?redirect", http.StatusFound))
	mux.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.UserAgent(), " ", r.Header.Get("Cookie"))
	})
	site := &recorder{Handler: mux}
	pool := browsertest.Start(t, browser.Options{
		Tabs: 1, UserAgent: "tester", Permit: permitAllButLogout,
		LocalStorage: map[string]map[string]string{browsertest.Site: {"token": `a"</script>`}, "http://other.test": {"theirs": "x"}},
	}, site)

	t.Run("single-page app", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<div id=app></div><script src=/app.js></script>`)
		equal(t, "link", doc.ByID("late") != nil, true)
		equal(t, "routes", doc.Rendering.Routes, []string{browsertest.Site + "/home"})
		equal(t, "unsettled", doc.Rendering.Unsettled, false)
	})

	t.Run("hash routes", func(t *testing.T) {
		for _, route := range []string{"#/a", "#/b", "#/b", ""} {
			doc, err := pool.Render(t.Context(), browsertest.Visit(t, browsertest.Site+"/"+route, `<p id=p></p><script>p.append(location.hash)</script>`))
			if err != nil {
				t.Fatal(err)
			}
			equal(t, "route", doc.ByID("p").Text(), route)
		}
	})

	t.Run("navigations are recorded, not followed", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<form method=post action=/logout?form></form><script>
			location.href = "/elsewhere"; window.open("/popup"); document.forms[0].submit(); history.back(); location.reload()
			</script><p id=after>still here</p>`)
		equal(t, "rest of the page", doc.ByID("after") != nil, true)
		equal(t, "routes", doc.Rendering.Routes, []string{browsertest.Site + "/elsewhere", browsertest.Site + "/popup"})
	})

	t.Run("dialogs", func(t *testing.T) {
		for range 2 {
			doc := browsertest.Render(t, pool, `<p id=p></p><script>
				alert(1); p.append(confirm("Delete all?"), prompt("Name?")); print(); onbeforeunload = event => event.preventDefault()</script>`)
			equal(t, "answers", doc.ByID("p").Text(), "falsenull")
		}
	})

	t.Run("problems and failures", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<script src=/throw.js></script><img src=/gone.png><script>
console.error("%c%s is", "color: red", "cart", {n: 1}); console.warn("no"); console.assert(false, "sum")
Promise.reject(new RangeError("late"))
const handled = Promise.reject(1); setTimeout(() => handled.catch(() => {}), 20)
fetch("/api", {method: "POST"})</script>`)
		home := browsertest.Site + "/"
		equal(t, "problems", doc.Rendering.Problems, []page.ScriptProblem{
			{Uncaught: true, Message: "TypeError: Cannot read properties of null (reading 'x')", URL: home + "throw.js", Line: 2, Column: 8},
			{Message: "cart is {n: 1}", URL: home, Line: 2, Column: 9, Inline: true},
			{Message: "Assertion failed: sum", URL: home, Line: 2, Column: 85, Inline: true},
			{Uncaught: true, Message: "RangeError: late", URL: home, Line: 3, Column: 16, Inline: true},
		})
		failures := doc.Rendering.Failures
		slices.SortFunc(failures, func(a, b page.FailedRequest) int { return strings.Compare(a.URL, b.URL) })
		equal(t, "failures", failures, []page.FailedRequest{{URL: home + "api", Method: "POST", Status: 404}, {URL: home + "gone.png", Method: "GET", Status: 404}})
	})

	t.Run("refusals", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<script src=/logout.js></script><img src=/leave><iframe src=/logout?frame></iframe>
			<link rel=prefetch href=/logout?prefetch><meta http-equiv=refresh content="0; /logout?refresh">
			<script type=speculationrules>{"prefetch": [{"urls": ["/logout?rule"]}], "prerender": [{"urls": ["/logout?prerender"]}]}</script>
			<a href=/logout?download download></a><a href=/logout?blank target=_blank></a>
			<script>for (const a of document.links) a.click(); navigator.sendBeacon("/logout?beacon"); new Worker("/worker.js"); fetch("/slow")
			onpagehide = () => navigator.sendBeacon("/logout?pagehide")</script>`)
		equal(t, "failures", doc.Rendering.Failures, nil)
		equal(t, "refused", slices.Contains(doc.Rendering.Refused, browsertest.Site+"/logout.js"), true)
		equal(t, "unsettled", doc.Rendering.Unsettled, false)
	})

	t.Run("headers that restrict or redirect", func(t *testing.T) {
		for header, want := range map[string]string{
			"Content-Security-Policy: sandbox":               "served",
			"Content-Security-Policy: default-src 'none'":    "served",
			"Content-Security-Policy: sandbox allow-scripts": "served scripted",
			"Cross-Origin-Opener-Policy: same-origin":        "served scripted",
			"Content-Disposition: attachment":                "served scripted",
			"Content-Encoding: gzip":                         "served scripted",
			"Refresh: 0; url=/elsewhere":                     "served scripted",
			"Link: </logout?hint>; rel=preload; as=script":   "served scripted",
		} {
			visit := browsertest.Visit(t, browsertest.Site+"/", `<p id=p style="color: oklch(0 0 0)">served</p><script>p.append(" scripted")</script>`)
			name, value, _ := strings.Cut(header, ": ")
			visit.Header.Set(name, value)
			doc, err := pool.Render(t.Context(), visit)
			if err != nil {
				t.Errorf("%s: %v", header, err)
				continue
			}
			equal(t, header, []any{doc.ByID("p").Text(), doc.Rendering.Unsettled, len(doc.Rendering.Problems)}, []any{want, false, 0})
		}
	})

	t.Run("an empty page", func(t *testing.T) {
		equal(t, "elements", len(browsertest.Render(t, pool, "").Elements), 3)
	})

	t.Run("content that waits to be seen", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<p id=p>…</p><script>new IntersectionObserver(() => requestAnimationFrame(() => p.textContent = "seen")).observe(p)</script>`)
		equal(t, "text", doc.ByID("p").Text(), "seen")
	})

	t.Run("login, on loopback", func(t *testing.T) {
		// Only the proxy knows this address.
		visit := browsertest.Visit(t, "http://localhost:8123/deep/page", `<p id=p></p><script>fetch("/echo").then(r => r.text()).then(text => p.append(text, localStorage.length))</script>`)
		visit.Cookies = []*http.Cookie{{Name: "session", Value: "s3"}}
		doc, err := pool.Render(t.Context(), visit)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "request", doc.ByID("p").Text(), "tester session=s30")
		doc = browsertest.Render(t, pool, `<p id=p></p><script>p.append(Object.entries(localStorage), document.cookie)</script>`)
		equal(t, "storage", doc.ByID("p").Text(), `token,a"</script>`)
	})

	for _, path := range site.seen() {
		ours := strings.HasPrefix(path, "site.test/") || path == "localhost:8123/echo"
		if !ours || path == "site.test/" || strings.Contains(path, "logout") || strings.Contains(path, "elsewhere") || strings.Contains(path, "popup") {
			t.Errorf("%s was requested", path)
		}
	}
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	mux.Handle("/away.js", http.RedirectHandler("http://other.test/echo.js", http.StatusFound))
	mux.HandleFunc("/echo.js", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, "p.append(%q)", r.Host+"["+r.Header.Get("X-Token")+"]["+r.Header.Get("Cookie")+"] ")
	})
	pool := browsertest.Start(t, browser.Options{Tabs: 1, Headers: func(url string) http.Header {
		if strings.HasPrefix(url, browsertest.Site+"/") {
			return http.Header{"X-Token": {"t"}}
		}
		return nil
	}}, mux)
	visit := browsertest.Visit(t, browsertest.Site+"/", `<p id=p></p><script src=/echo.js></script><script src=/away.js></script>`)
	visit.Cookies = []*http.Cookie{{Name: "id", Value: "1"}}
	doc, err := pool.Render(t.Context(), visit)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "credentials", doc.ByID("p").Text(), "site.test[t][id=1] other.test[][] ")
}
