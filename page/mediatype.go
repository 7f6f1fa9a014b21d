package page

import "strings"

// KindOf returns the kind of document that a Content-Type announces.
func KindOf(contentType string) Kind {
	switch MediaType(contentType) {
	case "text/html":
		return HTML
	case "application/xhtml+xml":
		return XHTML
	case "image/svg+xml":
		return SVG
	case "text/css":
		return CSS
	}
	return NotADocument
}

// MediaType returns the lower-case type and subtype of a Content-Type, or "" if it has none.
// Browsers take the last of several, and tolerate parameters that mime.ParseMediaType refuses.
func MediaType(contentType string) string {
	essence, _ := extractMediaType(contentType)
	return essence
}

// extractMediaType follows Fetch, "extract a MIME type".
func extractMediaType(contentType string) (essence, charset string) {
	for rest := contentType; rest != ""; {
		var value string
		value, rest = cutUnquoted(rest, ',')
		name, parameters, _ := strings.Cut(value, ";")
		name = lower(strings.Trim(name, whitespace))
		if major, minor, _ := strings.Cut(name, "/"); !isHTTPToken(major) || !isHTTPToken(minor) || name == "*/*" {
			continue
		}
		if label := parameter(parameters, "charset"); label != "" || name != essence {
			charset = label
		}
		essence = name
	}
	return essence, charset
}

func isHTTPToken(s string) bool {
	for _, c := range []byte(s) {
		if !isLetter(c) && !isDigit(c) && strings.IndexByte("!#$%&'*+-.^_`|~", c) < 0 {
			return false
		}
	}
	return s != ""
}

// cutUnquoted cuts a header value at the first separator outside a quoted string.
func cutUnquoted(s string, separator byte) (before, after string) {
	quoted := false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && quoted:
			i++
		case c == separator && !quoted:
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

// parameter returns the first value for a name among a header's semicolon-separated parameters.
func parameter(parameters, name string) string {
	for parameters != "" {
		var pair string
		pair, parameters = cutUnquoted(parameters, ';')
		key, value, _ := strings.Cut(strings.Trim(pair, whitespace), "=")
		if value == "" || lower(key) != name {
			continue
		}
		if value[0] != '"' {
			return value
		}
		var unquoted []byte
		for i := 1; i < len(value) && value[i] != '"'; i++ {
			if value[i] == '\\' && i+1 < len(value) {
				i++
			}
			unquoted = append(unquoted, value[i])
		}
		return string(unquoted)
	}
	return ""
}
