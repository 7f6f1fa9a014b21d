package proxy

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
)

// strayPercent stands for a "%" that starts no escape. Browsers send paths such as
// /100%, which net/http refuses before any handler runs, so they are disguised on the way in.
const strayPercent = "%25%00webvet%00"

func disguiseTarget(target string) string {
	path, _, _ := strings.Cut(target, "?")
	if _, err := url.PathUnescape(path); err == nil {
		return target
	}
	var disguised strings.Builder
	for i := range len(path) {
		if path[i] == '%' && !startsWithEscape(path[i:]) {
			disguised.WriteString(strayPercent)
		} else {
			disguised.WriteByte(path[i])
		}
	}
	return disguised.String() + target[len(path):]
}

func startsWithEscape(text string) bool {
	const hex = "0123456789abcdefABCDEF"
	return len(text) >= 3 && strings.IndexByte(hex, text[1]) >= 0 && strings.IndexByte(hex, text[2]) >= 0
}

func restoreTarget(target string) string { return strings.ReplaceAll(target, strayPercent, "%") }

// clientConn is a client's connection as the server reads it, with request targets disguised.
type clientConn struct {
	bufferedConn
	// origin is where the tunnel that holds the connection leads, or "".
	origin string
	// password is what the listener that took the connection demands, or "".
	password string
	detach   func() bool
	// betweenRequests says that an HTTP/1 request line comes next.
	betweenRequests atomic.Bool
	// pending holds what was read ahead and changed.
	pending bytes.Buffer
	// frames is nil unless the client speaks HTTP/2.
	frames *frameFilter
}

// newClientConn returns a connection that is closed when life ends, even if it was hijacked.
func newClientConn(life context.Context, conn net.Conn, origin, password string) *clientConn {
	return &clientConn{
		bufferedConn: bufferedConn{conn, bufio.NewReader(conn)},
		origin:       origin, password: password,
		detach: context.AfterFunc(life, func() { conn.Close() }),
	}
}

func (c *clientConn) Close() error {
	c.detach()
	return c.Conn.Close()
}

func (c *clientConn) Read(p []byte) (int, error) {
	var err error
	switch {
	case c.pending.Len() > 0:
	case c.frames != nil:
		return c.frames.read(p)
	case c.betweenRequests.Swap(false):
		err = c.readRequestLine()
	default:
		return c.reader.Read(p)
	}
	if c.pending.Len() == 0 {
		return 0, err
	}
	return c.pending.Read(p)
}

func (c *clientConn) readRequestLine() error {
	var line []byte
	err := bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) && len(line) < http.DefaultMaxHeaderBytes {
		var part []byte
		part, err = c.reader.ReadSlice('\n')
		line = append(line, part...)
	}
	text := string(line)
	if rest, ok := strings.CutPrefix(http2.ClientPreface, text); ok && strings.HasPrefix(text, "PRI * HTTP/2.0\r\n") {
		c.frames = newFrameFilter(c.reader, &c.pending, len(rest))
	} else if end := strings.LastIndex(text, " HTTP/1."); end >= 0 {
		text = disguiseTarget(text[:end]) + text[end:]
	}
	c.pending.WriteString(text)
	return err
}

// frameFilter passes HTTP/2 frames on, and writes those with headers anew.
type frameFilter struct {
	source *bufio.Reader
	out    *bytes.Buffer
	// verbatim is how many bytes pass before the next frame starts.
	verbatim int
	framer   *http2.Framer
	encoder  *hpack.Encoder
	block    bytes.Buffer
}

// The numbers of RFC 9113.
const (
	frameHeaderLen     = 9
	minFrameSize       = 16 << 10
	initialHeaderTable = 4096
)

func newFrameFilter(source *bufio.Reader, out *bytes.Buffer, verbatim int) *frameFilter {
	f := &frameFilter{source: source, out: out, verbatim: verbatim, framer: http2.NewFramer(out, source)}
	f.framer.ReadMetaHeaders = hpack.NewDecoder(initialHeaderTable, nil)
	f.framer.MaxHeaderListSize = http.DefaultMaxHeaderBytes
	f.framer.SetMaxReadFrameSize(http.DefaultMaxHeaderBytes)
	f.encoder = hpack.NewEncoder(&f.block)
	return f
}

func (f *frameFilter) read(p []byte) (int, error) {
	if f.verbatim == 0 {
		header, err := f.source.Peek(frameHeaderLen)
		if err != nil {
			return 0, err
		}
		if http2.FrameType(header[3]) == http2.FrameHeaders {
			if err := f.rewriteHeaders(); err != nil {
				return 0, err
			}
			return f.out.Read(p)
		}
		f.verbatim = frameHeaderLen + (int(header[0])<<16 | int(header[1])<<8 | int(header[2]))
	}
	n, err := f.source.Read(p[:min(len(p), f.verbatim)])
	f.verbatim -= n
	return n, err
}

func (f *frameFilter) rewriteHeaders() error {
	frame, err := f.framer.ReadFrame()
	if err != nil {
		return err
	}
	headers := frame.(*http2.MetaHeadersFrame)
	if headers.Truncated {
		return http2.ErrFrameTooLarge
	}
	for _, field := range headers.Fields {
		if field.Name == ":path" {
			field.Value = disguiseTarget(field.Value)
		}
		if err := f.encoder.WriteField(field); err != nil {
			return err
		}
	}
	first := f.block.Next(minFrameSize)
	err = f.framer.WriteHeaders(http2.HeadersFrameParam{
		StreamID: headers.StreamID, BlockFragment: first, EndStream: headers.StreamEnded(), EndHeaders: f.block.Len() == 0, Priority: headers.Priority,
	})
	for err == nil && f.block.Len() > 0 {
		next := f.block.Next(minFrameSize)
		err = f.framer.WriteContinuation(headers.StreamID, f.block.Len() == 0, next)
	}
	return err
}
