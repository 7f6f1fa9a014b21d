package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

func having(names ...string) func(*page.Node) bool {
	return func(n *page.Node) bool {
		for _, name := range names {
			if n.Has(name) {
				return true
			}
		}
		return false
	}
}

func embeddedElements(m *models) []element {
	sized := values{"width": microsyntax.NonNegativeInteger, "height": microsyntax.NonNegativeInteger}
	loading := keywords("lazy eager")
	media := values{
		"src": microsyntax.NonEmptyURL, "crossorigin": crossOrigin(), "loading": loading,
		"preload": keywordsOrEmpty("none metadata auto"), "controlslist": nil,
	}
	const mediaFlags = "autoplay loop muted controls disableremoteplayback"
	withSource := sequence(`<track> elements and then fallback content; its "src" takes the place of <source>`, anyOf(tag.Track), step{inherits: true})
	withoutSource := sequence("<source> elements, then <track> elements, then fallback content", anyOf(tag.Source), anyOf(tag.Track), step{inherits: true})
	mediaModel := func(_ *walker, n *page.Node) *model {
		if n.Has("src") {
			return withSource
		}
		return withoutSource
	}

	return []element{
		{names: "picture", is: inline, check: (*walker).enterPicture,
			holds: sequence("<source> elements and then one <img>", anyOf(tag.Source), oneOf(tag.Img)).withScripts()},
		{names: "source", holds: m.nothing, home: `<picture>, or in <audio> or <video> without "src"`, check: (*walker).checkSource,
			values: sized.with(values{
				"type": microsyntax.MIMEType, "media": microsyntax.MediaQueryList, "src": microsyntax.NonEmptyURL,
				"srcset": nil, "sizes": microsyntax.Sizes,
			})},
		{names: "img", is: inline, holds: m.nothing, interactive: having("usemap", "controls"), check: (*walker).checkImage,
			flags: "ismap controls", values: sized.with(values{
				"alt": nil, "src": microsyntax.NonEmptyURL, "srcset": nil, "sizes": microsyntax.Sizes, "usemap": microsyntax.HashName,
				"crossorigin": crossOrigin(), "referrerpolicy": referrerPolicy(), "decoding": keywords("sync async auto"),
				"loading": loading, "fetchpriority": fetchPriority(), "generator-unable-to-provide-required-alt": nil,
			})},
		{names: "iframe", is: inline, holds: m.nothing, interactive: always, flags: "allowfullscreen",
			values: sized.with(values{
				"src": microsyntax.NonEmptyURL, "srcdoc": nil, "name": microsyntax.NavigableName, "allow": nil,
				"sandbox": microsyntax.Sandbox, "referrerpolicy": referrerPolicy(), "loading": loading,
			})},
		{names: "embed", is: inline, holds: m.nothing, interactive: always, anyAttribute: true,
			values: sized.with(values{"src": microsyntax.NonEmptyURL, "type": microsyntax.MIMEType})},
		{names: "object", is: inline, holds: m.transparent, interactive: having("usemap"),
			values: sized.with(values{
				"data": microsyntax.NonEmptyURL, "type": microsyntax.MIMEType, "name": microsyntax.NavigableName, "form": microsyntax.ID,
			}),
			check: func(w *walker, n *page.Node) {
				w.require(n, "data", ", which gives its address")
				w.checkFormOwner(n)
				w.checkUsemap(n)
			}},
		{names: "video", is: inline, holdsIf: mediaModel, excludes: "audio video", interactive: having("controls"),
			flags: mediaFlags + " playsinline disablepictureinpicture", values: media.with(sized).with(values{"poster": microsyntax.NonEmptyURL})},
		{names: "audio", is: inline, holdsIf: mediaModel, excludes: "audio video", interactive: having("controls"),
			flags: mediaFlags, values: media},
		{names: "track", holds: m.nothing, home: "<audio> or <video>", check: (*walker).checkTrack, flags: "default",
			values: values{
				"kind": keywords("subtitles captions descriptions chapters metadata"), "src": microsyntax.NonEmptyURL,
				"srclang": microsyntax.OrEmpty(microsyntax.Language), "label": microsyntax.NonEmpty,
			}},
		{names: "map", is: inline, holds: m.transparent, values: values{"name": microsyntax.ID}, check: (*walker).checkMap},
		{names: "area", is: inline, holds: m.nothing, check: (*walker).checkArea,
			values: hyperlinkValues().with(values{"alt": nil, "coords": nil, "shape": keywords("rect circle poly default")})},
		{names: "canvas", is: inline, holds: m.transparent, values: sized},
	}
}

func (w *walker) checkTrack(n *page.Node) {
	w.require(n, "src", "")
	if attr := n.Attr("default"); attr != nil {
		// Each of these kinds may have a default; captions and subtitles share one.
		kind := strings.ToLower(n.Value("kind"))
		if kind != "descriptions" && kind != "chapters" && kind != "metadata" {
			kind = "subtitles"
		}
		if first := w.earlier(singleton{kind, n.Parent}, n); first != nil && kind != "metadata" {
			w.atAttribute(onlyOne, n, attr, `Only one track of a kind can be the "default". Remove one.`, note(first, "the first one"))
		}
	}
}

// mapNamed returns the first map with this name, or nil.
func (w *walker) mapNamed(name string) *page.Node {
	if w.maps == nil {
		w.maps = map[string]*page.Node{}
		for _, n := range w.Doc.ByTag(tag.Map) {
			if name := n.Value("name"); w.maps[name] == nil && n.Flags&page.Inert == 0 {
				w.maps[name] = n
			}
		}
	}
	return w.maps[name]
}

func (w *walker) checkUsemap(n *page.Node) {
	if attr := n.Attr("usemap"); attr != nil && microsyntax.HashName(attr.Value) == nil && w.whole() && w.mapNamed(attr.Value[1:]) == nil {
		w.atAttribute(brokenReference, n, attr, written(attr)+" names no <map>. Give a map name="+check.Quote(attr.Value[1:])+".")
	}
}

func (w *walker) checkMap(n *page.Node) {
	name := n.Attr("name")
	if name == nil {
		w.require(n, "name", ", by which an image refers to it")
		return
	}
	if id := n.Attr("id"); id != nil && id.Value != name.Value {
		w.atAttribute(conflictingValues, n, id, "The id and the name of a <map> must be the same. Change "+written(id)+" to "+check.Quote(name.Value)+".")
	}
	if first := w.mapNamed(name.Value); first != n {
		w.warnAtAttribute(onlyOne, n, name, "Another <map> has "+written(name)+", and images use that one. Give each map its own name.", note(first, "the first one"))
	}
}

func (w *walker) checkArea(n *page.Node) {
	if w.open[tag.Map] == nil && !w.Doc.Partial {
		w.atElement(misplacedElement, n, "<area> must be inside a <map>.")
	}
	w.dependOn(n, "href", append([]string{"alt"}, linkOnly...)...)
	if n.Has("href") {
		w.require(n, "alt", ", which is the text of the link")
	}
	var coordinates microsyntax.Func
	switch strings.ToLower(n.Value("shape")) {
	case "default":
		w.forbid(n, "on an <area> that covers the whole image", "coords")
	case "circle":
		coordinates = microsyntax.CircleCoords
	case "poly":
		coordinates = microsyntax.PolygonCoords
	case "rect", "":
		coordinates = microsyntax.RectangleCoords
	}
	if coordinates != nil && n.Has("shape") {
		w.require(n, "coords", ", which outlines its shape")
	}
	w.checkValue(n, "coords", coordinates)
}
