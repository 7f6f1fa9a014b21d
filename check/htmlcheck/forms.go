package htmlcheck

import (
	"strings"

	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// submissionNames are the attributes with which a submit button overrides its form.
const submissionNames = "formaction formenctype formmethod formnovalidate formtarget"

func formElements(m *models) []element {
	encodingType := keywords("application/x-www-form-urlencoded multipart/form-data text/plain")
	method := keywords("get post dialog")
	listed := values{"form": microsyntax.ID, "name": microsyntax.NonEmpty}
	button := listed.with(values{
		"formaction": microsyntax.NonEmptyURL, "formenctype": encodingType, "formmethod": method,
		"formtarget": microsyntax.NavigableTarget, "popovertarget": microsyntax.ID,
		"popovertargetaction": keywords("toggle show hide"), "value": nil,
	})
	typed := values{
		"dirname": microsyntax.NonEmpty, "maxlength": microsyntax.NonNegativeInteger, "minlength": microsyntax.NonNegativeInteger,
		"placeholder": nil, "autocomplete": nil,
	}
	number := microsyntax.Float

	return []element{
		{names: "form", is: flow, holds: m.flow, excludes: "form", flags: "novalidate",
			values: values{
				"accept-charset": keywords("utf-8"), "action": microsyntax.NonEmptyURL, "autocomplete": keywords("on off"),
				"enctype": encodingType, "method": method, "name": microsyntax.NonEmpty, "target": microsyntax.NavigableTarget,
				"rel": microsyntax.FormRel,
			}},
		{names: "label", is: inline, holds: m.phrasing, excludes: "label", interactive: always,
			values: values{"for": microsyntax.ID}, check: (*walker).checkLabel},
		{names: "input", is: inline, holds: m.nothing, interactive: isLabelable, check: (*walker).checkInput,
			flags:  "alpha checked disabled formnovalidate multiple readonly required webkitdirectory",
			values: button.with(typed).with(inputValues())},
		{names: "button", is: inline, holds: m.phrasing, interactive: always, check: (*walker).checkButton,
			flags:  "disabled formnovalidate",
			values: button.with(values{"type": keywords("submit reset button"), "command": command(), "commandfor": microsyntax.ID})},
		{names: "select", is: inline, interactive: always, check: (*walker).checkSelect, flags: "disabled multiple required",
			values: listed.with(values{"size": microsyntax.PositiveInteger, "autocomplete": nil}),
			holds: sequence("an optional <button>, then <option>, <optgroup>, <hr> and <div> elements",
				optional(tag.Button), anyOf(tag.Option, tag.Optgroup, tag.Hr, tag.Div, tag.Noscript)).withScripts()},
		{names: "datalist", is: inline,
			holds: sequence("only <option> elements, text and inline elements", step{kinds: phrasing | text, tags: []tag.ID{tag.Option}})},
		{names: "optgroup", home: "<select>", values: values{"label": nil}, flags: "disabled", check: (*walker).checkOptgroup,
			holds: sequence("an optional <legend>, then <option> and <div> elements",
				optional(tag.Legend), anyOf(tag.Option, tag.Div, tag.Noscript)).withScripts()},
		{names: "option", home: "<select>, <optgroup> or <datalist>", excludes: "datalist object", check: (*walker).checkOption,
			values: values{"label": microsyntax.NonEmpty, "value": nil}, flags: "disabled selected",
			holds: sequence("only text, inline elements and <div>", step{kinds: phrasing | text, tags: []tag.ID{tag.Div}})},
		{names: "selectedcontent", is: inline, holds: m.nothing},
		{names: "textarea", is: inline, holds: m.textOnly, interactive: always, check: (*walker).checkTextarea,
			flags: "disabled readonly required", values: listed.with(typed).with(values{
				"cols": microsyntax.PositiveInteger, "rows": microsyntax.PositiveInteger, "wrap": keywords("soft hard"),
			})},
		{names: "output", is: inline, holds: m.phrasing, values: listed.with(values{"for": microsyntax.IDRefs}), check: (*walker).checkControl},
		{names: "progress", is: inline, holds: m.phrasing, excludes: "progress", check: (*walker).checkProgress,
			values: values{"value": microsyntax.NonNegativeFloat, "max": microsyntax.PositiveFloat}},
		{names: "meter", is: inline, holds: m.phrasing, excludes: "meter", check: (*walker).checkMeter,
			values: values{"value": number, "min": number, "max": number, "low": number, "high": number, "optimum": number}},
		{names: "fieldset", is: flow, values: listed, flags: "disabled", check: (*walker).checkFormOwner,
			holds: sequence("at most one <legend>, before all else", optional(tag.Legend), flowStep)},
		{names: "legend", holds: m.caption, home: "<fieldset> or <optgroup>"},
	}
}

func command() microsyntax.Func {
	builtIn := keywords("toggle-popover show-popover hide-popover close request-close show-modal")
	return func(value string) *microsyntax.Fault {
		if strings.HasPrefix(value, "--") {
			return nil
		}
		fault := builtIn(value)
		if fault != nil {
			fault.Message += ` A command of your own starts with "--".`
		}
		return fault
	}
}

func isLabelable(n *page.Node) bool {
	switch n.Tag {
	case tag.Button, tag.Meter, tag.Output, tag.Progress, tag.Select, tag.Textarea:
		return true
	case tag.Input:
		return !is(n, "type", "hidden")
	}
	// A script may make any custom element a form control.
	return isCustom(n)
}

func (w *walker) checkLabel(n *page.Node) {
	w.labelled = nil
	// A label that holds a control gets one report, at the control.
	if !holdsControl(n) || w.Doc.ByID(n.Value("for")) != nil {
		w.checkReference(n, "for", "a form control that is not hidden", isLabelable)
	}
}

func holdsControl(label *page.Node) bool {
	for n := label.FirstChild; n != nil && n.Tag != tag.Label; n = n.Following(label) {
		if n.Tag != tag.Other && isLabelable(n) {
			return true
		}
	}
	return false
}

// checkControl judges what all labelable elements share.
func (w *walker) checkControl(n *page.Node) {
	w.checkFormOwner(n)
	label := w.open[tag.Label]
	if label == nil || !isLabelable(n) || n.Tag == tag.Button && n.Parent.Tag == tag.Select {
		return
	}
	switch target := label.Attr("for"); {
	case w.labelled != nil:
		w.atElement(labelControl, n, "A <label> can hold only one control. Give this "+named(n)+" a label of its own.",
			note(label, "the label"), note(w.labelled, "its first control"))
	case target != nil && n.Value("id") != target.Value:
		w.atElement(labelControl, n, "This "+named(n)+" is in a <label> with "+written(target)+`, which is not its id. Make them the same, or remove "for".`,
			note(label, "the label"))
	}
	if w.labelled == nil {
		w.labelled = n
	}
}

func (w *walker) checkFormOwner(n *page.Node) {
	w.checkReference(n, "form", "a <form>", func(target *page.Node) bool { return target.Tag == tag.Form })
}

func (w *walker) checkButton(n *page.Node) {
	w.checkControl(n)
	if is(n, "type", "button") || is(n, "type", "reset") {
		for name := range strings.FieldsSeq(submissionNames) {
			w.forbid(n, "on a button that does not submit", name)
		}
	}
	w.checkReference(n, "commandfor", "the element to control", always)
	w.checkPopoverTarget(n)
	if n.Parent.Tag == tag.Select && !isDropDown(n.Parent) {
		w.atElement(misplacedElement, n, `Only a drop-down <select> can have a <button>. Remove it, or the select's "multiple" or "size".`)
	}
}

func (w *walker) checkPopoverTarget(n *page.Node) {
	w.checkReference(n, "popovertarget", `an element with "popover"`, having("popover"))
}

func (w *walker) checkTextarea(n *page.Node) {
	w.checkControl(n)
	w.checkValue(n, "autocomplete", autofillOf("textarea"))
	w.warnOfDisorder(n, "minlength", "maxlength")
	if is(n, "wrap", "hard") {
		w.require(n, "cols", `, which says where wrap="hard" breaks lines`)
	}
}
