package proxy

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"webvet/scope/weburl"
)

const maxHTTP2Origins = 4096

// destination is where a request goes.
type destination struct {
	url weburl.URL
	// target is path and query exactly as they are to be sent.
	target     string
	publicOnly bool
}

// route is a way to an origin. A connection that was made without the check
// for private addresses must never serve a request that needs it.
type route struct {
	scheme, host string
	publicOnly   bool
}

func (d destination) route() route { return route{d.url.Scheme(), d.url.Host(), d.publicOnly} }

func (r route) address() string {
	host := url.URL{Host: r.host}
	return net.JoinHostPort(host.Hostname(), cmp.Or(host.Port(), defaultPorts[r.scheme]))
}

var defaultPorts = map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}

func (p *Proxy) permit(u weburl.URL) error {
	if p.options.Permit != nil && !p.options.Permit(u) {
		return faultf(Forbidden, "%s is outside the scope, and webvet is offline", u.Host())
	}
	return nil
}

// roundTrip is the step that every request shares, from a client or the spider.
func (p *Proxy) roundTrip(request *http.Request, to destination) (*http.Response, error) {
	switch {
	case to.url.IsWeb():
		if err := p.permit(to.url); err != nil {
			return nil, err
		}
		return p.upstream.roundTrip(request, to)
	case !to.url.IsFile():
		return nil, faultf(Forbidden, "webvet does not fetch %s: URLs", to.url.Scheme())
	case to.publicOnly:
		return nil, faultf(Forbidden, "a public site may not lead webvet to a file")
	case p.options.Roots == nil:
		return nil, errOutsideRoots
	}
	return serveFile(request, to.url, p.options.Roots())
}

// upstream sends requests to origins. GET and HEAD over HTTP/1 take the direct
// way of http1.go, and everything else takes net/http's.
type upstream struct {
	*dialer
	idle pool
	// speaksHTTP2 holds the routes on which the server chose HTTP/2.
	speaksHTTP2 *lru.Cache[route, struct{}]
	// forwarded hands plain requests to an upstream proxy.
	anywhere, public, forwarded *http.Transport
}

func newUpstream(options Options) (*upstream, error) {
	dialer, err := newDialer(options)
	if err != nil {
		return nil, err
	}
	u := &upstream{dialer: dialer}
	u.anywhere, u.public = u.originTransport(false), u.originTransport(true)
	u.forwarded = newTransport()
	u.forwarded.Proxy = func(r *http.Request) (*url.URL, error) { return u.proxyFor(route{scheme: "http", host: r.Host}), nil }
	u.forwarded.DialContext = func(ctx context.Context, _, address string) (net.Conn, error) { return u.dialProxy(ctx, address) }
	u.forwarded.TLSClientConfig = &tls.Config{RootCAs: u.roots}
	u.forwarded.ForceAttemptHTTP2 = false
	u.speaksHTTP2, err = lru.New[route, struct{}](maxHTTP2Origins)
	return u, err
}

func newTransport() *http.Transport {
	return &http.Transport{
		DisableCompression:     true,
		ForceAttemptHTTP2:      true,
		MaxIdleConns:           maxIdle,
		MaxIdleConnsPerHost:    maxIdlePerRoute,
		IdleConnTimeout:        idleTimeout,
		MaxResponseHeaderBytes: MaxHeader,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: idleTimeout / 3},
	}
}

// dialHint travels in a request's context to the transport's TLS dialer.
type dialHint struct {
	http1Only bool
	// ready is a connection that was made before the server's protocol was known.
	ready atomic.Pointer[tls.Conn]
}

type dialHintKey struct{}

func (u *upstream) originTransport(publicOnly bool) *http.Transport {
	transport := newTransport()
	transport.DialContext = func(ctx context.Context, _, address string) (net.Conn, error) {
		return u.dial(ctx, route{"http", address, publicOnly})
	}
	transport.DialTLSContext = func(ctx context.Context, _, address string) (net.Conn, error) {
		hint := ctx.Value(dialHintKey{}).(*dialHint)
		if conn := hint.ready.Swap(nil); conn != nil {
			return conn, nil
		}
		return u.dialTLS(ctx, route{"https", address, publicOnly}, hint.http1Only)
	}
	return transport
}

func (u *upstream) roundTrip(request *http.Request, to destination) (*http.Response, error) {
	to.publicOnly = to.publicOnly && !u.onlyProxyResolves(request.Context(), to.route())
	route := to.route()
	if route.scheme == "http" && !route.publicOnly {
		if via := u.proxyFor(route); via != nil && strings.HasPrefix(via.Scheme, "http") {
			return send(u.forwarded, request, &url.URL{Scheme: "http", Host: route.host, Opaque: "//" + route.host + to.target}, nil)
		}
	}
	var ready *tls.Conn
	if isSimple(request) && (route.scheme == "http" || !u.speaksHTTP2.Contains(route)) {
		response, http2, err := u.sendDirect(request, to)
		if http2 == nil {
			return response, err
		}
		u.speaksHTTP2.Add(route, struct{}{})
		ready = http2
	}
	address := to.url.Std()
	if to.target != to.url.PathAndQuery() && !strings.HasPrefix(to.target, "//") {
		address = &url.URL{Scheme: route.scheme, Host: route.host, Opaque: to.target}
	}
	if route.publicOnly {
		return send(u.public, request, address, ready)
	}
	return send(u.anywhere, request, address, ready)
}

// isSimple reports whether a request is all head, and harmless to send twice.
func isSimple(request *http.Request) bool {
	return (request.Method == http.MethodGet || request.Method == http.MethodHead) &&
		request.ContentLength == 0 && request.Header["Upgrade"] == nil
}

func send(transport *http.Transport, request *http.Request, address *url.URL, ready *tls.Conn) (*http.Response, error) {
	hint := &dialHint{http1Only: request.Header["Upgrade"] != nil}
	hint.ready.Store(ready)
	request = request.WithContext(context.WithValue(request.Context(), dialHintKey{}, hint))
	request.URL, request.Host, request.Close = address, address.Host, false
	if request.ContentLength == 0 {
		request.Body = nil
	}
	if request.Header["User-Agent"] == nil {
		// An empty one keeps net/http from sending its own.
		request.Header = request.Header.Clone()
		request.Header.Set("User-Agent", "")
	}
	response, err := transport.RoundTrip(request)
	if unused := hint.ready.Swap(nil); unused != nil {
		unused.Close()
	}
	return response, err
}

func (u *upstream) close() {
	u.idle.close()
	for _, transport := range []*http.Transport{u.anywhere, u.public, u.forwarded} {
		transport.CloseIdleConnections()
	}
}
