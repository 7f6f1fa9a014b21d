package ariacheck

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/aria"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// formerRoles were allowed by earlier editions of the standards, and only get a warning.
var formerRoles = [tag.Count]aria.Allowed{
	tag.Body:   "application document none",
	tag.Header: "doc-footnote",
	tag.Link:   "link",
}

// role judges an element's role attribute.
func (c *checker) role(n *page.Node) subject {
	attr := n.Attr("role")
	if attr == nil {
		return subject{Node: n, unsure: isCustom(n) || c.bound(n, "role")}
	}
	role := aria.ExplicitRole(n)
	if !c.roleTokens(n, attr) || !c.roleAllowed(n, attr, role) {
		return subject{Node: n, unsure: true}
	}
	switch {
	case role.Is(aria.DeprecatedRole):
		c.errorf(deprecated, n, attr, `role="%s" is deprecated. Use a plain list and its items.`, role)
	case role == "generic":
		c.errorf(redundantRole, n, attr, `role="generic" is meant for browsers, not for pages. Remove it, or use role="none".`)
	case role == aria.ImplicitRole(n) && !restoresRole(n):
		c.errorf(redundantRole, n, attr, `%s already has the role "%s". Remove the attribute.`, named(n), role)
	}
	return subject{Node: n, explicit: role}
}

// restoresRole reports whether repeating the element's role has a purpose: browsers
// drop the role of a list without markers, and of a table that CSS lays out otherwise.
func restoresRole(n *page.Node) bool {
	switch n.Tag {
	case tag.Ul, tag.Ol, tag.Menu, tag.Table, tag.Thead, tag.Tbody, tag.Tfoot, tag.Tr, tag.Th, tag.Td:
		return true
	}
	return n.Namespace == page.SVGNamespace
}

// roleTokens reports whether every token is a role that authors may use.
func (c *checker) roleTokens(n *page.Node, attr *page.Attr) bool {
	if microsyntax.Trim(attr.Value) == "" {
		c.errorf(unknownRole, n, attr, "The role is empty. Name one, or remove the attribute.")
		return false
	}
	for token := range microsyntax.Fields(attr.Value) {
		switch role := aria.Role(strings.ToLower(token)); {
		case role.Is(aria.Abstract):
			c.errorf(unknownRole, n, attr, "The role %s is abstract: it only orders the other roles. Use a specific one.", check.Quote(token))
			return false
		case !role.Usable():
			advice := check.DidYouMean(token, aria.RoleNames())
			if advice == "" {
				advice = " Use one of ARIA's roles, or remove it."
			}
			c.errorf(unknownRole, n, attr, "There is no role %s.%s", check.Quote(token), advice)
			return false
		case string(role) != token:
			c.warnf(unknownRole, n, attr, "Write the role %s in lower case, which all assistive technology understands.", check.Quote(token))
		}
	}
	return true
}

func (c *checker) roleAllowed(n *page.Node, attr *page.Attr, role aria.Role) bool {
	allowed, where := c.narrowedRoles(n)
	if where == "" {
		allowed = aria.AllowedRoles(n)
	}
	if allowed.Has(role) || where == "" && role == aria.ImplicitRole(n) {
		return true
	}
	advice := "Remove the role, or put it on another element."
	if names := slices.Collect(allowed.Names()); len(names) > 0 && len(names) <= 6 {
		advice = "Remove the role, or use " + microsyntax.Alternatives(slices.Values(names)) + "."
	}
	finding := check.Finding{
		Rule: roleNotAllowed, Node: n,
		Message: fmt.Sprintf(`%s%s cannot have role="%s". %s`, named(n), where, role, advice),
	}
	if c.tolerated(n, role) {
		finding.Severity = check.Warning
	}
	if n.Tag == tag.Figure {
		finding.Related = []check.Note{{Span: caption(n).Span, Message: "its caption"}}
		if n.EndTag != (page.Span{}) {
			finding.Related = append(finding.Related, check.Note{Span: n.EndTag, Message: "the figure ends here"})
		}
	}
	c.report(finding, attr)
	return false
}

// tolerated reports whether a role that is not allowed once was, or works in practice.
func (c *checker) tolerated(n *page.Node, role aria.Role) bool {
	if n.Tag == tag.Li && !n.Parent.Has("role") {
		// The widget's role is on a wrapper, and the list between them only lacks role="none".
		widgets := containerSet("listbox", "menu", "menubar", "tablist", "tree")
		return c.inside(n.Parent).containers&widgets != 0
	}
	if n.Tag == tag.Figure {
		// A caption without text names nothing, so the role hides nothing.
		return microsyntax.Trim(caption(n).Text()) == ""
	}
	former := formerRoles[n.Tag]
	return former != "" && former.Has(role) || n.Tag == tag.Slot
}

// narrowedRoles returns the roles left to an element by its place or content, and words
// for that circumstance. The words are "" if nothing narrows its roles.
func (c *checker) narrowedRoles(n *page.Node) (allowed aria.Allowed, where string) {
	switch n.Tag {
	case tag.Button, tag.Selectedcontent:
		if c.inSelect(n) {
			return aria.NoRole, " in a <select>"
		}
	case tag.Div:
		if n.Parent.Tag == tag.Dl {
			return "none", " right inside <dl>"
		}
	case tag.Figure:
		if caption(n) != nil {
			return "figure doc-example", " with a <figcaption>"
		}
	case tag.Img:
		return c.imageRoles(n)
	case tag.Input:
		if aria.InputType(n) == "checkbox" && aria.ExplicitRole(n) == "button" && !n.Has("aria-pressed") && !c.bound(n, "aria-pressed") {
			return "menuitemcheckbox option switch", " without aria-pressed"
		}
	case tag.Label:
		if c.labelsControl(n) {
			return aria.NoRole, " of a form control"
		}
	case tag.Li:
		return itemRoles(n)
	case tag.Summary:
		if n.Parent.Tag == tag.Details {
			return aria.NoRole, " of a <details>"
		}
	case tag.Td, tag.Th, tag.Tr:
		if table := aria.TableRole(n); table != "" {
			return tablePartRoles(n), " in a " + string(table)
		}
	}
	return aria.AnyRole, ""
}

func (c *checker) imageRoles(img *page.Node) (allowed aria.Allowed, where string) {
	alt := img.Attr("alt")
	hasName := alt != nil || aria.AttrsOf(img)&aria.Naming != 0
	switch {
	case alt != nil && alt.Value == "":
		return aria.NoRole, ` with alt="", which already marks it as decoration,`
	case hasName && aria.ExplicitRole(img).Presentational():
		return aria.NoRole, " with a name"
	// Outside a figure, the fault is the missing alt. Inside one, HTML takes the image for content that the caption describes.
	case !hasName && !img.Has("title") && !c.bound(img, "alt") && c.inside(img.Parent).figure:
		return aria.NoRole, " without alt"
	}
	return aria.AnyRole, ""
}

func itemRoles(li *page.Node) (allowed aria.Allowed, where string) {
	switch list := aria.RoleOf(li.Parent); list {
	case "list":
		return "listitem doc-biblioentry doc-endnote", " in a list"
	case "listbox":
		return "option group none", " in a listbox"
	case "menu", "menubar":
		return "menuitem menuitemcheckbox menuitemradio group separator none", " in a " + string(list)
	case "tablist":
		return "tab none", " in a tablist"
	case "tree":
		return "treeitem none", " in a tree"
	}
	return aria.AnyRole, ""
}

func tablePartRoles(n *page.Node) aria.Allowed {
	cell := aria.Allowed("gridcell")
	if aria.TableRole(n) == "table" {
		cell = "cell"
	}
	switch n.Tag {
	case tag.Tr:
		return "row"
	case tag.Th:
		return "columnheader rowheader " + cell
	}
	return cell
}

func caption(figure *page.Node) *page.Node {
	child := figure.FirstChild
	for child != nil && child.Tag != tag.Figcaption {
		child = child.Next
	}
	return child
}

// inSelect reports whether an element is the button of a select, or shows the choice in that button.
func (c *checker) inSelect(n *page.Node) bool {
	if n.Tag == tag.Selectedcontent {
		n = c.inside(n.Parent).control
	}
	return n != nil && n.Tag == tag.Button && n.Parent.Tag == tag.Select
}

// labelsControl reports whether a label names a control, or holds one.
func (c *checker) labelsControl(label *page.Node) bool {
	if control := c.Doc.ByID(label.Value("for")); control != nil && isLabelable(control) {
		return true
	}
	// A label inside this one is a fault of its own, and stopping there keeps nested labels cheap.
	for n := label.Following(label); n != nil && n.Tag != tag.Label; n = n.Following(label) {
		if isLabelable(n) {
			return true
		}
	}
	return false
}

func isLabelable(n *page.Node) bool {
	switch n.Tag {
	case tag.Button, tag.Meter, tag.Output, tag.Progress, tag.Select, tag.Textarea:
		return true
	}
	return n.Tag == tag.Input && aria.InputType(n) != "hidden"
}
