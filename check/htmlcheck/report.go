package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/page"
)

// maxNotes bounds the second places of one finding.
const maxNotes = 100

// atElement reports a fault of an element as a whole.
func (w *walker) atElement(rule *check.Rule, n *page.Node, message string, related ...check.Note) {
	w.Report(elementFinding(rule, n, message, related...))
}

// warnAtElement is atElement for a fault that the rule is less sure of.
func (w *walker) warnAtElement(rule *check.Rule, n *page.Node, message string, related ...check.Note) {
	w.Report(lenient(elementFinding(rule, n, message, related...), true))
}

func elementFinding(rule *check.Rule, n *page.Node, message string, related ...check.Note) check.Finding {
	return check.Finding{Rule: rule, Node: n, Span: n.Span, Subject: n.Data, Message: message, Related: related}
}

// lenient makes a finding a warning on a condition.
func lenient(finding check.Finding, condition bool) check.Finding {
	if condition {
		finding.Severity = check.Warning
	}
	return finding
}

// atAttribute reports a fault of one attribute.
func (w *walker) atAttribute(rule *check.Rule, n *page.Node, attr *page.Attr, message string, related ...check.Note) {
	w.Report(attributeFinding(rule, n, attr, message, related...))
}

// warnAtAttribute is atAttribute for a fault that the Nu Html Checker lets pass. Such a fault is a
// warning, so that a page which passes there does not fail here.
func (w *walker) warnAtAttribute(rule *check.Rule, n *page.Node, attr *page.Attr, message string, related ...check.Note) {
	w.Report(lenient(attributeFinding(rule, n, attr, message, related...), true))
}

func attributeFinding(rule *check.Rule, n *page.Node, attr *page.Attr, message string, related ...check.Note) check.Finding {
	return check.Finding{Rule: rule, Node: n, Span: attr.Span, Subject: attr.Name, Message: message, Related: related}
}

func note(n *page.Node, message string) check.Note {
	return check.Note{Span: n.Span, Message: message}
}

// maxEndSearch bounds the nodes that endOf looks at. Past it, the end of the file stands in.
const maxEndSearch = 64

// endOf points at an element's end tag, or else at the tag that ended it.
func (w *walker) endOf(n *page.Node) check.Note {
	message := named(n) + " ends here"
	at := n
	for range maxEndSearch {
		switch {
		case at.EndTag != (page.Span{}):
			return check.Note{Span: at.EndTag, Message: message}
		case at.Next != nil:
			if at = at.Next; at.Type == page.ElementNode {
				return note(at, message)
			}
		case at.Parent != nil:
			at = at.Parent
		}
	}
	end := int32(len(strings.TrimRight(w.Doc.Source, whitespace)))
	return check.Note{Span: page.Span{Start: max(end-1, 0), End: end}, Message: message}
}

// singleton names something of which there may be only one within an element, or within the document.
type singleton struct {
	what   string
	within *page.Node
}

// earlier returns the first element to have been this thing, or nil if n is the first.
func (w *walker) earlier(thing singleton, n *page.Node) *page.Node {
	first := w.firsts[thing]
	if first == nil {
		if w.firsts == nil {
			w.firsts = map[singleton]*page.Node{}
		}
		w.firsts[thing] = n
	}
	return first
}

// checkOnlyOne reports n unless it is the first of its kind in the document.
func (w *walker) checkOnlyOne(n *page.Node, what, fix string) {
	if first := w.earlier(singleton{what: what}, n); first != nil {
		w.atElement(onlyOne, n, "A page may have only one "+what+". "+fix, note(first, "the first one"))
	}
}
