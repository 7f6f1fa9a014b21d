package htmlcheck

import (
	"maps"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// inputType is one state of an input element's type attribute.
type inputType struct {
	// applies holds the attributes that this type takes, beyond those that all do.
	applies []string
	// value is the syntax of value, limit that of min and max.
	value, limit, step microsyntax.Func
}

func inputValues() values {
	return values{
		"accept": microsyntax.Accept, "alt": microsyntax.NonEmpty, "capture": keywords("user environment"),
		"colorspace": keywords("limited-srgb display-p3"), "height": microsyntax.NonNegativeInteger,
		"width": microsyntax.NonNegativeInteger, "list": microsyntax.ID, "pattern": nil, "placeholder": microsyntax.SingleLine,
		"size": microsyntax.PositiveInteger, "src": microsyntax.NonEmptyURL, "type": nil, "min": nil, "max": nil, "step": nil,
	}
}

func inputTypes() map[string]*inputType {
	const (
		password = "autocomplete dirname maxlength minlength pattern placeholder readonly required size value"
		line     = password + " list"
		slider   = "autocomplete list max min step value"
		stepped  = slider + " readonly required"
		button   = "popovertarget popovertargetaction"
	)
	fractions := microsyntax.Step
	wholes := func(value string) *microsyntax.Fault {
		if strings.EqualFold(value, "any") {
			return nil
		}
		return microsyntax.PositiveInteger(value)
	}
	plain := func(applies string, value microsyntax.Func) *inputType {
		return &inputType{applies: strings.Fields(applies), value: value}
	}
	ranged := func(applies string, value, step microsyntax.Func) *inputType {
		return &inputType{strings.Fields(applies), microsyntax.OrEmpty(value), value, step}
	}
	return map[string]*inputType{
		"hidden":         plain("autocomplete dirname value", nil),
		"text":           plain(line, microsyntax.SingleLine),
		"search":         plain(line, microsyntax.SingleLine),
		"tel":            plain(line, microsyntax.SingleLine),
		"url":            plain(line, microsyntax.OrEmpty(microsyntax.AbsoluteURL)),
		"email":          plain(line+" multiple", microsyntax.OrEmpty(microsyntax.Email)),
		"password":       plain(password, microsyntax.SingleLine),
		"date":           ranged(stepped, microsyntax.Date, wholes),
		"month":          ranged(stepped, microsyntax.Month, wholes),
		"week":           ranged(stepped, microsyntax.Week, wholes),
		"time":           ranged(stepped, microsyntax.Time, fractions),
		"datetime-local": ranged(stepped, microsyntax.LocalDateTime, fractions),
		"number":         ranged(stepped+" placeholder", microsyntax.Float, fractions),
		"range":          {strings.Fields(slider), microsyntax.Float, microsyntax.Float, fractions},
		"color":          plain("alpha autocomplete colorspace list value", microsyntax.OrEmpty(microsyntax.SimpleColor)),
		"checkbox":       plain("checked required value", nil),
		"radio":          plain("checked required value", nil),
		"file":           plain("accept capture multiple required webkitdirectory", nil),
		"submit":         plain(button+" dirname value "+submissionNames, nil),
		"image":          plain(button+" alt height src width "+submissionNames, nil),
		"reset":          plain(button+" value", nil),
		"button":         plain(button+" value", nil),
	}
}

func (w *walker) checkInput(n *page.Node) {
	w.checkControl(n)
	if n.Value("name") == "isindex" {
		w.reportValue(n, n.Attr("name"), "Old browsers submit a control of this name differently. Choose another.")
	}
	typeName := "text"
	if attr := n.Attr("type"); attr != nil {
		typeName = strings.ToLower(attr.Value)
	} else if w.provides(n, "type") {
		return
	}
	state := w.inputs[typeName]
	if state == nil {
		w.reportValue(n, n.Attr("type"), "There is no such type, so browsers show a text field."+check.DidYouMean(typeName, maps.Keys(w.inputs)))
		return
	}
	for i := range n.Attrs {
		w.checkInputAttribute(n, &n.Attrs[i], typeName, state)
	}
	w.warnOfDisorder(n, "minlength", "maxlength")
	switch typeName {
	case "number", "range":
		w.warnOfDisorder(n, "min", "max")
	case "image":
		w.require(n, "alt", ", which is the text of the button")
	case "button":
		if n.Value("value") == "" && (n.Has("value") || !w.provides(n, "value")) {
			w.reportMissing(missingAttribute, n, "value", `<input type="button"> needs a "value", which is the text of the button.`)
		}
	}
}

func (w *walker) checkInputAttribute(n *page.Node, attr *page.Attr, typeName string, state *inputType) {
	name := attr.Name
	if !slices.Contains(state.applies, name) {
		own := w.elements[tag.Input].attributes[name]
		if own != nil && own.obsolete == "" && name != "type" && name != "name" && name != "form" && name != "disabled" {
			w.reportInapplicable(n, attr, typeName)
		}
		return
	}
	switch name {
	case "value":
		if typeName == "email" && n.Has("multiple") {
			w.checkValue(n, name, microsyntax.OrEmpty(microsyntax.Emails))
		} else {
			w.checkValue(n, name, state.value)
		}
	case "min", "max":
		w.checkValue(n, name, state.limit)
	case "step":
		w.checkValue(n, name, state.step)
	case "autocomplete":
		w.checkValue(n, name, autofillOf(typeName))
	case "list":
		w.checkReference(n, name, "a <datalist>", func(target *page.Node) bool { return target.Tag == tag.Datalist })
	case "popovertarget":
		w.checkPopoverTarget(n)
	}
}

func (w *walker) reportInapplicable(n *page.Node, attr *page.Attr, typeName string) {
	var types []string
	for name, state := range w.inputs {
		if slices.Contains(state.applies, attr.Name) {
			types = append(types, name)
		}
	}
	slices.Sort(types)
	report := w.atAttribute
	if attr.Name == "size" && typeName != "number" && typeName != "range" && typeName != "hidden" {
		report = w.warnAtAttribute
	}
	report(misplacedAttribute, n, attr,
		check.Quote(attr.Name)+" does nothing on an <input> of type "+typeName+". Remove it, or use the type "+either(types)+".")
}
