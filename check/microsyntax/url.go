package microsyntax

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"webvet/check"
	"webvet/page/css"
)

// urlBytes marks the ASCII characters among the URL Standard's URL code points.
var urlBytes = func() (set [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		set[c] = isAlnum(c) || strings.IndexByte("!$&'()*+,-./:;=?@_~", c) >= 0
	}
	return set
}()

// URL accepts a valid URL, potentially empty or surrounded by spaces.
func URL(value string) *Fault {
	if value = Trim(value); value == "" {
		return nil
	}
	scheme, rest := cutScheme(value)
	switch scheme {
	case "":
		if strings.HasPrefix(rest, "//") {
			return hierarchy(rest[2:], false)
		}
	case "http", "https", "ws", "wss", "ftp", "file":
		rest, found := strings.CutPrefix(rest, "//")
		if !found {
			return faultf(`Put "//" after "%s:".`, scheme)
		}
		return hierarchy(rest, scheme == "file")
	case "javascript":
		// What follows is a script, which browsers take as it is written.
		return nil
	case "data":
		return worse(urlUnits(rest), dataURL(rest))
	}
	return urlUnits(rest)
}

// NonEmptyURL accepts a valid non-empty URL, potentially surrounded by spaces.
func NonEmptyURL(value string) *Fault {
	if Trim(value) == "" {
		return faultf("The URL is empty. Give one, or remove the attribute.")
	}
	return URL(value)
}

// AbsoluteURL accepts a valid URL with a scheme, potentially surrounded by spaces.
func AbsoluteURL(value string) *Fault {
	if scheme, _ := cutScheme(Trim(value)); scheme == "" {
		return faultf(`%s is not an absolute URL. Start it with a scheme such as "https://".`, check.Quote(value))
	}
	return URL(value)
}

// AbsoluteURLs accepts one or more distinct absolute URLs between spaces, as itemtype does.
func AbsoluteURLs(value string) *Fault {
	if Trim(value) == "" {
		return NonEmptyURL(value)
	}
	return worse(Each(value, AbsoluteURL), uniqueTokens(value))
}

// PingURLs accepts URLs between spaces that are relative, or use HTTP or HTTPS.
func PingURLs(value string) *Fault {
	return Each(value, func(ref string) *Fault {
		if scheme, _ := cutScheme(ref); scheme != "" && scheme != "http" && scheme != "https" {
			return faultf("%s cannot be pinged. Use an HTTP or HTTPS URL.", check.Quote(ref))
		}
		return URL(ref)
	})
}

// cutScheme returns a URL's scheme in lower case, or "", and what follows its colon.
func cutScheme(ref string) (scheme, rest string) {
	scheme, rest = run(ref, func(c byte) bool { return isAlnum(c) || c == '+' || c == '-' || c == '.' })
	if scheme == "" || !isLetter(scheme[0]) || rest == "" || rest[0] != ':' {
		return "", ref
	}
	return css.Lower(scheme), rest[1:]
}

// hierarchy judges what follows the "//" of a URL.
func hierarchy(text string, file bool) *Fault {
	authority, rest := run(text, func(c byte) bool { return c != '/' && c != '?' && c != '#' && c != '\\' })
	switch {
	case authority == "" && file:
		return urlUnits(rest)
	case authority == "":
		return faultf(`Put a host name right after "//".`)
	case strings.IndexByte(authority, '@') >= 0:
		return faultf(`A URL must not hold a user name or password. Remove the part up to "@".`)
	}
	host, port := authority, ""
	if end := strings.LastIndexByte(authority, ']') + 1; !file {
		if colon := strings.IndexByte(authority[end:], ':'); colon >= 0 {
			host, port = authority[:end+colon], authority[end+colon+1:]
		}
	}
	if port != "" {
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return faultf("%s is no port. Use a number up to 65535.", check.Quote(port))
		}
	}
	if fault := urlHost(host); fault != nil {
		return fault
	}
	return urlUnits(rest)
}

// urlUnits judges the characters of a path, query and fragment.
func urlUnits(text string) *Fault {
	inFragment := false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case urlBytes[c]:
		case c == '#' && !inFragment:
			inFragment = true
		case c == '%':
			if i+2 >= len(text) || !isHex(text[i+1]) || !isHex(text[i+2]) {
				return faultf(`In a URL, "%%" starts an escape of two hexadecimal digits. Write a percent sign as "%%25".`)
			}
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if r < 0xA0 || r == utf8.RuneError || 0xFDD0 <= r && r <= 0xFDEF || r&0xFFFE == 0xFFFE {
				return notInURL(r)
			}
			i += size - 1
		}
	}
	return nil
}

func notInURL(r rune) *Fault {
	switch r {
	case '\t', '\n', '\r':
		return faultf("A URL must not hold a tab or line break. Remove it.")
	case '\\':
		return faultf(`A URL must not hold a backslash. Use "/" between folders, and otherwise "%%5C".`)
	case '#':
		return faultf(`A URL has only one "#". Write any other as "%%23".`)
	}
	return faultf(`A URL must not hold %s. Write it as "%s".`, describe(r), url.PathEscape(string(r)))
}

// describe names a character for a message.
func describe(r rune) string {
	switch {
	case r == ' ':
		return "a space"
	case r == '"':
		return "a double quote"
	case strconv.IsPrint(r):
		return `"` + string(r) + `"`
	}
	return fmt.Sprintf("the character %U", r)
}

// dataURL judges what follows "data:", by RFC 2397.
func dataURL(text string) *Fault {
	header, body, found := strings.Cut(text, ",")
	if !found {
		return faultf(`A data: URL needs a comma before its data, as in "data:text/plain,Hello".`)
	}
	// A plain name after the "#" may really be a fragment, as for an SVG filter.
	body, fragment, cut := strings.Cut(body, "#")
	if cut && XMLName(fragment) != nil {
		return faultf(`The "#" ends the data of this data: URL. Write it as "%%23".`)
	}
	mediaType, encoded := strings.CutSuffix(css.Lower(header), ";base64")
	if mediaType == "" || mediaType[0] == ';' {
		mediaType = "text/plain" + mediaType
	}
	if fault := MIMEType(mediaType); fault != nil {
		return faultf("The media type of the data: URL is not valid. %s", fault.Message)
	}
	if encoded {
		if strings.IndexByte(body, '%') >= 0 {
			body, _ = url.PathUnescape(body)
		}
		_, padding := run(body, func(c byte) bool { return isAlnum(c) || c == '+' || c == '/' })
		if len(body)%4 != 0 || padding != "" && padding != "=" && padding != "==" {
			return faultf("The data of this data: URL is not whole Base64. Encode it again.")
		}
	}
	return nil
}
