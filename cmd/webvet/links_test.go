package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

func file(mediaType, body string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		fmt.Fprint(w, body)
	}
}

// deadURL is an address on this machine where nothing listens any more.
func (u user) deadURL() string {
	server := u.serve(nil)
	server.Close()
	return server.URL + "/dead"
}

func (u user) writePage(name, body string) {
	u.Helper()
	if err := os.MkdirAll(filepath.Join(u.folder, filepath.Dir(name)), 0o700); err != nil {
		u.Fatal(err)
	}
	u.write(name, document(name, body))
}

func TestLinksThatWorkInABrowserAreNoErrors(t *testing.T) {
	u := newUser(t)
	var asked atomic.Bool
	outside := u.serve(routes{"/odd-head": func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			w.WriteHeader(http.StatusFound)
		}
	}})
	site := u.serve(routes{
		"/": links("/hiccup", "/latin", "/caf%E9#page=2", "/font.svg#f", outside.URL+"/odd-head") +
			`<style>@font-face { src: url(/font.svg#Other) }</style><form action="/search"></form>`,
		"/latin": answer(302, "Location", "/caf\xe9"), "/caf\xe9": "",
		"/font.svg": file("image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"><font id="f"/></svg>`),
		"/hiccup": func(w http.ResponseWriter, _ *http.Request) {
			if !asked.Swap(true) {
				w.WriteHeader(http.StatusInternalServerError)
			}
		},
	})
	u.want("warnings", u.run(0, "crawl", "--only", "link", site.URL).issues(""), "/ link/missing-anchor /caf%E9#page=2", "/ link/broken /search")
}

func TestADeadCitationIsAnError(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": `<q cite="/gone">Hello</q>`})
	u.want("issues", u.run(1, "check", "--only", "link", site.URL).issues(""), "/ link/broken /gone")
}

func TestABusyHostStillHasItsOtherLinksChecked(t *testing.T) {
	u := newUser(t)
	outside := u.serve(routes{"*": answer(429, "Retry-After", "3600"), "/gone": answer(404), "/robots.txt": answer(404)}).URL
	site := u.serve(routes{"/": links(outside+"/1", outside+"/2", outside+"/3", outside+"/4", outside+"/gone")})
	u.want("broken", u.run(1, "check", "--only", "link", "--concurrency", "1", site.URL).issues("link/broken"), "/ link/broken /gone")
}

func TestAHostWhoseRobotsFileFailsIsUnverified(t *testing.T) {
	u := newUser(t)
	outside := u.serve(routes{"*": answer(502)})
	report := u.run(0, "check", "--only", "link", u.serve(routes{"/": links(outside.URL + "/a")}).URL)
	u.want("issues", report.issues(""), "/ link/unverified /a")
	u.want("requests", outside.log())
}

func TestAHostThatHangsIsSoonGivenUp(t *testing.T) {
	u := newUser(t)
	outside := u.serve(routes{"*": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }})
	var body string
	for i := range 40 {
		body += links(outside.URL + "/" + strconv.Itoa(i))
	}
	report := u.run(0, "check", "--only", "link", "--timeout", "1", u.serve(routes{"/": body}).URL)
	if unverified, requests := report.issues("link/unverified"), outside.log(); len(unverified) != 40 || len(requests) > 8 {
		t.Errorf("%d links are unverified after %v", len(unverified), requests)
	}
}

func TestAMovedCanonicalIsReportedOnce(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": `<link rel="canonical" href="/old">`, "/old": answer(301, "Location", "/new"), "/new": ""})
	u.want("with seo", u.run(0, "check", "--only", "link,seo/canonical-target", site.URL).issues(""), "/ seo/canonical-target /old")
	u.want("without", u.run(0, "check", "--only", "link", site.URL).issues(""), "/ link/permanent-redirect /old")
}

func TestAPageThatIsOnlyLinkedShowsItsCanonicalAndAlternates(t *testing.T) {
	u := newUser(t)
	alternates := `<link rel="alternate" hreflang="en" href="/en"><link rel="alternate" hreflang="de" href="/de">`
	site := u.serve(routes{
		"/":   `<link rel="canonical" href="/a">`,
		"/a":  `<link rel="canonical" href="/en">`,
		"/en": alternates + `<link rel="alternate" hreflang="fr" href="/fr">`, "/de": alternates, "/fr": "",
	})
	report := u.run(0, "check", "--only", "seo/canonical-target,seo/hreflang-return", site.URL, site.URL+"/en")
	u.want("issues", report.issues(""), "/ seo/canonical-target /a", "/en seo/hreflang-return /fr")
}

func TestALinkMayClimbAboveAGuessedRoot(t *testing.T) {
	u := newUser(t)
	u.writePage("site/docs/index.html", links("../about.html", "../../../index.html"))
	u.writePage("site/about.html", "")
	u.want("issues", u.run(0, "check", "--only", "link", "site/docs/index.html").issues(""))
	u.run(1, "check", "--only", "link", "--root", "site/docs", "site/docs/index.html")
}

func TestAFolderCrawlCountsTheFilesThatItNeverReached(t *testing.T) {
	u := newUser(t)
	u.writePage("site/index.html", links("a/"))
	u.writePage("site/a/index.html", "")
	if text := u.run(0, "crawl", "--only", "html", "site").text; strings.Contains(text, "No link led") {
		t.Errorf("all files were reached, but:\n%s", text)
	}
	u.writePage("site/lost.html", "")
	u.writePage("site/old/index.html", "")
	u.wantIn(u.run(0, "crawl", "--only", "html", "site").text, "No link led to 2 HTML files, such as lost.html", "webvet check site")
}

func TestAStartWithOnlyScriptsSuggestsRendering(t *testing.T) {
	u := newUser(t)
	const script = `<script src="/app.js"></script>`
	site := u.serve(routes{"/app/": script + links("#main"), "/page/": script + links("/app/")})
	u.wantIn(u.run(0, "crawl", "--only", "html", site.URL+"/app/").text, "add --render")
	if strings.Contains(u.run(0, "crawl", "--only", "html", site.URL+"/page/").text, "add --render") {
		t.Error("a page with links needs no rendering")
	}
}
