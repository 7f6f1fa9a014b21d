package css

import "strings"

// URL is a reference that a style sheet makes to a resource.
type URL struct {
	// Ref has its escapes decoded and is not resolved. It is never empty.
	Ref string
	// Start and End cover the reference as written, within its quotes or parentheses.
	Start, End int32
	// Import marks the style sheet of an @import, and Font a source of a @font-face.
	Import, Font bool
}

// URLs returns the references of a style sheet or a style attribute, in order. It leaves out
// those that only name something, as in @namespace and @supports, and those in custom
// properties, which are resolved where they are used.
func URLs(src string) []URL {
	if !mayHoldURL(src) {
		return nil
	}
	var urls []URL
	// The innermost open at-rule: those that matter here hold no others.
	within := ""
	// Block reads a sheet as well, but for the markers that hid one from the first browsers.
	items := Block(src)
	if strings.Contains(src, "<!--") {
		items = Sheet(src)
	}
	for item := range items {
		switch name := item.Name.Name(); {
		case item.Kind == AtRule && name == "import":
			if len(item.Tokens) > 0 {
				urls = appendURLs(urls, src, item.Tokens.Component(0), URL{Import: true}, true)
			}
		case item.Block || item.Kind == BlockEnd:
			within = name
		case item.Kind == Declaration && !strings.HasPrefix(name, "--") && within != "property":
			urls = appendURLs(urls, src, item.Tokens, URL{Font: within == "font-face"}, false)
		}
	}
	return urls
}

// appendURLs adds the references among tokens, taking bare strings for references if told to.
func appendURLs(urls []URL, src string, tokens Tokens, url URL, bareStrings bool) []URL {
	for i := 0; i < len(tokens); i = tokens.After(i) {
		t := &tokens[i]
		switch {
		case t.Kind == Function:
			name := Unprefixed(t.Name())
			urls = appendURLs(urls, src, tokens.Inside(i), url, name == "url" || name == "src" || name == "image-set")
		case t.Value != "" && (t.Kind == URLToken || t.Kind == String && bareStrings):
			url.Ref, url.Start, url.End = t.Value, t.Start+1, t.End
			if t.Flags&cutShort == 0 {
				url.End--
			}
			if t.Kind == URLToken {
				_, content, _ := strings.Cut(src[t.Start:url.End], "(")
				content = strings.TrimLeft(content, whiteSpace)
				url.Start = url.End - int32(len(content))
				url.End = url.Start + int32(len(strings.TrimRight(content, whiteSpace)))
			}
			urls = append(urls, url)
		}
	}
	return urls
}

const whiteSpace = " \t\n\r\f"

// mayHoldURL is false for most style attributes, at the cost of a few byte searches.
func mayHoldURL(src string) bool {
	if strings.IndexByte(src, '@') >= 0 || strings.IndexByte(src, '\\') >= 0 {
		return true
	}
	for {
		paren := strings.IndexByte(src, '(')
		if paren < 0 {
			return false
		}
		if end := src[max(paren-3, 0):paren]; strings.EqualFold(end, "url") || strings.EqualFold(end, "src") || strings.EqualFold(end, "set") {
			return true
		}
		src = src[paren+1:]
	}
}
