// Package browsertest renders pages for tests in a real Chromium that can reach nothing but the test.
package browsertest

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"webvet/browser"
	"webvet/page"
)

// Site is an origin for test pages.
const Site = "http://site.test"

// Need returns the browser's program, and skips the test if there is none.
func Need(tb testing.TB) string {
	tb.Helper()
	path, err := browser.Find("")
	if err != nil {
		tb.Skip("this test needs Chromium, and none is installed")
	}
	return path
}

// Start starts a pool for the length of the test, which is skipped if there is no browser. Unless
// options name a proxy, handler stands in for it, and so answers for every http URL.
func Start(tb testing.TB, options browser.Options, handler http.Handler) *browser.Pool {
	tb.Helper()
	Need(tb)
	if options.ProxyAddress == "" {
		proxy := httptest.NewServer(handler)
		tb.Cleanup(proxy.Close)
		options.ProxyAddress = proxy.Listener.Addr().String()
	}
	pool, err := browser.Start(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(pool.Close)
	return pool
}

// Visit describes HTML in UTF-8 as served at a URL.
func Visit(tb testing.TB, url, html string) browser.Visit {
	tb.Helper()
	header := http.Header{"Content-Type": {"text/html; charset=utf-8"}}
	served, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte(html), Header: header})
	if err != nil {
		tb.Fatal(err)
	}
	return browser.Visit{URL: url, Status: http.StatusOK, Header: header, Body: []byte(html), Served: served}
}

// Render renders HTML as the home page of Site.
func Render(tb testing.TB, pool *browser.Pool, html string) *page.Document {
	tb.Helper()
	doc, err := pool.Render(tb.Context(), Visit(tb, Site+"/", html))
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}
