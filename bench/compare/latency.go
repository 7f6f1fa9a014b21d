package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"
)

// slowServers delay their answers, and note the distinct pages that they were asked for.
type slowServers struct {
	mu    sync.Mutex
	asked map[string]bool
	// othersDone is when a server other than the slowest last gave its first answer for a page.
	othersDone time.Time
}

const slowestDelay = 3 * time.Second

func (s *slowServers) start(host string, delay time.Duration, handler http.HandlerFunc) (*httptest.Server, error) {
	listener, err := net.Listen("tcp", host+":0")
	if err != nil {
		return nil, err
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		s.mu.Lock()
		if page := r.Host + r.URL.Path; (r.URL.Path == "/" || strings.Contains(page, "/article-")) && !s.asked[page] {
			if s.asked[page] = true; delay < slowestDelay {
				s.othersDone = time.Now()
			}
		}
		s.mu.Unlock()
		handler(w, r)
	})}}
	server.Start()
	return server, nil
}

// take returns what was noted since the last call.
func (s *slowServers) take() (asked int, othersDone time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer clear(s.asked)
	return len(s.asked), s.othersDone
}

func (b *bench) latency() error {
	const outsideHosts, linkEvery = 41, 5
	servers := &slowServers{asked: map[string]bool{}}
	var outside []string
	for i := range outsideHosts {
		delay := 300 * time.Millisecond
		if i == 0 {
			delay = slowestDelay
		}
		server, err := servers.start(fmt.Sprint("127.0.0.", i+2), delay, generatedSite(b.latencyPages, nil))
		if err != nil {
			return err
		}
		defer server.Close()
		outside = append(outside, server.URL)
	}
	links := map[int]string{}
	for n := 0; n < b.latencyPages; n += linkEvery {
		links[n] = fmt.Sprintf(`<a href="%s%s">Source</a>`, outside[n/linkEvery%outsideHosts], generatedPath(n))
	}
	origin, err := servers.start("127.0.0.1", 50*time.Millisecond, generatedSite(b.latencyPages, links))
	if err != nil {
		return err
	}
	defer origin.Close()

	timed := func(tool string, crawl func() (sample, error)) *row {
		r := &row{tool: tool}
		var others []float64
		r.run = func() (sample, error) {
			started := time.Now()
			cost, err := crawl()
			asked, othersDone := servers.take()
			others = append(others, othersDone.Sub(started).Seconds())
			r.result = fmt.Sprintf("all but the slowest host done in %.2f s", percentile(others, 50))
			return cost.did(asked, b.latencyPages+len(links), err)
		}
		return r
	}
	// Not --offline: the outside hosts are the point, and the site links to no others.
	webvet := timed("webvet", func() (sample, error) { return b.webvet(b.latencyPages, "crawl", origin.URL) })
	muffet := timed("muffet", func() (sample, error) { return b.muffet(origin.URL+"/", `^http://127\.0\.0\.\d+:\d+/`) })
	race(b.rounds, webvet, muffet)
	muffet.wallAgainst(webvet, 0)
	b.print(fmt.Sprint(b.latencyPages, " pages"), webvet, muffet)
	return nil
}
