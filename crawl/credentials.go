package crawl

import (
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/publicsuffix"

	"webvet/scope/weburl"
)

// Credentials go to the starts' own origins only, and are held in memory only.
type Credentials struct {
	Header http.Header
	// Cookies without a domain are for every start.
	Cookies []*http.Cookie
	// Basic holds the Authorization header of each origin whose start URL had a password.
	Basic map[string]string
	// LocalStorage holds items by origin, for rendered pages.
	LocalStorage map[string]map[string]string
}

// Any reports whether the user gave anything to log in with.
func (c Credentials) Any() bool {
	return len(c.Header)+len(c.Cookies)+len(c.Basic)+len(c.LocalStorage) > 0
}

// CookiesAreOfNoUse reports whether there are cookies, and each has expired or is for none of the starts.
func (c Credentials) CookiesAreOfNoUse(starts []weburl.URL) bool {
	return len(c.Cookies) > 0 && !slices.ContainsFunc(c.Cookies, func(cookie *http.Cookie) bool {
		return (cookie.Expires.IsZero() || cookie.Expires.After(time.Now())) &&
			slices.ContainsFunc(starts, func(start weburl.URL) bool { return !start.IsWeb() || isFor(cookie, start.Hostname()) })
	})
}

// logins holds a jar for each start's origin and one for all others, since
// a single jar would hand the user's cookies to other ports and subdomains.
type logins struct {
	credentials Credentials
	starts      map[string]*cookiejar.Jar
	others      *cookiejar.Jar
	// anyCookie spares a site without cookies the look-ups.
	anyCookie atomic.Bool
}

func newJar() *cookiejar.Jar {
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // never fails
	return jar
}

func newLogins(credentials Credentials, starts []weburl.URL) *logins {
	l := &logins{credentials: credentials, starts: map[string]*cookiejar.Jar{}, others: newJar()}
	l.anyCookie.Store(len(credentials.Cookies) > 0)
	for _, start := range starts {
		if !start.IsWeb() || l.isStart(start) {
			continue
		}
		jar := newJar()
		l.starts[start.Origin()] = jar
		for _, cookie := range credentials.Cookies {
			if isFor(cookie, start.Hostname()) {
				own := *cookie
				own.Domain = ""
				jar.SetCookies(jarURL(start), []*http.Cookie{&own})
			}
		}
	}
	return l
}

// isFor takes a leading dot to include subdomains, as cookie files do.
func isFor(cookie *http.Cookie, host string) bool {
	domain := strings.ToLower(cookie.Domain)
	return domain == "" || host == strings.TrimPrefix(domain, ".") || domain[0] == '.' && strings.HasSuffix(host, domain)
}

// jarURL gives loopback the https scheme, since browsers send it Secure cookies.
func jarURL(u weburl.URL) *url.URL {
	address := &url.URL{Scheme: u.Scheme(), Host: u.Host(), Path: u.Path()}
	if u.IsLoopback() {
		address.Scheme = "https"
	}
	return address
}

func (l *logins) isStart(u weburl.URL) bool { return l.starts[u.Origin()] != nil }

func (l *logins) jarOf(u weburl.URL) *cookiejar.Jar {
	if jar := l.starts[u.Origin()]; jar != nil {
		return jar
	}
	return l.others
}

func (l *logins) cookies(u weburl.URL) []*http.Cookie {
	if !l.anyCookie.Load() || !u.IsWeb() {
		return nil
	}
	return l.jarOf(u).Cookies(jarURL(u))
}

// headers returns the user's headers for a URL.
func (l *logins) headers(u weburl.URL) http.Header {
	if !l.credentials.Any() || !l.isStart(u) {
		return nil
	}
	header := http.Header{}
	if basic, ok := l.credentials.Basic[u.Origin()]; ok {
		header.Set("Authorization", basic)
	}
	maps.Copy(header, l.credentials.Header)
	return header
}

// sign returns header, or a copy with the URL's credentials.
func (l *logins) sign(u weburl.URL, header http.Header) http.Header {
	cookies, own := l.cookies(u), l.headers(u)
	if len(cookies)+len(own) == 0 {
		return header
	}
	signed := maps.Clone(header)
	maps.Copy(signed, own)
	var pairs []string
	for _, cookie := range cookies {
		// Written as they came: net/http would drop characters that browsers send.
		if cookie.Quoted {
			cookie.Value = `"` + cookie.Value + `"`
		}
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	if len(pairs) > 0 {
		signed.Set("Cookie", strings.Join(pairs, "; "))
	}
	return signed
}

func (l *logins) remember(u weburl.URL, header http.Header) {
	if len(header["Set-Cookie"]) > 0 {
		l.jarOf(u).SetCookies(jarURL(u), (&http.Response{Header: header}).Cookies())
		l.anyCookie.Store(true)
	}
}

// Cookies returns the cookies that the crawl would send to a URL.
func (c *Crawler) Cookies(u weburl.URL) []*http.Cookie { return c.logins.cookies(u) }

// Headers returns the user's headers, if the URL is on a start's origin.
func (c *Crawler) Headers(u weburl.URL) http.Header { return c.logins.headers(u) }
