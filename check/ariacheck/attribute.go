package ariacheck

import (
	"slices"

	"webvet/check"
	"webvet/check/aria"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// permits is what one element may carry.
type permits struct {
	// supported and withdrawn are as in aria.Definition.
	supported, withdrawn aria.Attrs
	nameless             bool
}

func (c *checker) attributes(e subject) {
	may := c.permitsOf(e)
	var present aria.Attrs
	mistyped := false
	for i := range e.Attrs {
		attr := &e.Attrs[i]
		if !aria.IsAttribute(attr.Name) {
			continue
		}
		known := aria.LookupAttribute(attr.Name)
		if known == nil {
			mistyped = true
			c.unknown(e, attr)
			continue
		}
		present |= known.Bit
		if c.onElement(e, attr, known.Bit) && c.agreesWithHTML(e, attr, known.Bit) && c.onRole(e, attr, known.Bit, may) {
			c.value(e, attr, known)
		}
	}
	if !mistyped {
		c.required(e, present)
	}
}

func (c *checker) unknown(e subject, attr *page.Attr) {
	advice := check.DidYouMean(attr.Name, (^aria.Attrs(0)).Names())
	if attr.Name == "aria-role" {
		advice = ` Did you mean "role"?`
	} else if advice == "" {
		advice = ` Remove it, or start its name with "data-".`
	}
	c.errorf(unknownAttribute, e.Node, attr, "ARIA has no attribute %s.%s", check.Quote(attr.Name), advice)
}

// onElement judges the elements that take few or no attributes whatever their role, and reports whether all is well.
func (c *checker) onElement(e subject, attr *page.Attr, bit aria.Attrs) bool {
	const message = "%s is not exposed to assistive technology, so it cannot have %s. Remove the attribute."
	switch e.Tag {
	case tag.Base, tag.Col, tag.Colgroup, tag.Head, tag.HTML, tag.Link, tag.Map, tag.Meta, tag.Noscript, tag.Param,
		tag.Script, tag.Slot, tag.Source, tag.Style, tag.Template, tag.Title, tag.Track:
		// Earlier editions of HTML allowed the global attributes on every element.
		if bit&aria.Global != 0 && bit != aria.Hidden && e.Tag != tag.Link {
			c.warnf(attributeNotAllowed, e.Node, attr, message, named(e.Node), attr.Name)
			return false
		}
	case tag.Br, tag.Wbr:
		if bit == aria.Hidden {
			return true
		}
	case tag.Input:
		if aria.InputType(e.Node) != "hidden" {
			return true
		}
	case tag.Button, tag.Selectedcontent:
		if !c.inSelect(e.Node) {
			return true
		}
		c.errorf(attributeNotAllowed, e.Node, attr, "%s is part of its <select>, so it cannot have %s. Put the attribute on the <select>.", named(e.Node), attr.Name)
		return false
	case tag.Label:
		if bit != aria.Hidden || !c.labelsControl(e.Node) {
			return true
		}
		c.errorf(attributeNotAllowed, e.Node, attr, "This <label> names a form control, so it cannot have aria-hidden. Remove the attribute.")
		return false
	case tag.Body:
		if bit == aria.Hidden && hasValue(e.Node, attr.Name, "true") {
			c.errorf(attributeNotAllowed, e.Node, attr, `aria-hidden="true" on <body> hides the whole page from assistive technology. Remove it.`)
			return false
		}
		return true
	default:
		return true
	}
	c.errorf(attributeNotAllowed, e.Node, attr, message, named(e.Node), attr.Name)
	return false
}

// namelessElements have no role, or one that can be named, and yet ARIA in HTML prohibits naming them.
var namelessElements = [tag.Count]bool{
	tag.Abbr: true, tag.Cite: true, tag.Figcaption: true, tag.Kbd: true, tag.Legend: true, tag.Rp: true, tag.Rt: true, tag.Var: true,
}

func (c *checker) permitsOf(e subject) permits {
	role := e.explicit
	if role == "" {
		role = roleForAttributes(e.Node)
	}
	definition := role.Definition()
	may := permits{supported: definition.Supported, withdrawn: definition.Withdrawn, nameless: role.Is(aria.NameProhibited)}
	switch {
	case e.unsure:
		return permits{supported: ^aria.Attrs(0), nameless: isCustom(e.Node) && !e.Has("role") && !c.bound(e.Node, "role")}
	case e.explicit != "":
	case e.Tag == tag.Label:
		may.nameless = c.labelsControl(e.Node)
	case e.Tag == tag.Input:
		may.supported |= inputExtras(e.Node)
	case e.Tag == tag.Select:
		may.supported |= aria.Multiselectable | aria.Autocomplete | aria.ReadOnly
	case e.Tag == tag.Summary:
		may.supported |= aria.Disabled | aria.HasPopup
	case namelessElements[e.Tag]:
		may.nameless = true
	}
	return may
}

// roleForAttributes returns the role whose attributes an element without an explicit role takes.
func roleForAttributes(n *page.Node) aria.Role {
	switch n.Tag {
	case tag.Audio, tag.Video:
		return "application"
	case tag.Td:
		return "gridcell"
	case tag.Th:
		return "columnheader"
	case tag.Tr:
		return "row"
	case tag.Li:
		return "listitem"
	// A name is what makes a landmark of these, or a role of their own in ARIA 1.3.
	case tag.Aside, tag.Body, tag.Footer, tag.Header, tag.Section:
		return "region"
	case tag.Img:
		return "img"
	}
	return aria.ImplicitRole(n)
}

// inputExtras returns what an input takes beyond the attributes of its role, if it has one.
func inputExtras(n *page.Node) aria.Attrs {
	textBox := aria.Role("textbox").Definition().Supported
	switch aria.InputType(n) {
	case "date", "datetime-local", "month", "time", "week":
		return textBox | aria.ValueMin | aria.ValueMax
	case "email", "password", "search", "tel", "text", "url":
		return textBox
	case "number":
		return aria.Placeholder
	case "color", "file", "radio":
		return aria.Disabled | aria.Invalid | aria.ErrorMessage | aria.Required
	}
	return 0
}

// onRole reports whether the element's role takes an attribute.
func (c *checker) onRole(e subject, attr *page.Attr, bit aria.Attrs, may permits) bool {
	switch {
	case bit&aria.Naming != 0 && may.nameless:
		report := c.errorf
		if e.explicit.Presentational() && e.explicit != "presentation" || namedUntilLately(e) {
			report = c.warnf
		}
		report(prohibitedName, e.Node, attr, "%s cannot be named, so screen readers may ignore %s. Use visible text, or an element or role that takes a name.", e, attr.Name)
		return false
	case bit&may.supported != 0:
	case bit&aria.Deprecated != 0:
		c.errorf(deprecated, e.Node, attr, "%s is deprecated, and assistive technology ignores it. Remove it.", attr.Name)
	case bit&(may.withdrawn|aria.FormerlyGlobal) != 0:
		c.errorf(deprecated, e.Node, attr, "ARIA no longer supports %s on %s. Move it to the control that it describes.", attr.Name, e)
	case bit&aria.Global == 0:
		c.errorf(attributeNotAllowed, e.Node, attr, "%s does not support %s. Remove it, or use a role that does: %s.", e, attr.Name, rolesWith(bit))
		return false
	}
	return true
}

// namedUntilLately reports whether only ARIA 1.3 prohibits naming the element.
func namedUntilLately(e subject) bool {
	role := aria.RoleOf(e.Node)
	return role == "term" || role == "definition" || e.explicit == "time"
}

// rolesWith names a few of the roles that support an attribute.
func rolesWith(bit aria.Attrs) string {
	var names []string
	for name := range aria.RoleNames() {
		if role := aria.Role(name); role.Definition().Supported&bit != 0 && !role.Is(aria.DeprecatedRole) {
			names = append(names, name)
		}
	}
	// The short names are the everyday roles.
	slices.Sort(names)
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	if len(names) > 4 {
		return "for instance " + microsyntax.Alternatives(slices.Values(names[:4]))
	}
	return microsyntax.Alternatives(slices.Values(names))
}

func (c *checker) required(e subject, present aria.Attrs) {
	missing := e.explicit.Definition().Required &^ present
	if missing == 0 {
		return
	}
	switch aria.ImplicitRole(e.Node) {
	case "checkbox", "radio":
		missing &^= aria.Checked
	case "heading":
		missing &^= aria.Level
	case "meter", "slider":
		missing &^= aria.ValueNow
	}
	for name := range missing.Names() {
		if !c.bound(e.Node, name) {
			finding := check.Finding{Rule: missingAttribute, Node: e.Node, Subject: name, Message: e.String() + " needs " + name + ". Add it, and keep it up to date."}
			if e.explicit == aria.ImplicitRole(e.Node) {
				finding.Message = e.String() + " needs " + name + ". Remove the role: " + named(e.Node) + " has it by itself."
			}
			c.report(finding, e.Attr("role"))
		}
	}
}
