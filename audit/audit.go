// Package audit turns exchanges into records, judges links and other matters
// across pages, and groups issues by cause.
package audit

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
)

// Recorder stores a run.
type Recorder interface {
	Put(record *result.Record, source []byte)
	Flush() error
	// Failed is closed when a write fails, after which Flush says why.
	Failed() <-chan struct{}
	Record(id int32) (*result.Record, error)
	Records() iter.Seq2[[]*result.Record, error]
	Judge([]result.Judgement) error
	Sum(run *result.Run, ranked []*result.Cause, referrers []result.Referrers) error
}

// Renderer returns the tree that a browser makes of a served document.
type Renderer func(context.Context, *proxy.Exchange, *page.Document) (*page.Document, error)

// Config is what an Auditor works with.
type Config struct {
	Run      *result.Run
	Recorder Recorder
	Scope    *scope.Scope
	Rules    *check.Selection
	Ignores  []Ignore
	// Render is nil unless pages are rendered.
	Render Renderer
	// Earlier returns a page's record from a run with the same settings, or nil. It may be nil.
	Earlier func(url string) *result.Record
	// SkipLinks saves reading links when nothing follows or checks them.
	SkipLinks bool

	ErrorPages, SkipIdentical bool
}

// Auditor audits one run. It is safe for concurrent use.
type Auditor struct {
	config Config
	site   site
	// cores admits one analysis a core, which bounds memory and keeps the parser's pools warm.
	cores chan struct{}
	bulk  *semaphore.Weighted
	// changed wakes KeepSettling.
	changed chan struct{}

	// validatedBodies maps a result.BodyID to the URL that it was validated at.
	validatedBodies sync.Map
	// headerShapes holds the shape of each full response seen; see Conditions.
	headerShapes sync.Map

	settling, folding sync.Mutex
	// whole is true once a crawl has followed every link of its site.
	whole atomic.Bool

	// mu guards config.Run.
	mu sync.Mutex
}

// New makes an Auditor.
func New(config Config) *Auditor {
	a := &Auditor{config: config, cores: make(chan struct{}, runtime.GOMAXPROCS(0)), changed: make(chan struct{}, 1)}
	a.bulk = semaphore.NewWeighted(bulkBytes)
	a.site.init(config.Scope)
	return a
}

// Update changes the run's description, which is stored when the run next settles.
func (a *Auditor) Update(change func(*result.Run)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	change(a.config.Run)
	a.touch()
}

// Notice adds a line to the run's summary, once.
func (a *Auditor) Notice(text string) {
	a.Update(func(run *result.Run) {
		if !slices.Contains(run.Notices, text) {
			run.Notices = append(run.Notices, text)
		}
	})
}

// MarkIncomplete says why the run cannot count as a whole one. The first reason stands.
func (a *Auditor) MarkIncomplete(reason string) {
	a.Update(func(run *result.Run) {
		if run.Incomplete == "" {
			run.Incomplete = reason
		}
	})
}

// MarkWhole says that the crawl left out no page of its site.
func (a *Auditor) MarkWhole() { a.whole.Store(true) }

// Run returns a copy of the run's description.
func (a *Auditor) Run() result.Run {
	a.mu.Lock()
	defer a.mu.Unlock()
	run := *a.config.Run
	run.Notices = slices.Clone(run.Notices)
	return run
}

func (a *Auditor) touch() {
	select {
	case a.changed <- struct{}{}:
	default:
	}
}
