package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// mark is a set of global attributes that mean more than their own value.
type mark uint8

const (
	hasID mark = 1 << iota
	hasTabindex
	hasPopover
	hasAutofocus
	hasXMLLang
	hasMicrodata
	hasHeadingOffset
)

// anyText gives attributes that take any value.
func anyText(names string) values {
	attributes := values{}
	for name := range strings.FieldsSeq(names) {
		attributes[name] = nil
	}
	return attributes
}

func globalAttributes() map[string]*attribute {
	trueOrFalse := keywordsOrEmpty("true false")
	globals := attributesOf(anyText(microsyntax.EventHandlers+" class nonce slot style title part exportparts").with(rdfaAttributes()).with(itsAttributes()).with(values{
		"accesskey":          microsyntax.AccessKeys,
		"autocapitalize":     keywords("off none on sentences words characters"),
		"autocorrect":        keywordsOrEmpty("on off"),
		"contenteditable":    keywordsOrEmpty("true false plaintext-only"),
		"dir":                keywords("ltr rtl auto"),
		"draggable":          keywords("true false"),
		"enterkeyhint":       keywords("enter done go next previous search send"),
		"headingoffset":      microsyntax.IntegerBetween(0, maxHeadingLevel-1),
		"hidden":             keywordsOrEmpty("hidden until-found"),
		"id":                 microsyntax.ID,
		"inputmode":          keywords("none text tel url email numeric decimal search"),
		"is":                 microsyntax.CustomElementName,
		"itemid":             microsyntax.URL,
		"itemprop":           microsyntax.ItemProperties,
		"itemref":            microsyntax.IDRefs,
		"itemtype":           microsyntax.AbsoluteURLs,
		"lang":               microsyntax.OrEmpty(microsyntax.Language),
		"popover":            keywordsOrEmpty("auto manual hint"),
		"spellcheck":         trueOrFalse,
		"tabindex":           microsyntax.Integer,
		"translate":          keywordsOrEmpty("yes no"),
		"writingsuggestions": trueOrFalse,
		"xml:lang":           microsyntax.OrEmpty(microsyntax.Language),
	}), "autofocus headingreset inert itemscope")
	for mark, names := range map[mark]string{
		hasID: "id", hasTabindex: "tabindex", hasPopover: "popover", hasAutofocus: "autofocus", hasXMLLang: "xml:lang",
		hasMicrodata: "itemid itemprop itemref itemscope itemtype", hasHeadingOffset: "headingoffset headingreset",
	} {
		for name := range strings.FieldsSeq(names) {
			globals[name].mark = mark
		}
	}
	return globals
}

func (w *walker) checkGlobals(n *page.Node, marks mark) {
	if marks&hasID != 0 {
		w.checkUniqueID(n, n.Attr("id"))
	}
	if marks&hasPopover != 0 || n.Tag == tag.Dialog {
		w.focusRoot = n
	}
	if marks&hasAutofocus != 0 {
		if first := w.earlier(singleton{"autofocus", w.focusRoot}, n); first != nil {
			w.atAttribute(onlyOne, n, n.Attr("autofocus"),
				`Only one element of a page, dialog or popover can have "autofocus". Remove one.`, note(first, "the first one"))
		}
	}
	if marks&hasXMLLang != 0 {
		w.checkXMLLang(n)
	}
	if marks&hasMicrodata != 0 {
		w.checkItemAttributes(n)
	}
	if marks&hasHeadingOffset != 0 {
		if n.Has("headingreset") {
			w.headingOffset = 0
		}
		w.headingOffset += integer(n, "headingoffset", 0, maxHeadingLevel)
	}
}

func (w *walker) checkUniqueID(n *page.Node, id *page.Attr) {
	if id == nil {
		return
	}
	if first := w.Doc.ByID(id.Value); first != nil && first != n && first.Span != n.Span {
		finding := attributeFinding(duplicateID, n, id, "The id "+check.Quote(id.Value)+" is already in use. Give each element its own.",
			check.Note{Span: first.Attr("id").Span, Message: "first used here"})
		// An id with a digit is mostly made from data, and differs from page to page.
		if !strings.ContainsAny(id.Value, "0123456789") {
			finding.Subject = "#" + check.Clip(id.Value, 60)
		}
		w.Report(finding)
	}
}

func (w *walker) checkXMLLang(n *page.Node) {
	xmlLang, lang := n.Attr("xml:lang"), n.Attr("lang")
	switch {
	case lang == nil && !w.xml:
		w.atAttribute(misplacedAttribute, n, xmlLang, `HTML ignores "xml:lang". Write "lang", or give both the same value.`)
	case lang != nil && !strings.EqualFold(lang.Value, xmlLang.Value):
		w.atAttribute(conflictingValues, n, xmlLang, written(xmlLang)+" contradicts "+written(lang)+". Give both the same value.")
	}
}

// checkReference reports an attribute that should name an element which fits, and returns that element.
func (w *walker) checkReference(n *page.Node, name, wanted string, fits func(*page.Node) bool) *page.Node {
	attr := n.Attr(name)
	if attr == nil || microsyntax.ID(attr.Value) != nil {
		return nil
	}
	report := w.atAttribute
	if name == "popovertarget" {
		report = w.warnAtAttribute
	}
	target := w.Doc.ByID(attr.Value)
	switch {
	case target == nil && w.whole():
		report(brokenReference, n, attr, written(attr)+" names no element. It must be the id of "+wanted+".")
	case target != nil && !fits(target):
		report(brokenReference, n, attr, written(attr)+" names "+named(target)+". It must be the id of "+wanted+".",
			note(target, "the element with that id"))
	default:
		return target
	}
	return nil
}
