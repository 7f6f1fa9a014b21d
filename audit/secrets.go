package audit

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

// maxUserinfo bounds the search for the "//" before an "@".
const maxUserinfo = 512

// maskPasswords hides the password of each URL in text, at the same length so that
// offsets hold. It copies the text only if there is one.
func maskPasswords(text []byte) []byte {
	copied := false
	for at := 0; ; at++ {
		next := bytes.IndexByte(text[at:], '@')
		if next < 0 {
			return text
		}
		window := text[max(at, at+next-maxUserinfo) : at+next]
		at += next
		start := bytes.LastIndexAny(window, "/?# \t\r\n\"<>{}")
		if start < 1 || window[start] != '/' || window[start-1] != '/' {
			continue
		}
		// Only after a scheme or a quote is "//" surely a URL, and no comment.
		if before := at - len(window) + start - 2; before < 0 || !strings.ContainsRune(`:"'=(`, rune(text[before])) {
			continue
		}
		_, password, _ := bytes.Cut(window[start:], []byte(":"))
		if len(password) > 0 && !copied {
			text, copied = bytes.Clone(text), true
		}
		for i := at - len(password); i < at; i++ {
			text[i] = '*'
		}
	}
}

func maskText(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return string(maskPasswords([]byte(text)))
}

var secretParameter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)([?&#][\w.%\[\]-]*(?:password|passwd|pwd|secret|access_token|id_token|api_?key)(?:\]|%5D)?=)[^&#]+`)
})

// maskQuery hides what a form sent by GET puts in a browser's URL. Such a URL is never requested again.
func maskQuery(url string) string {
	if !strings.Contains(url, "=") {
		return url
	}
	return secretParameter().ReplaceAllString(url, "${1}hidden")
}

var (
	inputTag     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<input\s(?:[^>"']|"[^"]*"|'[^']*')*>`) })
	passwordType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\stype\s*=\s*["']?password\b`) })
	fieldValue   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\svalue\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`)
	})
)

// maskPasswordFields hides, in place, the password that a form's result shows again in its field.
func maskPasswordFields(html []byte) {
	for _, input := range inputTag().FindAll(html, -1) {
		if !passwordType().Match(input) {
			continue
		}
		for _, value := range fieldValue().FindAllSubmatch(input, -1) {
			for _, text := range value[1:] {
				copy(text, strings.Repeat("*", len(text)))
			}
		}
	}
}

// storable returns a response's headers without credentials.
func storable(header http.Header) http.Header {
	kept := make(http.Header, len(header))
	for name, values := range header {
		if mask := maskFor(name); mask != nil {
			masked := make([]string, len(values))
			for i, value := range values {
				masked[i] = mask(value)
			}
			values = masked
		}
		kept[name] = values
	}
	return kept
}

func maskFor(name string) func(string) string {
	switch {
	case name == "Set-Cookie":
		return maskCookie
	case name == "Location", name == "Content-Location", name == "Refresh", name == "Link":
		return func(value string) string { return maskQuery(maskText(value)) }
	case name != "Www-Authenticate" && name != "Proxy-Authenticate" && !strings.HasPrefix(name, "Access-Control-") && namesSecret(name):
		return func(string) string { return "hidden" }
	}
	return nil
}

func namesSecret(header string) bool {
	for _, word := range [...]string{"Auth", "Token", "Cookie", "Session", "Secret", "Api-Key", "Csrf", "Jwt"} {
		if strings.Contains(header, word) {
			return true
		}
	}
	return false
}

func maskCookie(cookie string) string {
	pair, _, _ := strings.Cut(cookie, ";")
	name, _, named := strings.Cut(pair, "=")
	if !named {
		return "hidden" + cookie[len(pair):]
	}
	return name + "=hidden" + cookie[len(pair):]
}
