package crawl

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"webvet/proxy"
	"webvet/scope/weburl"
)

func TestRetryPlan(t *testing.T) {
	status := func(code int, retryAfter string) *proxy.Exchange {
		return &proxy.Exchange{Method: http.MethodGet, Status: code, Header: http.Header{"Retry-After": {retryAfter}}}
	}
	fault := func(kind proxy.FaultKind) *proxy.Exchange { return &proxy.Exchange{Fault: &proxy.Fault{Kind: kind}} }
	const never = -1
	for _, test := range []struct {
		exchange *proxy.Exchange
		attempt  int
		want     time.Duration
	}{
		{status(429, "7"), 1, 7 * time.Second},
		{status(503, "7"), 2, 7 * time.Second},
		{status(429, "7"), mostAttempts, never},
		{status(429, "3600"), 1, never},
		{status(429, "Fri, 01 Jan 2100 00:00:00 GMT"), 1, never},
		{status(429, "soon"), 2, 2 * time.Second},
		{status(502, ""), 1, firstPause},
		{status(404, "1"), 1, never},
		{fault(proxy.Reset), 2, 2 * firstPause},
		{fault(proxy.Timeout), 2, never},
		{fault(proxy.NoSuchHost), 1, never},
	} {
		got, _, again := retryPlan(test.exchange, test.attempt)
		if !again {
			got = never
		}
		if got != test.want {
			t.Errorf("%d %v %v, attempt %d: pause %v, want %v", test.exchange.Status, test.exchange.Header, test.exchange.Fault, test.attempt, got, test.want)
		}
	}
}

func TestAFilesCookiesReachOnlyTheStartsThatTheyAreFor(t *testing.T) {
	var credentials Credentials
	err := credentials.AddCookieFile("cookies.txt", strings.Join([]string{
		".example.com\tTRUE\t/\tTRUE\t0\twide\t{\"a\":1}",
		"example.com\tFALSE\t/\tFALSE\t0\tapex\t1",
		"app.example.com\tFALSE\t/admin\tFALSE\t0\tadmin\t1",
		"app.example.com\tFALSE\t/\tFALSE\t1000\texpired\t1",
		"app.example.com\tFALSE\t/\tFALSE\t0\tempty\t",
	}, "\n"))
	if err != nil {
		t.Fatal(err)
	}
	start, _ := weburl.Parse("https://app.example.com/")
	logins := newLogins(credentials, []weburl.URL{start})
	for address, want := range map[string]string{
		"https://app.example.com/":        `wide={"a":1}; empty=`,
		"https://app.example.com/admin/x": `admin=1; wide={"a":1}; empty=`,
		"https://app.example.com:8443/":   "",
		"http://app.example.com/":         "",
		"https://example.com/":            "",
	} {
		u, _ := weburl.Parse(address)
		if got := logins.sign(u, http.Header{}).Get("Cookie"); got != want {
			t.Errorf("%s gets %q, want %q", address, got, want)
		}
	}
}

func TestABadCookieFileIsNamedButNotQuoted(t *testing.T) {
	for text, want := range map[string]string{"\nsession=s3cr3t": "c.txt:2", `{"cookies": [s3cr3t`: "storage state", "# nothing": "no cookies"} {
		err := new(Credentials).AddCookieFile("c.txt", text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestTheRootOfAFileIsItsOutermostIndex(t *testing.T) {
	project := t.TempDir()
	t.Chdir(project)
	for _, name := range []string{"public/index.html", "public/blog/index.html"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for file, want := range map[string]string{"public/blog/2027/a.html": "public", "drafts/b.html": "."} {
		if got := RootOfFile(filepath.Join(project, file)); got != filepath.Join(project, want) {
			t.Errorf("the root of %s is %s, want %s", file, got, want)
		}
	}
}
