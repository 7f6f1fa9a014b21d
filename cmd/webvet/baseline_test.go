package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// shop has the same faults in every build, among other text and class names.
func shop(u user, padding, class, extra string) *origin {
	site := u.serve(routes{"/moved": answer(301, "Location", "/a")})
	page := padding + `<h1>Shop</h1><nav class="` + class + `"><img src="/logo.png"></nav>` + links("/a", "/a#nowhere", "/moved", site.URL+"/gone") +
		`<footer><center>` + padding + `</center></footer>` + twice + extra
	site.set("/", page)
	site.set("/a", page)
	return site
}

func TestABaselineSurvivesAnotherBuildOnAnotherHost(t *testing.T) {
	u := newUser(t)
	u.printed(1, "crawl", "--offline", "--save-baseline", "first", shop(u, "Sale", "css-1x2y3z Card_top__a8Kq2", "").URL)
	u.wantIn(u.textOf("first"), "webvet-baseline 1\n", `link/broken "/gone"`, `link/missing-anchor "/a#nowhere"`, "at nav.Card_top img")

	next := shop(u, "\n\n<p>New in spring</p>\n", "css-9q8w7e Card_top__Zp0x1", "")
	out, _ := u.printed(0, "crawl", "--offline", "--baseline", "first", "--fail-on", "warning", "--save-baseline", "second", next.URL)
	u.wantIn(out, "Against the baseline: 0 new causes")
	u.want("the baseline", []string{u.textOf("second")}, u.textOf("first"))

	u.write("index.html", document("Home", twice+links("/gone")))
	u.printed(0, "crawl", "--offline", "--baseline", "first", ".")
}

func TestABaselineHidesNoOtherFaultOfAKnownRule(t *testing.T) {
	u := newUser(t)
	u.printed(1, "crawl", "--offline", "--save-baseline", "known", shop(u, "", "menu", "").URL)
	next := shop(u, "", "menu", links("/lost")+`<aside id=x><img src="/logo.png"><center></center></aside><tt></tt>`)
	out, _ := u.printed(1, "crawl", "--offline", "--baseline", "known", next.URL, "-o", "r.sarif", "-o", "r.xml", "-o", "r.json")
	u.want("new errors", regexp.MustCompile(`(?m)^error  \S+`).FindAllString(out, -1),
		"error  html/duplicate-id", "error  link/broken", "error  html/missing-alt", "error  html/obsolete-element", "error  html/obsolete-element")
	u.wantIn(u.textOf("r.sarif"), `"baselineState":"new"`, `"baselineState":"unchanged"`)
	u.wantIn(u.textOf("r.xml"), `failures="5"`, `<skipped message="Known from the baseline`)
	u.wantIn(u.textOf("r.json"), `"known":true`)
}

func TestAnIncompleteRunLeavesTheBaselineAlone(t *testing.T) {
	u := newUser(t)
	site := shop(u, "", "menu", "")
	u.printed(1, "crawl", "--offline", "--save-baseline", "known", site.URL)
	before := u.textOf("known")
	_, said := u.printed(3, "crawl", "--offline", "--baseline", "known", "--save-baseline", "known", site.URL+"/gone")
	u.wantIn(said, "known was not written")
	u.want("the baseline", []string{u.textOf("known")}, before)

	u.write("merged", strings.Replace(before, "\n", "\n<<<<<<< HEAD\n", 1))
	_, said = u.printed(2, "crawl", "--db", "other.db", "--baseline", "merged", site.URL)
	u.wantIn(said, "merged:2:")
	if _, err := os.Stat(filepath.Join(u.folder, "other.db")); err == nil {
		t.Error("the crawl began with a baseline that cannot be read")
	}
}
