package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

const (
	useCSS   = "Use CSS instead."
	removeIt = "It does nothing: remove it."
	useMenus = `Handle the "contextmenu" event in a script instead.`
)

func obsoleteElements(m *models) []element {
	obsolete := func(names, advice string) element {
		return element{names: names, is: excused, holds: m.anything, anyAttribute: true, check: func(w *walker, n *page.Node) {
			if !w.AllowsElement(n.Data) {
				w.atElement(obsoleteElement, n, named(n)+" is obsolete. "+advice)
			}
		}}
	}
	// A frameset takes the place of the body, so it has to be placed.
	frameset := obsolete("frameset", "Use <iframe> and CSS, or build whole pages on the server.")
	frameset.is = 0
	return []element{
		frameset,
		obsolete("frame noframes", "Use <iframe> and CSS, or build whole pages on the server."),
		obsolete("applet", "Use <embed> or <object> instead."),
		obsolete("acronym", "Use <abbr> instead."),
		obsolete("bgsound", "Use <audio> instead."),
		obsolete("dir", "Use <ul> instead."),
		obsolete("isindex", "Use a <form> with a text field instead."),
		obsolete("keygen", "Make keys with the Web Cryptography API instead."),
		obsolete("listing plaintext xmp", `Use <pre> and <code> instead, and escape "<" and "&".`),
		obsolete("menuitem", useMenus),
		obsolete("nextid", removeIt),
		obsolete("noembed", "Use <object>, which can hold fallback content."),
		obsolete("param", `Give the address in the "data" attribute of <object>.`),
		obsolete("strike", "Use <del> for an edit, or else <s>."),
		obsolete("tt", "Use <code>, <kbd>, <samp> or <var>, or else CSS."),
		obsolete("basefont big blink center font marquee multicol nobr spacer", useCSS),
	}
}

const (
	rowParts  = "thead tbody tfoot tr td th"
	dataBound = "button div input label legend object select span"
)

// obsoleteAttributes lists each of attributes on each of elements; no elements means all.
var obsoleteAttributes = []struct{ attributes, elements, advice string }{
	{"charset", "a link", "Send the encoding in the Content-Type header of the target."},
	{"coords shape", "a", "Use <area> for an image map."},
	{"methods urn", "a link", removeIt},
	{"name", "a embed img option", `Use "id" instead.`},
	{"rev", "a link", `Use "rel" with the opposite term, such as rel="author" for rev="made".`},
	{"accept", "form", "Put it on each file input."},
	{"nohref", "area", removeIt},
	{"profile", "head", removeIt},
	{"manifest", "html", "Use a service worker instead."},
	{"version", "html", removeIt},
	{"ismap", "input", removeIt},
	{"usemap", "input object", "Use <img> for an image map."},
	{"longdesc", "iframe img", "Link to the description with <a>."},
	{"lowsrc", "img", "Use a progressive image instead."},
	{"target", "link", removeIt},
	{"type label", "menu", useMenus},
	{"contextmenu onshow", "", useMenus},
	{"dropzone", "", `Handle the "dragenter" and "dragover" events in a script instead.`},
	{"scheme", "meta", "Make the scheme a part of the value."},
	{"archive classid code codebase codetype", "object", `Use "data" and "type" instead.`},
	{"declare standby typemustmatch", "object", removeIt},
	{"event for", "script", "Add an event listener in the script instead."},
	{"datapagesize", "table", removeIt},
	{"summary", "table", "Describe the table in its <caption> instead."},
	{"abbr scope", "td", "Use <th> for a header cell."},
	{"axis", "td th", `Use "scope" on the header cell instead.`},
	{"datasrc", dataBound + " a iframe img option table textarea", "Fill in the page with a script instead."},
	{"datafld", dataBound + " a fieldset iframe img textarea", "Fill in the page with a script instead."},
	{"dataformatas", dataBound + " option table", "Fill in the page with a script instead."},

	{"align", "caption col colgroup div embed hr iframe img input legend object p table " + headingNames + " " + rowParts, useCSS},
	{"alink link text vlink bottommargin leftmargin rightmargin topmargin", "body", useCSS},
	{"allowtransparency frameborder framespacing scrolling", "iframe", useCSS},
	{"background", "body table " + rowParts, useCSS},
	{"bgcolor", "body table tr td th", useCSS},
	{"border", "img input object table", useCSS},
	{"bordercolor cellpadding cellspacing frame rules", "table", useCSS},
	{"char charoff", "col colgroup " + rowParts, useCSS},
	{"clear", "br", useCSS},
	{"color noshade size", "hr", useCSS},
	{"compact", "dl menu ol ul", useCSS},
	{"height", "table " + rowParts, useCSS},
	{"hspace vspace", "embed iframe img input object", useCSS},
	{"marginheight marginwidth", "body iframe", useCSS},
	{"nowrap", "td th", useCSS},
	{"type", "li ul", useCSS},
	{"valign", "col colgroup table " + rowParts, useCSS},
	{"width", "col colgroup hr pre table td th", useCSS},
}

func (v *vocabulary) addObsoleteAttributes() {
	for _, entry := range obsoleteAttributes {
		ids := tagsNamed(entry.elements)
		for name := range strings.FieldsSeq(entry.attributes) {
			if len(ids) == 0 {
				// No browser has these any more, so what relies on them is broken.
				v.globals[name] = &attribute{obsolete: `"` + name + `" is obsolete. ` + entry.advice, severity: check.Error}
			}
			for _, id := range ids {
				v.elements[id].attributes[name] = &attribute{obsolete: `"` + name + `" on <` + id.String() + "> is obsolete. " + entry.advice}
			}
		}
	}
	// No browser has image maps on a button any more.
	v.elements[tag.Input].attributes["usemap"].severity = check.Error
	// Browsers or plugins still read these.
	object := v.elements[tag.Object].attributes
	object["classid"].syntax, object["codebase"].syntax = microsyntax.URL, microsyntax.URL
	object["codetype"].syntax = microsyntax.MIMEType
	v.elements[tag.Img].attributes["longdesc"].syntax = microsyntax.NonEmptyURL
}
