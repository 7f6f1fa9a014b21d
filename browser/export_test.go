package browser

import (
	"os"

	cdppage "github.com/chromedp/cdproto/page"
)

var (
	Align      = align
	Candidates = candidates
	ParseColor = parseColor
)

// Process returns the browser that the pool started.
func (p *Pool) Process() *os.Process {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.session.browser.Process()
}

// Crasher returns a function that crashes the tab which is next in line.
func (p *Pool) Crasher() func() {
	tab := <-p.idle
	p.idle <- tab
	return func() { _ = tab.target.Call(tab.ctx, cdppage.CommandCrash, nil, nil) }
}
