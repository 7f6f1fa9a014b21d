package main

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const requestsAtOnce = 8

// browse times some work with a client that trusts one authority, and uses the proxy if there is one.
func browse(proxy *url.URL, authority string, work func(*http.Client) error) (time.Duration, error) {
	text, err := os.ReadFile(authority)
	if err != nil {
		return 0, err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(text)
	transport := &http.Transport{Proxy: http.ProxyURL(proxy), TLSClientConfig: &tls.Config{RootCAs: roots}, MaxIdleConnsPerHost: requestsAtOnce}
	defer transport.CloseIdleConnections()
	started := time.Now()
	err = work(&http.Client{Transport: transport})
	return time.Since(started), err
}

// fetch fails unless a body of the given size arrives.
func (b *bench) fetch(client *http.Client, target string, size int64) error {
	request, err := http.NewRequestWithContext(b.ctx, http.MethodGet, target, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if n, err := io.Copy(io.Discard, response.Body); err != nil || n != size || response.StatusCode != http.StatusOK {
		return cmp.Or(err, fmt.Errorf("%s gave %s and %d of %d bytes", target, response.Status, n, size))
	}
	return nil
}

func (b *bench) fetchPage(client *http.Client, s site, origin, page string) error {
	file, err := os.Stat(filepath.Join(s.folder, page))
	if err != nil {
		return err
	}
	return b.fetch(client, pageURL(origin, page), file.Size())
}

// throughWebvet stops the clock when the proxy has exited, which it does once all that passed is validated and stored.
func (b *bench) throughWebvet(origin, originAuthority string, documents int, work func(*http.Client) error) (sample, error) {
	return b.inFreshFolder(func(folder string) (sample, error) {
		authority, caErr := b.run(folder, 0, b.binary, "ca")
		address, err := freeAddress()
		if err = cmp.Or(err, caErr); err != nil {
			return sample{}, err
		}
		p, err := b.startServer(address, folder, b.binary, "proxy", origin+"/", "--offline", "--listen", address, "--ca-file", originAuthority)
		if err != nil {
			return sample{}, err
		}
		started := time.Now()
		_, err = browse(&url.URL{Scheme: "http", Host: address}, strings.TrimSpace(authority.output), work)
		cost, stopErr := p.stop(1)
		cost.wall = p.ended.Sub(started)
		return cost.did(documentsIn(cost.output), documents, cmp.Or(err, stopErr))
	})
}

func (b *bench) throughMitmdump(originAuthority string, work func(*http.Client) error) (sample, error) {
	address, err := freeAddress()
	if err != nil {
		return sample{}, err
	}
	host, port, _ := net.SplitHostPort(address)
	p, err := b.startServer(address, b.scratch, "mitmdump", "--quiet", "--listen-host", host, "--listen-port", port,
		"--set", "confdir="+b.scratch, "--set", "ssl_verify_upstream_trusted_ca="+originAuthority)
	if err != nil {
		return sample{}, err
	}
	wall, err := browse(&url.URL{Scheme: "http", Host: address}, filepath.Join(b.scratch, "mitmproxy-ca-cert.pem"), work)
	cost, stopErr := p.stop(0)
	cost.wall = wall
	return cost, cmp.Or(err, stopErr)
}

func (b *bench) proxy() error {
	return b.serveEach(b.browsedSite(), "https", func(s site, server *nginx) error {
		everyPage := func(client *http.Client) error {
			var group errgroup.Group
			group.SetLimit(requestsAtOnce)
			for _, page := range s.pages {
				group.Go(func() error { return b.fetchPage(client, s, server.origin, page) })
			}
			return group.Wait()
		}
		webvet := &row{tool: "webvet", run: func() (sample, error) {
			return b.throughWebvet(server.origin, server.authority, len(s.pages), everyPage)
		}}
		mitmdump := &row{tool: "mitmdump", run: func() (sample, error) {
			cost, err := b.throughMitmdump(server.authority, everyPage)
			cost.work = len(s.pages)
			return cost, err
		}}
		direct := &row{tool: "no proxy", run: func() (sample, error) {
			wall, err := browse(nil, server.authority, everyPage)
			return sample{wall: wall, work: len(s.pages)}, err
		}}
		race(b.rounds, webvet, mitmdump, direct)
		mitmdump.wallAgainst(webvet, 4)
		direct.wallAgainst(webvet, 0)
		b.print(s.name, webvet, mitmdump, direct)
		return nil
	})
}

func (b *bench) delay() error {
	return b.serveEach(b.browsedSite(), "https", func(s site, server *nginx) error {
		pages := min(b.delayPages, len(s.pages))
		var added []time.Duration
		inTurn := func(direct, proxied *http.Client) error {
			// The first page is loaded twice, and counts only once the connections are open.
			for i := -1; i < pages; i++ {
				var took [2]time.Duration
				for j, client := range []*http.Client{direct, proxied} {
					time.Sleep(50 * time.Millisecond)
					started := time.Now()
					if err := b.fetchPage(client, s, server.origin, s.pages[max(i, 0)*len(s.pages)/pages]); err != nil {
						return err
					}
					took[j] = time.Since(started)
				}
				added = append(added, took[1]-took[0])
			}
			return nil
		}
		_, err := b.throughWebvet(server.origin, server.authority, pages, func(proxied *http.Client) error {
			_, err := browse(nil, server.authority, func(direct *http.Client) error { return inTurn(direct, proxied) })
			return err
		})
		if err != nil {
			return err
		}
		for _, target := range []struct{ percentile, milliseconds int }{{50, 1}, {99, 5}} {
			r := &row{tool: fmt.Sprintf("webvet, %dth percentile", target.percentile)}
			r.work, r.wall = pages, percentile(added[1:], target.percentile)
			r.atMost("%s ms added", r.wall.Seconds()*1e3, float64(target.milliseconds))
			b.print(s.name, r)
		}
		return nil
	})
}

func (b *bench) download() error {
	origin := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mebibytes, err := strconv.ParseInt(r.FormValue("mib"), 10, 64)
		if err != nil {
			generatedSite(1, nil)(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Length", fmt.Sprint(mebibytes<<20))
		block := make([]byte, 1<<20)
		for range mebibytes {
			_, _ = w.Write(block) // the client counts the bytes
		}
	}))
	defer origin.Close()
	authority := filepath.Join(b.scratch, "download.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: origin.Certificate().Raw}), 0o600); err != nil {
		return err
	}
	of := func(mebibytes int) *row {
		return &row{tool: "webvet", run: func() (sample, error) {
			cost, err := b.throughWebvet(origin.URL, authority, 1, func(client *http.Client) error {
				// A page that gets validated shows that the origin is decrypted, not tunnelled.
				return cmp.Or(b.fetch(client, origin.URL, int64(len(generatedPage(0, 1, "")))),
					b.fetch(client, fmt.Sprint(origin.URL, "/file.bin?mib=", mebibytes), int64(mebibytes)<<20))
			})
			cost.work = mebibytes
			return cost, err
		}}
	}
	small, large := of(b.downloadMiB/8), of(b.downloadMiB)
	race(b.rounds, small, large)
	large.atMost("%s× the memory for 8× the bytes", ratio(large.peak, small.peak), 1.25)
	b.print("download", small, large)
	return nil
}
