package proxy

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"
)

const ok200 = "HTTP/1.1 200 OK\r\n"

func reset(conn net.Conn, _ string) bool {
	return conn.(*net.TCPConn).SetLinger(0) != nil
}

func TestFaultsBeforeAResponse(t *testing.T) {
	r := newRig(t, Options{})
	closed := must(net.Listen("tcp", "127.0.0.1:0"))
	r.names["far.test"] = []string{"203.0.113.1", "203.0.113.2"}
	cases := []struct {
		address string
		kind    FaultKind
		words   string
	}{
		{"http://gone.test", NoSuchHost, "gone.test does not exist"},
		{"https://flaky.test", DNSFailure, "flaky.test"},
		{"http://far.test", Unreachable, "no route"},
		{"http://" + closed.Addr().String(), Refused, "refused"},
		{rawOrigin(t, reset), Reset, "reset"},
		{rawOrigin(t, sayRaw("")), Reset, "without an answer"},
		{rawOrigin(t, sayRaw("SSH-2.0-OpenSSH\r\n")), Malformed, "HTTP"},
		{rawOrigin(t, sayRaw(ok200+"Content-Length: 1\r\nContent-Length: 2\r\n\r\nab")), Malformed, ""},
		{rawOrigin(t, sayRaw(ok200+strings.Repeat("X: y\r\n", MaxHeader/5))), TooLarge, "256 KiB"},
		{origin(t, "https", "other.test", say("")), BadCertificate, "127.0.0.1"},
		{"https://" + parse(origin(t, "http", "", say(""))).Host(), BadHandshake, "TLS"},
	}
	closed.Close()
	client := r.browser()
	for _, c := range cases {
		wantFault(t, r.fetch(c.address), c.kind, c.words)
		for _, method := range []string{"GET", "POST"} {
			response := must(client.Do(must(http.NewRequest(method, c.address, nil))))
			e := r.next()
			wantFault(t, e, c.kind, c.words)
			equal(t, "status", response.StatusCode, http.StatusBadGateway)
			equal(t, "page names the cause", strings.Contains(string(must(io.ReadAll(response.Body))), e.Fault.Message), true)
		}
	}
}

func TestFaultsInABody(t *testing.T) {
	r := newRig(t, Options{})
	wantFault(t, r.fetch(rawOrigin(t, sayRaw(ok200+"Content-Length: 99999999999\r\n\r\n"))), TooLarge, "64 MiB")
	for _, c := range []struct {
		response, clientGets string
		clientFails          bool
		kind                 FaultKind
		words                string
	}{
		{"Content-Length: 10\r\n\r\nhalf", "half", true, Truncated, "4 of 10 bytes"},
		{"Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n", "half", true, Truncated, "after 4 bytes"},
		{"Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\nxyz\r\n", "half", true, Malformed, "chunked"},
		{"Content-Length: 4\r\n\r\nhalf and more", "half", false, WrongLength, "Content-Length of 4"},
		{"Content-Length: 0\r\n\r\nmore", "", false, WrongLength, "Content-Length of 0"},
		{"Content-Encoding: gzip\r\n\r\nplain text after all", "plain text after all", false, BadEncoding, "gzip"},
	} {
		site := rawOrigin(t, sayRaw(ok200+c.response))
		_, body, err := get(r.browser(), site)
		equal(t, "client's bytes", body, c.clientGets)
		equal(t, "client fails", err != nil, c.clientFails)
		e := r.next()
		decodeAlone(e)
		wantFault(t, e, c.kind, c.words)
		wantFault(t, r.fetch(site), c.kind, c.words)
	}
}

func TestRefusedUploadLeavesTheConnectionUsable(t *testing.T) {
	r := newRig(t, Options{Notice: func(message string) { t.Error(message) }})
	conn, reader := r.raw("")
	for range 20 {
		write(conn, "POST http://gone.test/ HTTP/1.1\r\nHost: a\r\nContent-Length: 6\r\n\r\nup")
		response := must(http.ReadResponse(reader, nil))
		must(io.ReadAll(response.Body))
		equal(t, "status", response.StatusCode, http.StatusBadGateway)
		write(conn, "load")
	}
}

func TestAbortedBodyNeverLooksWhole(t *testing.T) {
	eachProtocol(t, Options{}, func(w http.ResponseWriter, _ *http.Request) {
		write(w, "half")
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}, func(t *testing.T, r *rig, client *http.Client, site string) {
		_, _, err := get(client, site)
		equal(t, "client fails", err != nil, true)
		wantFault(t, r.next(), Truncated, "broke off")
		wantFault(t, r.fetch(site), Truncated, "broke off")
	})
}

func TestSloppyResponsesThatBrowsersAccept(t *testing.T) {
	r := newRig(t, Options{})
	for _, response := range []string{
		"\r\nHTTP/1.0 200\nno colon\nBad Name : x\nFolded: a\n  b\n\nbody",
		ok200 + "Content-Length: 4\r\nContent-Length: 4, 4\r\n\r\nbody\r\n",
		ok200 + "Content-Length: four\r\nContent-Encoding: utf-8\r\n\r\nbody",
		ok200 + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nbody\r\n0\r\n",
		"HTTP/1.1 100 Continue\r\n\r\n" + ok200 + "\r\nbody",
	} {
		site := rawOrigin(t, sayRaw(response))
		wantBody(t, r.fetch(site), "body")
		_, body := mustGet(t, r.browser(), site)
		equal(t, "client's body", body, "body")
	}
}

func TestFetchGivesUpOnStallsAndDrips(t *testing.T) {
	t.Parallel()
	options := Options{Timeout: 300 * time.Millisecond}
	eachProtocol(t, options, func(w http.ResponseWriter, r *http.Request) {
		for r.URL.Path == "/drip" && r.Context().Err() == nil {
			write(w, ".")
			w.(http.Flusher).Flush()
			time.Sleep(10 * time.Millisecond)
		}
		<-r.Context().Done()
	}, func(t *testing.T, r *rig, _ *http.Client, site string) {
		t.Parallel()
		wantFault(t, r.fetch(site+"/stall"), Timeout, "300ms")
		wantFault(t, r.fetch(site+"/drip"), Timeout, "300ms")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		wantFault(t, r.Fetch(ctx, Request{URL: parse(site)}), Canceled, "canceled")
	})
}

func TestSteadyDownloadOutlastsTheTimeout(t *testing.T) {
	t.Parallel()
	part := strings.Repeat("x", minProgress)
	site := origin(t, "http", "", func(w http.ResponseWriter, _ *http.Request) {
		for range 20 {
			write(w, part)
			time.Sleep(40 * time.Millisecond)
		}
	})
	wantBody(t, newRig(t, Options{Timeout: 500 * time.Millisecond}).fetch(site), strings.Repeat(part, 20))
}

func TestInsecureSparesOnlyItsHosts(t *testing.T) {
	site := origin(t, "h2", "other.test", say("page"))
	r := newRig(t, Options{Insecure: []string{"LAX.test"}})
	r.play("lax.test", "203.0.113.1:443", site)
	r.play("strict.test", "203.0.113.1:443", site)
	wantBody(t, r.fetch("https://lax.test"), "page")
	wantFault(t, r.fetch("https://strict.test"), BadCertificate, "not strict.test")
}

func hugeOrigin(t *testing.T, size int64) string {
	return origin(t, "http", "", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/sized" {
			w.Header().Set("Content-Length", fmt.Sprint(size))
		}
		_, _ = io.CopyN(w, zeros{}, size)
	})
}

func download(t *testing.T, r *rig, address string) int64 {
	client := r.browser()
	client.Timeout = 0
	return must(io.Copy(io.Discard, must(client.Get(address)).Body))
}

func TestClientGetsABodyPastTheLimit(t *testing.T) {
	site, r := hugeOrigin(t, MaxBody+1), newRig(t, Options{})
	equal(t, "bytes", download(t, r, site), MaxBody+1)
	wantFault(t, r.next(), TooLarge, "64 MiB")
	wantFault(t, r.fetch(site), TooLarge, "64 MiB")
	equal(t, "budget is free again", r.captures.TryAcquire(captureBudget), true)
}

func TestLargeDownloadTakesNoMemory(t *testing.T) {
	size := *downloadMiB << 20
	site, r := hugeOrigin(t, size), newRig(t, Options{})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	equal(t, "bytes", download(t, r, site+"/sized"), size)
	probe := r.Fetch(t.Context(), Request{URL: parse(site + "/sized")})
	runtime.ReadMemStats(&after)
	equal(t, "probed size", probe.Size, size)
	allocated := after.TotalAlloc - before.TotalAlloc
	if t.Logf("%d KiB allocated for %d MiB", allocated>>10, size>>20); allocated > 4<<20 {
		t.Fail()
	}
}

func TestCapturesShareABudget(t *testing.T) {
	site, r := hugeOrigin(t, 1<<20), newRig(t, Options{Timeout: 300 * time.Millisecond})
	r.captures = semaphore.NewWeighted(1 << 19)
	equal(t, "bytes", download(t, r, site), 1<<20)
	wantFault(t, r.next(), Overloaded, "not kept")
}
