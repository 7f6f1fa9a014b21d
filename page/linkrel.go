package page

import (
	"net/http"
	"strings"
)

// relationUse returns what a link element or Link header does with its target, given a way
// to read its attributes. It fails for one whose URL is not meant to be fetched with GET.
func relationUse(attr func(name string) string) (use Use, ok bool) {
	use = Navigation
	if attr("itemprop") != "" || attr("property") != "" {
		use = Mention
	}
	relations, unfetched := 0, 0
	for rel := range strings.FieldsSeq(lower(attr("rel"))) {
		relations++
		switch rel {
		case "stylesheet":
			return Stylesheet, true
		case "canonical":
			return Canonical, true
		case "modulepreload":
			return ModuleScript, true
		case "preload":
			return preloadUse(lower(attr("as"))), true
		case "alternate":
			if attr("hreflang") != "" {
				use = Alternate
			}
		case "icon", "apple-touch-icon", "apple-touch-icon-precomposed", "apple-touch-startup-image", "mask-icon", "image_src":
			use = Image
		case "manifest", "prefetch", "compression-dictionary":
			use = Resource
		case "shortlink", "profile", "https://api.w.org/":
			use = Mention
		case "preconnect", "dns-prefetch", "expect",
			"pingback", "webmention", "micropub", "microsub", "hub", "token_endpoint", "authorization_endpoint":
			unfetched++
		default:
			// Dublin Core names its vocabulary so.
			if strings.HasPrefix(rel, "schema.") {
				unfetched++
			}
		}
	}
	return use, relations == 0 || unfetched < relations
}

func preloadUse(as string) Use {
	switch as {
	case "style":
		return Stylesheet
	case "script":
		return Script
	case "image":
		return Image
	case "font":
		return Font
	case "audio", "video", "track":
		return Media
	}
	return Resource
}

// HeaderLinks returns the links in a response's Link and Refresh headers.
func HeaderLinks(header http.Header) []Link {
	var links []Link
	for _, rest := range header["Link"] {
		for rest != "" {
			ref, parameters := "", strings.TrimLeft(rest, whitespace)
			if end := find(parameters, 0, '>'); strings.HasPrefix(parameters, "<") {
				ref, parameters = parameters[1:end], parameters[end:]
			}
			parameters, rest = cutUnquoted(parameters, ',')
			attr := func(name string) string { return parameter(parameters, name) }
			if use, ok := relationUse(attr); ok && ref != "" && parameters != "" {
				link := Link{Ref: ref, Use: use}
				if use == Alternate {
					link.Lang = attr("hreflang")
				}
				links = append(links, link)
			}
		}
	}
	if refresh, _ := ParseRefresh(header.Get("Refresh")); refresh.URL != "" {
		links = append(links, Link{Ref: refresh.URL, Use: Refresh})
	}
	return links
}
