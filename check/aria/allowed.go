package aria

import (
	"iter"
	"slices"
	"strings"

	"webvet/page"
	"webvet/page/tag"
)

// Allowed is the set of roles that ARIA in HTML lets an element take, as names between spaces.
type Allowed string

// The sets that list no names.
const (
	AnyRole Allowed = ""
	NoRole  Allowed = " "
)

// Has reports whether the set holds a role or its synonym.
func (a Allowed) Has(role Role) bool {
	switch role {
	case "presentation":
		role = "none"
	case "image":
		role = "img"
	}
	for rest := string(a); role != ""; {
		before, after, found := strings.Cut(rest, string(role))
		if !found {
			break
		}
		if (strings.HasSuffix(before, " ") || before == "" && len(rest) == len(a)) && (after == "" || after[0] == ' ') {
			return true
		}
		rest = after
	}
	return a == AnyRole
}

// Names yields the roles in the set, and none for AnyRole.
func (a Allowed) Names() iter.Seq[string] { return strings.FieldsSeq(string(a)) }

const (
	buttonRoles  = "button checkbox combobox gridcell link menuitem menuitemcheckbox menuitemradio option radio separator slider switch tab treeitem"
	headingRoles = "heading none tab doc-subtitle"
	listRoles    = "list group listbox menu menubar none radiogroup tablist toolbar tree directory"
	linkRoles    = "link button checkbox menuitem menuitemcheckbox menuitemradio option radio switch tab treeitem " +
		"doc-backlink doc-biblioref doc-glossref doc-noteref"
)

// allowedRoles starts each set with the element's own role, if it has one.
var allowedRoles = [tag.Count]Allowed{
	tag.Base: NoRole, tag.Col: NoRole, tag.Colgroup: NoRole, tag.Head: NoRole, tag.Legend: NoRole, tag.Link: NoRole,
	tag.Map: NoRole, tag.Meta: NoRole, tag.Noscript: NoRole, tag.Param: NoRole, tag.Picture: NoRole, tag.Script: NoRole,
	tag.Slot: NoRole, tag.Source: NoRole, tag.Style: NoRole, tag.Template: NoRole, tag.Title: NoRole, tag.Track: NoRole,

	tag.H1: headingRoles, tag.H2: headingRoles, tag.H3: headingRoles, tag.H4: headingRoles, tag.H5: headingRoles, tag.H6: headingRoles,
	tag.Menu: listRoles, tag.Ol: listRoles, tag.Ul: listRoles,

	tag.Area:       "link button",
	tag.Article:    "article application document feed main none region",
	tag.Aside:      "complementary feed none note region search doc-dedication doc-example doc-footnote doc-glossary doc-pullquote doc-tip",
	tag.Audio:      "application",
	tag.Body:       "generic",
	tag.Br:         "none",
	tag.Button:     buttonRoles,
	tag.Caption:    "caption",
	tag.Datalist:   "listbox",
	tag.Dd:         "definition",
	tag.Details:    "group",
	tag.Dialog:     "dialog alertdialog",
	tag.Dl:         "group list none",
	tag.Dt:         "term listitem",
	tag.Embed:      "application document img none",
	tag.Fieldset:   "group none radiogroup",
	tag.Figcaption: "group none",
	tag.Footer:     "contentinfo group none doc-footnote",
	tag.Form:       "form none search",
	tag.Header:     "banner group none",
	tag.Hr:         "separator none doc-pagebreak",
	tag.HTML:       "document",
	tag.Iframe:     "application document img none",
	tag.Img: "img button checkbox link math menuitem menuitemcheckbox menuitemradio meter none option progressbar " +
		"radio scrollbar separator slider switch tab treeitem doc-cover",
	tag.Main:     "main",
	tag.Meter:    "meter",
	tag.Nav:      "navigation menu menubar none tablist doc-index doc-pagelist doc-toc",
	tag.Object:   "application document img",
	tag.Optgroup: "group",
	tag.Option:   "option",
	tag.Progress: "progressbar",
	tag.Search:   "search form group none region",
	tag.Section: "region alert alertdialog application banner complementary contentinfo dialog document feed group log " +
		"main marquee navigation none note search status tabpanel doc-abstract doc-acknowledgments doc-afterword " +
		"doc-appendix doc-bibliography doc-chapter doc-colophon doc-conclusion doc-credit doc-credits doc-dedication " +
		"doc-endnotes doc-epigraph doc-epilogue doc-errata doc-example doc-foreword doc-glossary doc-index " +
		"doc-introduction doc-notice doc-pagelist doc-part doc-preface doc-prologue doc-pullquote doc-qna doc-toc",
	tag.Textarea: "textbox",
	tag.Video:    "application",
	tag.Wbr:      "none",
}

// drawnInSVG are the elements of SVG that take a role.
var drawnInSVG = []string{
	"svg", "g", "path", "a", "altGlyph", "circle", "ellipse", "foreignObject", "glyph", "glyphRef", "image", "line", "polygon",
	"polyline", "rect", "switch", "symbol", "text", "textPath", "tspan", "use", "view",
}

// AllowedRoles returns the roles that an element may take, judged by its name and attributes.
// Its place can narrow them: a row in a table, an item in a list, a figure with a caption.
func AllowedRoles(n *page.Node) Allowed {
	switch {
	case n.Tag == tag.A && n.Has("href"):
		return linkRoles
	case n.Tag == tag.Input:
		return inputRoles(n)
	case n.Tag == tag.Select && ImplicitRole(n) == "listbox":
		return "listbox"
	case n.Tag == tag.Select:
		return "combobox menu"
	case n.Namespace == page.MathMLNamespace && n.Data == "math":
		return "math"
	case n.Namespace == page.SVGNamespace && !slices.Contains(drawnInSVG, n.Data):
		return NoRole
	}
	return allowedRoles[n.Tag]
}

func inputRoles(n *page.Node) Allowed {
	switch InputType(n) {
	case "button", "image", "reset", "submit":
		return buttonRoles
	case "checkbox":
		return "checkbox button menuitemcheckbox option switch"
	case "radio":
		return "radio menuitemradio"
	case "text":
		return "textbox combobox searchbox spinbutton"
	case "email", "tel", "url":
		return "textbox combobox"
	}
	if own := inputRole(n); own != "" {
		return Allowed(own)
	}
	return NoRole
}
