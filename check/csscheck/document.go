package csscheck

import (
	"strconv"
	"strings"

	"webvet/check"
	"webvet/check/csscheck/grammar"
	"webvet/page"
	"webvet/page/css"
	"webvet/page/tag"
)

// maxFindings bounds the time and memory that a document full of faults can take.
const maxFindings = 20_000

// checker checks the pieces of CSS in one document, one after another.
type checker struct {
	grammar.Judge
	pass     *check.Pass
	findings int

	// node holds the piece, unless it is a whole sheet, and whole is its place in the document.
	node        *page.Node
	whole       page.Span
	inAttribute bool
	frames      []frame
	// stage says how far the sheet has come past the rules that must open it.
	stage stage
	// ranOut is set once something was found open at the end, which leaves everything around it open too.
	ranOut bool
}

func checkDocument(pass *check.Pass) {
	doc := pass.Doc
	c := checker{pass: pass}
	if doc.Kind == page.CSS {
		c.check(doc.Source, page.Span{End: int32(len(doc.Source))})
		return
	}
	quirks := doc.Kind == page.HTML && doc.Mode == page.Quirks && !doc.Partial
	for _, n := range doc.Elements {
		if n.Namespace == page.OtherNamespace {
			continue
		}
		if attr := n.Attr("style"); attr != nil && n.Flags&page.Cloned == 0 && !isTemplate(n, attr.Value) {
			// Browsers read the style attributes of SVG as leniently as its other attributes.
			c.node, c.inAttribute, c.Quirks = n, true, quirks || n.Namespace == page.SVGNamespace
			c.checkPiece(attr.Value, attr.ValueSpan)
		}
		if n.FirstChild != nil && isStyleElement(n) {
			c.node, c.inAttribute, c.Quirks = n, false, quirks
			c.checkPiece(styleText(doc, n))
		}
	}
}

// isTemplate reports whether a style attribute has placeholders that a script fills in before use.
func isTemplate(n *page.Node, style string) bool {
	return n.Flags&page.Inert != 0 && strings.Contains(style, "{")
}

func isStyleElement(n *page.Node) bool {
	if n.Tag != tag.Style && (n.Namespace != page.SVGNamespace || n.Data != "style") {
		return false
	}
	language := n.Value("type")
	return language == "" || strings.EqualFold(language, "text/css")
}

// styleText returns the CSS in a style element and its place. Where it can, it returns
// the source itself, whose line ends are as written, so that offsets are exact.
func styleText(doc *page.Document, n *page.Node) (string, page.Span) {
	whole := page.Span{Start: n.FirstChild.Span.Start, End: max(n.FirstChild.Span.End, n.LastChild.Span.End)}
	source := doc.Source[whole.Start:whole.End]
	if doc.Kind == page.HTML && n.Tag == tag.Style || !strings.ContainsAny(source, "&<") && !strings.Contains(source, "]]>") {
		return source, whole
	}
	return n.Text(), whole
}

func (c *checker) checkPiece(text string, whole page.Span) {
	slot, hash := piece{text, c.inAttribute, c.Quirks}.slot()
	if slot.Load() == hash {
		return
	}
	before := c.findings
	if c.check(text, whole); c.findings == before && before <= maxFindings {
		slot.Store(hash)
	}
}

func (c *checker) check(text string, whole page.Span) {
	if c.findings > maxFindings {
		return
	}
	c.Source, c.Namespaces, c.whole, c.stage, c.ranOut = text, nil, whole, beforeImports, false
	if c.inAttribute {
		c.frames = append(c.frames[:0], frame{holds: properties, rule: "a style attribute"})
		css.Block(text)(c.item)
	} else {
		c.frames = append(c.frames[:0], frame{holds: styleRules | groupRules | sheetRules})
		css.Sheet(text)(c.item)
	}
}

// report records a fault of the piece in hand. Its subject is name and, in a sheet, the text at
// fault; in an attribute that text tends to be data that varies from page to page.
func (c *checker) report(rule *check.Rule, name string, fault *grammar.Fault) {
	finding := check.Finding{Rule: rule, Message: fault.Message, Subject: name, Node: c.node}
	switch fault.Class {
	case grammar.Doubtful:
		finding.Severity = check.Warning
	case grammar.Obsolete:
		finding.Rule = obsolete
	case grammar.Unjudged:
		finding.Rule = notChecked
	}
	if text := c.Source[fault.Start:fault.End]; !c.inAttribute && rule != browserHack && text != name {
		finding.Subject += " " + check.Clip(text, 60)
	}
	if c.findings++; c.findings > maxFindings {
		message := "There are more than " + strconv.Itoa(maxFindings) + " faults, so the CSS from here on was not checked."
		finding = check.Finding{Rule: notChecked, Message: message, Node: c.node}
	}
	finding.Span = c.pass.Doc.Locate(c.Source, c.whole, int(fault.Start), int(fault.End))
	c.pass.Report(finding)
}

// reportIn records a fault, if there is one, and points at the item unless the fault has a place of its own.
func (c *checker) reportIn(item *css.Item, rule *check.Rule, name string, fault *grammar.Fault) {
	if fault == nil || c.reportHack(item) {
		return
	}
	if fault.End == 0 {
		fault.Start, fault.End = item.Start, item.End
	}
	c.report(rule, name, fault)
}

func invalid(message string) *grammar.Fault { return &grammar.Fault{Message: message} }

func doubtful(message string) *grammar.Fault {
	return &grammar.Fault{Message: message, Class: grammar.Doubtful}
}

func at(t *css.Token, fault *grammar.Fault) *grammar.Fault {
	fault.Start, fault.End = t.Start, t.End
	return fault
}

func across(tokens css.Tokens, fault *grammar.Fault) *grammar.Fault {
	fault.Start, fault.End = tokens.Span()
	return fault
}
