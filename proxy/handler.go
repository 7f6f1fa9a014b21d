package proxy

import (
	"net/http"
	"net/url"
	"strings"

	"webvet/scope/weburl"
)

// serveClient decides what a client's request is for.
func (p *Proxy) serveClient(w http.ResponseWriter, r *http.Request) {
	if !p.admit() {
		panic(http.ErrAbortHandler)
	}
	defer p.handlers.Done()
	conn := connOf(r)
	conn.betweenRequests.Store(false)
	origin, target := splitTarget(restoreTarget(r.RequestURI))
	switch {
	case conn.origin != "" && r.Method == http.MethodConnect, r.ProtoMajor == 2 && conn.origin == "":
		http.Error(w, "webvet takes proxy requests over HTTP/1 only.", http.StatusNotImplemented)
		return
	case conn.origin != "":
		// The tunnel decides where a request goes, whatever its Host header says.
		origin = conn.origin
	case origin == "" && r.Method != http.MethodConnect:
		p.serveOwn(w, r, target)
		return
	case !hasPassword(r.Header.Get("Proxy-Authorization"), conn.password):
		w.Header().Set("Proxy-Authenticate", challenge)
		http.Error(w, passwordNeeded, http.StatusProxyAuthRequired)
		return
	case r.Method == http.MethodConnect:
		p.core.ServeHTTP(earlyBytesKeeper{w}, r)
		return
	}
	u, ok := parseTarget(w, origin, target)
	switch {
	case !ok:
	case p.upstream.own.named(route{scheme: u.Scheme(), host: u.Host()}):
		r.Host, r.URL.Scheme, r.URL.Host = u.Host(), "", ""
		p.serveOwn(w, r, target)
	default:
		relay := &relay{proxy: p, client: w, to: destination{url: u, target: target}, observed: conn.origin != "" || p.intercepts(u)}
		relay.run(r)
	}
}

// serveOwn answers a request that is addressed to the listener.
func (p *Proxy) serveOwn(w http.ResponseWriter, r *http.Request, target string) {
	if !p.options.Reverse.IsZero() {
		p.serveReverse(w, r, target)
		return
	}
	r.RequestURI = target
	Guard(p.options.Dashboard, connOf(r).password).ServeHTTP(w, r)
}

// splitTarget separates a request target, as written, into its origin, if it has one, and the rest.
func splitTarget(written string) (origin, target string) {
	scheme, rest, absolute := strings.Cut(written, "://")
	if !absolute || strings.Contains(scheme, "/") {
		return "", written
	}
	end := strings.IndexAny(rest+"/", "/?")
	return scheme + "://" + rest[:end], "/" + strings.TrimPrefix(rest[end:], "/")
}

// parseTarget returns the web URL that a client asks for, or refuses the request.
func parseTarget(w http.ResponseWriter, origin, target string) (weburl.URL, bool) {
	u, err := weburl.Parse(origin + target)
	if err != nil || !u.IsWeb() || !strings.HasPrefix(target, "/") || strings.Contains(target, " ") {
		http.Error(w, "webvet passes on requests for valid http and https URLs only.", http.StatusBadRequest)
		return weburl.URL{}, false
	}
	return u, true
}

// placeholder stands in for the URL on the way through goproxy, which only needs it to be absolute.
var placeholder = &url.URL{Scheme: "webvet"}
