package httpcheck

import (
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"webvet/check"
	"webvet/scope/weburl"
)

const maxCookie = 4096

var cookieRejected = &check.Rule{
	ID: "http/cookie-rejected", Severity: check.Error,
	Title: "Cookie that browsers reject",
	Why:   "Browsers silently drop a cookie that is too large, is for another domain, or lacks what its prefix or attributes demand.",
	Fix:   "Give the cookie the attributes that it needs.",
	Spec:  "https://datatracker.ietf.org/doc/html/draft-ietf-httpbis-rfc6265bis#name-storage-model",
	Bad:   withHeader("Set-Cookie: theme=dark; SameSite=None"),
	Good:  withHeader("Set-Cookie: theme=dark; SameSite=None; Secure"),
}

var cookieSyntax = &check.Rule{
	ID: "http/cookie-syntax", Severity: check.Warning,
	Title: "Cookie attribute that browsers ignore",
	Why:   "Browsers keep the cookie but pass over an attribute that they cannot read, so it lives longer, shorter or less guarded than meant.",
	Fix:   "Correct the attribute.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc6265#section-4.1.1",
	Bad:   withHeader("Set-Cookie: theme=dark; Secure; MaxAge=3600"),
	Good:  withHeader("Set-Cookie: theme=dark; Secure; Max-Age=3600"),
}

var cookieUnprotected = &check.Rule{
	ID: "http/cookie-unprotected", Severity: check.Info,
	Title: "Cookie without Secure or HttpOnly",
	Why:   "Without Secure a cookie also travels over plain HTTP. Without HttpOnly any script on the page can read a session's cookie.",
	Fix:   "Add Secure, and HttpOnly unless scripts need the cookie.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc6265#section-4.1.2.5",
	Bad:   withHeader("Set-Cookie: session=1"),
	Good:  withHeader("Set-Cookie: session=1; Secure; HttpOnly"),
}

var cookieAttributes = []string{"Expires", "Max-Age", "Domain", "Path", "Secure", "HttpOnly", "SameSite", "Partitioned", "Priority"}

// cookie is a Set-Cookie header without its value. Messages quote nothing of it but
// the name: what looks like an attribute may be the rest of a value that holds a ";".
type cookie struct {
	wire
	name, domain, path, sameSite  string
	size                          int
	secure, httpOnly, partitioned bool
	deleted                       bool
}

func checkCookies(w wire) {
	for _, header := range w.Header["Set-Cookie"] {
		pair, attributes, _ := strings.Cut(header, ";")
		name, value, named := strings.Cut(pair, "=")
		if name = strings.TrimSpace(name); !named || name == "" {
			w.report(cookieSyntax, "Set-Cookie", "A Set-Cookie header has no name. Start it with name=value.")
			continue
		}
		value = strings.TrimSpace(value)
		c := cookie{wire: w, name: name, size: len(name) + len(value), deleted: value == "" || value == "deleted"}
		for attribute := range strings.SplitSeq(attributes, ";") {
			key, value, _ := strings.Cut(attribute, "=")
			c.read(strings.TrimSpace(key), strings.TrimSpace(value))
		}
		if reason := c.rejection(); reason != "" && !c.deleted {
			c.say(cookieRejected, "is dropped by browsers: "+reason)
		} else if !w.Local && !c.deleted {
			c.advise()
		}
	}
}

func (c *cookie) say(rule *check.Rule, predicate string) {
	c.report(rule, "Set-Cookie "+check.Clip(c.name, 80), "The cookie %s %s", check.Quote(c.name), predicate)
}

func (c *cookie) read(key, value string) {
	i := slices.IndexFunc(cookieAttributes, func(known string) bool { return strings.EqualFold(key, known) })
	if i < 0 {
		if hint := check.DidYouMean(key, slices.Values(cookieAttributes)); hint != "" {
			c.say(cookieSyntax, "has an unknown attribute."+hint)
		}
		return
	}
	switch cookieAttributes[i] {
	case "Secure":
		c.secure = true
	case "HttpOnly":
		c.httpOnly = true
	case "Partitioned":
		c.partitioned = true
	case "Domain":
		c.domain = strings.ToLower(strings.TrimPrefix(value, "."))
	case "Path":
		if c.path = value; value != "" && value[0] != '/' {
			c.say(cookieSyntax, `has a Path that does not start with "/", which browsers ignore.`)
		}
	case "SameSite":
		if c.sameSite = strings.ToLower(value); c.sameSite != "strict" && c.sameSite != "lax" && c.sameSite != "none" {
			c.say(cookieSyntax, "has an unknown SameSite. Write Strict, Lax or None.")
		}
	case "Max-Age":
		if !isDigits(strings.TrimPrefix(value, "-")) {
			c.say(cookieSyntax, "has a Max-Age that browsers ignore. Write whole seconds.")
		}
		c.deleted = c.deleted || value == "0" || strings.HasPrefix(value, "-")
	case "Expires":
		if !isCookieDate(value) {
			c.say(cookieSyntax, `has an Expires that browsers cannot read. Write it as in "`+sampleDate+`".`)
		}
	}
}

// isCookieDate looks for the parts that RFC 6265's lenient reading needs: time, day, month and year, in any order.
func isCookieDate(value string) bool {
	if _, ok := parseDate(value); ok {
		return true
	}
	var hasTime, hasMonth bool
	numbers := 0
	for token := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(` ,-/"`, r) }) {
		switch {
		case strings.Count(token, ":") == 2:
			hasTime = true
		case isDigits(token[:1]):
			numbers++
		case len(token) >= 3 && strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", strings.ToLower(token[:3]))%3 == 0:
			hasMonth = true
		}
	}
	return hasTime && hasMonth && numbers >= 2
}

// rejection says why browsers would not store the cookie, or "".
func (c *cookie) rejection() string {
	name := strings.ToLower(c.name)
	isHost := strings.HasPrefix(name, "__host-")
	switch {
	case c.size > maxCookie:
		return "name and value are longer than 4,096 bytes. Store less in it."
	case isHost && (!c.secure || c.domain != "" || c.path != "/"):
		return "its prefix demands Secure, Path=/ and no Domain."
	case strings.HasPrefix(name, "__secure-") && !c.secure:
		return "its prefix demands Secure."
	case c.sameSite == "none" && !c.secure:
		return "SameSite=None demands Secure."
	case c.partitioned && !c.secure:
		return "Partitioned demands Secure."
	case c.Local:
		// Browsers count loopback as secure, and a mapping or reverse proxy may hide the real host.
	case c.secure && !c.isSecure():
		return "a Secure cookie can only be set over HTTPS."
	case c.domain != "" && !c.mayUseDomain():
		return "its Domain is neither this host nor a parent that may have cookies. Correct or remove it."
	}
	return ""
}

func (c *cookie) mayUseDomain() bool {
	u, err := weburl.Parse(c.URL)
	if err != nil || u.Hostname() == c.domain {
		return true
	}
	suffix, _ := publicsuffix.PublicSuffix(c.domain)
	return strings.HasSuffix(u.Hostname(), "."+c.domain) && suffix != c.domain
}

func (c *cookie) advise() {
	lacksSecure := !c.secure && c.isSecure()
	lacksHTTPOnly := !c.httpOnly && strings.Contains(strings.ToLower(c.name), "sess")
	switch {
	case lacksSecure && lacksHTTPOnly:
		c.say(cookieUnprotected, "seems to hold a session, and has neither Secure nor HttpOnly. Add both.")
	case lacksSecure:
		c.say(cookieUnprotected, "is also sent over plain HTTP. Add Secure.")
	case lacksHTTPOnly:
		c.say(cookieUnprotected, "seems to hold a session, and scripts can read it. Add HttpOnly.")
	}
}
