package proxy

import (
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"webvet/scope/weburl"
)

func TestOnlyItsUserReachesTheDashboard(t *testing.T) {
	r := newRig(t, Options{Dashboard: say("dashboard")})
	own := "http://" + r.address
	for header, allowed := range map[string]bool{
		"Accept: */*": true, "Sec-Fetch-Site: none": true, "Sec-Fetch-Site: same-origin": true, "Referer: " + own + "/runs": true,
		"Sec-Fetch-Site: cross-site": false, "Sec-Fetch-Site: same-site": false,
		"Origin: https://site.test": false, "Origin: null": false, "Referer: http://127.0.0.1:1/": false,
	} {
		for _, target := range []string{"/", own + "/"} {
			_, body := r.ask("GET "+target, "Host: "+r.address, header)
			equal(t, target+" with "+header, body == "dashboard", allowed)
		}
		_, reader := r.raw(fmt.Sprintf("CONNECT %s HTTP/1.1\r\nHost: a\r\n\r\nGET / HTTP/1.1\r\nHost: a\r\n%s\r\n\r\n", r.address, header))
		must(readLines(reader, new([]byte)))
		equal(t, "in a tunnel with "+header, must(http.ReadResponse(reader, nil)).StatusCode == http.StatusOK, allowed)
	}
	equal(t, "observed", len(r.observed), 0)

	// A site may point its own name at the listener.
	r.names["rebound.test"] = []string{"127.0.0.1"}
	rebound := "rebound.test:" + parse(own).Port()
	for _, target := range []string{"/", "http://" + rebound + "/"} {
		response, _ := r.ask("GET "+target, "Host: "+rebound, "Sec-Fetch-Site: same-origin")
		equal(t, target+" by another name", response.StatusCode, http.StatusForbidden)
	}
	wantFault(t, r.fetch(own), Forbidden, "webvet itself")
	wantFault(t, r.fetch("http://0.0.0.0:"+parse(own).Port()), Forbidden, "webvet itself")
}

func echoHeaders(names ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for _, name := range names {
			write(w, r.Header.Get(name)+";")
		}
	}
}

func TestPassword(t *testing.T) {
	site := origin(t, "http", "", echoHeaders("Authorization", "Proxy-Authorization"))
	right, wrong := basic("anyone", "pass:word"), basic("anyone", "pass")
	forward := newRig(t, Options{Password: "pass:word", Dashboard: say("dashboard")})
	reverse := newRig(t, Options{Password: "pass:word", Reverse: parse(site)})
	for _, c := range []struct {
		rig          *rig
		line, header string
		status       int
		body         string
	}{
		{forward, "GET " + site, "Accept: */*", 407, ""},
		{forward, "GET " + site, "Proxy-Authorization: " + wrong, 407, ""},
		{forward, "CONNECT " + parse(site).Host(), "Authorization: " + right, 407, ""},
		{forward, "GET " + site, "Proxy-Authorization: " + right, 200, ";;"},
		{forward, "GET http://" + forward.address, "Proxy-Authorization: " + right, 401, ""},
		{forward, "GET /", "Authorization: " + wrong, 401, ""},
		{forward, "GET /", "Authorization: " + right, 200, "dashboard"},
		{reverse, "GET /", "Accept: */*", 401, ""},
		{reverse, "GET /", "Authorization: " + right, 200, ";;"},
	} {
		response, body := c.rig.ask(c.line, "Host: devbox.test", c.header)
		equal(t, c.line+" with "+c.header, response.StatusCode, c.status)
		if c.status == http.StatusOK {
			equal(t, "body", body, c.body)
		} else {
			equal(t, "challenge", response.Header.Get("Proxy-Authenticate")+response.Header.Get("WWW-Authenticate"), challenge)
		}
	}
	equal(t, "remembered login", len(reverse.Login(parse(site))), 0)
}

func TestReverse(t *testing.T) {
	site := origin(t, "h2", "127.0.0.1", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/socket" {
			echoSocket(w, r)
			return
		}
		w.Header().Set("Location", "https://"+r.Host+"/next")
		w.Header().Set("Content-Location", "https://"+r.Host+"0/other-port")
		w.Header()["Set-Cookie"] = []string{"a=secure; Domain=site.test; Secure; SameSite=None; HttpOnly", "__Host-b=1; Secure"}
		echoHeaders("Origin", "Referer")(w, r)
	})
	r := newRig(t, Options{Reverse: parse(site), Intercept: never[weburl.URL]})
	front := "http://" + r.address
	response, body := r.ask("POST /form", "Host: "+r.address, "Origin: "+front, "Referer: "+front+"/a")
	equal(t, "what the origin saw", body, site+";"+site+"/a;")
	equal(t, "location", response.Header.Get("Location"), front+"/next")
	equal(t, "another origin", response.Header.Get("Content-Location"), site+"0/other-port")
	equal(t, "cookies", strings.Join(response.Header["Set-Cookie"], "|"), "a=secure; HttpOnly|__Host-b=1; Secure")
	e := r.next()
	equal(t, "observed", e.URL.String()+" "+e.Header.Get("Location"), site+"/form "+site+"/next")

	openSocket(t, front+"/socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {front}}})
	response, _ = r.ask("GET /", "Host: rebound.test")
	equal(t, "by another name", response.StatusCode, http.StatusForbidden)
}

func TestPermitRefusesBeforeDNS(t *testing.T) {
	r := newRig(t, Options{Permit: never[weburl.URL], Intercept: func(u weburl.URL) bool { return u.Host() == "seen.test" }})
	wantFault(t, r.fetch("https://outside.test"), Forbidden, "offline")
	for _, line := range []string{"GET http://outside.test/", "CONNECT outside.test:443"} {
		response, _ := r.ask(line, "Host: outside.test")
		equal(t, line, response.StatusCode, http.StatusForbidden)
	}
	mustGet(t, r.browser(), "https://seen.test")
	wantFault(t, r.next(), Forbidden, "offline")
	lookups, dialed := r.contacts()
	equal(t, "contacts", lookups+dialed, 0)
}

func (r *rig) probe(address string) *Exchange {
	return r.Fetch(r.t.Context(), Request{URL: parse(address), Keep: keepAll, PublicOnly: true})
}

func TestPublicOnlyDialsNoPrivateAddress(t *testing.T) {
	r := newRig(t, Options{})
	r.upstream.connect = nil // Any dial would panic, so nothing can be sent.
	for _, ip := range strings.Fields(`127.0.0.1 127.8.8.8 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1
		255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1::1`) {
		r.names["inner.test"] = []string{ip}
		for _, host := range []string{"inner.test", netip.AddrPortFrom(netip.MustParseAddr(ip), 81).String(), "a.localhost", "0x7f.1"} {
			wantFault(t, r.probe("https://"+host), Forbidden, "private address")
			equal(t, host+" is private", r.IsPrivate(t.Context(), parse("http://"+host)), true)
		}
	}
	for _, ip := range []string{"203.0.113.1", "2001:db8::1", "64:ff9b::cb00:7101"} {
		r.names["outer.test"] = []string{"10.0.0.1", ip}
		equal(t, ip+" is private", r.IsPrivate(t.Context(), parse("http://outer.test")), false)
	}
}

func TestPublicOnlyUsesNoUncheckedConnection(t *testing.T) {
	for protocol, port := range map[string]string{"http": "80", "https": "443", "h2": "443"} {
		inner, outer := origin(t, protocol, "site.test", say("inner")), origin(t, protocol, "site.test", say("outer"))
		r, address := newRig(t, Options{}), parse(inner).Scheme()+"://site.test"
		r.play("site.test", "10.0.0.1:"+port, inner)
		wantBody(t, r.fetch(address), "inner")
		wantFault(t, r.probe(address), Forbidden, "private address")
		r.play("site.test", "203.0.113.1:"+port, outer)
		r.names["site.test"] = []string{"10.0.0.1", "203.0.113.1"}
		wantBody(t, r.probe(address), "outer")
	}
}
