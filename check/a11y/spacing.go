package a11y

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/css"
)

func spacingRule(property, act, bad, good string) *check.Rule {
	paragraph := func(value string) check.Example {
		return body(`<p style="width: 8em; ` + property + `: ` + value + ` !important">Ferries leave every hour from the north pier.</p>`)
	}
	return &check.Rule{
		ID: "a11y/" + property, Severity: check.Error, NeedsBrowser: true,
		Title: "Tight " + property + " that readers cannot change",
		Why:   "People with dyslexia or low vision widen the spacing of text. Their style sheets cannot override !important in a style attribute.",
		Fix:   "Remove !important, or use at least " + good + ".",
		Spec:  actRules + act + "/", ACT: []string{act}, WCAG: []string{"1.4.12"}, Level: check.LevelAA,
		Bad: paragraph(bad), Good: paragraph(good),
	}
}

var (
	letterSpacing = spacingRule("letter-spacing", "24afc2", "0", "0.12em")
	wordSpacing   = spacingRule("word-spacing", "9e45ec", "0", "0.16em")
	lineHeight    = spacingRule("line-height", "78fd32", "1.1", "1.5")
)

// spacing is a property and the least share of the font size that readers must be able to give it.
type spacing struct {
	rule     *check.Rule
	property string
	least    float32
	of       func(*page.Style) float32
}

var spacings = []spacing{
	{letterSpacing, "letter-spacing", 0.12, func(s *page.Style) float32 { return s.LetterSpacing }},
	{wordSpacing, "word-spacing", 0.16, func(s *page.Style) float32 { return s.WordSpacing }},
	{lineHeight, "line-height", 1.5, func(s *page.Style) float32 { return s.LineHeight }},
}

func (t *tree) checkSpacing(n *page.Node) {
	style := n.Attr("style")
	if !strings.Contains(style.Value, "!") {
		return
	}
	for _, s := range spacings {
		if _, forced := s.declared(style.Value); forced && t.tooTight(n, s) {
			t.report(fault{rule: s.rule, node: n, attr: style, subject: s.property,
				message: fmt.Sprintf("%s is below %g times the font size, and !important keeps readers from widening it. Remove !important.", s.property, s.least)})
		}
	}
}

// declared reports whether a style attribute gives the property a value of its own, and an important one.
func (s spacing) declared(style string) (set, forced bool) {
	important := false
	for item := range css.Block(style) {
		if item.Kind == css.Declaration && item.Name.Name() == s.property && (item.Important || !important) {
			important = item.Important
			set = !slices.ContainsFunc([]string{"inherit", "unset", "revert", "revert-layer"}, item.Tokens.At(0).Is)
		}
	}
	return set, set && important
}

// tooTight reports whether some visible text inherits too small a value from an element.
func (t *tree) tooTight(element *page.Node, s spacing) bool {
	forced := t.rendering.Box(element).Style
	const rounding = 0.005
	for n := element.FirstChild; n != nil; {
		if set, _ := s.declared(n.Value("style")); set || n.Namespace != page.HTMLNamespace {
			n = after(n, element)
			continue
		}
		if text, seen := t.visibleText(n); seen {
			share := s.of(text.Style) / text.Style.FontSize
			inherits := s.of(text.Style) == s.of(forced) || max(share-s.of(forced)/forced.FontSize, s.of(forced)/forced.FontSize-share) < rounding
			wraps := text.Lines[len(text.Lines)-1].Y > text.Lines[0].Y
			if inherits && share < s.least-rounding && (wraps || s.rule != lineHeight) {
				return true
			}
		}
		n = n.Following(element)
	}
	return false
}
