package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (u user) writeFolder(folder string, pages map[string]string) {
	u.Helper()
	for name, body := range pages {
		name = filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Join(u.folder, filepath.Dir(name)), 0o700); err != nil {
			u.Fatal(err)
		}
		u.write(name, document(name, body))
	}
}

func TestOfflineSparesWhatAMappingLeavesOut(t *testing.T) {
	u := newUser(t)
	production := u.serve(routes{})
	u.writeFolder("public", map[string]string{"index.html": links("/blog/", production.URL+"/project/a.html"), "a.html": ""})
	for _, start := range []string{"public", production.URL + "/project/"} {
		report := u.run(0, "crawl", "--offline", "--map", production.URL+"/project/=public", start)
		u.wantIn(report.text, "on another site (--offline)", "/public/a.html")
	}
	u.want("requests", production.log())
}

func TestBaselineHoldsWhereverAStartIsMappedTo(t *testing.T) {
	u := newUser(t)
	production := u.serve(routes{}).URL + "/"
	u.writeFolder("public", map[string]string{"index.html": links("/gone")})
	u.run(1, "crawl", "--only", "link", "--save-baseline", "known", "public")
	for _, to := range []string{"public", u.serve(routes{"/": links("/gone")}).URL + "/"} {
		u.run(0, "crawl", "--only", "link", "--baseline", "known", "--map", production+"="+to, production)
	}
}

func TestExcludesApplyToTheFilesOfAFolder(t *testing.T) {
	u := newUser(t)
	const faulty = "<p id=a><p id=a>"
	u.writeFolder("public", map[string]string{"a.html": "", "vendor/b.html": faulty, "vendor/c.html": faulty})
	for _, command := range []string{"check", "crawl"} {
		report := u.run(0, command, "--exclude", "/vendor/", "public")
		u.wantIn(report.text, `"excluded by a pattern (--exclude)":2`)
		u.run(0, command, "--rule", "/vendor/ SKIP", "public")
		u.run(1, command, "--exclude", "/vendor/", "public", "public/vendor/b.html")
		u.run(3, command, "--exclude", "/", "public")
	}
	u.writeFolder("public", map[string]string{"index.html": ""})
	u.wantIn(u.run(0, "crawl", "--exclude", "/vendor/", "public").text, "No link led to 1 HTML file, a.html")
}

func TestRuleCheckerTakesAFolderAsItsIndex(t *testing.T) {
	u := newUser(t)
	u.writeFolder("public", map[string]string{"index.html": "", "old/index.html": ""})
	u.run(0, "scope", "--start", "public", "--exclude", "/old/", "--expect", "exclude", "public/old/")
	u.run(0, "scope", "--start", "public", "--expect", "include", "/")
}

func TestNamedSitemapThatAddsNothingIsNotClean(t *testing.T) {
	u := newUser(t)
	production := u.serve(routes{})
	site := u.serve(routes{
		"/": links("/page"), "/page": "", "/login": "", "/private": answer(302, "Location", "/login"),
		"/moved": answer(301, "Location", "/map"), "/map": file("text/plain", production.URL+"/b\n"+production.URL+"/a\n"),
	})
	for path, why := range map[string]string{"/gone": "answers 404", "/page": "is text/html, not a sitemap", "/private": "redirects to a login page"} {
		u.wantIn(u.run(3, "crawl", "--sitemap", path, site.URL).text, "the sitemap "+site.URL+path+" "+why)
	}
	u.wantIn(u.run(0, "crawl", "--sitemap", "/moved", site.URL).text, "on another site, such as "+production.URL+"/a.")
	u.run(0, "crawl", "--sitemap", "/moved", "--max-pages", "1", site.URL)
}

func TestSitemapOfAFolder(t *testing.T) {
	u := newUser(t)
	production := u.serve(routes{}).URL + "/"
	u.writeFolder("public", map[string]string{"index.html": "", "orphan.html": "<p id=a><p id=a>"})
	u.write("public/sitemap.txt", production+"orphan.html\n")
	for _, sitemap := range []string{"public/sitemap.txt", "/sitemap.txt", "sitemap.txt", production + "sitemap.txt"} {
		u.wantIn(u.run(1, "crawl", "--map", production+"=public", "--sitemap", sitemap, "public").text, "html/duplicate-id")
	}
}

func TestSummaryNamesWhatNoIssueTellsOf(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": links("/members"), "/members": answer(401), "/robots.txt": file("text/plain", "Sitemap: /map.xml"), "/map.xml": ""})
	out, err := u.command("crawl", "--only", "html", site.URL).Output()
	if err != nil {
		t.Fatal(err)
	}
	u.wantIn(string(out), "/members: status 401", "1 URL: named as a sitemap")
}

func TestDeadLinkIsNotCountedAsLeftOut(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/docs/": links("/gone")})
	if report := u.run(1, "crawl", site.URL+"/docs/"); strings.Contains(report.text, "outside the boundary") {
		t.Error(report.text)
	}
}
