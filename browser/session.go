package browser

import (
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

// startTimeout bounds the start of a browser, and of a tab.
const startTimeout = time.Minute

// session is a connection to a browser, and a browser context in it that uses the proxy.
type session struct {
	ctx       context.Context
	browser   *chromedp.Browser
	contextID cdp.BrowserContextID
	// own is true of a browser that we started.
	own     bool
	release func()
}

func connect(ctx context.Context, options Options) (*session, error) {
	root, abort := context.WithCancel(context.Background())
	defer abortWith(ctx, abort)()
	var release context.CancelFunc
	doing := "starting the browser"
	if options.RemoteURL != "" {
		doing = "connecting to the running browser"
		root, release = remote.NewAllocator(root, options.RemoteURL)
	} else {
		path, err := Find(options.Path)
		if err != nil {
			return nil, err
		}
		root, release = chromedp.NewExecAllocator(root, headless(path, options)...)
	}
	// chromedp would log each event of a newer browser that it does not know.
	root, disconnect := chromedp.NewContext(root, chromedp.WithErrorf(func(string, ...any) {}))
	s := &session{ctx: root, release: func() { disconnect(); release(); abort() }, own: options.RemoteURL == ""}

	created, err := chromedp.CallBrowser(root, target.CreateBrowserContext, target.CreateBrowserContextParams{
		DisposeOnDetach: new(true), ProxyServer: options.ProxyAddress, ProxyBypassList: proxyLoopback,
	})
	if err == nil {
		s.browser, s.contextID = chromedp.FromContext(root).Browser, created.BrowserContextID
		_, err = cdp.Call(root, s.browser, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
			Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: s.contextID,
		})
	}
	if err != nil {
		s.close()
		return nil, fmt.Errorf("%s: %w", doing, err)
	}
	return s, nil
}

// abortWith calls abort if ctx ends or startTimeout passes before the returned function is called.
// chromedp ties a browser or tab to the context that starts it, so that one cannot have a deadline.
func abortWith(ctx context.Context, abort func()) (started func()) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	stop := context.AfterFunc(ctx, abort)
	return func() { stop(); cancel() }
}

// close may be called more than once.
func (s *session) close() {
	if s.own && s.browser != nil && !s.dead() && s.ctx.Err() == nil {
		// A browser that is killed leaves a folder outside its profile, so it is asked first.
		ctx, cancel := context.WithTimeout(s.ctx, 3*time.Second)
		defer cancel()
		_ = chromedp.Cancel(ctx)
	}
	s.release()
}

func (s *session) dead() bool {
	select {
	case <-s.browser.LostConnection:
		return true
	default:
		return false
	}
}

func headless(path string, options Options) []chromedp.ExecAllocatorOption {
	proxyHost, _, _ := net.SplitHostPort(options.ProxyAddress)
	flags := append(options.flags(
		// Each of these makes a new process or frame for every page.
		"BackForwardCache", "RenderDocument", "ProactivelySwapBrowsingInstance", "SpareRendererForSitePerProcess",
		// Tabs must not share a process, or one page could hang the rest.
		"ProcessPerSiteUpToMainFrameThreshold",
		// Frames must share their page's process to be in its snapshot.
		"IsolateSandboxedIframes", "OriginKeyedProcessesByDefault",
		// A page that we hand to the tab has no address, so it would count as public.
		"LocalNetworkAccessChecks",
		// Parts of a window that are web pages themselves, and that nobody will see.
		"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI",
		"PaintHolding", "Prerender2",
	),
		"headless", "no-startup-window", "hide-scrollbars", "mute-audio", "disable-gpu", "disable-extensions",
		"disable-site-isolation-trials", "disable-dev-shm-usage", "force-color-profile=srgb", "block-new-web-contents",
		"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",
		"disable-hang-monitor", "disable-ipc-flooding-protection",
		// Only the session's context has the real proxy, so the browser's own calls lead nowhere.
		"proxy-server=nowhere.invalid", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE "+proxyHost,
		"webrtc-ip-handling-policy=disable_non_proxied_udp",
	)
	all := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path)}
	for _, flag := range flags {
		if name, value, ok := strings.Cut(flag, "="); ok {
			all = append(all, chromedp.Flag(name, value))
		} else {
			all = append(all, chromedp.Flag(name, true))
		}
	}
	return all
}
