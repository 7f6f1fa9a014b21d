package ariacheck

import (
	"strings"

	"webvet/check/aria"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// agreesWithHTML judges an attribute that has a counterpart in HTML, and reports whether it may stay.
// See https://www.w3.org/TR/html-aria/#docconformance-attr.
func (c *checker) agreesWithHTML(e subject, attr *page.Attr, bit aria.Attrs) bool {
	if e.Namespace != page.HTMLNamespace {
		return true
	}
	if native := overruling(e, attr, bit); native != "" {
		c.errorf(nativeConflict, e.Node, attr, "%s conflicts with %s, which browsers go by. Remove %s.", attr.Name, native, attr.Name)
		return false
	}
	if advice := discouraged(e, attr, bit); advice != "" {
		c.warnf(nativeConflict, e.Node, attr, "%s should not be used on this %s. %s", attr.Name, named(e.Node), advice)
	}
	return true
}

// overruling words the feature of HTML that an attribute must not stand beside, or returns "".
func overruling(e subject, attr *page.Attr, bit aria.Attrs) string {
	native := strings.TrimPrefix(attr.Name, "aria-")
	switch bit {
	case aria.Checked:
		if implicit := aria.ImplicitRole(e.Node); implicit == "checkbox" || implicit == "radio" {
			return "the checked state of " + named(e.Node)
		}
	case aria.Disabled, aria.Required:
		return present(e, native, hasValue(e.Node, attr.Name, "false"))
	case aria.ReadOnly:
		if e.Has("contenteditable") && !hasValue(e.Node, "contenteditable", "false") && hasValue(e.Node, attr.Name, "true") {
			return "the contenteditable attribute"
		}
		return present(e, native, hasValue(e.Node, attr.Name, "false"))
	case aria.Hidden:
		if hasValue(e.Node, native, "until-found") && hasValue(e.Node, attr.Name, "true") {
			return `hidden="until-found"`
		}
		return present(e, native, hasValue(e.Node, attr.Name, "false"))
	case aria.ColSpan, aria.RowSpan:
		return present(e, native, microsyntax.Trim(e.Value(native)) != attr.Value)
	case aria.Placeholder:
		return present(e, native, true)
	case aria.ValueMax, aria.ValueMin:
		return present(e, strings.TrimPrefix(native, "value"), true)
	case aria.Expanded:
		if e.Has("popovertarget") {
			return "the popovertarget attribute"
		}
		return present(e, "command", true)
	}
	return ""
}

// present words an attribute, if the element has it and the condition holds.
func present(e subject, name string, condition bool) string {
	if condition && e.Has(name) {
		return "the " + name + " attribute"
	}
	return ""
}

// discouraged says what to do in place of an attribute that ARIA in HTML advises against, or returns "".
func discouraged(e subject, attr *page.Attr, bit aria.Attrs) string {
	switch {
	case bit == aria.Disabled && e.Tag == tag.A && e.Has("href") && hasValue(e.Node, attr.Name, "true"):
		return "The link still works: remove its href to disable it."
	case bit&(aria.ValueMax|aria.ValueMin) != 0 && (e.Tag == tag.Meter || e.Tag == tag.Progress || e.Tag == tag.Input && e.explicit == ""):
		return "Use the min and max attributes."
	case bit == aria.Selected && e.Tag == tag.Option:
		return "Use the selected attribute."
	case bit == aria.Multiselectable && e.Tag == tag.Select:
		return "Use the multiple attribute."
	case bit == aria.HasPopup && e.Tag == tag.Input && e.Has("list"):
		return "The list attribute says that already."
	}
	return ""
}
