package a11y

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"webvet/check"
	"webvet/check/aria"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

var formRules = []*check.Rule{autocompleteValue, labelInName}

var autocompleteValue = &check.Rule{
	ID: "a11y/autocomplete-value", Severity: check.Error,
	Title: "Unknown purpose of a field",
	Why:   "Browsers and assistive tools fill in and explain a field by its autocomplete value, and know only those that HTML lists.",
	Fix:   `Use one of HTML's field names, such as "email" or "shipping postal-code", or "off".`,
	Spec:  actRules + "73f2c2/", ACT: []string{"73f2c2"}, WCAG: []string{"1.3.5"}, Level: check.LevelAA,
	Bad:  body(`<label>Postcode <input autocomplete="zip"></label>`),
	Good: body(`<label>Postcode <input autocomplete="postal-code"></label>`),
}

var labelInName = &check.Rule{
	ID: "a11y/label-in-name", Severity: check.Error,
	Title: "Name that lacks the visible label",
	Why:   "People who use voice control say the words that they see. If those are not in the name, nothing happens.",
	Fix:   "Start the name with the visible words, or remove aria-label.",
	Spec:  actRules + "2ee8b8/", ACT: []string{"2ee8b8"}, WCAG: []string{"2.5.3"}, Level: check.LevelA,
	Bad:  body(`<button aria-label="Submit the form">Book now</button>`),
	Good: body(`<button aria-label="Book now for two">Book now</button>`),
}

func (t *tree) checkAutocomplete(n *page.Node) {
	attr := n.Attr("autocomplete")
	if attr == nil || blank(attr.Value) || t.disabled(n) || isTrue(n, "aria-disabled") {
		return
	}
	if n.Tag == tag.Input && slices.Contains([]string{"button", "checkbox", "file", "image", "radio", "reset", "submit"}, aria.InputType(n)) {
		return
	}
	if sign, _ := t.tabindex(n); sign < 0 && t.state(n)&hasRole != 0 && !t.role(n).Is(aria.Widget) {
		return
	}
	if invalid := microsyntax.Autocomplete(strings.TrimSpace(attr.Value)); invalid != nil && !invalid.Warning {
		t.report(fault{rule: autocompleteValue, node: n, attr: attr, twin: twinAttributeValue,
			message: "autocomplete cannot be " + check.Quote(attr.Value) + ". " + invalid.Message})
	}
}

func (t *tree) checkLabelInName(n *page.Node, role aria.Role) {
	if !role.Is(aria.Widget) || !role.Is(aria.NameFromContent) || !n.Has("aria-label") && !n.Has("aria-labelledby") {
		return
	}
	var shown strings.Builder
	steps := 0
	if !t.addVisibleText(&shown, n, &steps) {
		return
	}
	text := collapse(shown.String())
	label := words(withoutAsides(text))
	// A lone letter is a symbol, such as the X that closes a dialog.
	if label == "" || utf8.RuneCountInString(label) == 1 && !startsWithDigit(label) {
		return
	}
	fullName := t.nameOf(n)
	name := words(fullName)
	if fullName == "" || len(t.name) >= nameLimit || strings.Contains(" "+name+" ", " "+label+" ") ||
		strings.Contains(" "+words(withoutAsides(fullName))+" ", " "+label+" ") {
		return
	}
	// Speech may bridge a hyphen or an abbreviation, and of a long text only a part is the label.
	const longLabel = 8
	nearly := strings.Contains(strings.ReplaceAll(name, " ", ""), strings.ReplaceAll(label, " ", "")) || strings.Count(label, " ") >= longLabel
	t.report(fault{rule: labelInName, node: n, unsure: nearly || t.rendering == nil && t.styled,
		message: describe(n) + " shows " + check.Quote(text) + ", but is named " + check.Quote(fullName) + ". " + labelInName.Fix})
}

// addVisibleText writes the text that people see in an element, and reports whether that can be told.
func (t *tree) addVisibleText(to *strings.Builder, n *page.Node, steps *int) bool {
	for at := n.FirstChild; at != nil; at = at.Next {
		if *steps++; *steps > walkLimit || to.Len() > nameLimit {
			return false
		}
		switch {
		case at.Type == page.ElementNode && t.state(at)&undisplayed == 0:
			gap, before := when(t.breaksLine(at), " "), to.Len()
			to.WriteString(gap)
			if !t.addVisibleText(to, at, steps) || t.rendering == nil && t.styled && at.Has("class") && !blank(to.String()[before:]) {
				return false
			}
			to.WriteString(gap)
		case at.Type != page.TextNode:
		case blank(at.Data), t.rendering == nil && t.state(n)&invisible == 0 && !namesIcons(n.Value("class")):
			to.WriteString(at.Data)
		case t.rendering != nil:
			if box, seen := t.visibleText(at); seen && !namesIcons(box.Style.FontFamily) {
				to.WriteString(at.Data)
			}
		}
	}
	return true
}

// namesIcons reports whether a class or font family is that of an icon font, which draws words as pictures.
func namesIcons(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), ",")
	return strings.Contains(first, "icon") || strings.Contains(first, "symbols") || strings.Contains(first, "awesome")
}

// withoutAsides drops what stands in round brackets.
func withoutAsides(text string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == '(':
			depth++
		case r == ')' && depth > 0:
			depth--
		case depth == 0:
			return r
		}
		return ' '
	}, text)
}

// words reduces text to its words in lower case, with single spaces. In a script
// that is written without spaces, each character is a word.
func words(text string) string {
	var reduced strings.Builder
	for _, r := range norm.NFKD.String(text) {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
			reduced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r), unicode.IsDigit(r):
			reduced.WriteRune(unicode.ToLower(r))
		case !unicode.In(r, unicode.Mark, unicode.Cf):
			reduced.WriteByte(' ')
		}
	}
	return collapse(reduced.String())
}
