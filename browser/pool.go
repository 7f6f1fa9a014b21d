package browser

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"webvet/page"
)

// The ways in which a page can cost its tab.
var (
	ErrHung    = errors.New("the page hung")
	ErrCrashed = errors.New("the page crashed its tab")
)

var (
	errBrowserDied = errors.New("the browser died")
	errClosed      = errors.New("the browser is closed")
)

// Pool renders pages in headless tabs. It is safe for concurrent use.
type Pool struct {
	options Options
	// idle holds each tab that is not in use; nil stands for one that has yet to be opened.
	idle chan *tab

	mu      sync.Mutex
	session *session // nil once closed
}

// Start starts a browser, or connects to one. It lives until Close; ctx bounds only the start.
func Start(ctx context.Context, options Options) (*Pool, error) {
	if options.ProxyAddress == "" {
		return nil, errors.New("rendering needs the address of a proxy")
	}
	if options.Tabs <= 0 {
		options.Tabs = min(runtime.GOMAXPROCS(0), 8)
	}
	options.Timeout = cmp.Or(options.Timeout, 30*time.Second)
	session, err := connect(ctx, options)
	if err != nil {
		return nil, err
	}
	pool := &Pool{options: options, session: session, idle: make(chan *tab, options.Tabs)}
	for range options.Tabs {
		pool.idle <- nil
	}
	return pool, nil
}

// Close ends the browser that Start began and removes its profile. Of a browser that was
// running already, it closes only the pool's own tabs.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.session != nil {
		p.session.close()
		p.session = nil
	}
}

// Render loads a page in the next free tab, waits until it settles, and returns its tree.
// An error concerns this page alone.
func (p *Pool) Render(ctx context.Context, visit Visit) (*page.Document, error) {
	var tab *tab
	select {
	case tab = <-p.idle:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	defer func() { p.idle <- tab }()

	for retried := false; ; retried = true {
		if tab == nil {
			var err error
			if tab, err = p.openTab(ctx); err != nil {
				return nil, err
			}
		}
		doc, committed, err := tab.render(ctx, visit)
		if err == nil {
			return doc, nil
		}
		tab.close()
		tab = nil
		// What goes wrong before a page is in its tab may be the doing of the page before,
		// and the death of the browser that of any other.
		if retried || ctx.Err() != nil || committed && !errors.Is(err, errBrowserDied) {
			return nil, err
		}
	}
}

// openTab opens a tab, in a new browser if the last has died.
func (p *Pool) openTab(ctx context.Context) (*tab, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.session == nil {
		return nil, errClosed
	}
	if tab, err := openTab(ctx, p.session, p.options); err == nil || ctx.Err() != nil {
		return tab, err
	}
	p.session.close()
	session, err := connect(ctx, p.options)
	if err != nil {
		return nil, err
	}
	p.session = session
	return openTab(ctx, session, p.options)
}
