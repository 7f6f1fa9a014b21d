// Package weburl parses and resolves URLs as browsers do, by the WHATWG URL Standard.
package weburl

import (
	"net/netip"
	"net/url"
	"strings"
)

// URL is an absolute URL in its serialised form. It is comparable, and its zero value is no URL.
type URL struct {
	href string
	head
	tail
}

// The offsets are where each part starts, at its "?" or "#" if it has one; an absent part starts where
// the next does. They are packed and grouped so that the compiler keeps a URL in registers.
type (
	head struct{ colon, host uint16 }
	tail struct{ path, query, fragment int32 }
)

// split finds the parts of a URL that is already serialised.
func split(href string) URL {
	fragment := indexOrEnd(href, '#')
	query := indexOrEnd(href[:fragment], '?')
	colon := strings.IndexByte(href, ':')
	host, path := colon+1, colon+1
	if strings.HasPrefix(href[host:], "//") {
		host += 2
		path = host + indexOrEnd(href[host:query], '/')
		host += strings.IndexByte(href[host:path], '@') + 1
	}
	return URL{href, head{uint16(colon), uint16(host)}, tail{int32(path), int32(query), int32(fragment)}}
}

func indexOrEnd(text string, c byte) int {
	if i := strings.IndexByte(text, c); i >= 0 {
		return i
	}
	return len(text)
}

// IsZero reports whether u is no URL.
func (u URL) IsZero() bool { return u.href == "" }

func (u URL) String() string { return u.href }

// Sharing returns u, held in the memory of text if that is the same URL.
func (u URL) Sharing(text string) URL {
	if u.href == text {
		u.href = text
	}
	return u
}

// MarshalText gives the serialised URL.
func (u URL) MarshalText() ([]byte, error) { return []byte(u.href), nil }

// Scheme is in lower case, without the colon.
func (u URL) Scheme() string { return u.href[:u.colon] }

// Host is the host with its port, unless that is the scheme's default.
func (u URL) Host() string { return u.href[u.host:u.path] }

// Hostname is the host without its port. As in net/url, an IPv6 address has no brackets.
func (u URL) Hostname() string {
	host := u.Host()
	if address, ok := strings.CutPrefix(host, "["); ok {
		return address[:indexOrEnd(address, ']')]
	}
	return host[:indexOrEnd(host, ':')]
}

// Port is "" for the scheme's default.
func (u URL) Port() string {
	host := u.Host()
	_, port, _ := strings.Cut(host[strings.IndexByte(host, ']')+1:], ":")
	return port
}

// Origin is scheme, host and port, as in "https://example.com:8443". For a file it is "file://".
func (u URL) Origin() string {
	u = u.WithoutCredentials()
	return u.href[:u.path]
}

// Path is percent-encoded.
func (u URL) Path() string { return u.href[u.path:u.query] }

// PathAndQuery is the target of an HTTP request.
func (u URL) PathAndQuery() string { return u.href[u.path:u.fragment] }

// HasQuery reports whether there is a "?", even with nothing after it.
func (u URL) HasQuery() bool { return u.query < u.fragment }

// Query is percent-encoded, without "?".
func (u URL) Query() string { return u.href[min(u.query+1, u.fragment):u.fragment] }

// Fragment is percent-encoded, without "#".
func (u URL) Fragment() string { return strings.TrimPrefix(u.href[u.fragment:], "#") }

// WithoutFragment does not allocate.
func (u URL) WithoutFragment() URL {
	u.href = u.href[:u.fragment]
	return u
}

// WithoutQuery drops the query and the fragment. It does not allocate.
func (u URL) WithoutQuery() URL {
	u.fragment = u.query
	return u.WithoutFragment()
}

// Folder returns the URL up to the last slash of its path. It does not allocate.
func (u URL) Folder() URL {
	u.query = u.path + int32(strings.LastIndexByte(u.Path(), '/')+1)
	return u.WithoutQuery()
}

func (u URL) hasCredentials() bool { return u.host-u.colon > 3 }

// WithoutCredentials drops the user name and password.
func (u URL) WithoutCredentials() URL {
	if !u.hasCredentials() {
		return u
	}
	return split(u.href[:u.colon+3] + u.href[u.host:])
}

// Credentials returns the decoded user name and password, if there are any.
func (u URL) Credentials() (user, password string, ok bool) {
	if !u.hasCredentials() {
		return "", "", false
	}
	user, password, _ = strings.Cut(u.href[u.colon+3:u.host-1], ":")
	return Unescape(user), Unescape(password), true
}

// IsFile reports whether the scheme is file.
func (u URL) IsFile() bool { return u.Scheme() == "file" }

// IsWeb reports whether the scheme is http or https.
func (u URL) IsWeb() bool { return u.Scheme() == "https" || u.Scheme() == "http" }

// IsLoopback reports whether the host is this machine, by its name or address alone.
func (u URL) IsLoopback() bool {
	name := strings.TrimSuffix(u.Hostname(), ".")
	if name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return true
	}
	if name == "" || name[0] > ':' {
		return false
	}
	address, err := netip.ParseAddr(name)
	return err == nil && (address.IsLoopback() || address.IsUnspecified())
}

// Std returns the URL without credentials and fragment, in a form that net/http sends as written.
// Where net/url would encode the path anew, the result has Opaque set, and only its RequestURI is of use.
func (u URL) Std() *url.URL {
	path := u.Path()
	std := &url.URL{
		Scheme: u.Scheme(), Host: u.Host(), Path: Unescape(path), RawPath: path,
		RawQuery: u.Query(), ForceQuery: u.HasQuery() && u.Query() == "",
	}
	if std.EscapedPath() != path {
		std.Opaque = path
		if strings.HasPrefix(path, "//") {
			// net/url would take the first segment for a host, so the request needs the absolute form.
			std.Opaque = "//" + std.Host + path
		}
	}
	return std
}
