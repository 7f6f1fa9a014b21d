package proxy

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"webvet/scope/weburl"
)

func TestUpstreamProxy(t *testing.T) {
	plain, secure := origin(t, "http", "", echoHeaders("Proxy-Authorization")), origin(t, "h2", "site.test", echoHeaders("Proxy-Authorization"))
	outer := newRig(t, Options{Password: "secret", Intercept: func(u weburl.URL) bool { return u.Origin() == "http://site.test" }})
	outer.play("site.test", "203.0.113.1:80", plain)
	outer.play("site.test", "203.0.113.1:443", secure)
	r := newRig(t, Options{UpstreamProxy: "me:secret@" + outer.address, Intercept: never[weburl.URL]})

	wantBody(t, r.fetch("http://site.test/a|b%2F"), ";")
	equal(t, "passed on", outer.next().URL.String(), "http://site.test/a|b%2F")
	wantBody(t, r.fetch("https://site.test"), ";")
	_, body := mustGet(t, r.client(siteCA, true), "https://site.test")
	equal(t, "tunnelled", body, ";")
	lookups, _ := r.contacts()
	equal(t, "own lookups", lookups, 0)

	// The upstream proxy gets the address that was judged, and no name to resolve in its own way.
	wantFault(t, r.probe("https://site.test"), Forbidden, "cannot tell")
	r.names["site.test"] = []string{"10.0.0.1"}
	wantFault(t, r.probe("http://site.test"), Forbidden, "private address")
	r.names["site.test"] = []string{"203.0.113.1"}
	before, _ := outer.contacts()
	wantBody(t, r.probe("https://site.test"), ";")
	wantBody(t, r.probe("http://site.test"), ";")
	after, _ := outer.contacts()
	equal(t, "upstream lookups", after, before)

	wantFault(t, newRig(t, Options{UpstreamProxy: outer.address}).fetch("https://site.test"), Unreachable, "407")
	wantFault(t, newRig(t, Options{UpstreamProxy: "gone.test:3128"}).fetch("http://site.test"), Unreachable, "upstream proxy gone.test")
}

func TestAnUpstreamProxyResolvesWhereLocalDNSKnowsNoOutsideNames(t *testing.T) {
	outer := newRig(t, Options{})
	outer.play("example.com", "203.0.113.1:80", origin(t, "http", "", say("page")))
	r := newRig(t, Options{UpstreamProxy: outer.address})
	wantBody(t, r.probe("http://example.com/"), "page")

	r.names["inner.example.com"] = []string{"10.0.0.1"}
	for _, host := range []string{"intranet", "db.internal", "printer.local", "router.home.arpa", "inner.example.com", "10.0.0.1"} {
		wantFault(t, r.probe("http://"+host), Forbidden, "")
	}
	r.names["example.org"] = []string{"203.0.113.2"}
	equal(t, "private", r.IsPrivate(t.Context(), parse("http://example.org")), false)
	wantFault(t, r.probe("http://example.com/"), Forbidden, "cannot tell")
	equal(t, "passed on", outer.next().URL.String(), "http://example.com/")
	equal(t, "more passed on", len(outer.observed), 0)
}

func TestAnUpstreamProxyGetsEveryTargetInAbsoluteForm(t *testing.T) {
	outer := newRig(t, Options{})
	outer.play("site.test", "203.0.113.1:80", origin(t, "http", "", say("page")))
	r := newRig(t, Options{UpstreamProxy: outer.address})
	for _, address := range []string{"http://site.test/100%", "http://site.test//a%?b=%", "http://site.test/?"} {
		r.fetch(address)
		equal(t, "from the spider", outer.next().URL.String(), address)
		r.ask("POST "+address, "Host: site.test")
		equal(t, "from a client", outer.next().URL.String(), address)
	}
}

func TestSOCKSUpstream(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	go func() {
		conn := must(listener.Accept())
		defer conn.Close()
		for _, turn := range [][2]string{
			{"\x05\x01\x00", "\x05\x00"},
			{"\x05\x01\x00\x03\x09site.test\x00\x50", "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00"},
			{"GET / HTTP/1.1\r\nHost: site.test\r\nAccept-Encoding: " + AcceptEncoding + "\r\n\r\n", ok200 + "\r\npage"},
		} {
			equal(t, "heard", string(must(io.ReadAll(io.LimitReader(conn, int64(len(turn[0])))))), turn[0])
			write(conn, turn[1])
		}
	}()
	wantBody(t, newRig(t, Options{UpstreamProxy: "socks5://" + listener.Addr().String()}).fetch("http://site.test"), "page")
}

func TestUpstreamProxyThatIsOurselvesIsSkipped(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	own := "http://localhost:" + parse("http://"+listener.Addr().String()).Port()
	for name, value := range map[string]string{"WEBVET_TEST_PROXY_FROM_ENV": "1", "HTTP_PROXY": own, "HTTPS_PROXY": own, "NO_PROXY": "", "no_proxy": ""} {
		t.Setenv(name, value)
	}
	r := newRigOn(t, listener, Options{})
	equal(t, "the environment is read", r.upstream.proxies != nil, true)
	r.play("site.test", "203.0.113.1:80", origin(t, "http", "", say("page")))
	r.play("site.test", "203.0.113.1:443", origin(t, "https", "site.test", say("page")))
	for _, address := range []string{"http://site.test", "https://site.test"} {
		mustGet(t, r.browser(), address)
		wantBody(t, r.next(), "page")
	}
}

func TestAnyAddressOfAHostWillDo(t *testing.T) {
	r := newRig(t, Options{})
	r.play("site.test", "203.0.113.1:80", origin(t, "http", "", say("page")))
	r.names["site.test"] = []string{"2001:db8::1", "2001:db8::2", "203.0.113.2", "203.0.113.1"}
	wantBody(t, r.fetch("http://site.test"), "page")
}

func TestBadOptionsNameTheirFault(t *testing.T) {
	notPEM := filepath.Join(t.TempDir(), "ca.txt")
	equal(t, "write", os.WriteFile(notPEM, []byte("hello"), 0o600), nil)
	for words, options := range map[string]Options{
		"no certificate":     {CAFiles: []string{notPEM}},
		"cannot read the CA": {CAFiles: []string{notPEM + ".gone"}},
		"upstream proxy":     {UpstreamProxy: "ftp://me:secret@host"},
		"reverse proxy":      {Reverse: parse("file:///site/")},
	} {
		if _, err := New(options); err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want an error about %q", err, words)
		}
	}
}
