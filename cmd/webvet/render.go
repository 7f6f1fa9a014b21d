package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"webvet/browser"
	"webvet/certs"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// renderer connects a pool of tabs to a session's proxy.
type renderer struct {
	session *session
	pool    *browser.Pool
	// authority is made for this run and never stored, so the user's own is not needed.
	authority *certs.Authority
	// folders pairs the URL of each local root with the web address that the browser knows it by.
	folders [][2]string
	// private remembers, by origin, whether a host is on a private network.
	private sync.Map
	// exposed is true once a page of a public site has been rendered, whose scripts may ask for anything.
	exposed atomic.Bool
}

func newRenderer(run *session, options *proxy.Options) *renderer {
	r := &renderer{session: run}
	for i, root := range run.scope.Roots() {
		folder := strings.TrimSuffix(weburl.FromPath(root).String(), "/") + "/"
		r.folders = append(r.folders, [2]string{folder, fmt.Sprintf("http://folder-%d.webvet.localhost/", i)})
	}
	options.Authority = func() (*certs.Authority, error) { return r.authority, nil }
	// Every origin, so that --map, --ca-file and --insecure hold for what a page loads.
	options.Intercept = func(weburl.URL) bool { return true }
	options.Map, options.Screen = r.locate, r.screen
	return r
}

func (r *renderer) start(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "webvet-ca-")
	if err != nil {
		return err
	}
	r.authority, err = certs.Load(folder)
	if err = errors.Join(err, os.RemoveAll(folder)); err != nil {
		return err
	}
	run, s := r.session, r.session.settings
	address, err := serveOnLoopback(run.proxy.Serve)
	if err != nil {
		return err
	}
	r.pool, err = browser.Start(ctx, browser.Options{
		Path: s.browserPath, RemoteURL: s.browserURL, Tabs: s.tabs, UserAgent: run.spider.UserAgent,
		ProxyAddress: address, SPKIHash: r.authority.SPKIHash(),
		Permit: r.permits, Headers: r.headers, LocalStorage: run.plan.credentials.LocalStorage,
		SkipProbes: !run.rules.Selects("a11y"),
	})
	if err != nil {
		return errors.Join(err, run.proxy.Shutdown(context.Background()))
	}
	return nil
}

func (r *renderer) close() {
	if r != nil {
		r.pool.Close()
	}
}

// translate swaps one side of folders for the other at the start of a URL.
func (r *renderer) translate(url string, from int) string {
	for _, folder := range r.folders {
		if path, ok := strings.CutPrefix(url, folder[from]); ok {
			return folder[1-from] + path
		}
	}
	return url
}

const fromFile, fromWeb = 0, 1

func (r *renderer) locate(u weburl.URL) weburl.URL {
	if file, err := weburl.Parse(r.translate(u.String(), fromWeb)); err == nil && file.IsFile() {
		u = file
	}
	return mapped(r.session.scope, u)
}

// mapped applies --map to a browser's request, and leaves any other URL as it was written.
func mapped(within *scope.Scope, u weburl.URL) weburl.URL {
	located, _ := within.Locate(u)
	if located.WithoutQuery() == u.WithoutQuery() {
		return u
	}
	return located
}

// permits keeps a page's scripts from what the spider itself would not request.
func (r *renderer) permits(url, method string) bool {
	u, err := weburl.Parse(url)
	if err != nil || !u.IsWeb() {
		return true
	}
	run, located := r.session, r.locate(u)
	if method == http.MethodDelete || !run.crawler.Permits(located) || !run.scope.Decide(scope.Query{URL: located, Spider: true}).Request {
		return false
	}
	return located != u || !r.publicOnly(u) || !r.isPrivate(u)
}

// screen holds for all that the browser sends, also from sockets and workers, which permits never sees.
func (r *renderer) screen(u weburl.URL, header http.Header) (publicOnly bool) {
	// A browser sends a host's cookies to all its ports and schemes.
	plan := r.session.plan
	if plan.credentials.Any() && !r.isStart(u) && slices.ContainsFunc(plan.starts, func(start weburl.URL) bool { return start.Hostname() == u.Hostname() }) {
		header.Del("Cookie")
	}
	return r.publicOnly(u)
}

func (r *renderer) publicOnly(u weburl.URL) bool { return r.exposed.Load() && !r.isStart(u) }

func (r *renderer) isStart(u weburl.URL) bool {
	return slices.ContainsFunc(r.session.plan.starts, func(start weburl.URL) bool { return start.Origin() == u.Origin() })
}

func (r *renderer) isPrivate(u weburl.URL) bool {
	private, known := r.private.Load(u.Origin())
	if !known {
		private = r.session.proxy.IsPrivate(context.Background(), u)
		r.private.Store(u.Origin(), private)
	}
	return private.(bool)
}

func (r *renderer) headers(url string) http.Header {
	u, _ := weburl.Parse(url)
	return r.session.crawler.Headers(u)
}

func (r *renderer) render(ctx context.Context, exchange *proxy.Exchange, served *page.Document) (*page.Document, error) {
	if !r.isPrivate(exchange.URL) {
		r.exposed.Store(true)
	}
	doc, err := r.pool.Render(ctx, browser.Visit{
		URL: r.translate(exchange.URL.String(), fromFile), Status: exchange.Status, Header: exchange.Header, Body: exchange.Body,
		Served: served, Cookies: r.session.crawler.Cookies(exchange.URL),
	})
	if err != nil {
		return nil, err
	}
	seen := doc.Rendering
	seen.URL = r.translate(seen.URL, fromWeb)
	for _, urls := range [][]string{seen.Routes, seen.Refused} {
		for i := range urls {
			urls[i] = r.translate(urls[i], fromWeb)
		}
	}
	for i := range seen.Failures {
		seen.Failures[i].URL = r.translate(seen.Failures[i].URL, fromWeb)
	}
	for i := range seen.Problems {
		seen.Problems[i].URL = r.translate(seen.Problems[i].URL, fromWeb)
	}
	return doc, nil
}
