package grammar

import (
	"slices"
	"strings"

	"webvet/page/css"
)

// Value judges the value of a property. One that depends on var() or the like, or that
// uses a vendor's extension, is never Invalid.
func (j *Judge) Value(property *Grammar, value css.Tokens) *Fault {
	if len(value) == 1 && value[0].Kind == css.Ident && isWideKeyword(value[0].Name()) {
		return nil
	}
	if deferred, fault := j.substitution(value); deferred {
		return fault
	}
	m := &j.matcher
	m.unitless = j.Quirks && slices.Contains(unitlessProperties, property.Name)
	m.hashless = j.Quirks && slices.Contains(hashlessProperties, property.Name)
	fault := j.Match(property, value)
	m.unitless, m.hashless = false, false
	if fault == nil && strings.HasPrefix(property.Name, "grid") {
		return j.gridAreas(value)
	}
	return fault
}

// Color judges a colour that stands alone, as in a theme-color meta element. The error is a *Fault.
func Color(text string) error {
	return judgeText(text, func(j *Judge, tokens css.Tokens) *Fault { return j.Match(Property("color"), tokens) })
}

// Match judges tokens by a grammar alone.
func (j *Judge) Match(g *Grammar, tokens css.Tokens) *Fault {
	m := &j.matcher
	m.source = j.Source
	switch {
	case m.run(g.compiled(), tokens) || hasExtension(tokens):
		return nil
	case m.steps < 0:
		return faultAt(tokens, "This value is too intricate to check.").as(Unjudged)
	}
	return j.explain(g, tokens)
}

// substitution reports whether a value has a function that only the browser can fill in.
func (j *Judge) substitution(value css.Tokens) (found bool, fault *Fault) {
	for i := range value {
		if value[i].Kind != css.Function {
			continue
		}
		switch name := value[i].Name(); name {
		case "var":
			if first := value.At(i + 1); first.Kind == css.Ident && !strings.HasPrefix(first.Value, "--") {
				message := j.quote(value.Component(i)) + ` names no custom property: those start with "--".`
				return true, faultAt(value.Component(i), message).as(Doubtful)
			}
			found = true
		case "env", "attr", "if", "inherit", "ident", "first-valid", "random", "random-item", "toggle", "calc-mix", "constant":
			found = true
		default:
			found = found || strings.HasPrefix(name, "--")
		}
	}
	return found, nil
}

// vendors are listed so that "-space-between" is a slip, not the extension of a vendor "space".
var vendors = []string{
	"-webkit-", "-moz-", "-ms-", "-o-", "-khtml-", "-apple-", "-epub-", "-internal-", "-servo-", "-icab-", "-op-", "-xv-", "-wap-",
	"-atsc-", "-ah-", "-hp-", "-prince-", "-ro-", "-rim-", "-tc-", "-weasy-", "-adobe-", "-inkscape-", "-owg-", "-pie-", "-sand-",
	"-pre-", // Opera's -pre-wrap
}

func hasExtension(tokens css.Tokens) bool {
	for i := range tokens {
		if t := &tokens[i]; (t.Kind == css.Ident || t.Kind == css.Function) && slices.Contains(vendors, strings.TrimSuffix(t.Name(), css.Unprefixed(t.Name()))) {
			return true
		}
	}
	return false
}

// The properties that the Quirks Mode standard, sections 3.1 and 3.2, is lenient with.
var (
	hashlessProperties = []string{
		"background-color", "border-color", "border-top-color", "border-right-color", "border-bottom-color", "border-left-color", "color",
	}
	unitlessProperties = []string{
		"background-position", "border-spacing", "border-top-width", "border-right-width", "border-bottom-width", "border-left-width",
		"border-width", "bottom", "clip", "font-size", "height", "left", "letter-spacing", "margin-right", "margin-left", "margin-top",
		"margin-bottom", "margin", "max-height", "max-width", "min-height", "min-width", "padding-top", "padding-right",
		"padding-bottom", "padding-left", "padding", "right", "text-indent", "top", "vertical-align", "width", "word-spacing",
	}
)
