package a11y

import (
	"slices"
	"strings"
	"sync"

	"webvet/check/aria"
	"webvet/page"
	"webvet/page/css"
	"webvet/page/tag"
)

// state holds what the rules need to know about an element.
type state uint16

const (
	undisplayed state = 1 << iota // display: none, or never shown
	invisible                     // visibility: hidden, which a descendant can undo
	ariaHidden
	inert
	inDisabledFieldset
	// unlaid marks content that a browser exposes without laying it out, so that only its markup tells.
	unlaid
	inUnseenFrame
	// ownLanguage marks content that does not take its language from the root.
	ownLanguage

	hasRole
	hasARIA
	hasTabindex
	hasLang
	hasStyle
	editable

	// hidden is "programmatically hidden" in the ACT rules.
	hidden    = undisplayed | invisible | ariaHidden
	inherited = hidden | inert | inDisabledFieldset | unlaid | inUnseenFrame | ownLanguage
	marked    = hasRole | hasARIA | hasTabindex | hasLang | editable
)

// walkLimit bounds each walk that starts from one element, so that no page costs more than linear time.
const walkLimit = 2048

// tree is one document with the state of its elements.
type tree struct {
	*inspection
	doc *page.Document
	// rendering is nil without a browser.
	rendering *page.Rendering
	owner     *page.Node

	states []state
	// notable holds the elements that some rule looks at, in tree order.
	notable  []*page.Node
	headings []*page.Node
	hasMain  bool
	// styled and scripted say that the document has style sheets and scripts.
	styled, scripted bool

	// hider and leaf are the outermost open elements that must hold nothing focusable.
	hider, leaf enclosure

	// These are made on first use.
	labels    map[*page.Node][]*page.Node
	owners    map[*page.Node]*page.Node
	usedMaps  map[string]bool
	hidingCSS map[string]bool
	hasDialog *bool
	views     []view

	name    []byte
	columns []column
	cells   []cell
}

var trees = sync.Pool{New: func() any { return new(tree) }}

var notableTags = [tag.Count]bool{
	tag.A: true, tag.Area: true, tag.Audio: true, tag.Button: true, tag.Frame: true,
	tag.H1: true, tag.H2: true, tag.H3: true, tag.H4: true, tag.H5: true, tag.H6: true,
	tag.Iframe: true, tag.Img: true, tag.Input: true, tag.Main: true, tag.Marquee: true, tag.Object: true,
	tag.Ol: true, tag.Select: true, tag.Summary: true, tag.Table: true, tag.Textarea: true, tag.Ul: true, tag.Video: true,
}

// neverShown has noscript, since nearly every visitor runs scripts.
var neverShown = [tag.Count]bool{
	tag.Base: true, tag.Datalist: true, tag.Head: true, tag.Link: true, tag.Meta: true, tag.Noembed: true,
	tag.Noframes: true, tag.Noscript: true, tag.Param: true, tag.Rp: true, tag.Script: true, tag.Source: true,
	tag.Style: true, tag.Template: true, tag.Title: true, tag.Track: true,
}

func newTree(in *inspection, doc *page.Document, owner *page.Node, outer state) *tree {
	t := trees.Get().(*tree)
	t.inspection, t.doc, t.rendering, t.owner = in, doc, doc.Rendering, owner
	t.states = slices.Grow(t.states, len(doc.Elements))[:len(doc.Elements)]
	if t.rendering != nil && t.rendering.Modal != nil {
		outer |= inert
	}
	for i, n := range doc.Elements {
		is := outer
		if parent := n.Parent; parent.Type == page.ElementNode {
			is = t.states[parent.Index] & inherited
			if parent.Tag == tag.Fieldset || parent.Tag == tag.Video || parent.Tag == tag.Audio {
				is |= imposedBy(parent, n)
			}
		}
		if t.rendering != nil {
			is = t.renderedState(n, is)
		} else {
			is = markupState(n, is)
		}
		t.states[i] = is
		if n.Flags&page.Inert == 0 && (is&marked != 0 || notableTags[n.Tag] || n.Namespace == page.SVGNamespace && n.Data == "a") {
			t.notable = append(t.notable, n)
		}
	}
	for _, area := range doc.ByTag(tag.Area) {
		t.placeArea(area)
	}
	t.scripted = len(doc.ByTag(tag.Script)) > 0
	t.styled = len(doc.ByTag(tag.Style)) > 0 || doc.Partial || slices.ContainsFunc(doc.ByTag(tag.Link), func(link *page.Node) bool {
		return strings.Contains(strings.ToLower(link.Value("rel")), "stylesheet")
	})
	return t
}

func (t *tree) release() {
	clear(t.notable)
	clear(t.headings)
	clear(t.cells[:cap(t.cells)])
	*t = tree{states: t.states[:0], notable: t.notable[:0], headings: t.headings[:0], name: t.name, columns: t.columns, cells: t.cells[:0]}
	trees.Put(t)
}

func (t *tree) state(n *page.Node) state { return t.states[n.Index] }

// imposedBy returns the state that a fieldset or a media element gives its child.
func imposedBy(parent, child *page.Node) state {
	switch {
	case parent.Tag != tag.Fieldset:
		return undisplayed
	case parent.Has("disabled") && !firstOfItsTag(child, tag.Legend):
		return inDisabledFieldset
	}
	return 0
}

func firstOfItsTag(n *page.Node, id tag.ID) bool {
	if n.Tag != id {
		return false
	}
	for at := n.Prev; at != nil; at = at.Prev {
		if at.Tag == id {
			return false
		}
	}
	return true
}

// markupState adds what an element's name and attributes say to the state that it inherits.
func markupState(n *page.Node, is state) state {
	away := neverShown[n.Tag]
	switch n.Tag {
	case tag.Input:
		away = strings.EqualFold(n.Value("type"), "hidden")
	case tag.Other:
		away = n.Namespace == page.SVGNamespace && onlyDefines(n.Data)
	}
	for i := range n.Attrs {
		switch attr := &n.Attrs[i]; attr.Name {
		case "class", "href", "id":
		case "role":
			is |= hasRole
		case "tabindex":
			is |= hasTabindex
		case "lang":
			is |= hasLang
			if n.Tag != tag.HTML {
				is |= ownLanguage
			}
		case "style":
			is |= hasStyle
		case "hidden":
			away = true
		case "inert":
			is |= inert
		case "contenteditable":
			if !strings.EqualFold(attr.Value, "false") {
				is |= editable
			}
		case "aria-hidden":
			is |= hasARIA
			if strings.EqualFold(strings.TrimSpace(attr.Value), "true") {
				is |= ariaHidden
			}
		default:
			if aria.IsAttribute(attr.Name) {
				is |= hasARIA
			}
		}
	}
	if away {
		is |= undisplayed
	}
	if is&hasStyle != 0 {
		is = inlineState(n.Value("style"), is)
	}
	return is
}

func onlyDefines(svgElement string) bool {
	switch svgElement {
	case "clipPath", "defs", "desc", "marker", "mask", "metadata", "pattern", "script", "style", "symbol", "title":
		return true
	}
	return false
}

func inlineState(style string, is state) state {
	if !mayHide(style) {
		return is
	}
	var display, visibility string
	for property, value := range css.Declarations(style) {
		switch property {
		case "display":
			display = css.Lower(value)
		case "visibility":
			visibility = css.Lower(value)
		}
	}
	if display == "none" {
		is |= undisplayed
	}
	return withVisibility(is, visibility)
}

// mayHide spares most style attributes a parse. It looks for the start of "display" or "visibility".
func mayHide(style string) bool {
	for i := 1; i+2 < len(style); i++ {
		if style[i]|0x20 == 'i' && style[i+1]|0x20 == 's' && (style[i-1]|0x20 == 'd' || style[i-1]|0x20 == 'v') {
			return true
		}
	}
	return false
}

func withVisibility(is state, visibility string) state {
	switch visibility {
	case "hidden", "collapse":
		return is | invisible
	case "visible":
		return is &^ invisible
	}
	return is
}

// renderedState lets the browser's layout overrule the markup.
func (t *tree) renderedState(n *page.Node, outer state) state {
	if n == t.rendering.Modal {
		outer &^= inert
	}
	is := markupState(n, outer)
	box := t.rendering.Box(n)
	switch {
	case box.Style != nil:
		is = withVisibility(is&^(undisplayed|unlaid), box.Style.Visibility)
		if n.Tag == tag.Select || n.Tag == tag.Canvas || box.Style.ContentVisibility == "auto" {
			is |= unlaid
		}
	case box.Contents:
		is &^= undisplayed
	case is&unlaid == 0:
		is |= undisplayed
	}
	return is
}

// placeArea shows an area where an image uses its map: it has no box of its own.
func (t *tree) placeArea(area *page.Node) {
	if t.usedMaps == nil {
		t.usedMaps = map[string]bool{}
		for _, img := range t.doc.ByTag(tag.Img) {
			if name, ok := strings.CutPrefix(img.Value("usemap"), "#"); ok && name != "" && t.state(img)&hidden == 0 {
				t.usedMaps[name] = true
			}
		}
	}
	t.states[area.Index] |= undisplayed
	for at := range ancestors(area) {
		if at.Tag == tag.Map && (t.usedMaps[at.Value("name")] || t.usedMaps[at.Value("id")]) {
			t.states[area.Index] &^= undisplayed | invisible
		}
	}
}
