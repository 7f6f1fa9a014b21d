package proxy

import (
	"errors"
	"flag"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"webvet/certs"
	"webvet/scope/weburl"
)

func TestFetch(t *testing.T) {
	options := Options{
		Map: func(u weburl.URL) weburl.URL {
			t.Error("Fetch mapped", u)
			return u
		},
		Authority: func() (*certs.Authority, error) {
			t.Error("Fetch asked for a CA")
			return nil, errors.ErrUnsupported
		},
	}
	eachProtocol(t, options, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/", http.StatusFound)
		case "/who":
			user, password, _ := r.BasicAuth()
			write(w, user+" "+password+" "+r.Header.Get("Accept-Encoding"))
		default:
			w.Header().Set("Content-Encoding", "br")
			write(w, encode("br", []byte(samplePage)))
		}
	}, func(t *testing.T, r *rig, _ *http.Client, site string) {
		wantBody(t, r.fetch(site), samplePage)
		moved := r.Fetch(t.Context(), Request{URL: parse(site + "/moved"), Keep: never[*Exchange]})
		equal(t, "status", moved.Status, http.StatusFound)
		equal(t, "body", moved.Body == nil, true)
		equal(t, "HEAD", r.Fetch(t.Context(), Request{URL: parse(site), Method: "HEAD", Keep: keepAll}).Status, http.StatusOK)

		who := r.fetch(strings.Replace(site, "//", "//me:secret@", 1) + "/who#top")
		wantBody(t, who, "me secret "+AcceptEncoding)
		equal(t, "URL", who.URL.String(), site+"/who")
		equal(t, "authorization", who.RequestHeader.Get("Authorization"), "")
		_, dialed := r.contacts()
		equal(t, "connections", dialed, 1)
		equal(t, "observed", len(r.observed), 0)

		shared := http.Header{"Accept-Encoding": {"br"}, "Cookie": {"a=b"}}
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				wantBody(t, r.Fetch(t.Context(), Request{URL: parse(site + "/who"), Header: shared, Keep: keepAll}), "  br")
			})
		}
		group.Wait()
		equal(t, "shared headers", len(shared), 2)
	})
}

func TestFetchRefusesWhatItCannotSend(t *testing.T) {
	r := newRig(t, Options{})
	wantFault(t, r.fetch("mailto:a@example.com"), Forbidden, "mailto:")
	request := Request{URL: parse(origin(t, "http", "", say(""))), Header: http.Header{"X": {"a\r\nY: b"}}}
	wantFault(t, r.Fetch(t.Context(), request), Forbidden, `header "X"`)
}

func TestStaleConnectionsAreReplaced(t *testing.T) {
	for _, lastWord := range []string{"", "HTTP/1.1 408 Request Timeout\r\n\r\n", "a body after HEAD"} {
		answered, idle, closed := ok200+"Content-Length: 2\r\n\r\nok", make(chan bool), make(chan bool)
		site := rawOrigin(t, func(conn net.Conn, _ string) bool {
			write(conn, answered)
			<-idle
			write(conn, lastWord)
			conn.Close()
			closed <- true
			return false
		})
		r := newRig(t, Options{})
		for range 2 {
			wantBody(t, r.fetch(site), "ok")
			idle <- true
			<-closed
		}
	}
}

func TestIdleConnectionsAreBoundedAndSwept(t *testing.T) {
	var idle pool
	defer idle.close()
	for i := range 3 * maxIdle {
		near, _ := net.Pipe()
		idle.put(&originConn{stream: near, route: route{host: strings.Repeat("a", i)}})
		equal(t, "within bounds", idle.count <= maxIdle, true)
	}
	idle.dropUnused()
	idle.dropUnused()
	equal(t, "left", idle.count+len(idle.conns), 0)
}

var benchURL = flag.String("url", "", "a page on a loopback server for the benchmarks, in place of their own")

func benchPage(b *testing.B, protocol string) string {
	if *benchURL != "" {
		return *benchURL
	}
	return origin(b, protocol, "127.0.0.1", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "16384")
		write(w, samplePage[:16384])
	})
}

func BenchmarkFetch(b *testing.B) {
	r := newRig(b, Options{})
	request := Request{URL: parse(benchPage(b, "http")), Header: http.Header{"Accept-Encoding": {"gzip"}, "User-Agent": {"webvet"}}, Keep: keepAll}
	b.ReportAllocs()
	for b.Loop() {
		if e := r.Fetch(b.Context(), request); e.Fault != nil {
			b.Fatal(e.Fault)
		}
	}
}

// BenchmarkBrowse times a page with and without the proxy in between.
func BenchmarkBrowse(b *testing.B) {
	for _, protocol := range protocols {
		page, r := benchPage(b, protocol), newRig(b, Options{Observe: func(*Exchange) {}})
		direct := r.client(siteCA, true)
		direct.Transport.(*http.Transport).Proxy = nil
		for i, client := range []*http.Client{direct, r.client(userCA, protocol == "h2")} {
			b.Run(protocol+[]string{"/direct", "/proxied"}[i], func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(io.Copy(io.Discard, must(client.Get(page)).Body))
				}
			})
		}
	}
}
