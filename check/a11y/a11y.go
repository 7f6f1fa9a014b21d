// Package a11y checks WCAG 2.2, by the W3C's ACT rules. The same rules judge a tree that a
// browser rendered and one parsed from bytes; in the second, a fault that a style sheet or
// script could put right is only a warning.
package a11y

import (
	"cmp"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

// Checkers holds the family's one checker: its rules share a traversal.
var Checkers = []*check.Checker{{
	Input:    check.Rendered,
	Document: checkPage,
	Rules: slices.Concat(nameRules, attributeRules, structureRules, focusRules, languageRules,
		headRules, tableRules, formRules, mediaRules, purposeRules, outlineRules, contrastRules, layoutRules, probeRules),
}}

func checkPage(pass *check.Pass) {
	if doc := pass.Doc; doc.Root != nil && (doc.Kind == page.HTML || doc.Kind == page.XHTML) {
		in := inspection{Pass: pass, judgesLinks: pass.Enabled(sameLinkName) || pass.Enabled(vagueLinkName)}
		in.document(doc, nil, 0)
	}
}

// inspection is the state that a page shares with its frames.
type inspection struct {
	*check.Pass
	// selected remembers which rules of other families run.
	selected map[string]bool
	// purposes holds the first frame or link with each name.
	purposes map[purpose]string
	// judgesLinks says that a rule needs the whole name of every link.
	judgesLinks bool
}

// document judges a page or frame. A frame inherits the state of its element, and
// its faults are reported at owner, the element of the page that holds it.
// It reports whether a frame shows anything that the Tab key would reach.
func (in *inspection) document(doc *page.Document, owner *page.Node, inherited state) (operable bool) {
	t := newTree(in, doc, owner, inherited)
	defer t.release()
	if owner == nil && !doc.Partial {
		t.checkHead()
		t.checkPageLanguage()
	}
	for _, n := range t.notable {
		t.element(n)
	}
	t.checkOutline()
	if t.rendering != nil {
		t.checkContrast()
		t.checkLayout()
		t.checkObservations()
	}
	return owner != nil && slices.ContainsFunc(t.notable, func(n *page.Node) bool { return t.tabbable(n) && t.visible(n) })
}

func (t *tree) element(n *page.Node) {
	is := t.state(n)
	if is&hasARIA != 0 {
		t.checkAttributes(n)
	}
	if n.Tag == tag.Audio || n.Tag == tag.Video {
		t.checkMedia(n)
	}
	if is&(undisplayed|invisible) != 0 {
		return
	}
	if is&hasLang != 0 {
		t.checkElementLanguage(n)
	}
	t.checkFocus(n)
	if n.Tag == tag.Iframe || n.Tag == tag.Frame || n.Tag == tag.Object {
		t.enterFrame(n)
	}
	if is&ariaHidden != 0 {
		return
	}
	role := t.role(n)
	t.checkName(n, role)
	if is&(hasRole|hasARIA) != 0 {
		t.checkRole(n, role)
		t.checkLabelInName(n, role)
	}
	switch role {
	case "link":
		t.checkLinkPurpose(n)
	case "heading":
		t.headings = append(t.headings, n)
	case "table", "grid", "treegrid":
		t.checkTable(n)
	case "list":
		t.checkList(n)
	case "main":
		t.hasMain = true
	}
	switch n.Tag {
	case tag.Input, tag.Select, tag.Textarea:
		t.checkAutocomplete(n)
	case tag.Img:
		t.checkImage(n, role)
	case tag.Marquee:
		t.reportMarquee(n)
	case tag.Iframe:
		t.checkFramePurpose(n)
	}
}

func (t *tree) enterFrame(n *page.Node) {
	if t.rendering == nil {
		return
	}
	inner := t.rendering.Frames[n]
	if inner == nil || inner.Root == nil {
		return
	}
	inherited := t.state(n) & (ariaHidden | inert)
	if !t.visible(n) || !areaOf(inner.Rendering.Viewport).seen() {
		inherited |= inUnseenFrame
	}
	if operable := t.document(inner, cmp.Or(t.owner, n), inherited); operable {
		t.checkFrameFocus(n)
	}
}

// fault is a finding before its place and severity are settled.
type fault struct {
	rule *check.Rule
	node *page.Node
	// attr is the attribute at fault, if there is one.
	attr *page.Attr
	// subject is the attribute's name, or else the element's, unless set.
	subject, message string
	// unsure makes an error a warning.
	unsure bool
	// evenHidden marks a fault that hiding the element would not put right.
	evenHidden bool
	// twin is the rule of html/ that reports this same fault in the served bytes.
	twin string
}

func (t *tree) report(f fault) {
	if !t.Enabled(f.rule) || t.twinReports(f) {
		return
	}
	finding := check.Finding{Rule: f.rule, Node: f.node, Subject: f.subject, Message: f.message}
	if f.attr != nil {
		finding.Span = f.attr.Span
		finding.Subject = cmp.Or(f.subject, f.attr.Name)
	} else if f.node != nil {
		finding.Subject = cmp.Or(f.subject, f.node.Data)
	}
	if f.rule.Severity == check.Error {
		if f.unsure {
			finding.Severity = check.Warning
		} else if !f.evenHidden && f.node != nil && t.markupMayMislead(f.node) {
			finding.Severity = check.Warning
			finding.Message += " A style sheet or script may change this: --render tells."
		}
	}
	if t.owner != nil {
		finding.Node, finding.Span = t.owner, page.Span{}
		finding.Message = "In this frame: " + finding.Message
	}
	t.Report(finding)
}

func (t *tree) twinReports(f fault) bool {
	served := t.owner == nil && (f.node == nil || f.node.Flags&page.Scripted == 0) &&
		(f.attr == nil || f.attr.Span != f.node.Span) // an attribute that a script set has its element's span
	if f.twin == "" || !served {
		return false
	}
	runs, asked := t.selected[f.twin]
	if !asked {
		if t.selected == nil {
			t.selected = map[string]bool{}
		}
		runs = t.Selects(f.twin)
		t.selected[f.twin] = runs
	}
	return runs
}

// when returns text if condition holds, and else "".
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func isTrue(n *page.Node, attribute string) bool {
	return strings.EqualFold(strings.TrimSpace(n.Value(attribute)), "true")
}

// describe names an element in a message.
func describe(n *page.Node) string {
	if role := n.Value("role"); !blank(role) {
		return "<" + check.Clip(n.Data, 40) + " role=" + check.Quote(role) + ">"
	}
	return "<" + check.Clip(n.Data, 40) + ">"
}

const (
	actRules      = "https://www.w3.org/WAI/standards-guidelines/act/rules/"
	understanding = "https://www.w3.org/WAI/WCAG22/Understanding/"
)

func body(html string) check.Example { return check.Example{Body: html} }
