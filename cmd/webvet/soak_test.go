package main

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"crypto/x509"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"webvet/page"
	"webvet/proxy"
)

var (
	soakRequests = flag.Int("soak-requests", 1000, "requests in TestSoak")
	soakClients  = flag.Int("soak-clients", 10, "clients in TestSoak")
)

// proxyClient trusts the user's CA and keeps connections of its own.
func (p *running) proxyClient(http2 bool) *http.Client {
	path, _ := p.command("ca").Output()
	certificate, _ := os.ReadFile(strings.TrimSpace(string(path)))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	return &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: p.address}), TLSClientConfig: &tls.Config{RootCAs: roots},
		ForceAttemptHTTP2: http2, DisableCompression: true,
	}}
}

// usage is what Linux knows of a process. Elsewhere it stays zero.
type usage struct{ threads, descriptors, residentMiB, peakMiB int }

func usageOf(process *os.Process) usage {
	folder := fmt.Sprint("/proc/", process.Pid)
	status, _ := os.ReadFile(filepath.Join(folder, "status"))
	field := func(name string) (n int) {
		if match := regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(status); match != nil {
			n, _ = strconv.Atoi(string(match[1]))
		}
		return n
	}
	descriptors, _ := os.ReadDir(filepath.Join(folder, "fd"))
	return usage{field("Threads"), len(descriptors), field("VmRSS") >> 10, field("VmHWM") >> 10}
}

func zipped(text string) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, text)
	writer.Close()
	return packed.Bytes()
}

func sendBytes(body []byte, header ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		answer(http.StatusOK, header...)(w, r)
		_, _ = w.Write(body)
	}
}

// faultyRoutes answers well at /plain, /zipped and /form, and badly elsewhere.
func faultyRoutes() routes {
	html := document("Page", strings.Repeat("<p>Some <b>text</b>.", 300)+"<p id=x><p id=x>"+links("/plain", "/gone"))
	half := func(w http.ResponseWriter, r *http.Request) {
		sendBytes([]byte(html[:1000]))(w, r)
		w.(http.Flusher).Flush()
		if r.URL.Path == "/stalled" {
			<-r.Context().Done()
		}
		panic(http.ErrAbortHandler)
	}
	return routes{
		"/plain": sendBytes([]byte(html)), "/form": sendBytes([]byte(html)), "/zipped": sendBytes(zipped(html), "Content-Encoding", "gzip"),
		"/reset": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "/half": half, "/stalled": half,
		"/garbled": sendBytes([]byte(html), "Content-Encoding", "gzip"), "/short": sendBytes([]byte(html), "Content-Length", "99999"),
	}
}

func TestSoak(t *testing.T) {
	u := user{t, t.TempDir()} // alone, or it starves the servers of tests that have a time-out
	plain, secure := u.serve(faultyRoutes()), u.unstarted(faultyRoutes())
	secure.EnableHTTP2 = true
	secure.StartTLS()
	sites := []*origin{plain, secure}
	p := u.startProxy("--ca-file", u.trust(secure), "--max-messages", "1", plain.URL, secure.URL)
	before := usageOf(p.process.Process)

	// Most of the load falls on pages that come again, as in browsing. Every twentieth request is for a URL of its own.
	var sent atomic.Int64
	var asked sync.Map
	var clients sync.WaitGroup
	for i := range *soakClients {
		client, random := p.proxyClient(i%2 == 0), rand.New(rand.NewPCG(1, uint64(i)))
		clients.Go(func() {
			defer client.CloseIdleConnections()
			for n := int(sent.Add(1)); n <= *soakRequests; n = int(sent.Add(1)) {
				paths := []string{"/plain", "/zipped", "/form"}
				if random.IntN(10) == 0 {
					paths = []string{"/reset", "/half", "/garbled", "/short", "/stalled"}
				}
				site, path, id := sites[random.IntN(len(sites))], paths[random.IntN(len(paths))], n%200
				if n%20 == 0 {
					id = n
				}
				address := fmt.Sprint(site.URL, path, "?", id)
				asked.Store(address, path)
				soakOnce(client, address, path)
				if site.taken(); n%10_000 == 0 {
					t.Logf("at %d: %+v", n, usageOf(p.process.Process))
				}
			}
		})
	}
	clients.Wait()
	for _, site := range sites {
		site.CloseClientConnections()
	}
	// Connections to origins are kept for the next request, up to one for each client and site.
	u.eventually("the descriptors are given back", func() bool {
		return usageOf(p.process.Process).descriptors <= before.descriptors+len(sites)**soakClients+20
	})
	t.Logf("before: %+v, after: %+v", before, usageOf(p.process.Process))

	for _, page := range p.stop(1).Pages {
		path, ok := asked.LoadAndDelete(page.URL)
		if whole := path == "/plain" || path == "/zipped" || path == "/form"; ok && whole != (page.Outcome == "checked") {
			t.Errorf("%s has the outcome %s", page.URL, page.Outcome)
		}
	}
	for address := range asked.Range {
		t.Errorf("%s has no outcome", address)
	}
}

func soakOnce(client *http.Client, address, path string) {
	request, _ := http.NewRequest(http.MethodGet, address, nil)
	if path == "/form" {
		request, _ = http.NewRequest(http.MethodPost, address, strings.NewReader("a=b"))
	}
	if response, err := client.Do(request); err == nil {
		if path != "/stalled" {
			_, _ = io.Copy(io.Discard, response.Body)
		}
		response.Body.Close()
	}
}

func TestEachFaultCostsOneURLAndIsNamed(t *testing.T) {
	u := newUser(t)
	site, untrusted := u.serve(faultyRoutes()), u.unstarted(routes{"*": ""})
	untrusted.StartTLS()
	site.set("/", links("/reset", "/half", "/stalled", "/garbled", "/short", "/zipped", untrusted.URL))
	report := u.run(1, "crawl", "--only", "html,link", "--timeout", "2", site.URL)
	u.want("checked", report.with("checked"), "/", "/zipped", "/plain")
	u.wantIn(report.text, "gzip", "certificate", "the server sent", "99999")
}

func TestPastALimitAPageIsNamedAndStillPassedOn(t *testing.T) {
	u := newUser(t)
	huge := strings.Repeat("text ", proxy.MaxBody/5+1)
	bodies := map[string][]byte{
		"/huge": []byte(huge), "/bomb": zipped(huge), "/deep": bytes.Repeat([]byte("<div>"), page.MaxDepth+1),
	}
	site := u.serve(routes{
		"/": links("/huge", "/bomb", "/deep"), "/huge": sendBytes(bodies["/huge"]), "/deep": sendBytes(bodies["/deep"]),
		"/bomb": sendBytes(bodies["/bomb"], "Content-Encoding", "gzip"),
	})
	p := u.startProxy("--only", "html", site.URL)
	p.client = p.proxyClient(false)
	p.send("GET", site.URL+"/")
	for path, body := range bodies {
		if _, got := p.send("GET", site.URL+path); got != string(body) {
			t.Errorf("the client got %d bytes of %s, want %d", len(got), path, len(body))
		}
	}
	for _, report := range []seen{p.stop(0), u.run(0, "crawl", "--only", "html", site.URL)} {
		u.want("past a limit", report.with("over-limit"), "/huge", "/bomb", "/deep")
		u.wantIn(report.text, "64 MiB", "10000")
	}
}
