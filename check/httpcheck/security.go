package httpcheck

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
)

const (
	cspHeader  = "Content-Security-Policy"
	hstsHeader = "Strict-Transport-Security"
	// renewalDue is well past the point at which automatic renewal of a 90-day certificate sets in.
	renewalDue = 14 * 24 * time.Hour
)

var cspSyntax = &check.Rule{
	ID: "http/csp-syntax", Severity: check.Error,
	Title: "Faulty Content-Security-Policy",
	Why:   "Browsers pass over what they cannot read in a policy, so it blocks more or less than its author thinks.",
	Fix:   "Put semicolons between directives and single quotes around keywords, and correct the spelling.",
	Spec:  "https://www.w3.org/TR/CSP3/#framework-policy",
	Bad:   withHeader(cspHeader + ": default-src: 'self'"),
	Good:  withHeader(cspHeader + ": default-src 'self'"),
}

// lastValidPolicy spares the parsing of a policy that a whole site shares.
var lastValidPolicy [2]atomic.Pointer[string]

func checkCSP(w wire) {
	for i, header := range [...]string{cspHeader, cspHeader + "-Report-Only"} {
		for _, policy := range w.Header[header] {
			if last := lastValidPolicy[i].Load(); last != nil && *last == policy {
				continue
			}
			switch fault := microsyntax.CSP(policy); {
			case fault == nil:
				lastValidPolicy[i].Store(new(policy))
			case fault.Warning:
				w.warn(cspSyntax, header, "%s: %s", header, fault.Message)
			default:
				w.report(cspSyntax, header, "%s: %s", header, fault.Message)
			}
		}
	}
}

var hstsSyntax = &check.Rule{
	ID: "http/hsts-syntax", Severity: check.Error,
	Title: "Faulty Strict-Transport-Security",
	Why:   "Browsers ignore the whole header if it is malformed, lacks max-age or comes over plain HTTP.",
	Fix:   `Send it over HTTPS, as in "max-age=31536000; includeSubDomains".`,
	Spec:  "https://www.rfc-editor.org/rfc/rfc6797#section-6.1",
	Bad:   withHeader(hstsHeader + ": max-age=31536000, includeSubDomains"),
	Good:  withHeader(hstsHeader + ": max-age=31536000; includeSubDomains"),
}

var hstsDirectives = [...]string{"max-age", "includeSubDomains", "preload"}

func checkHSTS(w wire) {
	if !w.has(hstsHeader) {
		return
	}
	ignored := func(format string, args ...any) {
		w.report(hstsSyntax, hstsHeader, "Browsers ignore "+hstsHeader+": "+format, args...)
	}
	var given [len(hstsDirectives)]bool
	for directive := range items(w.first(hstsHeader), ';') {
		name, value, hasValue := strings.Cut(directive, "=")
		name = strings.TrimSpace(name)
		switch i := slices.IndexFunc(hstsDirectives[:], func(known string) bool { return strings.EqualFold(name, known) }); {
		case !httpguts.ValidHeaderFieldName(name), i == 0 && !isDigits(unquote(strings.TrimSpace(value))), i == 1 && hasValue:
			ignored(`%s is malformed. Write it as in "max-age=31536000; includeSubDomains".`, check.Quote(directive))
			return
		case i < 0:
			w.warn(hstsSyntax, hstsHeader, "%s is no directive of %s.%s", check.Quote(name), hstsHeader, check.DidYouMean(name, slices.Values(hstsDirectives[:])))
		case given[i]:
			ignored("it has %s twice.", hstsDirectives[i])
			return
		default:
			given[i] = true
		}
	}
	if !given[0] {
		ignored("it has no max-age.")
	} else if !w.isSecure() && !w.Local {
		w.warn(hstsSyntax, hstsHeader, "Browsers ignore %s over plain HTTP. Send it over HTTPS only.", hstsHeader)
	}
}

var securityHeader = &check.Rule{
	ID: "http/security-header", Severity: check.Info,
	Title: "Missing security header",
	Why:   "These headers let browsers limit the harm of injected scripts, mistaken types, framing by other sites and downgrades to plain HTTP.",
	Fix:   "Send the header with every page, unless the site has a reason not to.",
	Spec:  "https://cheatsheetseries.owasp.org/cheatsheets/HTTP_Headers_Cheat_Sheet.html",
	Bad:   withHeader("X-Content-Type-Options: nosniff"),
	Good: withHeader("X-Content-Type-Options: nosniff\n" + hstsHeader + ": max-age=31536000\n" +
		cspHeader + ": default-src 'self'; frame-ancestors 'self'"),
}

var noHTTPS = &check.Rule{
	ID: "http/no-https", Severity: check.Info,
	Title: "Page served without HTTPS",
	Why:   `Anyone on the way can read and change the page, and browsers mark it "Not secure".`,
	Fix:   "Serve the site over HTTPS, and redirect plain HTTP to it.",
	Spec:  "https://www.w3.org/2001/tag/doc/web-https",
	Bad:   check.Example{URL: "http://example.com/"},
	Good:  check.Example{URL: "https://example.com/"},
}

var certificateExpiry = &check.Rule{
	ID: "http/certificate-expiry", Severity: check.Warning,
	Title: "Certificate about to expire",
	Why:   "Once the certificate has expired, browsers refuse the site. With under 14 days left, renewal has probably failed, unless the certificate is short-lived by design.",
	Fix:   "Renew the certificate, and check why that did not happen by itself.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc5280#section-4.1.2.5",
	Bad:   check.Example{CertificateDays: 3},
	Good:  check.Example{CertificateDays: 60},
}

// checkProtection gives advice for production, once for each page rather than for all that it loads.
func checkProtection(w wire) {
	if w.Local || w.Status != http.StatusOK {
		return
	}
	if kind := page.KindOf(w.first("Content-Type")); kind != page.HTML && kind != page.XHTML {
		return
	}
	if expiry := w.CertificateExpiry; !expiry.IsZero() && expiry.Sub(w.Time) < renewalDue {
		w.report(certificateExpiry, "certificate", "The site's certificate is valid only until %s. Renew it.", expiry.UTC().Format(time.DateOnly))
	}
	if w.RequestHeader.Get("Sec-Fetch-Dest") == "empty" {
		return // A script fetched it, and it is under its page's headers.
	}
	advise := func(rule *check.Rule, subject, message string) {
		w.pass.Report(check.Finding{Rule: rule, Subject: subject, Message: message})
	}
	if !w.isSecure() {
		advise(noHTTPS, "http", "The page is served over plain HTTP. Redirect it to HTTPS.")
	} else if !w.has(hstsHeader) {
		advise(securityHeader, hstsHeader, "There is no "+hstsHeader+` header, so a visit may start over plain HTTP. Send "max-age=31536000".`)
	}
	if !w.has(cspHeader) {
		advise(securityHeader, cspHeader, "There is no "+cspHeader+" header to limit where scripts may come from.")
	}
	if !w.has("X-Content-Type-Options") {
		advise(securityHeader, "X-Content-Type-Options", `There is no X-Content-Type-Options header, so browsers may guess types. Send "nosniff".`)
	}
	if !w.has("X-Frame-Options") && !hasDirective("frame-ancestors", w.Header[cspHeader]...) {
		advise(securityHeader, "X-Frame-Options", "Any site may show the page in a frame. Send X-Frame-Options, or frame-ancestors in "+cspHeader+".")
	}
}

func hasDirective(name string, policies ...string) bool {
	return slices.ContainsFunc(policies, func(policy string) bool {
		return strings.Contains(policy, name) || strings.Contains(strings.ToLower(policy), name)
	})
}
