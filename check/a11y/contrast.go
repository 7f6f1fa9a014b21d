package a11y

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

var contrastRules = []*check.Rule{minimumContrast, enhancedContrast, linkColorOnly}

var minimumContrast = &check.Rule{
	ID: "a11y/contrast", Severity: check.Error, NeedsBrowser: true,
	Title: "Text with too little contrast",
	Why:   "People with low vision, and anyone in sunlight, need a contrast of 4.5:1, or 3:1 for large text. Where an image, gradient or shadow may decide it, this is a warning.",
	Fix:   "Make the text darker and the background lighter, or the reverse.",
	Spec:  actRules + "afw4f7/", ACT: []string{"afw4f7", "09o5cg"}, WCAG: []string{"1.4.3"}, Level: check.LevelAA,
	Bad:  body(`<p style="color: #999">No ferries today</p>`),
	Good: body(`<p style="color: #444">No ferries today</p>`),
}

var enhancedContrast = &check.Rule{
	ID: "a11y/contrast-enhanced", Severity: check.Error, NeedsBrowser: true,
	Title: "Text with too little contrast for level AAA",
	Why:   "Level AAA asks for a contrast of 7:1, or 4.5:1 for large text. Text that fails level AA as well is listed under a11y/contrast.",
	Fix:   "Make the text darker and the background lighter, or the reverse.",
	Spec:  actRules + "09o5cg/", ACT: []string{"09o5cg"}, WCAG: []string{"1.4.6"}, Level: check.LevelAAA,
	Bad:  body(`<p style="color: #707070">No ferries today</p>`),
	Good: body(`<p style="color: #444">No ferries today</p>`),
}

var linkColorOnly = &check.Rule{
	ID: "a11y/link-color-only", Severity: check.Warning, NeedsBrowser: true,
	Title: "Link that only its colour marks",
	Why:   "People who do not see the hue cannot find a link in running text, unless it is underlined or has a contrast of 3:1 with that text.",
	Fix:   "Underline links in running text.",
	Spec:  "https://www.w3.org/WAI/WCAG22/Techniques/failures/F73", WCAG: []string{"1.4.1"}, Level: check.LevelA,
	Bad:  body(`<p>Ferries leave every hour, as the <a href="/times" style="color: navy; text-decoration: none">timetable</a> shows.</p>`),
	Good: body(`<p>Ferries leave every hour, as the <a href="/times" style="color: navy">timetable</a> shows.</p>`),
}

// contrastCheck judges the texts of one document.
type contrastCheck struct {
	*backdrops
	// inactiveLabels holds the labels of disabled controls.
	inactiveLabels map[*page.Node]bool
}

func (t *tree) checkContrast() {
	if !t.Enabled(minimumContrast) && !t.Enabled(enhancedContrast) {
		return
	}
	c := contrastCheck{backdrops: newBackdrops(t), inactiveLabels: t.inactiveLabels()}
	for _, n := range t.doc.Elements {
		if n.Namespace != page.HTMLNamespace || t.state(n)&undisplayed != 0 {
			continue
		}
		for text := n.FirstChild; text != nil; text = text.Next {
			if text.Type == page.TextNode && strings.ContainsFunc(text.Data, isWordCharacter) && c.judge(text) {
				break
			}
		}
	}
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// judge reports whether it found a fault in a text.
func (c *contrastCheck) judge(text *page.Node) bool {
	box := c.rendering.Texts[text]
	line := c.firstVisibleLine(text, box)
	if !line.seen() || box.Style.Color.A == 0 {
		return false
	}
	found := c.behind(text.Parent, box, line)
	worst, lowest, highest := found.plain, found.plain.contrast(), found.plain.contrast()
	for i, variant := range found.variants {
		ratio := variant.contrast()
		if highest = max(highest, ratio); i == 0 || ratio < lowest {
			worst, lowest = variant, ratio
		}
	}
	minimum, enhanced := 4.5, 7.0
	if box.Style.FontSize >= 24 || box.Style.FontSize >= 18.66 && box.Style.FontWeight >= 700 {
		minimum, enhanced = 3, 4.5
	}
	rule, needed := minimumContrast, minimum
	if lowest >= minimum || !c.Enabled(minimumContrast) {
		rule, needed = enhancedContrast, enhanced
	}
	// Text in the very colour of its background is hidden rather than faint.
	if lowest >= needed || highest < 1.01 && !found.picture || !c.Enabled(rule) || c.exempt(text, box.Style) {
		return false
	}
	colors := worst.text.String() + " on " + worst.ground.String()
	f := fault{rule: rule, node: text.Parent, subject: colors,
		unsure: found.picture || found.doubtful || highest >= needed || c.state(text.Parent)&ariaHidden != 0}
	quoted, ratio := check.Quote(check.Clip(collapse(text.Data), 40)), math.Floor(lowest*100)/100
	switch {
	case found.picture:
		f.message = fmt.Sprintf("%s stands on an image, and without it has a contrast of %g:1 (%s). Check that it has %g:1 with the image.", quoted, ratio, colors, needed)
	case highest >= needed:
		f.message = fmt.Sprintf("%s has a gradient or shadow behind it, with a contrast as low as %g:1 (%s). Check that it has %g:1 throughout.", quoted, ratio, colors, needed)
	default:
		f.message = fmt.Sprintf("%s has a contrast of %g:1 (%s), and needs %g:1. Change one of the colours.", quoted, ratio, colors, needed)
	}
	c.report(f)
	return true
}

// exempt reports whether a text is a symbol, or belongs to a disabled control.
func (c *contrastCheck) exempt(text *page.Node, style *page.Style) bool {
	lone := utf8.RuneCountInString(strings.TrimSpace(text.Data)) == 1
	for at := range lineage(text.Parent) {
		if c.inactive(at) || c.inactiveLabels[at] || lone && at.Has("aria-label") {
			return true
		}
	}
	return namesIcons(style.FontFamily)
}

func (t *tree) inactive(n *page.Node) bool {
	if t.state(n)&hasARIA != 0 && isTrue(n, "aria-disabled") {
		role := t.role(n)
		return n.Tag == tag.A || role == "group" || role.Is(aria.Widget)
	}
	return t.disabled(n)
}

func (t *tree) inactiveLabels() map[*page.Node]bool {
	labels := map[*page.Node]bool{}
	for _, n := range t.notable {
		if t.inactive(n) {
			for _, label := range t.labelsOf(n) {
				labels[label] = true
			}
			for id := range strings.FieldsSeq(n.Value("aria-labelledby")) {
				labels[t.doc.ByIDFrom(n, id)] = true
			}
		}
	}
	return labels
}

// checkLinkColor judges a link that has a sentence right beside it.
func (t *tree) checkLinkColor(link *page.Node) {
	const sentence = 20
	var around *page.Style
	for _, text := range []*page.Node{link.Prev, link.Next} {
		if text != nil && text.Type == page.TextNode && len(strings.TrimSpace(text.Data)) >= sentence {
			around = t.rendering.Texts[text].Style
		}
	}
	own := t.rendering.Box(link).Style
	if around == nil || !t.visible(link) || own.Display != "inline" || own.Color == around.Color || t.standsOut(link, around) {
		return
	}
	for n := range descendants(link) {
		if n.Type == page.ElementNode && t.standsOut(n, around) {
			return
		}
	}
	colors := pixels{paintOf(own.Color), paintOf(around.Color)}
	if ratio := colors.contrast(); ratio < 3 && own.Color.A == 1 && around.Color.A == 1 {
		t.report(fault{rule: linkColorOnly, node: link, subject: colors.text.String(),
			message: fmt.Sprintf("Only its colour tells the link from the text around it, with a contrast of %g:1 (%s and %s). Underline it, or reach 3:1.",
				math.Floor(ratio*100)/100, colors.text, colors.ground)})
	}
}

// standsOut reports whether more than colour tells an element from the text around it.
func (t *tree) standsOut(n *page.Node, around *page.Style) bool {
	box := t.rendering.Box(n)
	style := box.Style
	return style != nil && (isPicture(n) || n.Tag == tag.Em || n.Tag == tag.I || box.Before != nil || box.After != nil ||
		style.TextDecorationLine != "none" || style.BorderBottomWidth > 0 || style.BackgroundImage || style.BackgroundColor.A > 0 ||
		style.FontWeight != around.FontWeight || style.FontSize != around.FontSize || style.FontFamily != around.FontFamily)
}
