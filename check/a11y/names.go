package a11y

import (
	"path"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

var nameRules = []*check.Rule{
	imageName, imageButtonName, svgName, linkName, buttonName, fieldName, headingName,
	frameName, objectName, summaryName, menuItemName, widgetName, dialogName,
}

var imageName = &check.Rule{
	ID: "a11y/image-name", Severity: check.Error,
	Title: "Image without a text alternative",
	Why:   "A screen reader has nothing to say for the image, or reads out its file name.",
	Fix:   `Describe the image in alt, or in aria-label if it is no img. Give decoration alt="".`,
	Spec:  actRules + "23a2a8/", ACT: []string{"23a2a8"}, WCAG: []string{"1.1.1"}, Level: check.LevelA,
	Bad:  body(`<img src="harbour.jpg">`),
	Good: body(`<img src="harbour.jpg" alt="Boats in the harbour">`),
}

var imageButtonName = &check.Rule{
	ID: "a11y/image-button-name", Severity: check.Error,
	Title: "Image button without a name",
	Why:   "People who cannot see the image do not learn what the button does.",
	Fix:   "Say what the button does in alt.",
	Spec:  actRules + "59796f/", ACT: []string{"59796f"}, WCAG: []string{"1.1.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<input type="image" src="lens.png">`),
	Good: body(`<input type="image" src="lens.png" alt="Find">`),
}

var svgName = &check.Rule{
	ID: "a11y/svg-name", Severity: check.Error,
	Title: "SVG graphic without a name",
	Why:   "Its role announces a graphic, but nothing says what it shows.",
	Fix:   `Add a title child or aria-label. Give decoration aria-hidden="true".`,
	Spec:  actRules + "7d6734/", ACT: []string{"7d6734"}, WCAG: []string{"1.1.1"}, Level: check.LevelA,
	Bad:  body(`<svg role="img"><path d="M0 9L9 0"/></svg>`),
	Good: body(`<svg role="img"><title>Sales are rising</title><path d="M0 9L9 0"/></svg>`),
}

var linkName = &check.Rule{
	ID: "a11y/link-name", Severity: check.Error,
	Title: "Link without a name",
	Why:   `A screen reader says only "link", and voice control has no words to reach it by.`,
	Fix:   "Put text in the link, give its image alt text, or add aria-label.",
	Spec:  actRules + "c487ae/", ACT: []string{"c487ae"}, WCAG: []string{"2.4.4", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<a href="/cart"><img src="cart.png" alt=""></a>`),
	Good: body(`<a href="/cart"><img src="cart.png" alt="Cart"></a>`),
}

var buttonName = &check.Rule{
	ID: "a11y/button-name", Severity: check.Error,
	Title: "Button without a name",
	Why:   `A screen reader says only "button", and voice control has no words to reach it by.`,
	Fix:   "Put text in the button, or add aria-label if it shows only an icon.",
	Spec:  actRules + "97a4e1/", ACT: []string{"97a4e1"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<button><img src="bin.png" alt=""></button>`),
	Good: body(`<button aria-label="Delete"><img src="bin.png" alt=""></button>`),
}

var fieldName = &check.Rule{
	ID: "a11y/field-name", Severity: check.Error,
	Title: "Form field without a label",
	Why:   "Text that merely stands beside a field is not read out with it, so people do not learn what to enter.",
	Fix:   "Wrap the field in a label, point a label's for at its id, or add aria-label.",
	Spec:  actRules + "e086e5/", ACT: []string{"e086e5"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`Town <input name="town">`),
	Good: body(`<label>Town <input name="town"></label>`),
}

var headingName = &check.Rule{
	ID: "a11y/heading-name", Severity: check.Error,
	Title: "Empty heading",
	Why:   "People move through a page by its headings. An empty one marks a section that is not there, or does not say what it is.",
	Fix:   "Give the heading text, or remove it.",
	Spec:  actRules + "ffd0e9/", ACT: []string{"ffd0e9"}, WCAG: []string{"1.3.1"}, Level: check.LevelA,
	Bad:  body(`<h1><img src="logo.png" alt=""></h1>`),
	Good: body(`<h1><img src="logo.png" alt="Harbour News"></h1>`),
}

var frameName = &check.Rule{
	ID: "a11y/frame-name", Severity: check.Error,
	Title: "Frame without a title",
	Why:   "People who use a screen reader must enter the frame to learn what it holds.",
	Fix:   "Say what the frame holds in title.",
	Spec:  actRules + "cae760/", ACT: []string{"cae760"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<iframe src="/map"></iframe>`),
	Good: body(`<iframe src="/map" title="Map of the harbour"></iframe>`),
}

var objectName = &check.Rule{
	ID: "a11y/object-name", Severity: check.Error,
	Title: "Embedded image or media without a name",
	Why:   "The content of an object element is read only when its file fails to load, so it is no text alternative.",
	Fix:   "Add aria-label or title.",
	Spec:  actRules + "8fc3b6/", ACT: []string{"8fc3b6"}, WCAG: []string{"1.1.1"}, Level: check.LevelA,
	Bad:  body(`<object data="tides.png"></object>`),
	Good: body(`<object data="tides.png" aria-label="High tide is at noon"></object>`),
}

var summaryName = &check.Rule{
	ID: "a11y/summary-name", Severity: check.Error,
	Title: "Summary without a name",
	Why:   "The control that opens the details does not say what they are.",
	Fix:   "Put text in the summary, or add aria-label.",
	Spec:  actRules + "2t702h/", ACT: []string{"2t702h"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<details><summary></summary>Two pounds</details>`),
	Good: body(`<details><summary>Fares</summary>Two pounds</details>`),
}

var menuItemName = &check.Rule{
	ID: "a11y/menuitem-name", Severity: check.Error,
	Title: "Menu item without a name",
	Why:   "A screen reader cannot say what the item does.",
	Fix:   "Put text in the item, or add aria-label.",
	Spec:  actRules + "m6b1q3/", ACT: []string{"m6b1q3"}, WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<div role="menu"><div role="menuitem"></div></div>`),
	Good: body(`<div role="menu"><div role="menuitem">Print</div></div>`),
}

var widgetName = &check.Rule{
	ID: "a11y/widget-name", Severity: check.Error,
	Title: "Widget without a name",
	Why:   "ARIA requires a name for a tab, tree item, option, meter and progress bar. Without one, only its kind is read out.",
	Fix:   "Add aria-label or aria-labelledby, or text where the role takes its name from its content.",
	Spec:  "https://www.w3.org/TR/wai-aria-1.2/#namefromauthor", WCAG: []string{"4.1.2"}, Level: check.LevelA,
	Bad:  body(`<div role="progressbar" aria-valuenow="40"></div>`),
	Good: body(`<div role="progressbar" aria-valuenow="40" aria-label="Upload"></div>`),
}

var dialogName = &check.Rule{
	ID: "a11y/dialog-name", Severity: check.Warning,
	Title: "Dialog without a name",
	Why:   "When focus moves into the dialog, a screen reader cannot say what it is about.",
	Fix:   "Point aria-labelledby at the dialog's heading, or add aria-label.",
	Spec:  "https://www.w3.org/TR/wai-aria-1.2/#dialog",
	Bad:   body(`<div role="dialog"><h2>Leave?</h2></div>`),
	Good:  body(`<div role="dialog" aria-labelledby="ask"><h2 id="ask">Leave?</h2></div>`),
}

func (t *tree) checkName(n *page.Node, role aria.Role) {
	rule := t.nameRule(n, role)
	if rule == nil || t.named(n) {
		return
	}
	f := fault{rule: rule, node: n, message: describe(n) + " has no accessible name. " + rule.Fix}
	switch {
	case n.Tag == tag.Img && rule == imageName:
		f.message = `<img> has no text alternative. Describe the image in alt, or give it alt="" if it is decoration.`
		f.twin = when(!n.Has("alt") && t.state(n)&(hasRole|hasARIA) == 0 && n.Parent.Tag != tag.Figure, twinImageAlt)
		// HTML lets the caption of a figure stand in for alt.
		f.unsure = n.Parent.Tag == tag.Figure && t.named(n.Parent)
	case rule == imageButtonName, n.Tag == tag.Area:
		f.twin = when(!n.Has("alt"), twinRequiredAttribute)
	case rule == objectName:
		f.unsure = t.rendering == nil && n.FirstChild != nil
	case rule == fieldName && !labelable(n):
		f.message = describe(n) + " has no accessible name. Add aria-label or aria-labelledby: a label element names only native fields."
	case n.Tag == tag.A && n.EndTag == (page.Span{}) && n.Flags&page.Scripted == 0 && t.owner == nil && !pictured(n):
		f.message = "<a> is not closed where it should be, so browsers make an empty link of it. Add its end tag, and put no link in another."
		f.twin, f.unsure = twinInteractive, t.mayGainName(n, role)
	case t.mayGainName(n, role):
		f.unsure = true
		f.message += " A style sheet or script may supply one: --render tells."
	}
	t.report(f)
}

// nameRule returns the rule that requires an element to have a name, or nil.
func (t *tree) nameRule(n *page.Node, role aria.Role) *check.Rule {
	explicit := t.state(n)&hasRole != 0 && aria.ExplicitRole(n) != ""
	switch role {
	case "link", "doc-backlink", "doc-biblioref", "doc-glossref", "doc-noteref":
		return linkName
	case "heading":
		return headingName
	case "button":
		if n.Tag == tag.Input && aria.InputType(n) == "image" {
			return imageButtonName
		}
		return buttonName
	case "img", "graphics-document", "graphics-symbol":
		if n.Namespace == page.HTMLNamespace && role == "img" {
			return imageName
		}
		if n.Namespace == page.SVGNamespace && explicit {
			return svgName
		}
	case "checkbox", "combobox", "listbox", "menuitemcheckbox", "menuitemradio", "radio", "searchbox", "slider", "spinbutton", "switch", "textbox":
		return fieldName
	case "menuitem":
		return menuItemName
	case "meter", "option", "progressbar", "tab", "treeitem":
		if explicit {
			return widgetName
		}
	case "alertdialog", "dialog":
		return dialogName
	case "":
		return t.nativeNameRule(n)
	}
	return nil
}

// nativeNameRule is nameRule for the elements that have no role in ARIA.
func (t *tree) nativeNameRule(n *page.Node) *check.Rule {
	switch n.Tag {
	case tag.Input:
		return fieldName
	case tag.Summary:
		if opensDetails(n) {
			return summaryName
		}
	case tag.Iframe, tag.Frame:
		if sign, _ := t.tabindex(n); sign >= 0 {
			return frameName
		}
	case tag.Object:
		if t.embedsMedia(n) {
			return objectName
		}
	}
	return nil
}

var mediaExtensions = strings.Fields(".apng .avif .bmp .gif .ico .jpeg .jpg .png .svg .webp " +
	".aac .flac .m4a .mp3 .oga .ogg .opus .wav .m4v .mov .mp4 .ogv .webm")

// embedsMedia reports whether an object shows an image, audio or video, rather than a page or its fallback.
func (t *tree) embedsMedia(object *page.Node) bool {
	if t.rendering != nil {
		for child := range children(object) {
			if t.rendering.Box(child).Style != nil {
				return false
			}
		}
	}
	if kind, _, typed := strings.Cut(page.MediaType(object.Value("type")), "/"); typed {
		return kind == "image" || kind == "audio" || kind == "video"
	}
	return slices.Contains(mediaExtensions, extension(object.Value("data")))
}

func extension(ref string) string {
	if end := strings.IndexAny(ref, "?#"); end >= 0 {
		ref = ref[:end]
	}
	return strings.ToLower(path.Ext(strings.TrimSpace(ref)))
}

// mayGainName reports whether, without a browser, generated content or a script may yet name an element.
func (t *tree) mayGainName(n *page.Node, role aria.Role) bool {
	if t.rendering != nil {
		return false
	}
	if n.Tag == tag.Input {
		// These are often hidden behind a styled stand-in.
		kind := aria.InputType(n)
		return t.styled && (kind == "file" || (kind == "checkbox" || kind == "radio") && len(t.labelsOf(n)) > 0)
	}
	if n.Tag != tag.Summary && !role.Is(aria.NameFromContent) {
		return false
	}
	for at := range descendants(n) {
		if at.Type == page.ElementNode && t.opaque(at) {
			return true
		}
	}
	return t.opaque(n) || !pictured(n) && (t.styled || t.scripted)
}

func pictured(n *page.Node) bool {
	for at := range descendants(n) {
		if isPicture(at) {
			return true
		}
	}
	return false
}
