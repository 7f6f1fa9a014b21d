package proxy

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpproxy"
	socks "golang.org/x/net/proxy"
	"golang.org/x/net/publicsuffix"
)

// upstreamProxies returns the function that chooses an upstream proxy, or nil if there is none.
// NO_PROXY applies to a named one too, and loopback is always reached directly.
func upstreamProxies(named string) (func(*url.URL) (*url.URL, error), error) {
	config := httpproxy.FromEnvironment()
	switch {
	case named == "direct", named == "" && config.HTTPProxy == "" && config.HTTPSProxy == "":
		return nil, nil
	case named != "":
		if !strings.Contains(named, "://") {
			named = "http://" + named
		}
		// The error leaves the URL out, since it may hold a password.
		if via, err := url.Parse(named); err != nil || via.Hostname() == "" || defaultPorts[via.Scheme] == "" {
			return nil, errors.New(`the upstream proxy must be an http, https or socks5 URL, or "direct"`)
		}
		config.HTTPProxy, config.HTTPSProxy = named, named
	}
	return config.ProxyFunc(), nil
}

// proxyFor returns the upstream proxy for a route, or nil. One that is webvet itself is skipped,
// since a shell that sends its traffic to webvet passes that setting on to webvet too.
func (d *dialer) proxyFor(to route) *url.URL {
	if d.proxies == nil {
		return nil
	}
	origin := &url.URL{Scheme: to.scheme, Host: to.host}
	via, _ := d.proxies(origin)
	if via == nil || isLocalhost(origin.Hostname()) || d.own.named(route{scheme: via.Scheme, host: via.Host}) {
		return nil
	}
	return via
}

// onlyProxyResolves reports whether a public-looking name must be left to the upstream proxy, because
// this network's DNS knows no outside names. Where it does, a failed look-up could be a trick.
func (d *dialer) onlyProxyResolves(ctx context.Context, to route) bool {
	if d.seesPublic.Load() || d.proxyFor(to) == nil {
		return false
	}
	name := strings.TrimSuffix((&url.URL{Host: to.host}).Hostname(), ".")
	dot := strings.LastIndexByte(name, '.')
	if _, listed := publicsuffix.PublicSuffix(name[dot+1:]); dot < 0 || !listed || name[dot+1:] == "arpa" {
		return false
	}
	// Such a network may drop the query, and the request still needs its own time.
	ctx, cancel := context.WithTimeout(ctx, d.timeout/4)
	defer cancel()
	_, err := d.addressesOf(ctx, name)
	return err != nil
}

// dialProxy connects to an upstream proxy. Its failure says nothing about the origin.
func (d *dialer) dialProxy(ctx context.Context, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, d.timeout)
	defer cancel()
	addresses, err := d.resolve(ctx, address, false)
	if err != nil {
		return nil, proxyFailed(ctx, address, err)
	}
	conn, err := d.race(ctx, addresses)
	if err != nil {
		return nil, proxyFailed(ctx, address, err)
	}
	return conn, nil
}

func proxyFailed(ctx context.Context, address string, err error) *Fault {
	return faultf(Unreachable, "the upstream proxy %s failed: %v", address, diagnose(ctx, err))
}

// tunnelThrough asks an upstream proxy for a byte stream to address.
func (d *dialer) tunnelThrough(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	viaAddress := route{scheme: via.Scheme, host: via.Host}.address()
	conn, err := d.dialProxy(ctx, viaAddress)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	tunnel := conn
	switch via.Scheme {
	case "http":
		tunnel, err = askConnect(conn, via, address)
	case "https":
		if tunnel, err = d.handshake(ctx, conn, viaAddress, "http/1.1"); err == nil {
			tunnel, err = askConnect(tunnel, via, address)
		}
	default:
		err = askSOCKS(conn, via, address)
	}
	if err != nil {
		conn.Close()
		return nil, proxyFailed(ctx, viaAddress, err)
	}
	return tunnel, nil
}

func askConnect(conn net.Conn, via *url.URL, address string) (net.Conn, error) {
	login := ""
	if via.User != nil {
		password, _ := via.User.Password()
		login = "Proxy-Authorization: " + basic(via.User.Username(), password) + "\r\n"
	}
	if _, err := fmt.Fprintf(conn, "CONNECT %s HTTP/1.1\r\nHost: %[1]s\r\n%s\r\n", address, login); err != nil {
		return nil, err
	}
	reader := bufio.NewReader(conn)
	answer, err := readHead(reader, new([]byte))
	if err != nil {
		return nil, err
	}
	if answer.StatusCode/100 != 2 {
		return nil, faultf(Unreachable, "it answered %d %s for %s", answer.StatusCode, http.StatusText(answer.StatusCode), address)
	}
	return &bufferedConn{conn, reader}, nil
}

func askSOCKS(conn net.Conn, via *url.URL, address string) error {
	dialer, err := socks.FromURL(via, dialled{conn})
	if err == nil {
		_, err = dialer.Dial("tcp", address)
	}
	if err != nil {
		return faultf(Unreachable, "%v", err)
	}
	return nil
}

// dialled is a dialer whose connection is already made.
type dialled struct{ conn net.Conn }

func (d dialled) Dial(_, _ string) (net.Conn, error) { return d.conn, nil }
