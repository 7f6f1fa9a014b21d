package a11y

import (
	"slices"
	"strconv"
	"strings"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

var attributeRules = []*check.Rule{ariaDefined, ariaValue, ariaPermitted, ariaRequired, ariaControls}

var ariaDefined = &check.Rule{
	ID: "a11y/aria-defined", Severity: check.Error,
	Title: "Unknown ARIA attribute",
	Why:   "Browsers ignore an aria- attribute that ARIA does not define, so what it was meant to say is lost.",
	Fix:   "Correct the name. Data of your own goes in a data- attribute.",
	Spec:  actRules + "5f99a7/", ACT: []string{"5f99a7"}, WCAG: []string{"1.3.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<button aria-expand="true">Menu</button>`),
	Good: body(`<button aria-expanded="true">Menu</button>`),
}

var ariaValue = &check.Rule{
	ID: "a11y/aria-value", Severity: check.Error,
	Title: "Invalid value of an ARIA attribute",
	Why:   "Browsers ignore the value or guess at it, so the wrong state is read out.",
	Fix:   "Use one of the values that the attribute takes.",
	Spec:  actRules + "6a7281/", ACT: []string{"6a7281"}, WCAG: []string{"1.3.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<button aria-pressed="on">Bold</button>`),
	Good: body(`<button aria-pressed="true">Bold</button>`),
}

var ariaPermitted = &check.Rule{
	ID: "a11y/aria-permitted", Severity: check.Error,
	Title: "ARIA attribute that the role does not take",
	Why:   "Assistive technology ignores the attribute on this role, or reads out something that makes no sense.",
	Fix:   "Remove the attribute, or give the element a role that takes it.",
	Spec:  actRules + "5c01ea/", ACT: []string{"5c01ea"}, WCAG: []string{"1.3.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<a href="/news" aria-selected="true">News</a>`),
	Good: body(`<a href="/news" aria-current="page">News</a>`),
}

var ariaRequired = &check.Rule{
	ID: "a11y/aria-required", Severity: check.Error,
	Title: "Role without the state that it requires",
	Why:   "The role is read out without its state: a check box that is neither on nor off, a slider with no value.",
	Fix:   "Add the attribute and keep it up to date, or use the native element.",
	Spec:  actRules + "4e8ab6/", ACT: []string{"4e8ab6"}, WCAG: []string{"1.3.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<button role="switch">Night mode</button>`),
	Good: body(`<button role="switch" aria-checked="false">Night mode</button>`),
}

var ariaControls = &check.Rule{
	ID: "a11y/aria-controls", Severity: check.Error,
	Title: "Widget that controls nothing",
	Why:   "An open combo box or a scroll bar must point at what it controls, and no element of its tree has that id.",
	Fix:   "Correct the id. It cannot reach into or out of a shadow tree.",
	Spec:  actRules + "in6db8/", ACT: []string{"in6db8"}, WCAG: []string{"1.3.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<input role="combobox" aria-label="Port" aria-expanded="true" aria-controls="ports">`),
	Good: body(`<input role="combobox" aria-label="Port" aria-expanded="true" aria-controls="ports"><div role="listbox" id="ports" aria-label="Ports"></div>`),
}

// checkAttributes judges names and values, which hiding an element does not put right.
func (t *tree) checkAttributes(n *page.Node) {
	for i := range n.Attrs {
		attr := &n.Attrs[i]
		if !aria.IsAttribute(attr.Name) {
			continue
		}
		known := aria.LookupAttribute(attr.Name)
		if known == nil {
			if !t.AllowsAttribute(attr.Name) {
				t.report(fault{rule: ariaDefined, node: n, attr: attr, evenHidden: true, twin: twinUnknownARIA,
					message: "ARIA has no attribute " + check.Quote(attr.Name) + "." + check.DidYouMean(attr.Name, (^aria.Attrs(0)).Names())})
			}
		} else if wanted := valueFault(known, strings.TrimSpace(attr.Value)); wanted != "" {
			t.report(fault{rule: ariaValue, node: n, attr: attr, evenHidden: true, twin: twinARIAValue,
				unsure:  t.rendering == nil && t.scripted && strings.Contains(attr.Value, "{"),
				message: attr.Name + " cannot be " + check.Quote(attr.Value) + ". Use " + wanted + "."})
		}
	}
}

// valueFault says what an attribute takes, unless value is that. An empty value is as good as none.
func valueFault(attribute *aria.Attribute, value string) (wanted string) {
	if value == "" {
		return ""
	}
	switch attribute.Type {
	case aria.Token, aria.Tokens:
		for token := range strings.FieldsSeq(value) {
			if !slices.Contains(attribute.Tokens, strings.ToLower(token)) || attribute.Type == aria.Token && token != value {
				return "one of: " + strings.Join(attribute.Tokens, ", ")
			}
		}
	case aria.IDRef:
		return when(strings.ContainsAny(value, " \t\n\f\r"), "a single id")
	case aria.Ordinal, aria.Count:
		_, err := strconv.ParseInt(value, 10, 64)
		return when(err != nil, "a whole number")
	case aria.Number:
		_, err := strconv.ParseFloat(value, 64)
		return when(err != nil || strings.Trim(value, "0123456789+-.eE") != "", "a number")
	}
	return ""
}

func (t *tree) checkPermitted(n *page.Node, role aria.Role, present aria.Attrs) {
	// ARIA 1.3 gives the header and footer of a section roles of their own.
	if role == "generic" && (t.opaque(n) || n.Tag == tag.Header || n.Tag == tag.Footer) || n.Namespace == page.MathMLNamespace {
		return
	}
	unsupported := present &^ (aria.Global | role.Definition().Supported | nativeAttrs(n, role))
	for name := range (unsupported | present&role.Prohibited()).Names() {
		attr, bit := n.Attr(name), aria.LookupAttribute(name).Bit
		f := fault{rule: ariaPermitted, node: n, attr: attr, subject: name + " " + string(role), twin: twinARIAAllowed}
		switch {
		case bit&unsupported != 0:
			f.message = describe(n) + " does not support " + name + ". " + ariaPermitted.Fix
			if bit&role.Definition().Withdrawn != 0 {
				f.unsure, f.twin = true, twinARIAWithdrawn
			}
		case blank(attr.Value):
			continue
		default:
			f.message = describe(n) + " has no role that takes " + name + ", so it may never be read out. Use text, or add a role such as img or group."
			f.twin = when(bit&aria.Naming != 0, twinARIAName)
			// ARIA 1.2 lets these be named, and 1.3 does not.
			f.unsure = slices.Contains([]aria.Role{"definition", "mark", "term", "time"}, role)
		}
		t.report(f)
	}
}

// nativeAttrs returns what ARIA in HTML allows on an element beyond what its role takes.
func nativeAttrs(n *page.Node, role aria.Role) aria.Attrs {
	switch {
	case role == "listbox":
		return aria.Expanded
	case n.Tag == tag.Li && role == "generic":
		return aria.Role("listitem").Definition().Supported
	case role != "":
		return 0
	}
	switch n.Tag {
	case tag.Audio, tag.Video:
		return aria.Role("application").Definition().Supported
	case tag.Input:
		return aria.Role("textbox").Definition().Supported
	case tag.Summary:
		return aria.Role("button").Definition().Supported
	}
	return 0
}

func (t *tree) checkRequired(n *page.Node, role aria.Role) {
	required := role.Definition().Required
	switch {
	case role == "separator" && t.focusable(n):
		required |= aria.ValueNow
	case needsControls(n, role):
		required |= aria.Controls
	}
	for name := range (required &^ nativeStates(n)).Names() {
		if blank(n.Value(name)) {
			t.report(fault{rule: ariaRequired, node: n, subject: name + " " + string(role),
				twin:    when(!n.Has(name) && aria.LookupAttribute(name).Bit&role.Definition().Required != 0, twinARIARequired),
				message: describe(n) + " needs " + name + ". Add it, or use the native element."})
		}
	}
}

func needsControls(n *page.Node, role aria.Role) bool {
	return role == "scrollbar" || role == "combobox" && isTrue(n, "aria-expanded")
}

// nativeStates returns the states that an element has by itself.
func nativeStates(n *page.Node) aria.Attrs {
	switch aria.ImplicitRole(n) {
	case "checkbox", "radio":
		return aria.Checked
	case "heading":
		return aria.Level
	case "meter", "progressbar", "slider", "spinbutton":
		return aria.ValueNow
	}
	return 0
}

func (t *tree) checkControls(n *page.Node, role aria.Role) {
	attr := n.Attr("aria-controls")
	if attr == nil || blank(attr.Value) || !needsControls(n, role) {
		return
	}
	for id := range strings.FieldsSeq(attr.Value) {
		if t.doc.ByIDFrom(n, id) != nil {
			return
		}
	}
	t.report(fault{rule: ariaControls, node: n, attr: attr, twin: twinARIAReference,
		unsure:  t.rendering == nil && (t.scripted || t.doc.Partial),
		message: "aria-controls names " + check.Quote(attr.Value) + ", but no element in the same tree has that id."})
}
