package weburl

import (
	"bytes"
	"net/netip"
	"strconv"
	"strings"
	"unicode/utf8"
)

// quick resolves the references that pages are made of, in one allocation, and declines the rest.
func (u URL) quick(root URL, ref string) (URL, bool) {
	if !isPlain(ref) {
		return URL{}, false
	}
	fragmentAt := indexOrEnd(ref, '#')
	queryAt := indexOrEnd(ref[:fragmentAt], '?')
	path, query, fragment := ref[:queryAt], ref[queryAt:fragmentAt], ref[fragmentAt:]

	var buffer [256]byte
	out, ok := buffer[:0], true
	switch scheme := schemeOf(path); {
	case scheme == "http", scheme == "https", scheme == "file":
		out, ok = appendAbsolute(out, scheme, path[len(scheme)+1:])
		u = URL{}
	case scheme != "":
		out, ok = appendOpaque(out, scheme, path[len(scheme)+1:])
		ok = ok && strings.IndexByte(query, '\'') < 0 // only special schemes encode it
		u = URL{}
	case !u.IsWeb() && !u.IsFile():
		return URL{}, false
	case strings.HasPrefix(path, "//"):
		if scheme = u.Scheme(); !root.IsZero() {
			scheme = "https"
		}
		out, ok = appendAbsolute(out, scheme, path)
		u = URL{}
	case path != "":
		out, ok = u.appendRelative(out, root, path)
	case query != "":
		out = append(out, u.href[:u.query]...)
	case fragment == "":
		return u.WithoutFragment(), true
	default:
		u.href = string(appendEncoded(append(out, u.href[:u.fragment]...), fragment, fragmentSet))
		return u, true
	}
	if !ok {
		return URL{}, false
	}
	u.query = int32(len(out))
	out = appendEncoded(out, query, querySet)
	u.fragment = int32(len(out))
	href := string(appendEncoded(out, fragment, fragmentSet))
	if u.IsZero() {
		return split(href), true
	}
	u.href = href
	return u, true
}

// isPlain reports whether ref is UTF-8 without tabs, line breaks and backslashes.
func isPlain(ref string) bool {
	var all byte
	for i := range len(ref) {
		c := ref[i]
		if c < ' ' || c == '\\' {
			return false
		}
		all |= c
	}
	return all < utf8.RuneSelf || utf8.ValidString(ref)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func schemeOf(ref string) string {
	colon := strings.IndexByte(ref, ':')
	for i := range colon {
		if c := ref[i]; !isLetter(c) && (i == 0 || !isDigit(c) && c != '+' && c != '-' && c != '.') {
			return ""
		}
	}
	return ref[:max(colon, 0)]
}

func appendOpaque(out []byte, scheme, path string) ([]byte, bool) {
	switch scheme {
	case "mailto", "tel", "javascript", "data":
		out = append(append(out, scheme...), ':')
		return appendEncoded(out, path, opaqueSet), !strings.HasPrefix(path, "/")
	}
	return nil, false
}

// appendAbsolute takes what follows the scheme's colon.
func appendAbsolute(out []byte, scheme, rest string) ([]byte, bool) {
	rest, ok := strings.CutPrefix(rest, "//")
	host, path, _ := strings.Cut(rest, "/")
	if scheme == "file" {
		ok = ok && host == "" && !mayNameDrive(path)
	} else {
		ok = ok && isSerializedHost(host, scheme)
	}
	if !ok {
		return nil, false
	}
	out = append(append(append(append(out, scheme...), "://"...), host...), '/')
	return appendSegments(out, len(out), path)
}

func (u URL) appendRelative(out []byte, root URL, path string) ([]byte, bool) {
	floor := int(u.path) + 1
	if !root.IsZero() {
		floor = len(root.href)
	} else if u.IsFile() && (startsWithDrive(u.Path()) || mayNameDrive(path)) {
		return nil, false
	}
	if path[0] == '/' {
		return appendSegments(append(out, u.href[:floor]...), floor, path[1:])
	}
	return appendSegments(append(out, u.Folder().href...), floor, path)
}

// mayNameDrive reports whether the standard's quirks for Windows drive letters could apply.
func mayNameDrive(path string) bool { return strings.ContainsAny(path, ":|") }

// appendSegments adds a relative path to the folder in out. No ".." shortens out below floor.
func appendSegments(out []byte, floor int, path string) ([]byte, bool) {
	if strings.IndexByte(path, '%') >= 0 && (strings.Contains(path, "%2e") || strings.Contains(path, "%2E")) {
		return nil, false
	}
	for strings.HasPrefix(path, ".") || strings.Contains(path, "/.") {
		end := indexOrEnd(path, '/')
		next := min(end+1, len(path))
		switch path[:end] {
		case ".":
		case "..":
			if len(out) > floor {
				out = out[:bytes.LastIndexByte(out[:len(out)-1], '/')+1]
			}
		default:
			out = appendEncoded(out, path[:next], pathSet)
		}
		path = path[next:]
	}
	return appendEncoded(out, path, pathSet), true
}

// isSerializedHost reports whether host and port are valid and would be written just so.
func isSerializedHost(host, scheme string) bool {
	name, port, hasPort := strings.Cut(host, ":")
	if hasPort {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || port[0] == '0' || number == 80 && scheme == "http" || number == 443 && scheme == "https" {
			return false
		}
	}
	lastLabel := 0
	for i := range len(name) {
		switch c := name[i]; {
		case 'a' <= c && c <= 'z', isDigit(c):
		case c == '.' && i > lastLabel:
			lastLabel = i + 1
		case c != '-' || strings.HasPrefix(name[lastLabel:], "xn--"):
			return false
		}
	}
	if lastLabel == len(name) || name[lastLabel] == '-' {
		return false
	}
	if isDigit(name[lastLabel]) {
		_, err := netip.ParseAddr(name)
		return err == nil
	}
	return true
}
