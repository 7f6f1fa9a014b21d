package proxy

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/http/httputil"
	"net/textproto"

	"golang.org/x/net/http/httpguts"
)

// maxInterim bounds the 1xx responses before the final one.
const maxInterim = 16

// originConn is an HTTP/1 connection that is read by the goroutine that wrote to it.
// Unlike net/http's it costs no hand-overs, bears with the broken headers that browsers
// bear with, adds none, and notices a body that is longer than its Content-Length.
type originConn struct {
	stream net.Conn
	route  route
	reader *bufio.Reader
	tls    *tls.ConnectionState
	// scratch holds a request's or a response's head.
	scratch []byte
	unused  bool
}

// close does not wait for the peer, as closing TLS might.
func (c *originConn) close() {
	if secured, ok := c.stream.(*tls.Conn); ok {
		secured.NetConn().Close()
	} else {
		c.stream.Close()
	}
}

// sendDirect sends a simple request. If the server turns out to speak HTTP/2, it returns that connection instead.
func (u *upstream) sendDirect(request *http.Request, to destination) (*http.Response, *tls.Conn, error) {
	route := to.route()
	if conn := u.idle.take(route); conn != nil {
		// The server may have closed it meanwhile, with or without a last word.
		response, err := conn.roundTrip(request, to.target, &u.idle)
		switch {
		case request.Context().Err() != nil, err == nil && response.StatusCode != http.StatusRequestTimeout:
			return response, nil, err
		case err == nil:
			response.Body.Close()
		}
	}
	conn := &originConn{route: route}
	if route.scheme == "https" {
		secured, err := u.dialTLS(request.Context(), route, false)
		if err != nil {
			return nil, nil, err
		}
		conn.stream, conn.tls = secured, new(secured.ConnectionState())
		if conn.tls.NegotiatedProtocol == "h2" {
			return nil, secured, nil
		}
	} else {
		var err error
		if conn.stream, err = u.dial(request.Context(), route); err != nil {
			return nil, nil, err
		}
	}
	conn.reader = bufio.NewReaderSize(conn.stream, 16<<10)
	response, err := conn.roundTrip(request, to.target, &u.idle)
	return response, nil, err
}

func (c *originConn) roundTrip(request *http.Request, target string, idle *pool) (*http.Response, error) {
	body := &originBody{conn: c, idle: idle, detach: context.AfterFunc(request.Context(), c.close)}
	response, err := c.ask(request, target)
	if err == nil {
		err = body.frame(request.Method, response)
	}
	if err != nil {
		body.Close()
		return nil, err
	}
	response.Body, response.TLS, response.Request = body, c.tls, request
	return response, nil
}

// ask writes a request and reads the head of the final response.
func (c *originConn) ask(request *http.Request, target string) (*http.Response, error) {
	head := appendAll(c.scratch[:0], request.Method, " ", target, " HTTP/1.1\r\nHost: ", c.route.host, "\r\n")
	for name, values := range request.Header {
		for _, value := range values {
			if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
				return nil, faultf(Forbidden, "the request header %q cannot be sent: it holds a character that HTTP forbids", name)
			}
			if name != "Host" {
				head = appendAll(head, name, ": ", value, "\r\n")
			}
		}
	}
	c.scratch = append(head, "\r\n"...)
	if _, err := c.stream.Write(c.scratch); err != nil {
		return nil, err
	}
	for range maxInterim {
		response, err := readHead(c.reader, &c.scratch)
		if err != nil || response.StatusCode >= http.StatusOK {
			return response, err
		}
		if response.StatusCode == http.StatusSwitchingProtocols {
			break
		}
		if trace := httptrace.ContextClientTrace(request.Context()); trace != nil && trace.Got1xxResponse != nil {
			if err := trace.Got1xxResponse(response.StatusCode, textproto.MIMEHeader(response.Header)); err != nil {
				return nil, err
			}
		}
	}
	return nil, faultf(Malformed, "the server sent only 1xx answers")
}

func appendAll(to []byte, parts ...string) []byte {
	for _, part := range parts {
		to = append(to, part...)
	}
	return to
}

// originBody is a response's body. Closing it after its end gives the connection back.
type originBody struct {
	conn     *originConn
	idle     *pool
	detach   func() bool
	response *http.Response
	// chunks is nil unless the body is chunked.
	chunks io.Reader
	// left is -1 unless the length is known.
	left int64
	// ended is io.EOF after a whole body.
	ended error
}

// frame works out where the body ends (RFC 9112, section 6.3).
func (b *originBody) frame(method string, response *http.Response) (err error) {
	header := response.Header
	b.response = response
	response.Close = httpguts.HeaderValuesContainsToken(header["Connection"], "close") ||
		response.ProtoMinor == 0 && !httpguts.HeaderValuesContainsToken(header["Connection"], "keep-alive")
	chunked := httpguts.HeaderValuesContainsToken(header["Transfer-Encoding"], "chunked")
	if response.ContentLength = -1; !chunked {
		response.ContentLength, err = contentLength(header["Content-Length"])
	}
	switch b.left = response.ContentLength; {
	case !hasBody(method, response.StatusCode):
		b.ended = io.EOF
		return nil
	case chunked:
		b.chunks = httputil.NewChunkedReader(b.conn.reader)
	case b.left < 0:
		response.Close = true
	case b.left == 0:
		b.ended = b.checkSurplus(nil)
	}
	return err
}

func (b *originBody) Read(p []byte) (n int, err error) {
	switch {
	case b.ended != nil:
		return 0, b.ended
	case b.chunks != nil:
		if n, err = b.chunks.Read(p); errors.Is(err, io.EOF) {
			b.readTrailer()
		}
	case b.left < 0:
		n, err = b.conn.reader.Read(p)
	default:
		// Asking for more than is due shows a surplus at no cost.
		n, err = b.conn.reader.Read(p)
		if int64(n) >= b.left {
			n, err = int(b.left), b.checkSurplus(p[b.left:n])
		} else if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		b.left -= int64(n)
	}
	b.ended = err
	return n, err
}

// checkSurplus judges what came after the body. A stray line end is harmless.
func (b *originBody) checkSurplus(surplus []byte) error {
	buffered, _ := b.conn.reader.Peek(b.conn.reader.Buffered())
	if len(bytes.TrimSpace(surplus))+len(bytes.TrimSpace(buffered)) > 0 {
		return bodyTooLong(b.response.ContentLength)
	}
	return io.EOF
}

// readTrailer reads what follows the last chunk. The body is whole even if that fails.
func (b *originBody) readTrailer() {
	lines, err := readLines(b.conn.reader, &b.conn.scratch)
	if err != nil {
		b.response.Close = true
	} else if len(lines) > len("\r\n") {
		if b.response.Trailer == nil {
			b.response.Trailer = http.Header{}
		}
		maps.Copy(b.response.Trailer, parseFields(lines))
	}
}

func (b *originBody) Close() error {
	conn := b.conn
	if conn == nil {
		return nil
	}
	if b.detach() && errors.Is(b.ended, io.EOF) && !b.response.Close && conn.reader.Buffered() == 0 {
		b.idle.put(conn)
	} else {
		conn.close()
	}
	b.conn, b.ended = nil, http.ErrBodyReadAfterClose
	return nil
}
