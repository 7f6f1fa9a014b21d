package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// The size of a tab's viewport, in CSS pixels.
const viewportWidth, viewportHeight = 1280, 720

//go:embed watch.js
var watchScript string

// seedScript fills in the items that localStorage lacks, so that a token which the page has renewed stays.
const seedScript = `for (const [key, value] of Object.entries((%s)[location.origin] ?? {}))
	try { if (localStorage.getItem(key) === null) localStorage.setItem(key, value) } catch {}`

// tab renders one page after another.
type tab struct {
	options Options
	session *session
	// ctx ends when the tab can be used no longer; a crash is its cause.
	ctx    context.Context
	crash  context.CancelCauseFunc
	close  context.CancelFunc
	target *chromedp.Target
	frame  cdp.FrameID
	// load is the page that was last asked for.
	load atomic.Pointer[load]
}

// command is a protocol command whose result is of no interest.
type command struct {
	method string
	params any
}

func openTab(ctx context.Context, session *session, options Options) (*tab, error) {
	t := &tab{options: options, session: session}
	alive, crash := context.WithCancelCause(session.ctx)
	defer abortWith(ctx, func() { crash(nil) })()
	// A tab that is hidden, or behind another, draws no frames, and scripts wait for those.
	created, err := cdp.Call(alive, session.browser, target.CreateTarget, target.CreateTargetParams{
		URL: "about:blank", BrowserContextID: session.contextID, NewWindow: new(true),
	})
	if err != nil {
		crash(nil)
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	t.frame, t.crash = cdp.FrameID(created.TargetID), crash
	t.load.Store(newLoad(Visit{}, t.frame))
	attached, detach := chromedp.NewContext(alive,
		chromedp.WithTargetID(created.TargetID), chromedp.WithListener(t.handle), chromedp.WithChildTargets(t.guardChild))
	t.ctx, t.close = attached, func() { detach(); crash(nil) }
	if err = chromedp.Do(t.ctx); err == nil {
		t.target = chromedp.FromContext(t.ctx).Target
		err = t.send(t.ctx, t.setUp()...)
	}
	if err != nil {
		t.close()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	return t, nil
}

func (t *tab) setUp() []command {
	commands := []command{
		// chromedp turns these on, and they would report every node and style sheet.
		{css.CommandDisable, nil},
		{dom.CommandDisable, nil},
		{log.CommandDisable, nil},
		{cdppage.CommandSetLifecycleEventsEnabled, cdppage.SetLifecycleEventsEnabledParams{}},
		{target.CommandSetDiscoverTargets, target.SetDiscoverTargetsParams{}},
		// No response bodies need be kept for us.
		{network.CommandEnable, network.EnableParams{MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0))}},
		{fetch.CommandEnable, nil},
		viewport(viewportWidth, viewportHeight),
		{emulation.CommandSetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}},
		// The machine's own theme must not change the findings.
		{emulation.CommandSetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "light"}}}},
		{cdppage.CommandAddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: watchScript}},
	}
	if t.options.UserAgent != "" {
		commands = append(commands, command{emulation.CommandSetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: t.options.UserAgent}})
	}
	if t.options.RemoteURL != "" {
		// A running browser cannot be told of the proxy's key.
		commands = append(commands, command{security.CommandSetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true}})
	}
	if len(t.options.LocalStorage) > 0 {
		items, _ := json.Marshal(t.options.LocalStorage) // maps of strings always marshal
		commands = append(commands, command{cdppage.CommandAddScriptToEvaluateOnNewDocument,
			cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(seedScript, items), WorldName: "webvet"}})
	}
	return commands
}

func (t *tab) send(ctx context.Context, commands ...command) error {
	for _, c := range commands {
		if err := t.target.Call(ctx, c.method, c.params, nil); err != nil {
			return fmt.Errorf("%s: %w", c.method, err)
		}
	}
	return nil
}

// handle takes the tab's events in order. It must not wait for the browser.
func (t *tab) handle(event any) {
	switch event := event.(type) {
	case *inspector.EventTargetCrashed:
		t.crash(ErrCrashed)
	case *cdppage.EventJavascriptDialogOpening:
		// To dismiss "Leave this page?" would keep the next page out.
		leave := event.Type == cdppage.DialogTypeBeforeunload
		go reply(t.ctx, t.target, command{cdppage.CommandHandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: leave}})
	case *fetch.EventRequestPaused:
		go reply(t.ctx, t.target, t.load.Load().decide(event, &t.options))
	default:
		t.load.Load().observe(event)
	}
}

// guardChild puts the requests of a frame in another process under Permit too.
func (t *tab) guardChild(ctx context.Context, child *chromedp.Target, info *target.Info) error {
	if info.Type != "iframe" {
		return nil
	}
	requests := cdp.Events(ctx, child, fetch.RequestPaused)
	go func() {
		for request, err := range requests {
			if err == nil {
				reply(ctx, child, t.load.Load().decide(&request, &t.options))
			}
		}
	}()
	return child.Call(ctx, fetch.CommandEnable, nil, nil)
}

// reply answers an event. That fails only if the request or dialog has gone, and then nothing waits.
func reply(ctx context.Context, to *chromedp.Target, answer command) {
	_ = to.Call(ctx, answer.method, answer.params, nil)
}
