package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
)

func generatedPath(n int) string {
	if n == 0 {
		return "/"
	}
	return fmt.Sprintf("/section-%d/article-%d.html", n/1000, n)
}

var words = strings.Fields("the server reads each table before a query returns rows that match its index and writes them to disk in order when memory is short")

// generatedPage makes page n of a site. Ten links form a tree that reaches every page; the others are
// navigation and cross-references. Each page has three faults, and every hundredth a broken link too.
func generatedPage(n, pages int, extra string) []byte {
	random := rand.New(rand.NewPCG(uint64(n), 0))
	text := fmt.Appendf(make([]byte, 0, 4096), `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Article %[1]d</title><meta name="description" content="All about subject %[1]d."><link rel="stylesheet" href="/site.css"></head>
<body><header><nav><a href="/">Home</a> <a href="%[2]s#more">Up</a> <a href="#more">More</a></nav></header>
<main><h1 id="top">Article %[1]d</h1><img src="/logo.png" width="80" height="20">
`, n, generatedPath(max(n-1, 0)/10))
	link := func(before string, to int, after string) {
		text = fmt.Appendf(text, "%s<a href=\"%s\">article %d</a>%s\n", before, generatedPath(to), to, after)
	}
	for range 7 {
		text = append(text, `<p class="text">`...)
		for range 30 {
			text = append(append(text, words[random.IntN(len(words))]...), ' ')
		}
		link("<em>See</em> ", random.IntN(pages), ".</p>")
	}
	text = append(text, `<h2 id="more">More</h2><ul>`...)
	for i := range 10 {
		link("<li>", (10*n+1+i)%pages, "</li>")
	}
	if n%100 == 99 {
		extra += fmt.Sprintf(`<a href="/gone-%d.html">An older version</a>`, n)
	}
	return fmt.Appendf(text, `</ul>%s</main><footer id="top"><p align="center">Example Press</p></footer></body></html>`, extra)
}

func generatedSite(pages int, extras map[int]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(path.Base(r.URL.Path), "article-"), ".html"))
		var mediaType string
		var body []byte
		switch {
		case r.URL.Path == "/site.css":
			mediaType, body = "text/css", []byte(".text { max-width: 40em }")
		case r.URL.Path == "/logo.png":
			mediaType, body = "image/png", []byte("\x89PNG\r\n\x1a\n")
		case r.URL.Path == generatedPath(n) && n < pages:
			mediaType, body = "text/html; charset=utf-8", generatedPage(n, pages, extras[n])
		default:
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body) // a crawler may hang up
	}
}

func (b *bench) scale() error {
	of := func(pages int) *row {
		origin := httptest.NewServer(generatedSite(pages, nil))
		defer origin.Close()
		r := &row{tool: "webvet", once: true, run: func() (sample, error) { return b.webvet(pages, "crawl", "--offline", origin.URL) }}
		race(1, r)
		r.atMost("%s µs a page", ratio(r.wall.Microseconds(), int64(r.work)), 0)
		return r
	}
	small := of(b.scalePages / 10)
	b.print("a tenth", small)
	large := of(b.scalePages)
	large.atMost("%s× a tenth's", ratio(large.wall, small.wall)*ratio(small.work, large.work), 1.5)
	large.atMost("%s GiB", ratio(large.peak, 1<<30), 1)
	b.print("whole site", large)
	return nil
}
