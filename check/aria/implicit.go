package aria

import (
	"strconv"
	"strings"

	"webvet/page"
	"webvet/page/tag"
)

var implicitRoles = [tag.Count]Role{
	tag.Address: "group", tag.Article: "article", tag.B: "generic", tag.Bdi: "generic", tag.Bdo: "generic",
	tag.Blockquote: "blockquote", tag.Body: "generic", tag.Button: "button", tag.Caption: "caption",
	tag.Code: "code", tag.Data: "generic", tag.Datalist: "listbox", tag.Dd: "definition", tag.Del: "deletion",
	tag.Details: "group", tag.Dfn: "term", tag.Dialog: "dialog", tag.Div: "generic", tag.Dt: "term",
	tag.Em: "emphasis", tag.Fieldset: "group", tag.Figure: "figure", tag.Form: "form",
	tag.H1: "heading", tag.H2: "heading", tag.H3: "heading", tag.H4: "heading", tag.H5: "heading", tag.H6: "heading",
	tag.Hgroup: "group", tag.Hr: "separator", tag.HTML: "document", tag.I: "generic", tag.Ins: "insertion",
	tag.Main: "main", tag.Mark: "mark", tag.Menu: "list", tag.Meter: "meter", tag.Nav: "navigation", tag.Ol: "list",
	tag.Optgroup: "group", tag.Option: "option", tag.Output: "status", tag.P: "paragraph", tag.Pre: "generic",
	tag.Progress: "progressbar", tag.Q: "generic", tag.S: "deletion", tag.Samp: "generic", tag.Search: "search",
	tag.Small: "generic", tag.Span: "generic", tag.Strong: "strong", tag.Sub: "subscript", tag.Sup: "superscript",
	tag.Table: "table", tag.Textarea: "textbox", tag.Time: "time", tag.U: "generic", tag.Ul: "list",
}

// ImplicitRole returns the role that an element has by itself, or "" if it has no corresponding role.
func ImplicitRole(n *page.Node) Role {
	if role := implicitRoles[n.Tag]; role != "" {
		return role
	}
	switch n.Tag {
	case tag.A, tag.Area:
		return choose(n.Has("href"), "link", "generic")
	case tag.Aside:
		return choose(authorNamed(n) || !scoped(n, false), "complementary", "generic")
	case tag.Footer:
		return choose(scoped(n, true), "generic", "contentinfo")
	case tag.Header:
		return choose(scoped(n, true), "generic", "banner")
	case tag.Img:
		alt := n.Attr("alt")
		return choose(alt != nil && alt.Value == "" && !n.Has("aria-label") && !n.Has("aria-labelledby"), "none", "img")
	case tag.Input:
		return inputRole(n)
	case tag.Li:
		return choose(n.Parent != nil && isList(n.Parent.Tag), "listitem", "generic")
	case tag.Section:
		return choose(authorNamed(n), "region", "generic")
	case tag.Select:
		size, _ := strconv.Atoi(strings.TrimSpace(n.Value("size")))
		return choose(size > 1 || n.Has("multiple"), "listbox", "combobox")
	case tag.Tbody, tag.Tfoot, tag.Thead, tag.Tr, tag.Td, tag.Th:
		return tablePartRole(n)
	case tag.Other:
		return otherRole(n)
	}
	return ""
}

func choose(condition bool, then, otherwise Role) Role {
	if condition {
		return then
	}
	return otherwise
}

func isList(id tag.ID) bool { return id == tag.Ul || id == tag.Ol || id == tag.Menu }

func authorNamed(n *page.Node) bool {
	return strings.TrimSpace(n.Value("aria-label")) != "" || strings.TrimSpace(n.Value("aria-labelledby")) != "" ||
		strings.TrimSpace(n.Value("title")) != ""
}

// scopeLimit bounds the walks towards the root, so that deep nesting costs linear time.
const scopeLimit = 512

// scoped reports whether n lies in a section of the page, and so is no landmark of the whole.
func scoped(n *page.Node, byMain bool) bool {
	for at, steps := n.Parent, 0; at != nil && steps < scopeLimit; at, steps = at.Parent, steps+1 {
		switch at.Tag {
		case tag.Article, tag.Aside, tag.Nav, tag.Section:
			return true
		case tag.Main:
			return byMain
		}
		switch ExplicitRole(at) {
		case "article", "complementary", "navigation", "region":
			return true
		case "main":
			return byMain
		}
	}
	return false
}

// InputType returns the state of an input's type attribute: "text" if it is missing or unknown.
func InputType(n *page.Node) string {
	switch kind := strings.ToLower(n.Value("type")); kind {
	case "button", "checkbox", "color", "date", "datetime-local", "email", "file", "hidden", "image", "month",
		"number", "password", "radio", "range", "reset", "search", "submit", "tel", "time", "url", "week":
		return kind
	}
	return "text"
}

func inputRole(n *page.Node) Role {
	switch kind := InputType(n); kind {
	case "button", "image", "reset", "submit":
		return "button"
	case "checkbox", "radio":
		return Role(kind)
	case "number":
		return "spinbutton"
	case "range":
		return "slider"
	case "search":
		return choose(n.Has("list"), "combobox", "searchbox")
	case "email", "tel", "text", "url":
		return choose(n.Has("list"), "combobox", "textbox")
	}
	return ""
}

// TableRole returns the role of the table that a row group, row or cell belongs to,
// or "" unless that is "table", "grid" or "treegrid".
func TableRole(part *page.Node) Role {
	for at, steps := part.Parent, 0; at != nil && steps < 3; at, steps = at.Parent, steps+1 {
		if at.Tag == tag.Table {
			role := RoleOf(at)
			return choose(role == "table" || role == "grid" || role == "treegrid", role, "")
		}
	}
	return ""
}

func tablePartRole(n *page.Node) Role {
	table := TableRole(n)
	switch {
	case table == "":
		return ""
	case n.Tag == tag.Tr:
		return "row"
	case n.Tag == tag.Td:
		return choose(table == "table", "cell", "gridcell")
	case n.Tag == tag.Th:
		return headerRole(n)
	}
	return "rowgroup"
}

// headerRole takes a th without a scope for a row header if a td ends its row.
func headerRole(th *page.Node) Role {
	switch strings.ToLower(th.Value("scope")) {
	case "row", "rowgroup":
		return "rowheader"
	case "col", "colgroup":
		return "columnheader"
	}
	if group := th.Parent.Parent; group != nil && group.Tag == tag.Thead {
		return "columnheader"
	}
	last := th.Parent.LastChild
	for last.Type != page.ElementNode {
		last = last.Prev
	}
	return choose(last.Tag == tag.Td, "rowheader", "columnheader")
}

func otherRole(n *page.Node) Role {
	if n.Type != page.ElementNode {
		return ""
	}
	switch n.Namespace {
	case page.HTMLNamespace:
		return "generic"
	case page.MathMLNamespace:
		return choose(n.Data == "math", "math", "")
	case page.SVGNamespace:
		switch n.Data {
		case "svg":
			return "graphics-document"
		case "a":
			return choose(n.Has("href") || n.Has("xlink:href"), "link", "group")
		case "g", "foreignObject":
			return "group"
		case "image":
			return "img"
		case "use":
			return "graphics-object"
		case "circle", "ellipse", "line", "path", "polygon", "polyline", "rect":
			return "graphics-symbol"
		}
	}
	return ""
}
