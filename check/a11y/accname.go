package a11y

import (
	"cmp"
	"slices"
	"strings"

	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

// nameLimit is how much of a name is computed, in bytes.
const nameLimit = 1024

// namer computes an accessible name by accname 1.2, HTML-AAM and SVG-AAM.
type namer struct {
	*tree
	root *page.Node
	// limit is how many bytes are wanted; with 0, only whether there are any.
	limit int
	// pieces counts the texts added that are not blank.
	pieces int
	steps  int
}

// traversal says how the computation came to a node.
type traversal uint8

const (
	inContent    traversal = 1 << iota // below the element being named, or below one of its labels
	referenced                         // through aria-labelledby, which is followed only once
	inLabel                            // through a label element, likewise
	evenIfHidden                       // from a label that is itself hidden
)

// named reports whether an element's name is not empty, without building it.
func (t *tree) named(n *page.Node) bool {
	w := namer{tree: t, root: n}
	return w.element(n, 0) || w.steps > walkLimit
}

// nameOf returns the start of an element's name, with single spaces.
func (t *tree) nameOf(n *page.Node) string {
	t.name = t.name[:0]
	w := namer{tree: t, root: n, limit: nameLimit}
	w.element(n, 0)
	return collapse(string(t.name))
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }

func (w *namer) done() bool {
	return w.steps > walkLimit || w.pieces > 0 && (w.limit == 0 || len(w.name) >= w.limit)
}

// text adds to the name, and reports whether there was more than white space.
func (w *namer) text(text string) bool {
	if w.limit > 0 {
		w.name = append(w.name, text[:min(len(text), w.limit)]...)
	}
	if blank(text) {
		return false
	}
	w.pieces++
	return true
}

// word adds text that stands apart from its neighbours.
func (w *namer) word(text string) bool {
	if text == "" {
		return false
	}
	w.text(" ")
	added := w.text(text)
	w.text(" ")
	return added
}

// element adds an element's text alternative, and reports whether it had any.
func (w *namer) element(n *page.Node, how traversal) bool {
	w.steps++
	is := w.state(n)
	if is&hidden != 0 && how&evenIfHidden == 0 {
		return is&hidden == invisible && w.content(n, how)
	}
	if is&hasARIA != 0 && how&referenced == 0 && w.labelledBy(n) {
		return true
	}
	if how != 0 && n != w.root {
		if value, ok := w.controlValue(n); ok {
			return w.word(value)
		}
	}
	if is&hasARIA != 0 && n.Tag != tag.Slot && w.word(n.Value("aria-label")) {
		return true
	}
	decorative := is&hasRole != 0 && w.role(n) == "none"
	if !decorative && w.native(n, how) {
		return true
	}
	if (how != 0 || w.namedByContent(n)) && w.content(n, how) {
		return true
	}
	return !decorative && (w.word(n.Value("title")) || w.placeholder(n))
}

func (w *namer) labelledBy(n *page.Node) (added bool) {
	for id := range strings.FieldsSeq(n.Value("aria-labelledby")) {
		if label := w.doc.ByIDFrom(n, id); label != nil && !w.done() {
			added = w.label(label, referenced) || added
		}
	}
	return added
}

func (w *namer) label(label *page.Node, how traversal) bool {
	if w.state(label)&hidden != 0 {
		how |= evenIfHidden
	}
	w.text(" ")
	return w.element(label, how)
}

func (t *tree) namedByContent(n *page.Node) bool {
	if t.state(n)&hasRole == 0 && n.Tag == tag.A {
		return true
	}
	return n.Tag == tag.Summary || t.role(n).Is(aria.NameFromContent)
}

// controlValue returns the value of a control that stands in the label of another element.
func (w *namer) controlValue(n *page.Node) (value string, ok bool) {
	if w.state(n)&hasRole == 0 && n.Tag != tag.Input && n.Tag != tag.Select && n.Tag != tag.Textarea {
		return "", false
	}
	switch w.role(n) {
	case "slider", "spinbutton", "progressbar", "meter", "scrollbar":
		value = cmp.Or(n.Value("aria-valuetext"), n.Value("aria-valuenow"), w.fieldValue(n))
	case "textbox", "searchbox", "combobox", "listbox":
		value = w.fieldValue(n)
	}
	return value, !blank(value)
}

func (t *tree) fieldValue(n *page.Node) string {
	switch {
	case n.Tag == tag.Select:
		return t.chosenOption(n)
	case t.rendering != nil:
		return t.rendering.Box(n).Value
	case n.Tag == tag.Textarea:
		return n.Text()
	}
	return n.Value("value")
}

func (t *tree) chosenOption(list *page.Node) string {
	var chosen *page.Node
	for at := range descendants(list) {
		if at.Tag == tag.Option && (chosen == nil || at.Has("selected")) {
			chosen = at
		}
	}
	if chosen == nil {
		return ""
	}
	return chosen.Text()
}

// native adds the name that HTML or SVG gives an element.
func (w *namer) native(n *page.Node, how traversal) bool {
	if labelable(n) && how&inLabel == 0 {
		added := false
		for _, label := range w.labelsOf(n) {
			added = !w.done() && w.label(label, how|inLabel) || added
		}
		if added {
			return true
		}
	}
	switch n.Tag {
	case tag.Img, tag.Area:
		return w.word(n.Value("alt"))
	case tag.Input:
		return w.word(buttonLabel(n))
	case tag.Optgroup, tag.Option:
		return w.word(n.Value("label"))
	case tag.Fieldset:
		return w.caption(n, "legend", how)
	case tag.Table:
		return w.caption(n, "caption", how)
	case tag.Figure:
		return w.caption(n, "figcaption", how)
	}
	return n.Namespace == page.SVGNamespace && (w.caption(n, "title", how|evenIfHidden) || w.word(n.Value("xlink:title")) || w.reused(n, how))
}

// reused adds the title of the graphic that a use element shows.
func (w *namer) reused(n *page.Node, how traversal) bool {
	id, local := strings.CutPrefix(useTarget(n), "#")
	if !local || how&referenced != 0 {
		return false
	}
	original := w.doc.ByIDFrom(n, id)
	return original != nil && w.caption(original, "title", referenced|evenIfHidden)
}

func useTarget(n *page.Node) string {
	if n.Data != "use" {
		return ""
	}
	return cmp.Or(n.Value("href"), n.Value("xlink:href"))
}

func buttonLabel(input *page.Node) string {
	switch kind := aria.InputType(input); kind {
	case "image":
		return cmp.Or(input.Value("alt"), input.Value("value"))
	case "submit", "reset":
		if !input.Has("value") {
			return kind
		}
	case "button":
	default:
		return ""
	}
	return input.Value("value")
}

func (w *namer) caption(n *page.Node, element string, how traversal) bool {
	for child := range children(n) {
		if child.Data == element {
			return w.content(child, how)
		}
	}
	return false
}

func (w *namer) placeholder(n *page.Node) bool {
	return (n.Tag == tag.Input || n.Tag == tag.Textarea) && w.word(n.Value("placeholder")) ||
		w.state(n)&hasARIA != 0 && w.word(n.Value("aria-placeholder"))
}

func (w *namer) content(n *page.Node, how traversal) bool {
	before := w.pieces
	shown := w.state(n)&hidden == 0 || how&evenIfHidden != 0
	if w.rendering != nil && shown {
		w.generated(w.rendering.Box(n).Before)
	}
	for at := n.FirstChild; at != nil && !w.done(); at = at.Next {
		switch {
		case at.Type == page.TextNode && shown && showsText(n):
			w.text(at.Data)
		case at.Type == page.ElementNode && at != w.root && !neverShown[at.Tag]:
			gap := when(w.limit > 0 && w.breaksLine(at), " ")
			w.text(gap)
			w.element(at, how|inContent)
			w.text(gap)
		}
	}
	if w.rendering != nil && shown {
		w.generated(w.rendering.Box(n).After)
	}
	return w.pieces > before
}

// showsText is false of the SVG elements that do not draw the text right inside them.
func showsText(n *page.Node) bool {
	return n.Namespace != page.SVGNamespace || n.Data != "svg" && n.Data != "g"
}

func (w *namer) generated(box *page.Generated) {
	if box != nil {
		w.text(box.Text)
	}
}

var blockTags = []tag.ID{
	tag.Address, tag.Article, tag.Blockquote, tag.Dd, tag.Div, tag.Dt, tag.Figcaption, tag.Footer, tag.H1, tag.H2,
	tag.H3, tag.H4, tag.H5, tag.H6, tag.Header, tag.Li, tag.P, tag.Pre, tag.Section, tag.Td, tag.Th,
}

// breaksLine reports whether an element's text stands apart from the text around it.
func (t *tree) breaksLine(n *page.Node) bool {
	if n.Tag == tag.Br {
		return true
	}
	if t.rendering != nil {
		if style := t.rendering.Box(n).Style; style != nil {
			return style.Display != "inline"
		}
	}
	return slices.Contains(blockTags, n.Tag)
}

func labelable(n *page.Node) bool {
	switch n.Tag {
	case tag.Button, tag.Meter, tag.Output, tag.Progress, tag.Select, tag.Textarea:
		return true
	case tag.Input:
		return !strings.EqualFold(n.Value("type"), "hidden")
	}
	// A custom element can be associated with a form.
	return isCustom(n)
}

func isCustom(n *page.Node) bool {
	return n.Tag == tag.Other && n.Namespace == page.HTMLNamespace && strings.Contains(n.Data, "-")
}

func (t *tree) labelsOf(control *page.Node) []*page.Node {
	if all := t.doc.ByTag(tag.Label); t.labels == nil && len(all) > 0 {
		t.labels = make(map[*page.Node][]*page.Node, len(all))
		for _, label := range all {
			if labelled := t.controlOf(label); labelled != nil && label.Flags&page.Inert == 0 {
				t.labels[labelled] = append(t.labels[labelled], label)
			}
		}
	}
	return t.labels[control]
}

func (t *tree) controlOf(label *page.Node) *page.Node {
	if id := label.Attr("for"); id != nil {
		return t.doc.ByIDFrom(label, id.Value)
	}
	var custom *page.Node
	for at := range descendants(label) {
		switch {
		case at.Type != page.ElementNode || !labelable(at):
		case !isCustom(at):
			return at
		case custom == nil:
			custom = at
		}
	}
	return custom
}
