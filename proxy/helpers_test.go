package proxy

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"webvet/certs"
	"webvet/scope/weburl"
)

// patience is how long a test waits before it fails rather than hang.
const patience = 20 * time.Second

// siteCA signs the origins of tests, and userCA stands in for them.
var siteCA, userCA *certs.Authority

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "webvet-proxy-test"))
	defer os.RemoveAll(dir)
	siteCA, userCA = must(certs.Load(dir+"/site")), must(certs.Load(dir+"/user"))
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(raw string) weburl.URL { return must(weburl.Parse(raw)) }
func keepAll(*Exchange) bool      { return true }
func never[T any](T) bool         { return false }

// decodeAlone ends its turn at once.
func decodeAlone(e *Exchange) {
	var turn Turn
	defer turn.End()
	e.Decode(&turn)
}

// rig is a running proxy that can reach nothing but loopback.
type rig struct {
	*Proxy
	t        testing.TB
	address  string
	observed chan *Exchange

	mu sync.Mutex
	// names is all of DNS. remote maps made-up addresses to the loopback servers that play them.
	names           map[string][]string
	remote          map[string]string
	lookups, dialed []string
}

// newRig intercepts and keeps everything, unless options say otherwise.
func newRig(t testing.TB, options Options) *rig {
	return newRigOn(t, must(net.Listen("tcp", "127.0.0.1:0")), options)
}

func newRigOn(t testing.TB, listener net.Listener, options Options) *rig {
	r := &rig{t: t, address: listener.Addr().String(), observed: make(chan *Exchange, 1000), names: map[string][]string{}, remote: map[string]string{}}
	if options.Intercept == nil {
		options.Intercept = func(weburl.URL) bool { return true }
	}
	if options.Keep == nil {
		options.Keep = keepAll
	}
	if options.Observe == nil {
		options.Observe = func(e *Exchange) { r.observed <- e }
	}
	if options.Authority == nil {
		options.Authority = func() (*certs.Authority, error) { return userCA, nil }
	}
	if options.UpstreamProxy == "" && os.Getenv("WEBVET_TEST_PROXY_FROM_ENV") == "" {
		options.UpstreamProxy = "direct"
	}
	options.CAFiles = []string{siteCA.CertPath()}
	options.Lookup, options.Connect = r.fakeLookup, r.fakeConnect
	r.Proxy = must(New(options))
	r.upstream.own.add(listener.Addr())
	served := make(chan error, 1)
	go func() { served <- r.Serve(listener) }()
	t.Cleanup(func() {
		r.end() // Spares each test the grace.
		if err := errors.Join(r.Shutdown(context.Background()), <-served); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r *rig) fakeLookup(_ context.Context, _, host string) (found []netip.Addr, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lookups = append(r.lookups, host)
	for _, ip := range r.names[host] {
		found = append(found, netip.MustParseAddr(ip))
	}
	if found == nil {
		return nil, &net.DNSError{Name: host, IsNotFound: host != "flaky.test"}
	}
	return found, nil
}

func (r *rig) fakeConnect(ctx context.Context, network, address string) (net.Conn, error) {
	r.mu.Lock()
	r.dialed = append(r.dialed, address)
	if played, ok := r.remote[address]; ok {
		address = played
	}
	r.mu.Unlock()
	if !strings.HasPrefix(address, "127.0.0.1:") {
		return nil, &net.OpError{Op: "dial", Err: errors.New("no route")}
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// play makes a loopback server answer for a name, at a made-up address.
func (r *rig) play(name, address, server string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names[name] = []string{netip.MustParseAddrPort(address).Addr().String()}
	r.remote[address] = parse(server).Host()
}

func (r *rig) contacts() (lookups, dialed int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.lookups), len(r.dialed)
}

// client trusts one CA, uses the proxy for everything, and follows no redirect.
func (r *rig) client(trusted *certs.Authority, http2 bool) *http.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(trusted.PEM())
	transport := &http.Transport{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: r.address}), TLSClientConfig: &tls.Config{RootCAs: roots},
		DisableCompression: true, ForceAttemptHTTP2: http2,
	}
	r.t.Cleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport, Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

func (r *rig) browser() *http.Client { return r.client(userCA, true) }

func (r *rig) next() *Exchange {
	r.t.Helper()
	select {
	case e := <-r.observed:
		return e
	case <-time.After(patience):
		r.t.Fatal("nothing was observed")
		return nil
	}
}

func (r *rig) fetch(address string) *Exchange {
	return r.Fetch(r.t.Context(), Request{URL: parse(address), Keep: keepAll})
}

// raw sends text to the listener, and returns the connection and a reader of it.
func (r *rig) raw(text string) (net.Conn, *bufio.Reader) {
	conn := must(net.Dial("tcp", r.address))
	r.t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	must(io.WriteString(conn, text))
	return conn, bufio.NewReader(conn)
}

// ask sends a request without a body to the listener.
func (r *rig) ask(line string, headers ...string) (*http.Response, string) {
	_, reader := r.raw(line + " HTTP/1.1\r\n" + strings.Join(append(headers, "\r\n"), "\r\n"))
	response := must(http.ReadResponse(reader, nil))
	return response, string(must(io.ReadAll(response.Body)))
}

// get makes a request with headers given as name, value, name, value.
func get(client *http.Client, address string, headers ...string) (*http.Response, string, error) {
	request := &http.Request{URL: parse(address).Std(), Header: http.Header{}}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return response, string(body), err
}

func mustGet(t testing.TB, client *http.Client, address string, headers ...string) (*http.Response, string) {
	t.Helper()
	response, body, err := get(client, address, headers...)
	if err != nil {
		t.Fatal(err)
	}
	return response, body
}

var protocols = []string{"http", "https", "h2"}

// origin starts a server that speaks one of the protocols, with a certificate for host, and returns its URL.
func origin(t testing.TB, protocol, host string, handler http.HandlerFunc) string {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	if protocol == "http" {
		server.Start()
	} else {
		server.EnableHTTP2 = protocol == "h2"
		server.TLS = &tls.Config{Certificates: []tls.Certificate{*must(siteCA.Leaf(host))}}
		server.StartTLS()
	}
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// eachProtocol runs a test against an origin of each kind, with a client that speaks the same.
func eachProtocol(t *testing.T, options Options, handler http.HandlerFunc, test func(t *testing.T, r *rig, client *http.Client, site string)) {
	for _, protocol := range protocols {
		t.Run(protocol, func(t *testing.T) {
			site, r := origin(t, protocol, "127.0.0.1", handler), newRig(t, options)
			test(t, r, r.client(userCA, protocol == "h2"), site)
		})
	}
}

// write ignores errors, since the peer of a test's server may hang up at any time.
func write[T string | []byte](w io.Writer, data T) { _, _ = w.Write([]byte(data)) }

func say(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { write(w, text) }
}

// rawOrigin calls answer with the head of each request, until it returns false.
func rawOrigin(t testing.TB, answer func(conn net.Conn, head string) bool) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				for reader := bufio.NewReader(conn); ; {
					if head, err := readLines(reader, new([]byte)); err != nil || !answer(conn, head) {
						return
					}
				}
			}()
		}
	}()
	return "http://" + listener.Addr().String()
}

// sayRaw sends text and hangs up.
func sayRaw(text string) func(net.Conn, string) bool {
	return func(conn net.Conn, _ string) bool {
		write(conn, text)
		return false
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantFault(t testing.TB, e *Exchange, kind FaultKind, words string) {
	t.Helper()
	if e.Fault == nil || e.Fault.Kind != kind || !strings.Contains(e.Fault.Message, words) || e.Body != nil {
		t.Errorf("%s: got fault %#v and %d bytes, want %v with %q and no body", e.URL, e.Fault, len(e.Body), kind, words)
	}
}

func wantBody(t testing.TB, e *Exchange, body string) {
	t.Helper()
	if e.Fault != nil || e.Body == nil || string(e.Body) != body || e.Size != int64(len(body)) {
		t.Errorf("%s: got fault %v, size %d and body %.80q, want %.80q", e.URL, e.Fault, e.Size, e.Body, body)
	}
}

// zeros is an endless body.
type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
