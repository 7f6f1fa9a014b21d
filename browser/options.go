// Package browser finds and drives Chromium: a pool of headless tabs that turns pages
// into rendered documents, and a window for a person to browse in.
package browser

import (
	"net/http"
	"os"
	"strings"
	"time"

	"webvet/page"
)

// Options say which browser to use and how.
type Options struct {
	// Path names the browser's program; see Find.
	Path string
	// RemoteURL is the DevTools address of a running browser, to use in place of starting one.
	RemoteURL string
	// ProxyAddress is the host and port of the proxy that every request goes through.
	ProxyAddress string
	// SPKIHash is the base64 SHA-256 of a public key in the proxy's certificate chains.
	SPKIHash string
	// UserAgent replaces the browser's own, if it is set.
	UserAgent string

	// The rest is for rendering only.

	// Tabs is how many pages are rendered at once; by default one for each processor, up to 8.
	Tabs int
	// Timeout is the longest that one page may take; 30 seconds by default.
	Timeout time.Duration
	// Permit decides on each request that a page makes, and on each redirect; nil permits all.
	// It is called concurrently. What it refuses is no failure of the page.
	Permit func(url, method string) bool
	// Headers returns more headers for one request, such as the credentials of its origin. It may be nil.
	Headers func(url string) http.Header
	// SkipProbes saves the time that Rendering.Observations take, when no rule needs them.
	SkipProbes bool
	// LocalStorage holds the items that each origin's localStorage starts with.
	LocalStorage map[string]map[string]string
}

// Visit is a page that has been fetched already.
type Visit struct {
	// URL is an http or https address.
	URL    string
	Status int
	Header http.Header
	// Body has no content coding.
	Body []byte
	// Served is Body, parsed.
	Served *page.Document
	// Cookies are set before the page loads. One without a domain is for the host of URL.
	Cookies []*http.Cookie
}

// proxyLoopback undoes Chromium's habit of reaching localhost directly.
const proxyLoopback = "<-loopback>"

// flags returns the command line that the window and the headless browser share, without dashes.
func (o Options) flags(disabledFeatures ...string) []string {
	disabledFeatures = append(disabledFeatures,
		// These call the browser's maker.
		"AutofillServerCommunication", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate",
		// This asks for an https address that nobody named.
		"HttpsUpgrades",
	)
	flags := []string{
		"no-first-run", "no-default-browser-check", "disable-search-engine-choice-screen",
		"disable-background-networking", "disable-component-update", "disable-default-apps", "disable-sync",
		"disable-breakpad", "disable-domain-reliability", "disable-client-side-phishing-detection",
		"password-store=basic", "use-mock-keychain",
		"proxy-bypass-list=" + proxyLoopback,
		"disable-features=" + strings.Join(disabledFeatures, ","),
	}
	if o.SPKIHash != "" {
		flags = append(flags, "ignore-certificate-errors-spki-list="+o.SPKIHash)
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "no-sandbox")
	}
	return flags
}
