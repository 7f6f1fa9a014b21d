package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"webvet/browser/browsertest"
)

func TestASinglePageAppBehindALoginIsCrawled(t *testing.T) {
	u := newUser(t)
	browsertest.Need(t)
	const app = `<main id="app"></main><script type="module">
		const user = await (await fetch("/api/me")).json();
		const views = {
			"/": '<a href="/orders">Orders</a> <a href="/help#faq">Help</a> <a href="/help#none">More</a> <a href="/logout">Log out</a> <a href="/orders/7/delete">Remove</a>',
			"/orders": '<button></button>',
			"/help": '<h1 id="faq">FAQ for ' + user.name + '</h1>',
		};
		app.innerHTML = views[location.pathname];
		if (location.pathname == "/orders") { await fetch("/api/gone"); await fetch("/logout").catch(() => {}); throw new Error("boom"); }
	</script>`
	member := func(next func(http.ResponseWriter)) func(http.ResponseWriter, *http.Request) {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Cookie") != "session=1" || r.Header.Get("X-Key") != "2" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			next(w)
		}
	}
	outside := u.serve(nil)
	shell := member(func(w http.ResponseWriter) { sendPage(w, "App", app+`<img alt="" src="`+outside.URL+`/pixel">`) })
	site := u.serve(routes{"/": shell, "/orders": shell, "/help": shell, "/api/me": member(func(w http.ResponseWriter) { fmt.Fprint(w, `{"name": "you"}`) })})
	report := u.run(1, "crawl", "--render", "--offline", "--cookie", "session=1", "--header", "X-Key: 2", site.URL)
	u.want("checked", report.with("checked"), "/", "/orders", "/help")
	u.want("links", report.issues("link/"), "/ link/missing-anchor /help#none", "/orders link/broken /api/gone")
	u.wantIn(strings.Join(report.issues(""), "\n"), "/orders js/", "/orders a11y/button-name")
	u.want("outside requests", outside.log())
	for _, request := range site.log() {
		if strings.Contains(request, "logout") || strings.Contains(request, "delete") {
			t.Error("the crawl sent " + request)
		}
	}
}

func TestAFolderIsRenderedAsItWillBeServed(t *testing.T) {
	u := newUser(t)
	browsertest.Need(t)
	if err := os.MkdirAll(filepath.Join(u.folder, "site", "sub"), 0o700); err != nil {
		t.Fatal(err)
	}
	u.write("site/index.html", document("Home", `<script src="/app.js"></script>`))
	u.write("site/app.js", `document.body.innerHTML = '<a href="/sub/made.html">Made by script</a>'`)
	u.write("site/sub/made.html", document("Made", ""))
	if checked := u.run(0, "crawl", "--render", "--offline", "--only", "link,js", "site").with("checked"); len(checked) != 2 {
		t.Errorf("checked %v, want both pages", checked)
	}
}
