// Package htmlcheck judges a document by the HTML Living Standard: its syntax and encoding, where
// each element may stand, its attributes, and what must hold across the document.
// ARIA, and the elements of SVG and MathML, have packages of their own.
package htmlcheck

import (
	"slices"
	"sync"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

// Checkers holds the checkers of this package.
var Checkers = []*check.Checker{{
	Rules:    slices.Concat(syntaxRules, encodingRules, elementRules, attributeRules, documentRules),
	Document: checkDocument,
}}

// walker is the state of the one traversal of a document.
type walker struct {
	*check.Pass
	*vocabulary

	// xml is true for the XML syntax.
	xml bool
	// cutShort is true if a fault in the XML ended the tree early, so that an absence proves nothing.
	cutShort bool
	// open holds the nearest ancestor with each name.
	open [tag.Count]*page.Node
	scope
	// astray is true below an element that is misplaced, unknown or obsolete. The Nu Html Checker stops
	// judging content and attributes there, since repairing that element may change them. We go on, with warnings.
	astray bool
	// displaced is the latest element that was found out of place.
	displaced *page.Node

	// misparsed holds the offsets of tokens whose place the parser has already objected to.
	misparsed map[int32]bool
	// garbled lists, in order, the offsets of faults within tags.
	garbled []int32
	// strangers keeps what was said of each unknown name, since suggesting another is slow.
	strangers map[stranger]verdict
	// firsts holds the first of each thing that may occur only once.
	firsts map[singleton]*page.Node

	lastHeading heading
	brokenHead  brokenHead
	maps        map[string]*page.Node
	gridWork    int
	// labelled is the first control in the nearest label, or nil.
	labelled *page.Node
	// orphans have an itemprop and no item around them; referrers have an itemref.
	orphans, referrers []*page.Node
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

// scope is what an element inherits from its ancestors.
type scope struct {
	inItem        bool
	headingOffset int
	// focusRoot is the nearest dialog or popover.
	focusRoot *page.Node
	// captioned is true in a figure whose caption can stand in for the alt of its image.
	captioned bool
	picture   picture
}

func checkDocument(pass *check.Pass) {
	doc := pass.Doc
	if doc.Kind != page.HTML && doc.Kind != page.XHTML && doc.Kind != page.SVG {
		return
	}
	w := walkers.Get().(*walker)
	defer func() {
		*w = walker{}
		walkers.Put(w)
	}()
	w.Pass, w.vocabulary, w.xml = pass, standard(), doc.Kind != page.HTML
	w.findBrokenHead()
	w.checkSyntax()
	if !doc.Partial {
		w.checkEncoding()
		w.checkMediaType()
	}
	if w.xml {
		w.checkXML()
	}
	w.visitChildren(doc.Root, w.models.anything, nil)
	w.checkMicrodata()
	w.reportBrokenHead()
}

// visit judges an element that stands in place, and all below it.
func (w *walker) visit(n *page.Node, place *step) {
	if n.Namespace != page.HTMLNamespace {
		w.checkUniqueID(n, n.Attr("id"))
		w.astray = w.astray || n == w.displaced
		w.visitChildren(n, w.foreignModel(n), nil)
		return
	}
	definition := w.definitionOf(n)
	outer := w.scope
	// A reopened formatting element repeats a start tag that was judged where it was written.
	if n.Flags&page.Cloned == 0 {
		w.checkElement(n, definition)
	}
	// The contents of a template have no conformance requirements until a script puts them to use.
	if n.Tag != tag.Template {
		holds := definition.holds
		if definition.holdsIf != nil {
			holds = definition.holdsIf(w, n)
		}
		w.astray = w.astray || n == w.displaced || definition.is&excused != 0
		enclosing := w.open[n.Tag]
		w.open[n.Tag] = n
		w.visitChildren(n, holds, place)
		w.open[n.Tag] = enclosing
	}
	w.scope = outer
}

func (w *walker) checkElement(n *page.Node, definition *element) {
	var marks mark
	if len(n.Attrs) > 0 {
		if marks = w.checkAttributes(n, definition); marks != 0 {
			w.checkGlobals(n, marks)
		}
	}
	w.checkAncestors(n, definition, marks)
	if definition.check != nil {
		definition.check(w, n)
	}
}

// whole reports whether the document has every element that a reference could name.
func (w *walker) whole() bool { return !w.Doc.Partial && !w.cutShort }
