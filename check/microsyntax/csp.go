package microsyntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"webvet/check"
	"webvet/page/css"
)

var (
	sourceDirectives = strings.Fields(`base-uri child-src connect-src default-src fenced-frame-src font-src form-action frame-src
		img-src manifest-src media-src object-src script-src script-src-attr script-src-elem style-src style-src-attr
		style-src-elem worker-src`)
	otherDirectives = strings.Fields(`frame-ancestors report-to report-uri require-trusted-types-for sandbox trusted-types
		upgrade-insecure-requests webrtc`)
	sourceKeywords = strings.Fields(`'none' 'self' 'unsafe-inline' 'unsafe-eval' 'strict-dynamic' 'unsafe-hashes' 'report-sample'
		'unsafe-allow-redirects' 'wasm-unsafe-eval' 'trusted-types-eval' 'inline-speculation-rules' 'report-sha256'
		'report-sha384' 'report-sha512' 'unsafe-webtransport-hashes'`)
)

// CSP accepts a list of policies by Content Security Policy Level 3, as in a header or a meta element.
// Browsers pass over what they cannot read, so a slip leaves a page less guarded than its author thinks.
func CSP(value string) *Fault {
	if strings.ContainsFunc(value, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return faultf("A policy must be ASCII. Use straight quotes, Punycode in host names, and percent-encoding in paths.")
	}
	var worst *Fault
	for policy := range strings.SplitSeq(value, ",") {
		seen := map[string]bool{}
		for directive := range strings.SplitSeq(policy, ";") {
			words := slices.Collect(Fields(directive))
			if len(words) == 0 {
				continue
			}
			name := css.Lower(words[0])
			if seen[name] {
				return faultf("The directive %s is given twice, and only the first counts. Merge them.", check.Quote(name))
			}
			seen[name] = true
			if worst = worse(worst, cspDirective(name, words[1:])); worst != nil && !worst.Warning {
				return worst
			}
		}
	}
	return worst
}

func cspDirective(name string, values []string) *Fault {
	text := strings.Join(values, " ")
	switch name {
	case "frame-ancestors":
		return sourceList(name, values, sourceKeywords[:2])
	case "sandbox":
		return Each(text, func(token string) *Fault { return OneOf(token, sandboxKeywords) })
	case "upgrade-insecure-requests", "block-all-mixed-content":
		if text != "" {
			return faultf(`%s takes no value. Put ";" after it.`, name)
		}
	case "report-to":
		if !all(text, isTokenByte) {
			return faultf("report-to takes the name of one endpoint from the Reporting-Endpoints header.")
		}
	case "report-uri":
		if text == "" {
			return faultf("report-uri needs a URL.")
		}
	case "require-trusted-types-for":
		return OneOf(text, []string{"'script'"})
	case "webrtc":
		return OneOf(text, []string{"'allow'", "'block'"})
	case "trusted-types":
		return Each(text, trustedType)
	case "navigate-to", "plugin-types", "prefetch-src", "referrer", "reflected-xss", "require-sri-for":
		return warningf("The directive %s was withdrawn, and browsers ignore it. Remove it.", name)
	default:
		if slices.Contains(sourceDirectives, name) {
			return sourceList(name, values, sourceKeywords)
		}
		return faultf("%s is not a directive, so browsers ignore it.%s", check.Quote(name),
			check.DidYouMean(name, slices.Values(slices.Concat(sourceDirectives, otherDirectives))))
	}
	return nil
}

func trustedType(token string) *Fault {
	if token == "*" || all(token, func(c byte) bool { return isAlnum(c) || strings.IndexByte("-#=_/@.%", c) >= 0 }) {
		return nil
	}
	return OneOf(token, []string{"'none'", "'allow-duplicates'"})
}

func sourceList(directive string, sources, keywords []string) *Fault {
	if len(sources) == 0 {
		return faultf("%s lists no sources, so it blocks all. If that is meant, write 'none'.", directive)
	}
	var worst *Fault
	for _, source := range sources {
		if css.Lower(source) == "'none'" && len(sources) > 1 {
			return faultf("'none' has no effect beside other sources in %s. Remove it, or them.", directive)
		}
		if worst = worse(worst, cspSource(directive, source, keywords)); worst != nil && !worst.Warning {
			break
		}
	}
	return worst
}

func cspSource(directive, source string, keywords []string) *Fault {
	lower := css.Lower(source)
	inside, quoted := strings.CutPrefix(source, "'")
	inside, closed := strings.CutSuffix(inside, "'")
	kind, digest, _ := strings.Cut(inside, "-")
	isNonce, isHash := css.Lower(kind) == "nonce", digestLength(kind) > 0
	switch {
	case slices.Contains(keywords, lower):
		return nil
	case quoted && closed && directive != "frame-ancestors" && isNonce:
		if !isBase64(digest) {
			return faultf("The nonce in %s is not Base64.", directive)
		}
		return nil
	case quoted && closed && directive != "frame-ancestors" && isHash:
		return base64Digest(kind, digest)
	case slices.Contains(keywords, "'"+lower+"'"):
		return faultf("Without single quotes, %s in %s is a host name. Write '%s'.", lower, directive, lower)
	case !quoted && (isNonce || isHash) && !strings.Contains(source, "."):
		return warningf("Without single quotes, a nonce or hash in %s is a host name. Put it in single quotes.", directive)
	case slices.Contains(sourceDirectives, lower) || slices.Contains(otherDirectives, lower):
		return warningf(`%s is read as a host name in %s. Put ";" before it.`, lower, directive)
	case isSchemeOrHostSource(source):
		return nil
	}
	return faultf("%s is not a source that %s takes, so browsers ignore it.%s", check.Quote(source), directive,
		check.DidYouMean(source, slices.Values(keywords)))
}

func isHostByte(c byte) bool { return isAlnum(c) || c == '-' }

func isSchemeOrHostSource(source string) bool {
	if scheme, rest := cutScheme(source); scheme != "" {
		if rest == "" {
			return true
		} else if after, found := strings.CutPrefix(rest, "//"); found {
			source = after
		}
	}
	authority, _, _ := strings.Cut(source, "/")
	host, port, hasPort := strings.Cut(authority, ":")
	if hasPort && port != "*" && !all(port, isDigit) {
		return false
	}
	for label := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(host, "*."), "."), ".") {
		if !all(label, isHostByte) {
			return host == "*"
		}
	}
	return true
}
