// Package proxy is webvet's one way to the network and to files. It streams an
// origin's bytes to a client untouched, and reports each exchange.
package proxy

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/elazarl/goproxy"
	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/semaphore"

	"webvet/certs"
	"webvet/scope/weburl"
)

// The limits of one exchange.
const (
	// MaxBody is the size of the largest body that is kept, with or without its coding.
	MaxBody = 64 << 20
	// MaxHeader is the size of the largest response head, as in Chromium.
	MaxHeader = 256 << 10
)

const (
	defaultTimeout = 30 * time.Second
	idleTimeout    = 90 * time.Second
	// shutdownGrace lets pages finish; event streams never would.
	shutdownGrace = time.Second
	// These bound the bytes of clients' bodies that Observe has yet to take. Large
	// ones have their own budget, so that ordinary pages never wait behind them.
	captureBudget, largeCaptureBudget = 48 << 20, MaxBody + 1
	maxUnobserved                     = 256
)

// Options sets up a Proxy. Any field may be zero. The functions are called concurrently, except Observe.
type Options struct {
	// Authority is called when HTTPS is first intercepted, so that a plain crawl makes no CA.
	Authority func() (*certs.Authority, error)
	// Intercept says whether to decrypt and observe an origin, given as its root URL.
	// Others are tunnelled or passed on unobserved.
	Intercept func(origin weburl.URL) bool
	// Permit says whether a web URL may be contacted. It is asked after Map and before DNS.
	Permit func(u weburl.URL) bool
	// Map says where to really fetch a client's request to an intercepted origin from. That may be a file.
	Map func(u weburl.URL) weburl.URL
	// Screen sees a client's request to an intercepted origin that Map has left as it is, and may remove
	// headers. It says whether to refuse private addresses, as Request.PublicOnly does.
	Screen func(u weburl.URL, header http.Header) (publicOnly bool)
	// Keep says, once the headers of a client's exchange are in, whether to keep a copy of the body.
	Keep func(*Exchange) bool
	// Observe gets every client exchange with an intercepted origin, failures too, one at a time
	// and in the order they ended. Bodies are still encoded: see Exchange.Decode. If it blocks
	// for long, clients are held up after their last byte.
	Observe func(*Exchange)
	// Unseen says whether a document or style sheet must be fetched whole, though the client has it cached.
	Unseen func(u weburl.URL) bool
	// Notice gets a sentence about trouble that belongs to no exchange, such as a client that distrusts the CA.
	Notice func(message string)
	// Dashboard serves requests addressed to the listener itself, behind Guard.
	Dashboard http.Handler
	// Reverse is the origin that gets the requests addressed to the listener, in place of Dashboard.
	Reverse weburl.URL
	// UpstreamProxy is an http, https or socks5 URL, or "direct". By default the environment names it.
	UpstreamProxy string
	// CAFiles hold certificates to trust for origins, besides the system's.
	CAFiles []string
	// Insecure lists the hosts whose certificates are not verified.
	Insecure []string
	// Timeout limits connecting, and how long Fetch bears with a stall or a drip. Clients wait as long as they like.
	Timeout time.Duration
	// Password is demanded of every client, by Basic authentication with any user name.
	Password string
	// Roots returns the only folders that files may be read from.
	Roots func() []string
	// Lookup and Connect stand in for the system's resolver and dialer. Connect is given IP addresses only.
	Lookup  func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Connect func(ctx context.Context, network, address string) (net.Conn, error)
}

// Proxy serves clients on listeners, and the spider through Fetch.
type Proxy struct {
	options   Options
	authority func() (*certs.Authority, error)
	core      *goproxy.ProxyHttpServer
	server    *http.Server
	upstream  *upstream
	logins    logins
	notices   notices
	// pass is the value of a reverse proxy's passCookie.
	pass func() string
	// decrypted feeds the server with the connections inside intercepted tunnels.
	decrypted               *connQueue
	captures, largeCaptures *semaphore.Weighted
	ended                   chan *relay

	// life ends with the grace of Shutdown, and takes all connections with it.
	life        context.Context
	end         context.CancelFunc
	start, stop sync.Once
	stopped     chan struct{}
	observing   sync.WaitGroup
	admission   sync.RWMutex
	handlers    sync.WaitGroup
}

// New returns a proxy that has not opened anything yet.
func New(options Options) (*Proxy, error) {
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	if !options.Reverse.IsZero() && !options.Reverse.IsWeb() {
		return nil, errors.New("a reverse proxy needs an http or https URL to stand in front of")
	}
	upstream, err := newUpstream(options)
	if err != nil {
		return nil, err
	}
	p := &Proxy{
		options:       options,
		upstream:      upstream,
		pass:          sync.OnceValue(rand.Text),
		notices:       notices{tell: options.Notice},
		decrypted:     newConnQueue(),
		captures:      semaphore.NewWeighted(captureBudget),
		largeCaptures: semaphore.NewWeighted(largeCaptureBudget),
		ended:         make(chan *relay, maxUnobserved),
		stopped:       make(chan struct{}),
	}
	if p.logins.byOrigin, err = simplelru.NewLRU[string, http.Header](maxLogins, nil); err != nil {
		return nil, err
	}
	p.life, p.end = context.WithCancel(context.Background())
	p.authority = func() (*certs.Authority, error) { return nil, errors.New("there is no CA") }
	if options.Authority != nil {
		p.authority = sync.OnceValues(options.Authority)
	}
	if options.Dashboard == nil {
		p.options.Dashboard = http.NotFoundHandler()
	}
	p.core = p.newCore()
	p.server = p.newServer()
	return p, nil
}

// carrierKey finds, in a request's context, the goproxy.RoundTripper that carries it upstream.
type carrierKey struct{}

// newCore sets goproxy up without its own interception loop, which hides
// upstream errors, ignores cancellation and trusts the inner Host header.
func (p *Proxy) newCore() *goproxy.ProxyHttpServer {
	core := &goproxy.ProxyHttpServer{
		Logger:                 log.New(io.Discard, "", 0),
		KeepAcceptEncoding:     true,
		KeepDestinationHeaders: true,
		// Only clients' requests have hop-by-hop headers, and the spider's share one header map.
		KeepHeader: true,
	}
	core.OnRequest().DoFunc(func(r *http.Request, ctx *goproxy.ProxyCtx) (*http.Request, *http.Response) {
		ctx.RoundTripper = r.Context().Value(carrierKey{}).(goproxy.RoundTripper)
		return r, nil
	})
	hijack := &goproxy.ConnectAction{Action: goproxy.ConnectHijack, Hijack: p.connect}
	core.OnRequest().HandleConnectFunc(func(host string, _ *goproxy.ProxyCtx) (*goproxy.ConnectAction, string) {
		return hijack, host
	})
	return core
}

type connKey struct{}

func connOf(r *http.Request) *clientConn { return r.Context().Value(connKey{}).(*clientConn) }

func (p *Proxy) newServer() *http.Server {
	// TLS ends below the server, so that clientConn can read the requests first.
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	protocols.SetUnencryptedHTTP2(true)
	return &http.Server{
		Handler:           http.HandlerFunc(p.serveClient),
		Protocols:         &protocols,
		ReadHeaderTimeout: p.options.Timeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          log.New(&p.notices, "", 0),
		BaseContext:       func(net.Listener) context.Context { return p.life },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateNew || state == http.StateIdle {
				conn.(*clientConn).betweenRequests.Store(true)
			}
		},
	}
}

// Serve answers the clients of a listener until Shutdown, and then returns nil.
// It may be called for several listeners.
func (p *Proxy) Serve(listener net.Listener) error { return p.serve(listener, p.options.Password) }

// ServeOpenly is Serve without the password, for a loopback listener that only a browser of our own is told of.
func (p *Proxy) ServeOpenly(listener net.Listener) error { return p.serve(listener, "") }

func (p *Proxy) serve(listener net.Listener, password string) error {
	p.start.Do(func() {
		p.observing.Go(p.observe)
		go p.server.Serve(p.decrypted) //nolint:errcheck // It ends only by Shutdown.
	})
	p.upstream.own.add(listener.Addr())
	if err := p.server.Serve(clientListener{listener, p.life, password}); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Shutdown gives running exchanges a second, then ends them and all tunnels.
// Unless ctx ends first, every call of Observe has returned by then.
func (p *Proxy) Shutdown(ctx context.Context) error {
	p.stop.Do(func() { go p.wind(ctx) })
	select {
	case <-p.stopped:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Proxy) wind(ctx context.Context) {
	defer close(p.stopped)
	p.start.Do(func() {})
	grace, cancel := context.WithTimeout(ctx, shutdownGrace)
	defer cancel()
	_ = p.server.Shutdown(grace) // What outlasts the grace is ended next.
	p.admission.Lock()
	p.end()
	p.admission.Unlock()
	p.handlers.Wait()
	close(p.ended)
	p.observing.Wait()
	p.upstream.close()
}

// admit counts a handler in, unless Shutdown has stopped waiting for new ones.
func (p *Proxy) admit() bool {
	p.admission.RLock()
	defer p.admission.RUnlock()
	if p.life.Err() != nil {
		return false
	}
	p.handlers.Add(1)
	return true
}

func (p *Proxy) intercepts(u weburl.URL) bool {
	if p.options.Intercept == nil {
		return false
	}
	root, err := weburl.Parse(u.Origin() + "/")
	return err == nil && p.options.Intercept(root)
}
