// Package foreign checks SVG and MathML, inline and as files: the names of
// elements, their content, their attributes and the values of those.
package foreign

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// Checkers holds the checker of SVG and MathML.
var Checkers = []*check.Checker{{
	Rules: []*check.Rule{
		unknownElement, misplacedContent, missingChild, unknownAttribute, missingAttribute, badValue, badPath, badNamespace,
	},
	Document: checkDocument,
}}

type checker struct {
	*check.Pass
	// children is reused from element to element.
	children   []*page.Node
	enclosures map[*page.Node]enclosure
}

func checkDocument(pass *check.Pass) {
	c := checker{Pass: pass}
	// skipTo is the index of the first element past a subtree that is not judged.
	var skipTo int32
	for _, n := range pass.Doc.ByTag(tag.Other) {
		if n.Namespace == page.HTMLNamespace || n.Index < skipTo || n.Flags&page.Inert != 0 {
			continue
		}
		e := elementOf(n)
		if e == nil {
			c.unknown(n)
		} else {
			c.attributes(n, e)
			c.content(n, e)
			c.outsideRoot(n)
			if n.Data == "a" {
				c.link(n)
			}
		}
		if e == nil || e.anything && n.Namespace == page.SVGNamespace {
			skipTo = lastDescendant(n).Index + 1
		}
	}
}

// lastDescendant returns the last element of n's subtree, which may be n.
func lastDescendant(n *page.Node) *page.Node {
	for child := n.LastChild; child != nil; {
		if child.Type == page.ElementNode {
			n, child = child, child.LastChild
		} else {
			child = child.Prev
		}
	}
	return n
}

// reportf reports a fault of an attribute, or else of the element.
func (c *checker) reportf(rule *check.Rule, n *page.Node, attr *page.Attr, format string, args ...any) {
	finding := check.Finding{Rule: rule, Node: n, Subject: n.Data, Message: fmt.Sprintf(format, args...)}
	if attr != nil {
		finding.Subject, finding.Span = attr.Name, attr.Span
	}
	c.Report(finding)
}

// named writes an element's name for a message.
func named(n *page.Node) string { return "<" + check.Clip(n.Data, 60) + ">" }

// maxNotes bounds the places that one finding points at.
const maxNotes = 20

// unknown reports an element that its vocabulary lacks, once for all the unknown elements inside it.
func (c *checker) unknown(n *page.Node) {
	v := vocabularyOf(n.Namespace)
	if v == nil || c.AllowsElement(n.Data) {
		return
	}
	advice := check.DidYouMean(n.Data, maps.Keys(v.elements))
	switch {
	case strings.Contains(n.Data, ":"):
		advice = " HTML has no namespace prefixes: remove what the editor left behind."
	case advice == "" && tag.Lookup(n.Data) != tag.Other:
		advice = fmt.Sprintf(" Move it out of the <%s>, or look for an end tag that is missing before it.", v.root)
	case advice == "":
		advice = " Remove it."
	}
	var notes []check.Note
	for inner := n.Following(n); inner != nil && len(notes) < maxNotes; inner = inner.Following(n) {
		if inner.Type == page.ElementNode && inner.Namespace == n.Namespace && elementOf(inner) == nil {
			notes = append(notes, check.Note{Span: inner.Span, Message: "this one is unknown too"})
		}
	}
	c.Report(check.Finding{
		Rule: unknownElement, Node: n, Subject: n.Data, Related: notes,
		Message: fmt.Sprintf("%s has no element %s.%s", v.name, named(n), advice),
	})
}

// outsideRoot finds what only XML can write: a piece of SVG or MathML right inside HTML.
func (c *checker) outsideRoot(n *page.Node) {
	if n.Parent.Type != page.ElementNode || n.Parent.Namespace != page.HTMLNamespace || c.Doc.Partial {
		return
	}
	if v := vocabularyOf(n.Namespace); n.Data != v.root {
		c.reportf(misplacedContent, n, nil, "%s works only inside <%s>. Wrap it in one.", named(n), v.root)
	}
}

// enclosure says whether an element is, or is within, an SVG link and SVG text.
type enclosure struct{ link, text bool }

// surroundings remembers its answers, or many links deep in a drawing would take quadratic time.
func (c *checker) surroundings(n *page.Node) enclosure {
	around, known := c.enclosures[n]
	if known || n.Namespace != page.SVGNamespace {
		return around
	}
	around = c.surroundings(n.Parent)
	around.link, around.text = around.link || n.Data == "a", around.text || n.Data == "text"
	if c.enclosures == nil {
		c.enclosures = map[*page.Node]enclosure{}
	}
	c.enclosures[n] = around
	return around
}

// link judges what an SVG link holds, which depends on the elements around it.
func (c *checker) link(a *page.Node) {
	around := c.surroundings(a.Parent)
	if around.link {
		c.reportf(misplacedContent, a, nil, "One <a> cannot be inside another. Move it out.")
		return
	}
	for child := a.FirstChild; child != nil && !around.text; child = child.Next {
		if child.Type == page.ElementNode && (child.Data == "tspan" || child.Data == "textPath") {
			c.reportf(misplacedContent, child, nil, "%s is drawn only inside <text>. Wrap it in one.", named(child))
		}
	}
}

func (c *checker) content(n *page.Node, e *element) {
	if e.anything {
		return
	}
	c.children = c.children[:0]
	sound, textReported := true, false
	for child := n.FirstChild; child != nil; child = child.Next {
		switch {
		case child.Type == page.TextNode && !e.text && !textReported && microsyntax.Trim(child.Data) != "":
			textReported = true
			c.strayText(n, child)
		case child.Type == page.ElementNode && c.child(n, e, child):
			c.children = append(c.children, child)
		case child.Type == page.ElementNode:
			sound = false
		}
	}
	// What is missing is most likely what has just been reported, or what a framework fills in.
	if sound && !textReported {
		c.arrangement(n, e)
	}
}

func (c *checker) strayText(n, text *page.Node) {
	advice := "Wrap it in <text>, or remove it."
	if n.Namespace == page.MathMLNamespace {
		advice = "Wrap it in <mi>, <mn>, <mo> or <mtext>."
	}
	span := text.Span
	source := c.Doc.Source[span.Start:span.End]
	span.Start += int32(strings.Index(source, microsyntax.Trim(source)))
	c.Report(check.Finding{
		Rule: misplacedContent, Node: n, Span: span, Subject: "#text",
		Message: fmt.Sprintf("Text right inside %s is not shown. %s", named(n), advice),
	})
}

// child judges one child element, and reports whether it is one that the parent's model counts.
func (c *checker) child(parent *page.Node, e *element, child *page.Node) bool {
	v := vocabularyOf(child.Namespace)
	switch {
	case child.Namespace == parent.Namespace && e.allowed[child.Data]:
		return true
	case e.html && (child.Namespace == page.HTMLNamespace || v != nil && child.Data == v.root):
		return true
	case child.Namespace == page.OtherNamespace, v != nil && v.elements[child.Data] == nil, c.AllowsElement(child.Data):
		return false
	}
	c.reportf(misplacedContent, child, nil, "%s is not allowed inside %s. %s", named(child), named(parent), placeFor(parent, child))
	return false
}

// placeFor says where a misplaced element could go.
func placeFor(parent, child *page.Node) string {
	if child.Namespace != parent.Namespace {
		if parent.Namespace == page.SVGNamespace {
			return "Wrap it in <foreignObject>."
		}
		return "Wrap it in <mtext>."
	}
	if parent.EndTag == (page.Span{}) && parent.Flags&page.SelfClosed == 0 {
		return fmt.Sprintf(`The %s is never closed: end its tag with "/>".`, named(parent))
	}
	var parents []string
	for name, compiled := range vocabularyOf(child.Namespace).elements {
		if compiled().allowed[child.Data] {
			parents = append(parents, "<"+name+">")
		}
	}
	if len(parents) == 0 || len(parents) > 3 {
		return "Move it out."
	}
	slices.Sort(parents)
	return "It belongs in " + strings.Join(parents, " or ") + "."
}

// arrangement judges the number and order of children that are each allowed.
func (c *checker) arrangement(n *page.Node, e *element) {
	if len(c.children) < e.least {
		c.tooFew(n, fmt.Sprintf("%s needs %s, and has %d. Add what is missing.", named(n), childCount(e), len(c.children)), nil)
		return
	}
	if e.most > 0 && len(c.children) > e.most {
		c.reportf(misplacedContent, c.children[e.most], nil, "%s takes %s, and this is one more. Group the parts that belong together.", named(n), childCount(e))
		return
	}
	for choice := range strings.FieldsSeq(e.needs) {
		names := strings.Split(choice, "|")
		if !slices.ContainsFunc(c.children, func(child *page.Node) bool { return slices.Contains(names, child.Data) }) {
			c.tooFew(n, fmt.Sprintf("%s needs a child <%s>. Add one.", named(n), strings.Join(names, "> or <")), c.firstOptional(e))
		}
	}
	for name := range strings.FieldsSeq(e.once) {
		seen := false
		for _, child := range c.children {
			if child.Data == name && seen {
				c.reportf(misplacedContent, child, nil, "%s takes only one %s. Remove one.", named(n), named(child))
			}
			seen = seen || child.Data == name
		}
	}
	if e.order != nil {
		if at, problem := e.order(c.children); at != nil {
			c.reportf(misplacedContent, at, nil, "%s", problem)
		}
	}
}

func childCount(e *element) string {
	words := fmt.Sprintf("%d child elements", e.least)
	if e.least == 1 {
		words = "1 child element"
	}
	if e.most == 0 {
		return "at least " + words
	}
	return words
}

// firstOptional returns the first child that goes after the required ones, or nil.
func (c *checker) firstOptional(e *element) *page.Node {
	before := strings.Fields(descriptive + strings.ReplaceAll(e.needs, "|", " "))
	if i := slices.IndexFunc(c.children, func(child *page.Node) bool { return !slices.Contains(before, child.Data) }); i >= 0 {
		return c.children[i]
	}
	return nil
}

// tooFew reports a missing child that belongs before next, or else at the end.
func (c *checker) tooFew(n *page.Node, message string, next *page.Node) {
	finding := check.Finding{Rule: missingChild, Node: n, Subject: n.Data, Message: message}
	place := n.EndTag
	if next != nil {
		place = next.Span
	}
	if place != (page.Span{}) {
		finding.Related = []check.Note{{Span: place, Message: "it belongs before this"}}
	}
	c.Report(finding)
}
