package microsyntax

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// The elements that take a link type.
const (
	onLink = 1 << iota
	onAnchor
	onForm
)

// standardRels holds the link types of the HTML standard.
var standardRels = [...]struct {
	names string
	on    int
}{
	{" help license next prev search ", onLink | onAnchor | onForm},
	{" alternate author privacy-policy terms-of-service ", onLink | onAnchor},
	{" canonical dns-prefetch expect icon manifest modulepreload pingback preconnect prefetch preload stylesheet ", onLink},
	{" external nofollow noopener noreferrer opener ", onAnchor | onForm},
	{" bookmark tag ", onAnchor},
}

// commonRels holds registered link types that are in wide use, or that look like a slip for a standard one.
const commonRels = " about amphtml apple-touch-icon apple-touch-startup-image archives contents copyright edit enclosure first follow " +
	"home hub index last mask-icon me prerender preview previous profile self shortcut shortlink sitemap sponsored start " +
	"ugc up webmention "

// LinkRel accepts the rel of a link element.
func LinkRel(value string) *Fault { return rel(value, onLink, "<link>") }

// AnchorRel accepts the rel of an a or area element.
func AnchorRel(value string) *Fault { return rel(value, onAnchor, "a hyperlink") }

// FormRel accepts the rel of a form element.
func FormRel(value string) *Fault { return rel(value, onForm, "<form>") }

// rel takes any unknown type for an extension, since their registry is open.
func rel(value string, element int, described string) *Fault {
	value = css.Lower(value)
	return worse(uniqueTokens(value), Each(value, func(token string) *Fault {
		for _, group := range standardRels {
			if listed(group.names, token) {
				if group.on&element == 0 {
					return warningf("The link type %s has no effect on %s. Remove it.", check.Quote(token), described)
				}
				return nil
			}
		}
		if listed(commonRels, token) || len(token) < 5 {
			return nil
		}
		for _, group := range standardRels {
			if near := check.DidYouMean(token, strings.FieldsSeq(group.names)); near != "" {
				return warningf("%s is not a standard link type.%s", check.Quote(token), near)
			}
		}
		return nil
	}))
}

// listed reports whether a word is in a list that has a space on each side of every word.
func listed(list, word string) bool { return strings.Contains(list, " "+word+" ") }

var sandboxKeywords = []string{
	"allow-downloads", "allow-forms", "allow-modals", "allow-orientation-lock", "allow-pointer-lock", "allow-popups",
	"allow-popups-to-escape-sandbox", "allow-presentation", "allow-same-origin", "allow-scripts",
	"allow-storage-access-by-user-activation", "allow-top-navigation", "allow-top-navigation-by-user-activation",
	"allow-top-navigation-to-custom-protocols",
}

// Sandbox accepts the sandbox attribute of an iframe.
func Sandbox(value string) *Fault {
	if fault := SomeOf(value, sandboxKeywords); fault != nil {
		return fault
	}
	given := slices.Collect(Fields(css.Lower(value)))
	both := func(a, b string) bool { return slices.Contains(given, a) && slices.Contains(given, b) }
	switch {
	case both("allow-top-navigation", "allow-top-navigation-by-user-activation"):
		return faultf(`"allow-top-navigation" makes "allow-top-navigation-by-user-activation" pointless. Keep one.`)
	case both("allow-scripts", "allow-same-origin"):
		return warningf(`With both "allow-scripts" and "allow-same-origin", a page from the same origin can lift its own sandbox.`)
	}
	return nil
}

// Integrity accepts the metadata of Subresource Integrity.
func Integrity(value string) *Fault {
	return Each(value, func(token string) *Fault {
		hash, _, _ := strings.Cut(token, "?")
		algorithm, digest, _ := strings.Cut(hash, "-")
		if digestLength(algorithm) == 0 || digest == "" {
			return faultf(`%s is no hash. Write "sha256-", "sha384-" or "sha512-" and then the digest in Base64.`, check.Quote(token))
		}
		// The grammar of Subresource Integrity takes a digest of any length.
		return asWarning(base64Digest(algorithm, digest))
	})
}

// digestLength returns the length of an algorithm's digest in unpadded Base64, or 0 if it is unknown.
func digestLength(algorithm string) int {
	switch css.Lower(algorithm) {
	case "sha256":
		return 43
	case "sha384":
		return 64
	case "sha512":
		return 86
	}
	return 0
}

func isBase64(text string) bool {
	return all(strings.TrimSuffix(strings.TrimSuffix(text, "="), "="), func(c byte) bool {
		return isAlnum(c) || c == '+' || c == '/' || c == '-' || c == '_'
	})
}

func base64Digest(algorithm, digest string) *Fault {
	if !isBase64(digest) || len(strings.TrimRight(digest, "=")) != digestLength(algorithm) {
		return faultf("%s is not a %s digest in Base64, so nothing can match it. Compute it again.", check.Quote(digest), algorithm)
	}
	return nil
}
