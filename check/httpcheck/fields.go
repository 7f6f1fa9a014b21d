package httpcheck

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/scope/weburl"
)

var headerSyntax = &check.Rule{
	ID: "http/header-syntax", Severity: check.Error,
	Title: "Malformed header",
	Why:   "Browsers, caches and proxies ignore a header that they cannot read, or each read it in their own way.",
	Fix:   "Write the header as its standard says.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-fields",
	Bad:   withHeader("ETag: 5d8c72a5"),
	Good:  withHeader(`ETag: "5d8c72a5"`),
}

var repeatedHeader = &check.Rule{
	ID: "http/repeated-header", Severity: check.Error,
	Title: "Header sent twice",
	Why:   "The header takes one value. Of two that differ, clients choose differently or refuse the response. Two that agree are a warning.",
	Fix:   "Set the header in one place only: the application, the server or the CDN.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-field-order",
	Bad:   withHeader("X-Frame-Options: DENY\nX-Frame-Options: SAMEORIGIN"),
	Good:  withHeader("X-Frame-Options: DENY"),
}

var obsoleteHeader = &check.Rule{
	ID: "http/obsolete-header", Severity: check.Info,
	Title: "Obsolete header",
	Why:   "Current browsers ignore the header, so it gives none of the protection that it suggests.",
	Fix:   "Remove it, or send its successor.",
	Spec:  "https://www.iana.org/assignments/http-fields/http-fields.xhtml",
	Bad:   withHeader("X-WebKit-CSP: default-src 'self'"),
	Good:  withHeader("Content-Security-Policy: default-src 'self'"),
}

// field says how a header is judged.
type field struct {
	// spelling is the name as its standard writes it, where net/http writes it otherwise.
	spelling string
	single   bool
	judge    func(w wire, name, value string)
}

func fieldNamed(name string) field {
	switch name {
	case "Date", "Last-Modified", "Expires":
		return field{single: true, judge: judgeDate}
	case "Content-Type":
		return field{single: true, judge: judgeContentType}
	case "Content-Length", "Age", "Access-Control-Max-Age":
		return field{single: true, judge: judgeNumber}
	case "Retry-After":
		return field{single: true, judge: judgeRetryAfter}
	case "Etag":
		return field{spelling: "ETag", single: true, judge: judgeETag}
	case "Location", "Content-Location", "Content-Range", "Content-Disposition", "Strict-Transport-Security":
		return field{single: true}
	case "Content-Encoding":
		return field{judge: judgeCodings}
	case "Vary", "Allow", "Access-Control-Allow-Headers", "Access-Control-Allow-Methods", "Access-Control-Expose-Headers":
		return field{judge: judgeNames}
	case "Access-Control-Allow-Origin":
		return field{single: true, judge: judgeAllowedOrigin}
	case "Access-Control-Allow-Credentials":
		return field{single: true}
	case "X-Frame-Options":
		return field{single: true, judge: judgeFrameOptions}
	case "X-Content-Type-Options", "Referrer-Policy":
		return field{judge: judgeKeywords}
	case "Cross-Origin-Opener-Policy", "Cross-Origin-Embedder-Policy", "Cross-Origin-Resource-Policy":
		return field{single: true, judge: judgeKeywords}
	case "Permissions-Policy":
		return field{judge: judgePermissions}
	case "Public-Key-Pins", "Expect-Ct", "X-Webkit-Csp", "X-Content-Security-Policy":
		return field{judge: judgeObsolete}
	}
	return field{}
}

func checkFields(w wire) {
	faulty := false
	w.faulty = &faulty
	for name, values := range w.Header {
		judgeField(w, name, values)
	}
	if w.faulty = nil; !faulty {
		return
	}
	// The order of findings must not depend on that of a map, so the rare faults take a second round.
	for _, name := range slices.Sorted(maps.Keys(w.Header)) {
		judgeField(w, name, w.Header[name])
	}
}

func judgeField(w wire, name string, values []string) {
	field := fieldNamed(name)
	if !httpguts.ValidHeaderFieldName(name) {
		// The rest of such a name could be anything, part of a cookie too.
		end := max(0, strings.IndexFunc(name, func(r rune) bool { return !httpguts.IsTokenRune(r) }))
		w.report(headerSyntax, name[:end], "The header name that starts with %s has a space or another character that names cannot hold.", check.Quote(name[:end]))
		return
	}
	if field.spelling != "" {
		name = field.spelling
	}
	if field.single && len(values) > 1 {
		reportRepeated(w, name, values)
	}
	for i, value := range values {
		switch {
		case i > 0 && value == values[i-1]:
		case !httpguts.ValidHeaderFieldValue(value):
			w.report(headerSyntax, name, "%s holds a control character. Remove it.", check.Clip(name, 80))
		case field.judge != nil:
			field.judge(w, name, value)
		}
	}
}

func reportRepeated(w wire, name string, values []string) {
	switch {
	case slices.ContainsFunc(values, func(value string) bool { return !strings.EqualFold(value, values[0]) }):
		w.report(repeatedHeader, name, "%s is sent %d times, with different values. Send it once.", name, len(values))
	case strings.HasPrefix(name, "Access-Control-Allow-"), strings.HasPrefix(name, "Cross-Origin-"):
		w.report(repeatedHeader, name, "%s is sent %d times, so browsers take it for invalid. Send it once.", name, len(values))
	default:
		w.warn(repeatedHeader, name, "%s is sent %d times. Send it once.", name, len(values))
	}
}

func judgeNumber(w wire, name, value string) {
	if !isDigits(value) {
		w.report(headerSyntax, name, "%s is %s. Write a whole number, 0 or more.", name, check.Quote(value))
	}
}

func judgeRetryAfter(w wire, name, value string) {
	if _, err := http.ParseTime(value); err != nil && !isDigits(value) {
		w.report(headerSyntax, name, "%s is %s. Write whole seconds, or a date such as %q.", name, check.Quote(value), sampleDate)
	}
}

func judgeETag(w wire, name, value string) {
	tag := strings.TrimPrefix(value, "W/")
	if inside := unquote(tag); inside == tag || strings.ContainsAny(inside, "\" \t") {
		w.report(headerSyntax, name, `%s must be in double quotes, with no space or quote inside, as in "abc" or W/"abc".`, name)
	}
}

func judgeCodings(w wire, name, value string) {
	for coding := range items(value, ',') {
		switch strings.ToLower(coding) {
		case "gzip", "br", "zstd", "deflate", "identity", "x-gzip", "compress", "x-compress", "dcb", "dcz", "aes128gcm", "exi", "pack200-gzip":
		default:
			w.warn(headerSyntax, name, "%s names %s, which is no content coding. The header is for compression, such as gzip; a charset belongs in Content-Type.", name, check.Quote(coding))
		}
	}
}

func judgeNames(w wire, name, value string) {
	for item := range items(value, ',') {
		if !httpguts.ValidHeaderFieldName(item) {
			w.report(headerSyntax, name, "%s in %s is not a name. Put commas between names.", check.Quote(item), name)
			return
		}
	}
}

func judgeAllowedOrigin(w wire, name, value string) {
	if value == "*" || value == "null" || value == w.RequestHeader.Get("Origin") {
		return
	}
	if u, err := weburl.Parse(value); err != nil || u.Origin() != value || strings.ContainsAny(value, "*,") {
		w.report(headerSyntax, name, `%s is %s, which no origin matches. Write "*" or one origin, such as "https://example.com", without a slash at the end.`, name, check.Quote(value))
	}
}

func judgeFrameOptions(w wire, name, value string) {
	for option := range items(value, ',') {
		if !strings.EqualFold(option, "DENY") && !strings.EqualFold(option, "SAMEORIGIN") {
			w.report(headerSyntax, name, "Browsers ignore %s in %s. Write DENY or SAMEORIGIN, or name sites with frame-ancestors in Content-Security-Policy.", check.Quote(option), name)
		}
	}
}

var keywords = map[string][]string{
	"X-Content-Type-Options": {"nosniff"},
	"Referrer-Policy": {
		"no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
		"origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url",
	},
	"Cross-Origin-Opener-Policy":   {"unsafe-none", "same-origin", "same-origin-allow-popups", "noopener-allow-popups"},
	"Cross-Origin-Embedder-Policy": {"unsafe-none", "require-corp", "credentialless"},
	"Cross-Origin-Resource-Policy": {"same-origin", "same-site", "cross-origin"},
}

// judgeKeywords only warns, since these standards leave room for new keywords.
func judgeKeywords(w wire, name, value string) {
	for keyword := range items(value, ',') {
		if strings.HasPrefix(name, "Cross-Origin-") {
			keyword, _, _ = strings.Cut(keyword, ";")
		}
		if !slices.Contains(keywords[name], strings.ToLower(keyword)) {
			w.warn(headerSyntax, name, "Browsers ignore %s in %s. Write %s.", check.Quote(keyword), name, microsyntax.Alternatives(slices.Values(keywords[name])))
		}
	}
}

func judgePermissions(w wire, name, value string) {
	for policy := range items(value, ',') {
		if feature, allowed, _ := strings.Cut(policy, "="); !httpguts.ValidHeaderFieldName(feature) || strings.Contains(allowed, "'") {
			w.report(headerSyntax, name, `%s in %s is malformed, so browsers ignore the header. Write features between commas, as in camera=(), geolocation=(self).`, check.Quote(policy), name)
			return
		}
	}
}

func judgeObsolete(w wire, name, _ string) {
	switch {
	case w.Local:
	case !strings.HasPrefix(name, "X-"):
		w.report(obsoleteHeader, name, "Browsers no longer read %s. Remove it.", name)
	case !w.has("Content-Security-Policy"):
		w.report(obsoleteHeader, name, "Browsers no longer read %s. Send the policy as Content-Security-Policy.", name)
	}
}
