package proxy

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"webvet/scope/weburl"
)

func TestChromiumLoadsAnHTTPSPage(t *testing.T) {
	t.Parallel()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	page := `<!DOCTYPE html><title>Test</title><script src="/100%.js"></script><iframe src="http://` + listener.Addr().String() + `/"></iframe>`
	site := origin(t, "h2", "site.test", say(page))
	script := rawOrigin(t, sayRaw(ok200+"Content-Type: text/javascript\r\n\r\n"+
		`document.title = "over " + performance.getEntriesByType("navigation")[0].nextHopProtocol`))
	r := newRigOn(t, listener, Options{
		Intercept: func(u weburl.URL) bool { return u.Host() == "site.test" },
		Permit:    func(u weburl.URL) bool { return u.Host() == "site.test" || u.Origin() == script },
		Map: func(u weburl.URL) weburl.URL {
			if u.Path() == "/100%.js" {
				return parse(script)
			}
			return u
		},
		Dashboard: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the page reached the dashboard") }),
	})
	r.play("site.test", "203.0.113.1:443", site)

	// Chromium may still be writing to its profile when it has exited, which t.TempDir would take for a failure.
	profile := must(os.MkdirTemp("", "webvet-profile"))
	defer os.RemoveAll(profile)
	arguments := []string{
		"--headless", "--user-data-dir=" + profile, "--proxy-server=" + r.address, "--proxy-bypass-list=<-loopback>",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--ignore-certificate-errors-spki-list=" + userCA.SPKIHash(),
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, append(arguments, "--dump-dom", "https://site.test/")...).Output()
	if err != nil || !strings.Contains(string(dom), "<title>over h2</title>") {
		t.Fatalf("got error %v and page %.300s", err, dom)
	}
	wantBody(t, r.next(), page)
}
