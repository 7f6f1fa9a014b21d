package htmlcheck

import (
	"cmp"
	"slices"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

// brokenHead is a head that the parser ended before the author did, at something that it cannot hold.
// All of the metadata after that lands in the body, which is one mistake and gets one finding.
type brokenHead struct {
	culprit *page.Node
	// until is the offset of the </head> at which the head was meant to end.
	until   int32
	fallout []check.Note
}

func (w *walker) findBrokenHead() {
	bodies := w.Doc.ByTag(tag.Body)
	if len(bodies) == 0 || bodies[0].Flags&page.Implied == 0 || w.Doc.Partial || !w.Enabled(headEndsEarly) {
		return
	}
	if w.Doc.ByTag(tag.Head)[0].EndTag != (page.Span{}) {
		return
	}
	for _, fault := range w.Doc.Errors {
		if fault.Code == page.StrayEndTag && fault.Name == "head" {
			w.brokenHead = brokenHead{culprit: firstContent(bodies[0]), until: fault.Span.Start}
			return
		}
	}
}

// Report records a finding, unless it only follows from a broken head.
func (w *walker) Report(finding check.Finding) {
	head := &w.brokenHead
	if head.culprit == nil || !head.explains(finding) {
		w.Pass.Report(finding)
		return
	}
	if len(head.fallout) >= maxNotes || finding.Rule == missingChild {
		return
	}
	message := "this is now in the body"
	switch {
	case finding.Rule == strayEndTag || finding.Rule == strayStartTag:
		message = "this tag now comes too late"
	case finding.Span.Start <= head.culprit.Span.Start:
		return
	}
	head.fallout = append(head.fallout, check.Note{Span: finding.Span, Message: message})
	if finding.Rule == styleInBody {
		head.fallout = append(head.fallout, finding.Related...)
	}
}

func (h *brokenHead) explains(finding check.Finding) bool {
	at := finding.Span.Start
	switch finding.Rule {
	case missingChild:
		return finding.Node.Tag == tag.Head && len(finding.Related) > 1
	case strayStartTag:
		return finding.Subject == "body" && at > h.until
	case strayEndTag:
		return at == h.until || at < h.until && finding.Subject == "noscript"
	case misplacedElement, misplacedText, styleInBody:
		inNoscript := finding.Node != nil && finding.Node.Tag == tag.Noscript && finding.Node.Parent.Tag == tag.Head
		switch finding.Subject {
		case "base", "link", "meta", "style", "title":
			return at > h.culprit.Span.Start && at < h.until
		}
		return inNoscript
	}
	return false
}

func (w *walker) reportBrokenHead() {
	culprit := w.brokenHead.culprit
	if culprit == nil {
		return
	}
	slices.SortStableFunc(w.brokenHead.fallout, func(a, b check.Note) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	finding := check.Finding{
		Rule: headEndsEarly, Span: w.spanOf(culprit), Subject: named(culprit), Related: w.brokenHead.fallout,
		Message: "Browsers end the head here, since it cannot hold " + named(culprit) + ", and put the rest of it in the body. Move this into <body>.",
	}
	if culprit.Type == page.ElementNode {
		finding.Node = culprit
	}
	w.Pass.Report(finding)
}
