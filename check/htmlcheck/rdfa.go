package htmlcheck

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
)

// rdfaAttributes are those that HTML+RDFa 1.1 adds to every element.
func rdfaAttributes() values {
	terms := func(value string) *microsyntax.Fault { return microsyntax.Each(value, rdfaTerm) }
	return values{
		"about": rdfaResource, "resource": rdfaResource,
		"property": terms, "typeof": terms, "rel": terms, "rev": terms, "datatype": microsyntax.OrEmpty(rdfaTerm),
		"prefix": rdfaPrefixes, "vocab": microsyntax.OrEmpty(microsyntax.AbsoluteURL),
		"content": nil, "inlist": nil,
	}
}

// isCURIE reports whether text is a compact URL, such as "og:title".
func isCURIE(text string) bool {
	prefix, _, found := strings.Cut(text, ":")
	return found && (prefix == "" || isXMLName(prefix)) && !strings.ContainsAny(text, whitespace)
}

func rdfaTerm(value string) *microsyntax.Fault {
	if isCURIE(value) || isXMLName(strings.ReplaceAll(value, "/", "-")) || microsyntax.AbsoluteURL(value) == nil {
		return nil
	}
	return invalid(check.Quote(value) + ` is no RDFa term, prefixed name such as "og:title", or absolute URL.`)
}

func rdfaResource(value string) *microsyntax.Fault {
	bracketed := strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]") && !strings.ContainsAny(value, whitespace)
	if bracketed || isCURIE(value) {
		return nil
	}
	return microsyntax.URL(value)
}

func rdfaPrefixes(value string) *microsyntax.Fault {
	words := slices.Collect(microsyntax.Fields(value))
	for i := 0; i < len(words); i += 2 {
		if prefix, ok := strings.CutSuffix(words[i], ":"); !ok || !isXMLName(prefix) || i+1 == len(words) {
			return invalid(`Write each prefix, a colon, a space and its URL, as in "og: https://ogp.me/ns#".`)
		}
	}
	return nil
}
