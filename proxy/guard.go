package proxy

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const (
	challenge      = `Basic realm="webvet", charset="UTF-8"`
	passwordNeeded = "webvet needs its password, with any user name."
)

// Guard keeps a dashboard from the pages of other sites, and from anyone who lacks the password, if there is one.
func Guard(dashboard http.Handler, password string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case isFromElsewhere(r):
			http.Error(w, "Other sites may not use the webvet dashboard. Type its address to open it.", http.StatusForbidden)
		case !checkHost(w, r, password):
		case !hasPassword(r.Header.Get("Authorization"), password):
			demandPassword(w)
		default:
			r.Header.Del("Authorization")
			w.Header().Set("X-Frame-Options", "SAMEORIGIN")
			w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
			dashboard.ServeHTTP(w, r)
		}
	})
}

func demandPassword(w http.ResponseWriter) {
	w.Header().Set("WWW-Authenticate", challenge)
	http.Error(w, passwordNeeded, http.StatusUnauthorized)
}

func hasPassword(authorization, password string) bool {
	if password == "" {
		return true
	}
	_, given, _ := (&http.Request{Header: http.Header{"Authorization": {authorization}}}).BasicAuth()
	return sameSecret(given, password)
}

func sameSecret(given, secret string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

func basic(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// isFromElsewhere reports whether a page of another origin caused a request.
func isFromElsewhere(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site != "same-origin" && site != "none"
	}
	// Browsers send Sec-Fetch-Site to loopback and HTTPS only.
	for _, name := range []string{"Origin", "Referer"} {
		if value := r.Header.Get(name); value != "" {
			source, err := url.Parse(value)
			return err != nil || !strings.EqualFold(source.Host, r.Host)
		}
	}
	return false
}

// checkHost refuses a name that a site could have pointed at this machine, to make the
// listener part of its own origin. Such a site would not know the password.
func checkHost(w http.ResponseWriter, r *http.Request, password string) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if _, err := netip.ParseAddr(name); err == nil || isLocalhost(name) || password != "" {
		return true
	}
	http.Error(w, "Without a password, webvet answers only as localhost or by its IP address.", http.StatusForbidden)
	return false
}
