package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// progress is how far an element's children have come in its model.
type progress struct {
	// at is the current step, and count the children that it has taken.
	at, count int
	// last is the latest child that a step took.
	last *page.Node
	// skipped is a required step that was passed over by the child skipper.
	skipped *step
	skipper *page.Node
	// disordered is set by the first child out of order. Those after it are part of the same mistake.
	disordered bool
}

// visitChildren matches the children of n against its model, and visits them.
// inherited is the step in which n itself stands, for transparent content.
func (w *walker) visitChildren(n *page.Node, holds *model, inherited *step) {
	var sofar progress
	var only *step
	astray := w.astray
	if holds.unordered {
		only = holds.steps[0].resolve(inherited)
	}
	for child := n.FirstChild; child != nil; child = child.Next {
		switch child.Type {
		case page.TextNode:
			if (only == nil || only.kinds&text == 0) && !isBlank(child.Data) {
				w.place(child, text, holds, inherited, &sofar)
			}
		case page.ElementNode:
			place := only
			if kinds := w.categoriesOf(child); only == nil || !only.accepts(child, kinds) {
				place = w.place(child, kinds, holds, inherited, &sofar)
			}
			w.visit(child, place)
			w.astray = astray
		}
	}
	if !holds.unordered && !w.cutShort {
		w.checkComplete(n, holds, &sofar)
	}
}

// place finds the step that takes a child, or reports the child and returns nil.
func (w *walker) place(child *page.Node, kinds category, holds *model, inherited *step, sofar *progress) *step {
	if holds.scripts && kinds&scriptSupporting != 0 || kinds&excused != 0 {
		return nil
	}
	for i := sofar.at; i < len(holds.steps); i++ {
		candidate := &holds.steps[i]
		if i == sofar.at && candidate.single && sofar.count > 0 {
			continue
		}
		if taker := candidate.resolve(inherited); taker.accepts(child, kinds) {
			sofar.advance(holds, i, child)
			return taker
		}
	}
	for i := range holds.steps {
		if taker := holds.steps[i].resolve(inherited); taker.accepts(child, kinds) {
			if holds.repeats {
				sofar.advance(holds, len(holds.steps), child)
				sofar.at, sofar.count = 0, 0
				sofar.advance(holds, i, child)
			} else {
				w.reportOrder(child, holds, &holds.steps[i], sofar)
			}
			return taker
		}
	}
	w.reportMisplaced(child, holds, inherited)
	return nil
}

func (p *progress) advance(holds *model, to int, child *page.Node) {
	for ; p.at < to; p.at, p.count = p.at+1, 0 {
		if passed := &holds.steps[p.at]; passed.required && p.count == 0 && p.skipped == nil {
			p.skipped, p.skipper = passed, child
		}
	}
	p.count++
	p.last = child
}

func (w *walker) checkComplete(n *page.Node, holds *model, sofar *progress) {
	if holds.optional && sofar.last == nil {
		return
	}
	sofar.advance(holds, len(holds.steps), nil)
	if sofar.skipped == nil {
		return
	}
	related := []check.Note{w.endOf(n)}
	if sofar.skipper != nil {
		related = append(related, check.Note{Span: w.spanOf(sofar.skipper), Message: "it belongs before this"})
	}
	w.Report(lenient(elementFinding(missingChild, n, named(n)+" lacks "+sofar.skipped.String()+". It holds "+holds.wording+".", related...), w.astray))
}

func (w *walker) reportOrder(child *page.Node, holds *model, belongs *step, sofar *progress) {
	other := sofar.last
	if belongs == sofar.skipped {
		other, sofar.skipped = sofar.skipper, nil
	}
	if sofar.disordered {
		return
	}
	sofar.disordered = true
	w.reportChild(child, " cannot come after "+named(other)+" in "+named(child.Parent)+", which holds "+holds.wording+".",
		check.Note{Span: w.spanOf(other), Message: "it comes after this"})
}

func (w *walker) reportMisplaced(child *page.Node, holds *model, inherited *step) {
	parent := child.Parent
	where := named(parent)
	wording := holds.wording
	if holds.transparent && inherited != nil {
		wording = "what could stand in its own place"
		if inherited.kinds&flow == 0 && inherited.kinds&phrasing != 0 {
			wording += ": here, " + phrasingWording
		}
	}
	advice := ", which holds " + wording + "."
	if child.Namespace == page.OtherNamespace {
		advice = ": its namespace is not that of HTML, SVG or MathML."
	} else if home := w.elements[child.Tag].home; home != "" && child.Tag != tag.Other {
		advice = ". It belongs in " + home + "."
	}
	w.reportChild(child, " cannot stand directly in "+where+advice)
}

// reportChild reports text or an element that is out of place. The message goes on from its name.
func (w *walker) reportChild(child *page.Node, message string, related ...check.Note) {
	switch {
	case child.Type == page.TextNode:
		finding := elementFinding(misplacedText, child.Parent, "Text"+message, related...)
		finding.Span = w.spanOf(child)
		w.Report(lenient(finding, w.astray))
		return
	case child.Tag == tag.Other && w.AllowsElement(child.Data):
		return
	case child.Flags&(page.Cloned|page.Fostered) == 0 && !w.misparsed[child.Span.Start]:
		w.Report(lenient(elementFinding(misplacedElement, child, named(child)+message, related...), w.astray))
	}
	w.displaced = child
}

// spanOf leaves out the whitespace around text.
func (w *walker) spanOf(n *page.Node) page.Span {
	source := w.Doc.Source[n.Span.Start:n.Span.End]
	start := n.Span.End - int32(len(strings.TrimLeft(source, whitespace)))
	return page.Span{Start: start, End: start + int32(len(microsyntax.Trim(source)))}
}

// checkAncestors reports an element that one of its ancestors rules out at any depth.
func (w *walker) checkAncestors(n *page.Node, definition *element, marks mark) {
	for _, id := range definition.excludedBy {
		if ancestor := w.open[id]; ancestor != nil {
			w.reportDescendant(n, ancestor, "")
			return
		}
	}
	if definition.interactive == nil && marks&hasTabindex == 0 {
		return
	}
	for _, id := range [...]tag.ID{tag.A, tag.Button, tag.Option} {
		switch ancestor := w.open[id]; {
		case ancestor == nil:
			continue
		case definition.interactive != nil && definition.interactive(n):
			w.reportDescendant(n, ancestor, ", since one control cannot hold another")
		case marks&hasTabindex != 0:
			w.reportDescendant(n, ancestor, ", since its tabindex makes it a control of its own")
		}
		return
	}
}

func (w *walker) reportDescendant(n, ancestor *page.Node, reason string) {
	if w.misparsed[n.Span.Start] {
		return
	}
	message := named(n) + " cannot be inside " + named(ancestor) + reason + ". Move it out, or use another element."
	passesNu := n.Tag == tag.Aside || ancestor.Tag == tag.Option || ancestor.Tag == tag.Audio || ancestor.Tag == tag.Video
	w.Report(lenient(elementFinding(forbiddenDescendant, n, message, note(ancestor, named(ancestor)+" starts here")), passesNu && n.Tag != tag.Main))
}

// foreignModel gives what HTML an element of SVG or MathML may hold. Its own kind is not judged here.
func (w *walker) foreignModel(n *page.Node) *model {
	if n.Namespace == page.SVGNamespace && (n.Data == "foreignObject" || n.Data == "desc" || n.Data == "title") {
		return w.models.flowInForeign
	}
	if n.Namespace == page.MathMLNamespace {
		switch n.Data {
		case "mi", "mn", "mo", "ms", "mtext":
			return w.models.phrasingInForeign
		}
	}
	return w.models.anything
}
