package proxy

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/http2"
	"pgregory.net/rapid"
)

func TestHeadAgreesWithNetHTTP(t *testing.T) {
	field := rapid.StringMatching(`X-[a-cA-C]{1,2}:[ \t]?([!-~]{1,9}(\r\n [!-~]{1,5})?)? ?\r?\n`)
	rapid.Check(t, func(t *rapid.T) {
		head := ok200 + strings.Join(rapid.SliceOf(field).Draw(t, "fields"), "") + "\r\n"
		want := must(http.ReadResponse(bufio.NewReader(strings.NewReader(head)), nil))
		got := must(readHead(bufio.NewReaderSize(strings.NewReader(head), 16), new([]byte)))
		if diff := cmp.Diff(want.Header, got.Header); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestDisguisedTargetsParseAndComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		target := rapid.StringMatching(`/[%%2aFz/?|]{0,12}`).Draw(t, "target")
		disguised := disguiseTarget(target)
		if _, err := url.ParseRequestURI(disguised); err != nil || restoreTarget(disguised) != target {
			t.Fatalf("became %q: %v", disguised, err)
		}
	})
}

// scripted is a connection whose peer has already said everything.
type scripted struct {
	net.Conn
	said io.Reader
}

func (s scripted) Read(p []byte) (int, error) { return s.said.Read(p) }
func (scripted) Write(p []byte) (int, error)  { return len(p), nil }
func (scripted) Close() error                 { return nil }

func FuzzResponse(f *testing.F) {
	f.Add(ok200 + "Content-Length: 2\r\nA: b\r\n c\r\n\r\nok")
	f.Add("HTTP/1.0 103\n\n" + ok200 + "Transfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\nA: b\r\n\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		stream := scripted{said: strings.NewReader(text)}
		conn := &originConn{stream: stream, reader: bufio.NewReaderSize(stream, 16)}
		response, err := conn.roundTrip(&http.Request{Method: http.MethodGet}, "/", &pool{closed: true})
		if err != nil {
			return
		}
		defer response.Body.Close()
		for name, values := range response.Header {
			equal(t, "line end in a header", strings.Contains(name+strings.Join(values, ""), "\n"), false)
		}
		if body, err := io.ReadAll(response.Body); err == nil && response.ContentLength >= 0 && hasBody("GET", response.StatusCode) {
			equal(t, "length", int64(len(body)), response.ContentLength)
		}
	})
}

func FuzzClientConn(f *testing.F) {
	f.Add([]byte("GET /100% HTTP/1.1\r\nHost: a\r\n\r\n"))
	f.Add([]byte(http2.ClientPreface + "\x00\x00\x00\x04\x00\x00\x00\x00\x00" + "\x00\x00\x06\x01\x05\x00\x00\x00\x01\x82\x87\x04\x02/%"))
	f.Fuzz(func(t *testing.T, sent []byte) {
		conn := newClientConn(context.Background(), scripted{said: bytes.NewReader(sent)}, "", "")
		conn.betweenRequests.Store(true)
		if got, _ := io.ReadAll(conn); conn.frames == nil && !bytes.Contains(sent, []byte("webvet")) {
			equal(t, "HTTP/1 stream", restoreTarget(string(got)), string(sent))
		}
	})
}
