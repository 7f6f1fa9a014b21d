package main

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"webvet/page"
	"webvet/page/css"
	"webvet/proxy"
)

// numbered repeats a format with the numbers up to n.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestEachLimitIsNamed(t *testing.T) {
	u := newUser(t)
	typed := func(mediaType, body string) any { return sendBytes([]byte(body), "Content-Type", mediaType) }
	entities := `<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("x", 10_000) + `"><!ENTITY b "` + strings.Repeat("&a;", 1000) + `">]>`
	cases := map[string]struct {
		route any
		want  string
	}{
		"/headers":     {answer(http.StatusOK, "X-Long", strings.Repeat("x", proxy.MaxHeader)), "limit of 256 KiB"},
		"/attributes":  {"<p " + numbered("a%d ", page.MaxAttributes+1) + ">", "limit of 4096 attributes"},
		"/entities":    {typed("image/svg+xml", entities+`<svg xmlns="http://www.w3.org/2000/svg">&b;</svg>`), "bytes from XML entities"},
		"/nested.css":  {typed("text/css", strings.Repeat("a{", css.MaxDepth+1)), "limit of 256 levels"},
		"/importmap":   {"<script type=importmap>{" + strings.Repeat(" ", 4<<20) + "}</script>", "limit of 4 MiB"},
		"/sitemap.txt": {typed("text/plain", strings.Repeat("x\n", 50_001)), "more than 50,000 entries"},
		"/indexes": {func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `<sitemapindex><sitemap><loc>http://%s/indexes?%sx</loc></sitemap></sitemapindex>`, r.Host, r.URL.RawQuery)
		}, "limit of 5 levels"},
		"/onwards": {func(w http.ResponseWriter, r *http.Request) {
			n, _ := strconv.Atoi(r.URL.RawQuery)
			http.Redirect(w, r, fmt.Sprint("/onwards?", n+1), http.StatusFound)
		}, "20 redirects"},
	}
	site := u.serve(routes{})
	var paths []string
	for path, c := range cases {
		site.set(path, c.route)
		paths = append(paths, path)
	}
	site.set("/", links(paths...))
	report := u.run(1, "crawl", "--sitemap", site.URL+"/indexes", "--sitemap", site.URL+"/sitemap.txt", site.URL)
	u.want("past a limit", report.with("over-limit"), "/headers", "/attributes", "/entities")
	for _, c := range cases {
		u.wantIn(report.text, c.want)
	}
}

func TestAPageKeepsALimitedNumberOfDifferentIssues(t *testing.T) {
	u := newUser(t)
	u.write("page.html", document("Many", numbered(`<a href="#%[1]d" q%[1]d>x</a>`, 50_001)))
	report, _ := u.command("check", "--only", "html/unknown-attribute,link", "page.html").Output()
	u.wantIn(string(report), "100,000 errors", "limit of 50000 different issues", "not all faulty links")
}
