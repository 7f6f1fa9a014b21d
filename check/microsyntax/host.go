package microsyntax

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"webvet/check"
	"webvet/page/css"
)

const (
	maxLabel  = 63
	maxDomain = 253
)

// domainToASCII has the options that the URL Standard gives to Unicode's ToASCII.
var domainToASCII = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
})

// urlHost judges the host of a URL that has a special scheme.
func urlHost(host string) *Fault {
	if inside, found := strings.CutPrefix(host, "["); found {
		inside, closed := strings.CutSuffix(inside, "]")
		if address, err := netip.ParseAddr(inside); !closed || err != nil || !address.Is6() || address.Zone() != "" {
			return faultf("%s is not an IPv6 address in brackets.", check.Quote(host))
		}
		return nil
	}
	plain := all(host, func(c byte) bool { return isAlnum(c) || c == '.' || c == '-' })
	if !plain || strings.Contains(host, "--") {
		decoded, err := url.PathUnescape(host)
		if err != nil {
			decoded = host
		}
		// The limit keeps Punycode, whose cost is quadratic, from a huge name.
		if len(decoded) > maxDomain*utf8.UTFMax {
			return faultf("The host name is too long: the limit is %d characters.", maxDomain)
		}
		if host, err = domainToASCII().ToASCII(decoded); err != nil || !utf8.ValidString(decoded) {
			return faultf("%s is not a valid host name. Check its characters.", check.Quote(decoded))
		}
		if at := strings.IndexFunc(host, forbiddenInDomain); at >= 0 {
			return faultf("A host name must not hold %s. Remove it.", describe(rune(host[at])))
		}
	}
	return domain(host)
}

func forbiddenInDomain(r rune) bool {
	return r <= ' ' || r == 0x7F || strings.ContainsRune(`#%/:<>?@[\]^|`, r)
}

func domain(host string) *Fault {
	name := strings.TrimSuffix(host, ".")
	if len(name) > maxDomain {
		return faultf("The host name is too long: the limit is %d characters.", maxDomain)
	}
	var last string
	for label := range strings.SplitSeq(name, ".") {
		if label == "" || len(label) > maxLabel {
			return faultf("Each part of the host name %s must have 1 to %d characters.", check.Quote(host), maxLabel)
		}
		last = label
	}
	if !isDigit(last[0]) {
		return nil
	}
	hex, prefixed := strings.CutPrefix(css.Lower(last), "0x")
	if endsInNumber := all(last, isDigit) || prefixed && (hex == "" || all(hex, isHex)); endsInNumber && !isIPv4(host) {
		return faultf("%s is not a valid IPv4 address. Write four numbers from 0 to 255, with no leading zeros.", check.Quote(host))
	}
	return nil
}

// isIPv4 takes the short forms too, in which the last number fills the remaining bytes.
func isIPv4(host string) bool {
	for bits := 32; bits > 0; bits -= 8 {
		part, rest, more := strings.Cut(host, ".")
		size := bits
		if more {
			size = 8
		}
		if _, err := strconv.ParseUint(part, 10, size); err != nil || len(part) > 1 && part[0] == '0' {
			return false
		}
		if !more {
			return true
		}
		host = rest
	}
	return false
}
