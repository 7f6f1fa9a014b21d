package proxy

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// attemptDelay is how long one address gets before the next is tried too (RFC 8305).
const attemptDelay = 250 * time.Millisecond

// dialer makes every outgoing connection. It resolves names itself, so that
// the address that it judges is the one that it connects to.
type dialer struct {
	lookup   func(ctx context.Context, network, host string) ([]netip.Addr, error)
	connect  func(ctx context.Context, network, address string) (net.Conn, error)
	timeout  time.Duration
	own      ownAddresses
	proxies  func(*url.URL) (*url.URL, error)
	roots    *x509.CertPool
	insecure []string
	sessions tls.ClientSessionCache
	// seesPublic is true once DNS has given a public address, which behind some proxies it never does.
	seesPublic atomic.Bool
}

func newDialer(options Options) (*dialer, error) {
	d := &dialer{
		lookup:   net.DefaultResolver.LookupNetIP,
		connect:  new(net.Dialer).DialContext,
		timeout:  options.Timeout,
		insecure: options.Insecure,
		sessions: tls.NewLRUClientSessionCache(0),
	}
	if options.Lookup != nil {
		d.lookup = options.Lookup
	}
	if options.Connect != nil {
		d.connect = options.Connect
	}
	var err error
	if d.roots, err = loadRoots(options.CAFiles); err != nil {
		return nil, err
	}
	d.proxies, err = upstreamProxies(options.UpstreamProxy)
	return d, err
}

// loadRoots returns nil without files, which leaves the system's roots unread until they are needed.
func loadRoots(files []string) (*x509.CertPool, error) {
	if len(files) == 0 {
		return nil, nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, fmt.Errorf("cannot read the system's certificates: %w", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("cannot read the CA file: %w", err)
		}
		if !roots.AppendCertsFromPEM([]byte(strings.TrimPrefix(string(text), "\ufeff"))) {
			return nil, fmt.Errorf("the CA file %s holds no certificate in PEM form", file)
		}
	}
	return roots, nil
}

// dial returns a byte stream to an origin, through the upstream proxy if there is one.
func (d *dialer) dial(ctx context.Context, to route) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, d.timeout)
	defer cancel()
	via := d.proxyFor(to)
	if via != nil && !to.publicOnly {
		return d.tunnelThrough(ctx, via, to.address())
	}
	addresses, err := d.resolve(ctx, to.address(), to.publicOnly)
	switch {
	case via == nil && err == nil:
		return d.race(ctx, addresses)
	case via == nil:
		return nil, err
	case err != nil:
		return nil, faultf(Forbidden, "webvet cannot tell that %s is a public host: %v", to.host, diagnose(ctx, err))
	}
	// Given the name, the upstream proxy might get another answer than we did.
	return d.tunnelThrough(ctx, via, slices.MinFunc(addresses, netip.AddrPort.Compare).String())
}

func (d *dialer) dialTLS(ctx context.Context, to route, http1Only bool) (*tls.Conn, error) {
	conn, err := d.dial(ctx, to)
	if err != nil {
		return nil, err
	}
	if http1Only {
		return d.handshake(ctx, conn, to.address(), "http/1.1")
	}
	return d.handshake(ctx, conn, to.address(), "h2", "http/1.1")
}

func (d *dialer) handshake(ctx context.Context, conn net.Conn, address string, protocols ...string) (*tls.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, d.timeout)
	defer cancel()
	host, _, _ := net.SplitHostPort(address)
	secured := tls.Client(conn, &tls.Config{
		ServerName: host, RootCAs: d.roots, NextProtos: protocols, ClientSessionCache: d.sessions,
		InsecureSkipVerify: slices.ContainsFunc(d.insecure, func(name string) bool {
			return strings.EqualFold(name, host) || strings.EqualFold(name, address)
		}),
	})
	if err := secured.HandshakeContext(ctx); err != nil {
		conn.Close()
		return nil, err
	}
	return secured, nil
}

func (d *dialer) addressesOf(ctx context.Context, host string) ([]netip.Addr, error) {
	if literal, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{literal}, nil
	}
	if isLocalhost(host) {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	found, err := d.lookup(ctx, "ip", host)
	if slices.ContainsFunc(found, isPublic) {
		d.seesPublic.Store(true)
	}
	return found, err
}

// resolve returns the addresses of "host:port" that may be dialled, at least one.
func (d *dialer) resolve(ctx context.Context, address string, publicOnly bool) ([]netip.AddrPort, error) {
	host, portText, _ := net.SplitHostPort(address)
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, faultf(Unreachable, "%q has no valid port", address)
	}
	found, err := d.addressesOf(ctx, host)
	if err != nil {
		return nil, err
	}
	var allowed []netip.AddrPort
	for _, ip := range found {
		candidate := netip.AddrPortFrom(ip.Unmap(), uint16(port))
		if d.own.has(candidate) {
			return nil, faultf(Forbidden, "%s is webvet itself", address)
		}
		if !publicOnly || !isPrivate(ip) {
			allowed = append(allowed, candidate)
		}
	}
	if len(allowed) == 0 {
		return nil, faultf(Forbidden, "%s is a private address, which a public site may not lead webvet to", host)
	}
	return allowed, nil
}

// race connects to whichever address answers first.
func (d *dialer) race(ctx context.Context, addresses []netip.AddrPort) (net.Conn, error) {
	if len(addresses) == 1 {
		return d.connect(ctx, "tcp", addresses[0].String())
	}
	// An address of the other family goes second, in case all of one family are out of reach.
	if i := slices.IndexFunc(addresses, func(a netip.AddrPort) bool { return a.Addr().Is4() != addresses[0].Addr().Is4() }); i > 1 {
		addresses[1], addresses[i] = addresses[i], addresses[1]
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	won, failed := make(chan net.Conn), make(chan error, len(addresses))
	attempt := func(address netip.AddrPort) {
		conn, err := d.connect(ctx, "tcp", address.String())
		if err != nil {
			failed <- err
			return
		}
		select {
		case won <- conn:
		case <-ctx.Done():
			conn.Close()
			failed <- ctx.Err()
		}
	}
	var first error
	for started, ended := 0, 0; ended < len(addresses); {
		var next <-chan time.Time
		if started < len(addresses) {
			go attempt(addresses[started])
			started++
			next = time.After(attemptDelay)
		}
		select {
		case conn := <-won:
			return conn, nil
		case err := <-failed:
			first = cmp.Or(first, err)
			ended++
		case <-next:
		}
	}
	return nil, first
}
