package proxy

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var (
	soakRequests = flag.Int("soak-requests", 1000, "requests in TestSoak")
	soakClients  = flag.Int("soak-clients", 10, "clients in TestSoak")
	downloadMiB  = flag.Int64("download-mib", 96, "size of the download in TestLargeDownloadTakesNoMemory")
)

type usage struct{ goroutines, descriptors, heapKiB int }

func measureUsage() usage {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	descriptors, _ := os.ReadDir("/dev/fd") // Where there is no such folder, they go uncounted.
	return usage{runtime.NumGoroutine(), len(descriptors), int(memory.HeapAlloc >> 10)}
}

// soakFaults holds the faulty paths of the soak, and what each must be recorded as.
var soakFaults = map[string]FaultKind{"/reset": Reset, "/half": Truncated, "/garbled": BadEncoding, "/left": Canceled}

func soakHandler(page string) http.HandlerFunc {
	zipped := encode("gzip", []byte(page))
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		switch r.URL.Path {
		case "/reset":
			panic(http.ErrAbortHandler)
		case "/half", "/left":
			write(w, "half")
			w.(http.Flusher).Flush()
			if r.URL.Path == "/left" {
				<-r.Context().Done()
			}
			panic(http.ErrAbortHandler)
		case "/garbled":
			w.Header().Set("Content-Encoding", "gzip")
			write(w, page)
		case "/zipped":
			w.Header().Set("Content-Encoding", "gzip")
			write(w, zipped)
		default:
			write(w, page)
		}
	}
}

func soakRequest(ctx context.Context, client *http.Client, site string, id int, random *rand.Rand) {
	paths := []string{"/plain", "/zipped", "/form"}
	if random.IntN(10) == 0 {
		paths = []string{"/reset", "/half", "/garbled", "/left"}
	}
	path, method, upload := paths[random.IntN(len(paths))], http.MethodGet, io.Reader(nil)
	if path == "/form" {
		method, upload = http.MethodPost, io.LimitReader(zeros{}, 2000)
	}
	response, err := client.Do(must(http.NewRequestWithContext(ctx, method, fmt.Sprint(site, path, "?", id), upload)))
	if err != nil {
		return
	}
	defer response.Body.Close()
	if path != "/left" {
		_, _ = io.Copy(io.Discard, response.Body)
	}
}

func TestSoak(t *testing.T) {
	page := samplePage[:8000]
	var sites []string
	for _, protocol := range protocols {
		sites = append(sites, origin(t, protocol, "127.0.0.1", soakHandler(page)))
	}
	seen := make([]uint8, *soakRequests)
	r := newRig(t, Options{Observe: func(e *Exchange) {
		seen[must(strconv.Atoi(e.URL.Query()))]++
		if decodeAlone(e); soakFaults[e.URL.Path()] != 0 {
			wantFault(t, e, soakFaults[e.URL.Path()], "")
		} else {
			wantBody(t, e, page)
		}
	}})
	before := measureUsage()
	var sent atomic.Int64
	var clients sync.WaitGroup
	for i := range *soakClients {
		client, random := r.client(userCA, i%2 == 0), rand.New(rand.NewPCG(1, uint64(i)))
		client.Timeout = 0
		clients.Go(func() {
			defer client.CloseIdleConnections()
			for id := int(sent.Add(1)) - 1; id < len(seen); id = int(sent.Add(1)) - 1 {
				soakRequest(t.Context(), client, sites[random.IntN(len(sites))], id, random)
				if id > 0 && id%20000 == 0 {
					t.Logf("at %d: %+v", id, measureUsage())
				}
			}
		})
	}
	clients.Wait()
	equal(t, "shutdown", r.Shutdown(t.Context()), nil)
	for id, times := range seen {
		equal(t, fmt.Sprint("observations of request ", id), times, 1)
	}
	equal(t, "budget is free again", r.captures.TryAcquire(captureBudget), true)

	after := measureUsage()
	leaks := func() bool {
		return after.goroutines > before.goroutines || after.descriptors > before.descriptors || after.heapKiB > before.heapKiB+8<<10
	}
	for deadline := time.Now().Add(patience); leaks() && time.Now().Before(deadline); after = measureUsage() {
		time.Sleep(100 * time.Millisecond)
	}
	if t.Logf("before: %+v, after: %+v", before, after); leaks() {
		t.Fail()
	}
}
