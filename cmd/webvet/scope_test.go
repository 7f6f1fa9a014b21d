package main

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestScopeFlagsTogether(t *testing.T) {
	for name, test := range map[string]struct {
		routes      routes
		args        []string
		checked     string
		unrequested string
	}{
		"a start obeys NOFOLLOW": {
			routes{"/": links("/a"), "/a": ""}, []string{"--rule", "/ INDEX NOFOLLOW"}, "/", "/a",
		},
		"a type rule lets pages in": {
			routes{"/": links("/a", "/s.css"), "/a": links("/b"), "/b": "", "/s.css": file("text/css", "")},
			[]string{"--boundary", "rules", "--rule", "type:^text/html"}, "/ /a /b", "",
		},
		"a redirect is no hop": {
			routes{"/": links("/b", "/r"), "/b": links("/a"), "/r": answer(301, "Location", "/a"), "/a": links("/x"), "/x": links("/y"), "/y": ""},
			[]string{"--max-hops", "2"}, "/ /a /b /x", "/y",
		},
		"a promoted start obeys rules": {
			routes{"/": links("/f/"), "/f/": links("g"), "/f/g": ""}, []string{"--follow-remote", "--rule", "re:/f/$ NOINDEX"}, "/ /f/g", "",
		},
		"a redirect to a session ID": {
			routes{"/": links("/p"), "/p": answer(302, "Location", "/p;jsessionid=1")}, []string{"--session-ids", "skip"}, "/", "/p;jsessionid=1",
		},
		"a named sitemap is read": {
			routes{"/": "", "/map": file("application/xml", "<urlset><url><loc>/b/1</loc></url><url><loc>/c</loc></url></urlset>"), "/b/1": ""},
			[]string{"--exclude", "/", "--include", "/b/", "--sitemap", "/map"}, "/ /b/1", "/c",
		},
		"a page links to the sitemap": {
			routes{
				"/": links("/map"), "/robots.txt": file("text/plain", "Sitemap: /map"), "/1": "",
				"/map": file("application/xml", "<urlset><url><loc>/1</loc></url></urlset>"),
			},
			[]string{"--concurrency", "1"}, "/ /1", "",
		},
		"a page links to the sitemap, in strict order": {
			routes{
				"/": links("/map"), "/robots.txt": file("text/plain", "Sitemap: /map"), "/1": "",
				"/map": file("application/xml", "<urlset><url><loc>/1</loc></url></urlset>"),
			},
			[]string{"--max-pages", "9"}, "/ /1", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			site := u.serve(test.routes)
			report := u.run(0, "crawl", append(test.args, "--only", "html", site.URL)...)
			u.want("checked", report.with("checked"), strings.Fields(test.checked)...)
			if slices.Contains(site.log(), "GET "+test.unrequested) {
				t.Errorf("%s was requested", test.unrequested)
			}
		})
	}
}

func TestEveryStartsBoundaryCountsUnderALimitOnIssues(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/a/": links("/b/1"), "/b/": "", "/b/1": ""})
	u.want("checked", u.run(0, "crawl", "--only", "html", "--max-issues", "9", site.URL+"/a/", site.URL+"/b/").with("checked"), "/a/", "/b/", "/b/1")
}

func TestADeadRemoteStartIsABrokenLink(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": links(u.deadURL())})
	u.want("issues", u.run(1, "crawl", "--only", "link", "--follow-remote", site.URL).issues(""), "/ link/broken /dead")
}

func TestARedirectToAMappedAddressIsMappedToo(t *testing.T) {
	u := newUser(t)
	live := u.serve(routes{"*": ""})
	staging := u.serve(routes{"/": links("/a"), "/a": answer(302, "Location", live.URL+"/a")})
	u.run(0, "crawl", "--only", "html", "--map", live.URL+"/="+staging.URL+"/", staging.URL)
	u.want("requests to the live site", live.log())
}

func TestARedirectServesTheLinksThatCameWhileItWasAskedFor(t *testing.T) {
	u := newUser(t)
	crawled := make(chan struct{})
	site := u.serve(routes{
		"/d/":     `<img src="/go" alt="">` + links("next"),
		"/d/next": links("/go", "last"), "/d/hidden": "",
		"/d/last": func(w http.ResponseWriter, _ *http.Request) {
			close(crawled)
			sendPage(w, "Last", "")
		},
		"/go": func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-crawled:
			case <-time.After(10 * time.Second):
			}
			http.Redirect(w, r, "/d/hidden", http.StatusFound)
		},
	})
	u.want("checked", u.run(0, "crawl", "--only", "link", site.URL+"/d/").with("checked"), "/d/", "/d/next", "/d/last", "/d/hidden")
}

func TestACounterIsCutOnlyIfItHasNoEnd(t *testing.T) {
	u := newUser(t)
	upTo := func(last int) string {
		return u.serve(routes{"/": func(w http.ResponseWriter, r *http.Request) {
			id, _ := strconv.Atoi(r.FormValue("id"))
			sendPage(w, fmt.Sprint("Record ", id), links(fmt.Sprint("/?id=", min(id+1, last))))
		}}).URL
	}
	if pages := len(u.run(0, "crawl", "--only", "html", upTo(200)).with("checked")); pages != 201 {
		t.Errorf("%d of 201 pages were checked", pages)
	}
	endless := u.run(0, "crawl", "--only", "html", upTo(1<<30))
	if pages := len(endless.with("checked")); pages > 100 {
		t.Errorf("%d pages of an endless counter were checked", pages)
	}
	u.wantIn(endless.text, "/?id=* (--traps off)")
}
