package proxy

import (
	"net/http"
	"slices"
	"strings"

	"webvet/scope/weburl"
)

// serveReverse passes a request that is addressed to the listener on to the origin behind it.
func (p *Proxy) serveReverse(w http.ResponseWriter, r *http.Request, target string) {
	password := connOf(r).password
	if !checkHost(w, r, password) || password != "" && !p.letIn(w, r, password) {
		return
	}
	back, front := p.options.Reverse.Origin(), "http://"+r.Host
	if u, ok := parseTarget(w, back, target); ok {
		rewriteAll(r.Header, func(value string) string { return moveOrigin(value, front, back) }, "Origin", "Referer")
		relay := &relay{proxy: p, client: w, to: destination{url: u, target: target}, observed: true, front: front}
		relay.run(r)
	}
}

// passCookie starts the cookie that stands for the password once it has been given.
const passCookie = "webvet-pass="

// letIn trades the password for a cookie, which frees the Authorization header for the site. The site sees neither.
func (p *Proxy) letIn(w http.ResponseWriter, r *http.Request, password string) bool {
	hasPass := false
	var cookies []string
	for cookie := range strings.SplitSeq(strings.Join(r.Header["Cookie"], ";"), ";") {
		cookie = strings.TrimSpace(cookie)
		if pass, ours := strings.CutPrefix(cookie, passCookie); ours {
			hasPass = hasPass || sameSecret(pass, p.pass())
		} else if cookie != "" {
			cookies = append(cookies, cookie)
		}
	}
	if r.Header.Del("Cookie"); cookies != nil {
		r.Header.Set("Cookie", strings.Join(cookies, "; "))
	}
	switch {
	case hasPassword(r.Header.Get("Authorization"), password):
		r.Header.Del("Authorization")
		if !hasPass {
			w.Header().Add("Set-Cookie", passCookie+p.pass()+"; Path=/; HttpOnly; SameSite=Lax")
		}
	case !hasPass && !hasPassword(r.Header.Get("Proxy-Authorization"), password):
		demandPassword(w)
		return false
	}
	return true
}

// rewriteForFront changes the headers that would send a browser past the proxy, or make it drop a cookie.
func rewriteForFront(header http.Header, back weburl.URL, front string) {
	rewriteAll(header, func(value string) string {
		if rest, relative := strings.CutPrefix(value, "//"); relative && strings.HasPrefix(rest, back.Host()) {
			value = back.Scheme() + ":" + value
		}
		return moveOrigin(value, back.Origin(), front)
	}, "Location", "Content-Location", "Access-Control-Allow-Origin")
	rewriteAll(header, func(value string) string {
		if i := strings.Index(value, back.Origin()); i >= 0 {
			return value[:i] + moveOrigin(value[i:], back.Origin(), front)
		}
		return value
	}, "Refresh")
	rewriteAll(header, cookieForFront, "Set-Cookie")
}

// rewriteAll gives headers new slices, since the exchange shares the old ones.
func rewriteAll(header http.Header, rewrite func(string) string, names ...string) {
	for _, name := range names {
		if values := slices.Clone(header[name]); values != nil {
			for i, value := range values {
				values[i] = rewrite(value)
			}
			header[name] = values
		}
	}
}

func moveOrigin(address, from, to string) string {
	if len(address) < len(from) || !strings.EqualFold(address[:len(from)], from) {
		return address
	}
	if rest := address[len(from):]; rest == "" || strings.ContainsAny(rest[:1], "/?#") {
		return to + rest
	}
	return address
}

// cookieForFront fits a cookie to another host and plain HTTP. One whose name demands
// Secure keeps it, which works where browsers count loopback as secure.
func cookieForFront(cookie string) string {
	parts := strings.Split(cookie, ";")
	name := strings.ToLower(parts[0])
	needsSecure := strings.HasPrefix(name, "__secure-") || strings.HasPrefix(name, "__host-") || strings.HasPrefix(name, "__http-")
	attributes := slices.DeleteFunc(parts[1:], func(attribute string) bool {
		attribute = strings.ToLower(strings.ReplaceAll(attribute, " ", ""))
		return strings.HasPrefix(attribute, "domain=") ||
			!needsSecure && (attribute == "secure" || attribute == "samesite=none" || attribute == "partitioned")
	})
	return strings.Join(parts[:1+len(attributes)], ";")
}
