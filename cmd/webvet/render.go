package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"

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
	options.Map = r.locate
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
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	run, s := r.session, r.session.settings
	r.pool, err = browser.Start(ctx, browser.Options{
		Path: s.browserPath, RemoteURL: s.browserURL, Tabs: s.tabs, UserAgent: run.spider.UserAgent,
		ProxyAddress: listener.Addr().String(), SPKIHash: r.authority.SPKIHash(),
		Permit: r.permits, Headers: r.headers, LocalStorage: run.plan.credentials.LocalStorage,
		SkipProbes: !run.rules.Selects("a11y"),
	})
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	go func() { _ = run.proxy.Serve(listener) }() // a failure shows as pages that were not rendered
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
	if method == http.MethodDelete || !run.scope.Decide(scope.Query{URL: located, Spider: true}).Request {
		return false
	}
	return located != u || !r.isPrivate(u) || slices.ContainsFunc(run.plan.starts, r.isPrivate)
}

func (r *renderer) isPrivate(u weburl.URL) bool {
	private, known := r.private.Load(u.Origin())
	if !known {
		// Offline, not even a name may be looked up.
		private = r.session.crawler.Permits(u) && r.session.proxy.IsPrivate(context.Background(), u)
		r.private.Store(u.Origin(), private)
	}
	return private.(bool)
}

func (r *renderer) headers(url string) http.Header {
	u, _ := weburl.Parse(url)
	return r.session.crawler.Headers(u)
}

func (r *renderer) render(ctx context.Context, exchange *proxy.Exchange, served *page.Document) (*page.Document, error) {
	doc, err := r.pool.Render(ctx, browser.Visit{
		URL: r.translate(exchange.URL.String(), fromFile), Status: exchange.Status, Header: exchange.Header, Body: exchange.Body,
		Served: served, Cookies: r.session.crawler.Cookies(exchange.URL),
	})
	if err != nil {
		return nil, err
	}
	seen := doc.Rendering
	for i := range seen.Routes {
		seen.Routes[i] = r.translate(seen.Routes[i], fromWeb)
	}
	for i := range seen.Failures {
		seen.Failures[i].URL = r.translate(seen.Failures[i].URL, fromWeb)
	}
	for i := range seen.Problems {
		seen.Problems[i].URL = r.translate(seen.Problems[i].URL, fromWeb)
	}
	return doc, nil
}
