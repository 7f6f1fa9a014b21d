package proxy

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/elazarl/goproxy"

	"webvet/scope/weburl"
)

const (
	established        = "HTTP/1.1 200 Connection established\r\n\r\n"
	tlsHandshakeRecord = 22
)

// connect serves a CONNECT request. It does not say whether TLS will follow: a ws: URL uses it too.
func (p *Proxy) connect(request *http.Request, client net.Conn, _ *goproxy.ProxyCtx) {
	address := request.URL.Host
	secure, err := weburl.Parse("https://" + address)
	plain, _ := weburl.Parse("http://" + address)
	if err != nil || request.URL.Port() == "" {
		refuse(client, address, faultf(Forbidden, "that is no valid host and port"))
		return
	}
	own := p.upstream.own.named(route{scheme: "http", host: plain.Host()})
	decrypts, reads := !own && p.intercepts(secure), own || p.intercepts(plain)
	if !decrypts && !reads {
		p.tunnel(client, secure, plain, established)
		return
	}
	stream := &bufferedConn{client, bufio.NewReader(client)}
	silence := time.AfterFunc(p.options.Timeout, func() { client.Close() })
	_, _ = io.WriteString(client, established) // Reading meets the same error.
	first, err := stream.reader.Peek(1)
	silence.Stop()
	switch {
	case err != nil:
		client.Close()
	case first[0] == tlsHandshakeRecord && decrypts:
		p.decrypt(stream, secure, connOf(request).password)
	case first[0] != tlsHandshakeRecord && reads:
		p.decrypted.push(newClientConn(p.life, stream, plain.Origin(), connOf(request).password))
	default:
		p.tunnel(stream, secure, plain, "")
	}
}

// earlyBytesKeeper saves what a client sent right behind CONNECT, which goproxy would drop with the server's buffer.
type earlyBytesKeeper struct{ http.ResponseWriter }

func (w earlyBytesKeeper) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	return &bufferedConn{conn, buffers.Reader}, buffers, nil
}

func refuse(client net.Conn, address string, fault *Fault) {
	defer client.Close()
	response := errorResponse(address, fault)
	response.Close = true
	_ = response.Write(client) // The client may be gone.
}

// tunnel joins a client to a server without reading along. The greeting is empty if the client has had it.
func (p *Proxy) tunnel(client net.Conn, secure, plain weburl.URL, greeting string) {
	defer client.Close()
	var server net.Conn
	err := p.permit(secure)
	if err == nil || p.permit(plain) == nil {
		server, err = p.upstream.dial(p.life, route{scheme: "https", host: secure.Host()})
	}
	if err != nil {
		if greeting != "" {
			refuse(client, secure.Host(), diagnose(p.life, err))
		}
		return
	}
	defer server.Close()
	defer context.AfterFunc(p.life, func() { server.Close() })()
	if _, err := io.WriteString(client, greeting); err != nil {
		return
	}
	uploaded := make(chan struct{})
	go func() {
		defer close(uploaded)
		pipe(server, client)
	}()
	pipe(client, server)
	<-uploaded
}

// pipe copies one direction of a tunnel. After a clean end the other direction may go on.
func pipe(to, from net.Conn) {
	if _, err := io.Copy(to, from); err != nil || closeWrite(to) != nil {
		to.Close()
		from.Close()
	}
}

// decrypt stands in for an origin, and hands the connection to the proxy's server.
func (p *Proxy) decrypt(client net.Conn, origin weburl.URL, password string) {
	ctx, cancel := context.WithTimeout(p.life, p.options.Timeout)
	defer cancel()
	var failure error
	secured := tls.Server(client, &tls.Config{
		NextProtos: []string{"h2", "http/1.1"},
		// The name is the tunnel's, not the handshake's: only that one was found to be in scope.
		GetCertificate: func(*tls.ClientHelloInfo) (leaf *tls.Certificate, _ error) {
			leaf, failure = p.leaf(origin.Hostname())
			return leaf, failure
		},
		SessionTicketsDisabled:      true,
		DynamicRecordSizingDisabled: true,
	})
	err := secured.HandshakeContext(ctx)
	switch {
	case err == nil:
		p.decrypted.push(newClientConn(p.life, secured, origin.Origin(), password))
		return
	case failure != nil:
		p.notices.add(fmt.Sprintf("cannot decrypt %s: %v", origin.Host(), failure))
	case strings.Contains(err.Error(), "certificate"), strings.Contains(err.Error(), "bad record MAC"):
		p.notices.add(fmt.Sprintf(`a client refused webvet's certificate for %s: "webvet ca trust" shows how to trust it`, origin.Host()))
	}
	client.Close()
}

func (p *Proxy) leaf(host string) (*tls.Certificate, error) {
	authority, err := p.authority()
	if err != nil {
		return nil, err
	}
	return authority.Leaf(host)
}

// bufferedConn is a connection of which some bytes may already have been read into a buffer.
type bufferedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c *bufferedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }
func (c *bufferedConn) CloseWrite() error          { return closeWrite(c.Conn) }

func closeWrite(conn net.Conn) error {
	if half, ok := conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return errors.ErrUnsupported
}
