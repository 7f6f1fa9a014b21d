package httpcheck

import (
	"cmp"
	"net/http"
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
	"webvet/page"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }
func TestFixtures(t *testing.T) { checktest.Fixtures(t, Checkers) }

// summarize gives each finding as the rule's name and the first letter of its severity.
func summarize(findings []check.Finding) string {
	var words []string
	for _, finding := range findings {
		words = append(words, strings.TrimPrefix(finding.Rule.ID, "http/")+":"+finding.Severity.String()[:1])
	}
	return strings.Join(words, " ")
}

func TestHeaders(t *testing.T) {
	for header, want := range map[string]string{
		`ETag: W/"a-b"`: "", `ETag: "a"-gzip`: "header-syntax:e", `ETag: "`: "header-syntax:e",
		"Bad SECRET: 1": "header-syntax:e", "X: a\x01SECRET": "header-syntax:e",
		"Age: -1": "header-syntax:e", "Retry-After: 120": "", "Retry-After: " + sampleDate: "", "Retry-After: 2m": "header-syntax:e",
		"Content-Encoding: GZIP, br": "", "Content-Encoding: utf-8": "header-syntax:w",
		"Vary: Accept,, Cookie\nVary: *": "", "Vary: Accept Cookie": "header-syntax:e",
		"Access-Control-Allow-Origin: http://a.test:81": "", "Access-Control-Allow-Origin: capacitor://localhost": "",
		"Access-Control-Allow-Origin: https://a.test/": "header-syntax:e", "Access-Control-Allow-Origin: https://*.a.test": "header-syntax:e",
		"Access-Control-Allow-Origin: *\nAccess-Control-Allow-Origin: *":         "repeated-header:e",
		"Access-Control-Allow-Origin: *\nAccess-Control-Allow-Credentials: true": "contradictory-headers:w",
		"X-Frame-Options: deny\nX-Frame-Options: DENY":                           "repeated-header:w",
		"X-Frame-Options: ALLOW-FROM https://a.test":                             "header-syntax:e",
		"Referrer-Policy: no-referrer, strict-origin":                            "",
		"X-Content-Type-Options: no-sniff":                                       "header-syntax:w",
		`Cross-Origin-Opener-Policy: same-origin; report-to="a,b"`:               "",
		`Permissions-Policy: camera=(), usb=(self "https://a.test"), midi=*`:     "",
		"Permissions-Policy: camera 'none'; usb 'self'":                          "header-syntax:e",
		"Content-Length: 1\nTransfer-Encoding: chunked":                          "contradictory-headers:e",

		"Expires: 0": "", "Expires: -1": "", "Expires: never": "bad-date:e", "Date: Sunday, 06-Nov-94 08:49:37 GMT": "bad-date:w",
		"Date: Sun, 06 Nov 1994 08:49:37 UTC":                               "bad-date:e",
		"Last-Modified: Thu, 01 Jan 2099 00:00:00 GMT\nDate: " + sampleDate: "contradictory-headers:w",

		"Cache-Control: no-store, no-cache, must-revalidate, post-check=0, pre-check=0, max-age=0": "",
		`Cache-Control: public, private="Set-Cookie, X", MAX-AGE="5", vendor-thing`:                "",
		"Cache-Control: no-store, must-understand, max-age=9\nPragma: no-cache":                    "",
		"Cache-Control: max-age": "cache-control:e", "Cache-Control: max-age=60 public": "cache-control:e",
		"Cache-Control: s-max-age=5": "cache-control:w", "Cache-Control: public\nCache-Control: private": "cache-control:w",
		"Cache-Control: max-age=1, max-age=2": "cache-control:w", "Cache-Control: no-store, max-age=10": "cache-control:w",

		`Strict-Transport-Security: Max-Age = "0";; preload`: "", "Strict-Transport-Security: preload": "hsts-syntax:e",
		"Strict-Transport-Security: max-age=1; max-age=1": "hsts-syntax:e", "Strict-Transport-Security: max-age=1; includeSubdomain": "hsts-syntax:w",
		"Content-Security-Policy-Report-Only: script-src self": "csp-syntax:e",

		"Set-Cookie: a=SECRET; secure; domain=.Example.com; expires=Wed, 09-Jun-21 10:18:14 GMT; Version=1;": "",
		"Set-Cookie: __Host-a=SECRET; Secure; Path=/":                                                        "",
		"Set-Cookie: session=; Max-Age=0":                                                                    "",
		"Set-Cookie: SECRET":                                                                                 "cookie-syntax:w", "Set-Cookie: a=1;SECRETPART; Secure; SameSite=SECRET": "cookie-syntax:w",
		"Set-Cookie: a=SECRET; Secure; Expires=2030-01-01T00:00:00Z": "cookie-syntax:w",
		"Set-Cookie: a=SECRET; Secure; Path=x; Max-Age=1h":           "cookie-syntax:w cookie-syntax:w",
		"Set-Cookie: __Host-a=SECRET; Secure":                        "cookie-rejected:e", "Set-Cookie: __Secure-a=SECRET": "cookie-rejected:e",
		"Set-Cookie: a=SECRET; Domain=com": "cookie-rejected:e", "Set-Cookie: a=SECRET; Domain=ample.com": "cookie-rejected:e",
		"Set-Cookie: a=" + strings.Repeat("SECRET", 700): "cookie-rejected:e", "Set-Cookie: a=SECRET; Partitioned": "cookie-rejected:e",
		"Set-Cookie: PHPSESSID=SECRET; Secure": "cookie-unprotected:i",
	} {
		findings, _ := checktest.Findings(t, Checkers, check.Options{}, check.Example{Type: "image/png", Header: header})
		if got := summarize(findings); got != want {
			t.Errorf("%.100s: got %q, want %q", header, got, want)
		}
		for _, finding := range findings {
			if strings.Contains(strings.ToUpper(finding.Message+finding.Subject), "SECRET") {
				t.Errorf("%.100s: the finding tells the value: %s", header, finding.Message)
			}
		}
	}
}

func TestResponses(t *testing.T) {
	const insecureScript = `<script src="http://a.test/a.js"></script>`
	for _, c := range []struct {
		example check.Example
		want    string
	}{
		{check.Example{Type: `text/plain;charset="ISO-8859-1";`}, ""},
		{check.Example{Type: "text/plain; charset=utf-9"}, "content-type-syntax:w"},
		{check.Example{Type: "image/png; charset=binary"}, ""},
		{check.Example{Type: "none", Status: 304}, ""},
		{check.Example{Status: 503, Header: "Retry-After: 5"}, "server-error:w"},
		{check.Example{Status: 401, Header: "WWW-Authenticate: Basic"}, ""},
		{check.Example{Status: 206}, "required-header:w"},
		{check.Example{Type: "image/png", Whole: uncompressed.Bad.Whole}, ""},
		{check.Example{Type: "text/plain", Whole: uncompressed.Bad.Whole, Header: "Content-Encoding: br"}, ""},
		{check.Example{URL: "http://example.com/", Head: insecureScript, Header: "Set-Cookie: a=1; Secure"}, "cookie-rejected:e no-https:i"},
		{check.Example{Head: insecureScript, Header: cspHeader + ": upgrade-insecure-requests"}, ""},
		{check.Example{Head: `<meta http-equiv="content-security-policy" content="upgrade-insecure-requests">` + insecureScript}, ""},
		{check.Example{Head: `<base href="http://a.test/"><script src="a.js"></script>`}, "mixed-content:e"},
		{check.Example{URL: "file:///a.html", Status: 500, Header: "ETag: x"}, ""},
	} {
		findings, _ := checktest.Findings(t, Checkers, check.Options{Skip: []string{securityHeader.ID}}, c.example)
		if got := summarize(findings); got != c.want {
			t.Errorf("%s\ngot %q, want %q", c.example, got, c.want)
		}
	}
}

func judge(tb testing.TB) func(*check.Response) []check.Finding {
	selection, err := check.Select(Checkers, check.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return func(response *check.Response) []check.Finding {
		findings, err := selection.Run(nil, check.Wire, nil, response)
		if err != nil {
			panic(err)
		}
		return findings
	}
}

func served(header string) *check.Response {
	return &check.Response{
		URL: "https://example.com/", Method: http.MethodGet, Status: http.StatusOK, Size: 1 << 20, Time: checktest.Now,
		Header: withHeader(header).Headers(), RequestHeader: http.Header{"Accept-Encoding": {"gzip"}},
	}
}

func TestAdviceForProductionIsQuietOnLoopback(t *testing.T) {
	response := served("Set-Cookie: session=1\nExpect-CT: max-age=0")
	response.CertificateExpiry = checktest.Now
	if got := judge(t)(response); len(got) != 8 {
		t.Errorf("in production: %s", summarize(got))
	}
	response.Local = true
	if got := judge(t)(response); len(got) != 0 {
		t.Errorf("on loopback: %s", summarize(got))
	}
}

// bareSite is a site without redirects.
type bareSite struct{ check.Site }

func (bareSite) Short(url string) string { return url }

func TestWrongType(t *testing.T) {
	selection, err := check.Select(Checkers, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		use    page.Use
		target check.Target
		want   check.Severity
	}{
		{page.Stylesheet, check.Target{MediaType: "text/css"}, 0},
		{page.Stylesheet, check.Target{MediaType: "text/plain", Internal: true}, check.Error},
		{page.Stylesheet, check.Target{MediaType: "text/html"}, check.Warning},
		{page.Stylesheet, check.Target{MediaType: "text/html", Verdict: check.Broken}, 0},
		{page.Stylesheet, check.Target{MediaType: "application/octet-stream", URL: "file:///style.php"}, 0},
		{page.ModuleScript, check.Target{MediaType: "application/x-javascript"}, 0},
		{page.ModuleScript, check.Target{MediaType: "text/plain", Internal: true}, check.Error},
		{page.Script, check.Target{MediaType: "text/plain", Internal: true}, check.Warning},
		{page.Script, check.Target{MediaType: "text/plain", Internal: true, NoSniff: true}, check.Error},
		{page.Image, check.Target{MediaType: "application/octet-stream"}, 0},
		{page.Image, check.Target{MediaType: "text/plain", URL: "https://example.com/a.svg"}, check.Warning},
		{page.Font, check.Target{MediaType: "text/html"}, check.Warning},
		{page.Navigation, check.Target{MediaType: "text/html"}, 0},
	} {
		c.target.Verdict = cmp.Or(c.target.Verdict, check.OK)
		findings, err := selection.RunSite(bareSite{}, &check.Target{}, []check.Link{{Use: c.use, Target: &c.target}})
		if got := append(findings, check.SiteFinding{})[0].Severity; got != c.want || err != nil {
			t.Errorf("use %d of %+v: got severity %d and error %v, want %d", c.use, c.target, got, err, c.want)
		}
	}
}

const typicalHeaders = "Server: nginx\nDate: " + sampleDate + "\nContent-Length: 1048576\nConnection: keep-alive\nLast-Modified: " + sampleDate +
	"\nETag: \"65a1-4000\"\nAccept-Ranges: bytes"

const guardedHeaders = typicalHeaders + "\nCache-Control: public, max-age=60\nContent-Encoding: br\nVary: Accept-Encoding\n" +
	"X-Content-Type-Options: nosniff\n" + hstsHeader + ": max-age=31536000\n" + cspHeader + ": default-src 'self'; frame-ancestors 'none'\n" +
	"Set-Cookie: id=1; Secure; HttpOnly; Path=/; Expires=" + sampleDate

func FuzzHeaders(f *testing.F) {
	f.Add(guardedHeaders)
	run := judge(f)
	f.Fuzz(func(t *testing.T, header string) {
		for _, finding := range run(served(header)) {
			if strings.Contains(finding.Message, "\n") || len(finding.Message) > 1000 {
				t.Errorf("unfit message: %q", finding.Message)
			}
		}
	})
}

func BenchmarkWire(b *testing.B) {
	for name, header := range map[string]string{"loopback": typicalHeaders, "production": guardedHeaders} {
		b.Run(name, func(b *testing.B) {
			run, response := judge(b), served(header)
			response.Local = name == "loopback"
			b.ReportAllocs()
			for b.Loop() {
				run(response)
			}
		})
	}
}
