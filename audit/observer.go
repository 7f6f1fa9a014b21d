package audit

import (
	"context"
	"net/http"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"webvet/audit/result"
	"webvet/check"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// queueBytes bounds the bodies that wait for a worker. When it is used up, the proxy waits: nothing is dropped.
const queueBytes = 32 << 20

// Observer audits the exchanges of the proxy's clients, off their path.
type Observer struct {
	auditor *Auditor
	// checkLinks is given each page that was validated.
	checkLinks func(*Entry, *Examination)
	room       *semaphore.Weighted
	// queues are picked by URL, so that reloads of a page are audited in order.
	queues  []chan *proxy.Exchange
	workers sync.WaitGroup
}

// Observe starts the workers of an Observer.
func (a *Auditor) Observe(checkLinks func(*Entry, *Examination)) *Observer {
	o := &Observer{auditor: a, checkLinks: checkLinks, room: semaphore.NewWeighted(queueBytes)}
	for range runtime.GOMAXPROCS(0) {
		queue := make(chan *proxy.Exchange, 4096)
		o.queues = append(o.queues, queue)
		o.workers.Go(func() {
			for exchange := range queue {
				weight := weightOf(exchange)
				o.audit(exchange)
				o.room.Release(weight)
			}
		})
	}
	return o
}

func weightOf(exchange *proxy.Exchange) int64 { return min(int64(cap(exchange.Body)), queueBytes) }

// Keep reports whether the proxy should keep a copy of a response's body.
// It is asked before the client hears of the response, so this is also where the scope keeps up with a redirect.
func (o *Observer) Keep(exchange *proxy.Exchange) bool {
	o.auditor.followStart(exchange)
	visit := o.auditor.browsedVisit(exchange)
	return visit.Validate && o.auditor.Wants(exchange, visit)
}

// Unseen reports whether a 304 for a URL would leave the run without its body.
func (o *Observer) Unseen(u weburl.URL) bool {
	site := &o.auditor.site
	located, key := site.scope.Locate(u)
	site.mu.RLock()
	entry := site.entries[key]
	seen := entry != nil && entry.validated
	site.mu.RUnlock()
	return !seen && site.scope.Decide(scope.Query{URL: located, Stylesheet: strings.HasSuffix(located.Path(), ".css"), From: located}).Validate
}

// Add queues an exchange.
func (o *Observer) Add(exchange *proxy.Exchange) {
	_ = o.room.Acquire(context.Background(), weightOf(exchange)) // fails only with its context
	o.queues[check.Hash(exchange.URL.String())%uint64(len(o.queues))] <- exchange
}

// Close waits until all that was added is committed.
func (o *Observer) Close() {
	for _, queue := range o.queues {
		close(queue)
	}
	o.workers.Wait()
}

func (o *Observer) audit(exchange *proxy.Exchange) {
	a := o.auditor
	var turn proxy.Turn
	defer turn.End()
	exchange.Decode(&turn)
	visit := a.browsedVisit(exchange)
	a.attachFailure(exchange)
	if !visit.Validate && !a.config.Scope.Internal(exchange.URL) {
		return
	}
	visit.Partial = isPartial(exchange)
	method := exchange.Method
	if method == http.MethodGet {
		method = ""
	}
	asked := exchange.URL
	if masked, err := weburl.Parse(maskQuery(exchange.URL.String())); err == nil {
		exchange.URL = masked.WithoutCredentials()
	}
	if method != "" || exchange.URL != asked {
		maskPasswordFields(exchange.Body)
	}
	entry, known := a.enterBrowsed(exchange, method, visit.Partial)
	if exchange.Status == http.StatusNotModified && known.validated {
		visit.Earlier, _ = a.config.Recorder.Record(entry.ID) // a failure to record is reported when the run settles
	}
	found := a.Examine(context.Background(), exchange, visit)
	if known.validated && (found.Outcome == result.NoBody || found.Verdict == check.Pending) {
		return // a range or an abandoned load says less than what is stored
	}
	found.Method, found.browsed, found.Location = method, true, maskQuery(found.Location)
	if method != "" || visit.Partial {
		found.AskedBy = maskQuery(askerOf(exchange).String())
	}
	a.Commit(entry, found)
	if found.Outcome.Validated() {
		o.checkLinks(entry, found)
	}
}
