package weburl

import (
	"errors"
	"strings"
	"unicode/utf8"

	whatwgerrors "github.com/nlnwa/whatwg-url/errors"
	whatwg "github.com/nlnwa/whatwg-url/url"
)

// MaxLength is the length of the longest URL that Chromium takes. Only a data: URL may be longer.
const MaxLength = 2 << 20

// longestHead keeps the offset of the host within 16 bits.
const longestHead = 32 << 10

// longData is the length from which a data: URL is kept as written, unread.
const longData = 256

var errTooLong = errors.New("the URL is longer than 2 MiB")

// Parse reads an absolute URL.
func Parse(raw string) (URL, error) { return URL{}.Resolve(raw, "") }

// Resolve reads a reference on the page at u. The page's encoding, by its name in the Encoding
// Standard, applies to the query; "" is UTF-8. The result shares no memory with ref, unless it is a long data: URL.
func (u URL) Resolve(ref, encoding string) (URL, error) { return u.ResolveWithin(URL{}, ref, encoding) }

// ResolveWithin resolves a reference on a file as a server would whose document root is the folder root,
// which u must be in: "/x" and "../.." stay in the folder, and "//host" is https. A zero root sets no limit.
func (u URL) ResolveWithin(root URL, ref, encoding string) (URL, error) {
	ref = trim(ref)
	if len(ref) >= longData && strings.HasPrefix(ref, "data:") {
		const path = 5
		return URL{ref, head{path - 1, path}, tail{path, int32(len(ref)), int32(len(ref))}}, nil
	}
	if len(ref) > MaxLength {
		return URL{}, errTooLong
	}
	resolved, err := u.resolve(root, ref)
	if resolved.HasQuery() && (resolved.IsWeb() || resolved.IsFile()) {
		if transcoded := transcodeQuery(ref, encoding); transcoded != ref {
			return u.resolve(root, transcoded)
		}
	}
	return resolved, err
}

// trim drops the spaces and control characters around a reference.
func trim(ref string) string {
	for ref != "" && ref[0] <= ' ' {
		ref = ref[1:]
	}
	for ref != "" && ref[len(ref)-1] <= ' ' {
		ref = ref[:len(ref)-1]
	}
	return ref
}

func (u URL) resolve(root URL, ref string) (URL, error) {
	if resolved, ok := u.quick(root, ref); ok {
		return resolved, nil
	}
	return u.thorough(root, ref)
}

// servedOrigin stands in for a root folder while the library resolves a reference.
const servedOrigin = "https://root.invalid/"

// thorough leaves a reference to the library, which handles every case at 50 times the cost.
func (u URL) thorough(root URL, ref string) (URL, error) {
	base := u.href
	if !root.IsZero() {
		base = servedOrigin + base[len(root.href):]
	}
	if !utf8.ValidString(ref) {
		ref = string([]rune(ref))
	}
	parsed, err := whatwg.ParseRef(base, ref)
	if err != nil {
		return URL{}, explain(err)
	}
	if len(parsed.Scheme())+len(parsed.Username())+len(parsed.Password()) > longestHead {
		return URL{}, errors.New("the URL's scheme and credentials are longer than 32 KiB")
	}
	href := parsed.Href(false)
	if inside, ok := strings.CutPrefix(href, servedOrigin); ok && !root.IsZero() {
		href = root.href + inside
	}
	return split(href), nil
}

// explain words the library's error without the URL, which may hold a password.
func explain(err error) error {
	switch whatwgerrors.Type(err) {
	case whatwgerrors.MissingSchemeNonRelativeURL:
		return errors.New("the URL has no scheme, such as https://")
	case whatwgerrors.HostMissing, whatwgerrors.InvalidCredentials:
		return errors.New("the URL has no host")
	case whatwgerrors.PortInvalid, whatwgerrors.PortOutOfRange:
		return errors.New("the URL's port is not a number from 0 to 65535")
	}
	return errors.New("the URL's host is no valid name or address")
}
