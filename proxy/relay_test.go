package proxy

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/go-cmp/cmp"

	"webvet/scope/weburl"
)

var samplePage = strings.Repeat("<p>Grüße \x00\xff</p>\r\n", 5000)

func TestClientGetsWhatTheOriginSent(t *testing.T) {
	zipped := encode("gzip", []byte(samplePage))
	sent := http.Header{"Content-Encoding": {"gzip"}, "Set-Cookie": {"a=1", "b=2"}, "Content-Length": {fmt.Sprint(len(zipped))}}
	eachProtocol(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		want := http.Header{"Accept-Encoding": {"br, gzip"}, "Cookie": {"c=3"}, "Authorization": {"Bearer x"}}
		if diff := cmp.Diff(want, r.Header); diff != "" {
			t.Error(diff)
		}
		for name, values := range sent {
			w.Header()[name] = values
		}
		w.Header()["Content-Type"], w.Header()["Date"] = nil, nil
		write(w, zipped)
	}, func(t *testing.T, r *rig, client *http.Client, site string) {
		response, body := mustGet(t, client, site+"/a?b", "Accept-Encoding", "br, gzip", "Cookie", "c=3", "Authorization", "Bearer x", "User-Agent", "")
		equal(t, "body", body == string(zipped), true)
		equal(t, "headers", cmp.Diff(sent, response.Header), "")
		equal(t, "HTTP/2", response.ProtoMajor == 2, strings.HasSuffix(t.Name(), "h2"))

		e := r.next()
		equal(t, "URL", e.URL.String(), site+"/a?b")
		equal(t, "request headers", cmp.Diff(http.Header{"Accept-Encoding": {"br, gzip"}}, e.RequestHeader), "")
		equal(t, "certificate", e.CertificateExpiry.IsZero(), e.URL.Scheme() == "http")
		equal(t, "still encoded", bytes.Equal(e.Body, zipped), true)
		decodeAlone(e)
		decodeAlone(e)
		wantBody(t, e, samplePage)
		equal(t, "wire size", e.WireSize, int64(len(zipped)))
		equal(t, "login", cmp.Diff(http.Header{"Cookie": {"c=3"}, "Authorization": {"Bearer x"}}, r.Login(parse(site))), "")
		equal(t, "login elsewhere", len(r.Login(parse("https://other.test"))), 0)
	})
}

func TestCurlLoadsIdenticalBytes(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not on PATH")
	}
	eachProtocol(t, Options{}, say(samplePage), func(t *testing.T, r *rig, _ *http.Client, site string) {
		got, err := exec.Command("curl", "-qsS", "--noproxy", "", "--proxy", r.address, "--cacert", userCA.CertPath(), site).Output()
		if err != nil || string(got) != samplePage {
			t.Fatalf("got %d bytes and error %v", len(got), err)
		}
		wantBody(t, r.next(), samplePage)
	})
}

func TestResponsesWithLittleOrNoBody(t *testing.T) {
	eachProtocol(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/empty" {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		w.Header().Set("Etag", `"1"`)
		http.ServeContent(w, r, "a.txt", time.Time{}, strings.NewReader("0123456789"))
	}, func(t *testing.T, r *rig, client *http.Client, site string) {
		equal(t, "length for HEAD", must(client.Head(site)).ContentLength, 10)
		equal(t, "body for HEAD", r.next().Body == nil, true)
		response, _ := mustGet(t, client, site+"/empty")
		equal(t, "status", response.StatusCode, http.StatusNoContent)
		response, _ = mustGet(t, client, site, "If-None-Match", `"1"`)
		equal(t, "status", response.StatusCode, http.StatusNotModified)
		response, body := mustGet(t, client, site, "Range", "bytes=2-4")
		equal(t, "range", fmt.Sprint(response.StatusCode, " ", body), "206 234")
		_, dialed := r.contacts()
		equal(t, "connections", dialed, 1)
	})
}

func TestUploadsTrailersAndHints(t *testing.T) {
	eachProtocol(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		upload := must(io.ReadAll(r.Body))
		w.Header().Set("Link", "</a.css>; rel=preload")
		w.WriteHeader(http.StatusEarlyHints)
		w.Header().Set("Trailer", "Checksum")
		write(w, upload)
		w.Header().Set("Checksum", "7")
	}, func(t *testing.T, r *rig, client *http.Client, site string) {
		// The upload looks like a request line, which must not be disguised.
		const upload = "GET /100% HTTP/1.1\r\n"
		for _, c := range []struct {
			method, text string
			body         io.Reader
		}{{"GET", "", nil}, {"POST", upload, strings.NewReader(upload)}, {"PUT", samplePage, io.MultiReader(strings.NewReader(samplePage))}} {
			hint := ""
			ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got1xxResponse: func(_ int, header textproto.MIMEHeader) error {
				hint = header.Get("Link")
				return nil
			}})
			response := must(client.Do(must(http.NewRequestWithContext(ctx, c.method, site, c.body))))
			equal(t, "echo", string(must(io.ReadAll(response.Body))) == c.text, true)
			equal(t, "trailer", response.Trailer.Get("Checksum"), "7")
			equal(t, "hint", hint, "</a.css>; rel=preload")
			wantBody(t, r.next(), c.text)
		}
	})
}

func TestStreamsAreNeitherHeldBackNorTimedOut(t *testing.T) {
	const timeout = 400 * time.Millisecond
	for _, protocol := range protocols {
		for _, length := range []string{"", "4"} {
			t.Run(protocol+length, func(t *testing.T) {
				t.Parallel()
				heard := make(chan bool)
				site := origin(t, protocol, "127.0.0.1", func(w http.ResponseWriter, r *http.Request) {
					time.Sleep(timeout * 5 / 4)
					if length != "" {
						w.Header().Set("Content-Length", length)
					}
					write(w, "a\n")
					w.(http.Flusher).Flush()
					<-heard
					write(w, "b\n")
				})
				r := newRig(t, Options{Timeout: timeout})
				stream := bufio.NewReader(must(r.browser().Get(site)).Body)
				equal(t, "first event", must(stream.ReadString('\n')), "a\n")
				close(heard)
				wantBody(t, r.next(), "a\nb\n")
			})
		}
	}
}

func echoSocket(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer socket.CloseNow() //nolint:errcheck // The client's checks are the test.
	for err == nil {
		var message []byte
		if _, message, err = socket.Read(r.Context()); err == nil {
			err = socket.Write(r.Context(), websocket.MessageText, message)
		}
	}
}

func openSocket(t *testing.T, address string, options *websocket.DialOptions) *websocket.Conn {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), address, options)
	if err != nil || socket.Write(t.Context(), websocket.MessageText, []byte("hello")) != nil {
		t.Fatal("no WebSocket:", err)
	}
	_, message, _ := socket.Read(t.Context())
	equal(t, "echo", string(message), "hello")
	return socket
}

func TestWebSockets(t *testing.T) {
	eachProtocol(t, Options{}, echoSocket, func(t *testing.T, r *rig, client *http.Client, site string) {
		equal(t, "close", openSocket(t, site, &websocket.DialOptions{HTTPClient: client}).Close(websocket.StatusNormalClosure, ""), nil)
		equal(t, "status", r.next().Status, http.StatusSwitchingProtocols)
	})
}

func TestHopByHopHeadersStop(t *testing.T) {
	site := rawOrigin(t, func(conn net.Conn, head string) bool {
		equal(t, "request", head, "GET / HTTP/1.1\r\nHost: "+conn.LocalAddr().String()+"\r\n\r\n")
		return sayRaw("HTTP/1.1 200 OK\r\nConnection: X-Hop\r\nX-Hop: 1\r\nKeep-Alive: timeout=5\r\nPragma: no-cache\r\nContent-Length: 0\r\n\r\n")(conn, head)
	})
	r := newRig(t, Options{})
	_, reader := r.raw("GET " + site + " HTTP/1.1\r\nHost: a\r\nProxy-Connection: x\r\nKeep-Alive: 1\r\nConnection: Upgrade, X-Hop\r\nUpgrade: h2c\r\nX-Hop: 1\r\n\r\n")
	equal(t, "response", must(readLines(reader, new([]byte))), "HTTP/1.1 200 OK\r\nContent-Length: 0\r\nPragma: no-cache\r\n\r\n")
}

var awkwardTargets = []string{"/100%", "/a|b%2Fc", "//a//b", "/%zz/%41?q=%&r=a|b", "/a?", "/a;b=[c]", "/%/" + strings.Repeat("long", 9000)}

func TestTargetsGoOutAsWritten(t *testing.T) {
	plain := rawOrigin(t, func(conn net.Conn, head string) bool {
		target := strings.Fields(head)[1]
		fmt.Fprintf(conn, "HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s", len(target), target)
		return true
	})
	r := newRig(t, Options{Map: func(u weburl.URL) weburl.URL {
		if u.Scheme() == "https" {
			return parse(plain + u.PathAndQuery())
		}
		return u
	}})
	conn, reader := r.raw("")
	for _, target := range append(awkwardTargets, "/a/../{b}?'") {
		for _, method := range []string{"GET", "DELETE"} {
			fmt.Fprintf(conn, "%s %s%s HTTP/1.1\r\nHost: a\r\n\r\n", method, plain, target)
			equal(t, method, string(must(io.ReadAll(must(http.ReadResponse(reader, nil)).Body))), target)
			equal(t, "observed", r.next().URL, parse(plain+target))
		}
	}
	for _, client := range []*http.Client{r.client(userCA, false), r.client(userCA, true)} {
		for _, target := range awkwardTargets {
			response, body := mustGet(t, client, "https://site.test"+target)
			equal(t, response.Proto, body, target)
			wantBody(t, r.fetch(plain+target), target)
		}
	}
}

func TestOnlyInterceptedOriginsAreDecryptedAndObserved(t *testing.T) {
	eachProtocol(t, Options{Intercept: never[weburl.URL]}, say("private"), func(t *testing.T, r *rig, _ *http.Client, site string) {
		_, body := mustGet(t, r.client(siteCA, true), site)
		equal(t, "body", body, "private")
		r.end()
		equal(t, "shutdown", r.Shutdown(t.Context()), nil)
		equal(t, "observed", len(r.observed), 0)
	})
}

func TestTunnelDecidesTheDestination(t *testing.T) {
	site, other := origin(t, "http", "", say("site")), origin(t, "http", "", say("other"))
	r := newRig(t, Options{})
	// The request comes in the same packet as CONNECT, and without TLS.
	_, reader := r.raw(fmt.Sprintf("CONNECT %s HTTP/1.1\r\nHost: a\r\n\r\nGET %s/ HTTP/1.1\r\nHost: %s\r\n\r\n", parse(site).Host(), other, parse(other).Host()))
	equal(t, "greeting", must(readLines(reader, new([]byte))), established)
	wantBody(t, r.next(), "site")
}

func TestClientThatLeavesCancelsTheRequest(t *testing.T) {
	arrived, left := make(chan bool), make(chan bool)
	eachProtocol(t, Options{}, func(_ http.ResponseWriter, r *http.Request) {
		arrived <- true
		<-r.Context().Done()
		left <- true
	}, func(t *testing.T, r *rig, client *http.Client, site string) {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			<-arrived
			cancel()
		}()
		_, err := client.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, site, nil)))
		equal(t, "failed", err != nil, true)
		<-left
		wantFault(t, r.next(), Canceled, "canceled")
	})
}

func TestUnseenDocumentsAreFetchedWhole(t *testing.T) {
	site := origin(t, "http", "", func(w http.ResponseWriter, r *http.Request) { write(w, r.Header.Get("If-None-Match")) })
	client := newRig(t, Options{Unseen: func(u weburl.URL) bool { return u.Path() == "/new" }}).browser()
	for _, c := range [][3]string{{"/new", "text/html", ""}, {"/new", "text/css,*/*", ""}, {"/new", "image/*", "1"}, {"/old", "text/html", "1"}} {
		_, condition := mustGet(t, client, site+c[0], "Accept", c[1], "If-None-Match", "1")
		equal(t, c[0]+" "+c[1], condition, c[2])
	}
}

func TestPanicCostsOneRequest(t *testing.T) {
	notices := make(chan string, 10)
	failOn := func(e *Exchange, path string) bool {
		if e.URL.Path() == path {
			panic("fault in " + path)
		}
		return true
	}
	site := origin(t, "https", "127.0.0.1", say("fine"))
	client := newRig(t, Options{
		Keep: func(e *Exchange) bool { return failOn(e, "/keep") }, Observe: func(e *Exchange) { failOn(e, "/observe") },
		Notice: func(message string) { notices <- message },
	}).browser()
	for _, path := range []string{"/keep", "/observe"} {
		_, _, err := get(client, site+path)
		equal(t, "request failed", err != nil, path == "/keep")
		equal(t, "notice names "+path, strings.Contains(<-notices, "fault in "+path), true)
	}
	_, body := mustGet(t, client, site)
	equal(t, "body", body, "fine")
}

func TestDistrustIsNoticed(t *testing.T) {
	notices := make(chan string, 1)
	r := newRig(t, Options{Notice: func(message string) { notices <- message }})
	_, _, err := get(r.client(siteCA, true), "https://site.test/")
	equal(t, "failed", err != nil, true)
	equal(t, "notice", strings.Contains(<-notices, "refused webvet's certificate for site.test"), true)
}

func TestShutdownEndsEverythingAndWaitsForObserve(t *testing.T) {
	t.Parallel()
	site := origin(t, "http", "", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/socket" {
			echoSocket(w, r)
			return
		}
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	tunnelled := origin(t, "https", "127.0.0.1", say(""))
	observed := 0
	r := newRig(t, Options{Intercept: func(u weburl.URL) bool { return u.Origin() == site }, Observe: func(*Exchange) {
		time.Sleep(20 * time.Millisecond)
		observed++
	}})
	stream := must(r.browser().Get(site))
	socket := openSocket(t, site+"/socket", &websocket.DialOptions{HTTPClient: r.browser()})
	conn, reader := r.raw("CONNECT " + parse(tunnelled).Host() + " HTTP/1.1\r\nHost: a\r\n\r\n")
	must(readLines(reader, new([]byte)))
	equal(t, "handshake", tls.Client(conn, &tls.Config{InsecureSkipVerify: true}).Handshake(), nil)

	equal(t, "shutdown", r.Shutdown(t.Context()), nil)
	equal(t, "observed", observed, 2)
	_, err := io.ReadAll(stream.Body)
	equal(t, "stream", err, io.ErrUnexpectedEOF)
	_, _, err = socket.Read(t.Context())
	equal(t, "socket is closed", err != nil, true)
	_, err = io.ReadAll(conn)
	equal(t, "tunnel", err, nil)
}

func TestBlockedObserverHoldsNoResponseBack(t *testing.T) {
	release, observed := make(chan bool), 0
	site := origin(t, "http", "", say("page"))
	r := newRig(t, Options{Observe: func(*Exchange) {
		<-release
		observed++
	}})
	client := r.browser()
	const requests = maxUnobserved + 2
	for range requests {
		mustGet(t, client, site)
	}
	close(release)
	equal(t, "shutdown", r.Shutdown(t.Context()), nil)
	equal(t, "observed", observed, requests)
}
