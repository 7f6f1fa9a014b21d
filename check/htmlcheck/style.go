package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/css"
	"webvet/page/tag"
)

func (w *walker) checkStyle(n *page.Node) {
	switch attr := n.Attr("type"); {
	case attr == nil:
	case strings.EqualFold(attr.Value, "text/css"):
		w.atAttribute(needlessAttribute, n, attr, `A <style> is always CSS. Remove "type".`)
	default:
		w.reportValue(n, attr, "Browsers ignore a style sheet of any type but text/css. Remove the attribute.")
	}
	if w.open[tag.Body] == nil || w.misparsed[n.Span.Start] {
		return
	}
	// A style sheet may open an element of the body if it styles only that element.
	const fix = " Move it to <head>, or make it its parent's first child and put its rules in @scope { }."
	if leaks := w.unscopedRules(n.FirstChild); len(leaks) > 0 {
		w.atElement(styleInBody, n, "This <style> in the body restyles the whole page."+fix, leaks...)
	} else if !isFirstContent(n) {
		w.atElement(styleInBody, n, "This <style> in the body comes after content that it may restyle."+fix)
	}
}

func isFirstContent(n *page.Node) bool {
	before := n.Prev
	for before != nil && !significant(before) {
		before = before.Prev
	}
	return before == nil
}

// unscopedRules points at the rules of a style sheet that reach beyond its parent element.
func (w *walker) unscopedRules(sheet *page.Node) (notes []check.Note) {
	if sheet == nil {
		return nil
	}
	// skipping counts the open blocks since one whose content does not matter.
	skipping := 0
	for item := range css.Sheet(w.Doc.Source[sheet.Span.Start:sheet.Span.End]) {
		if item.Kind == css.BlockEnd {
			skipping = max(skipping-1, 0)
			continue
		}
		leaks, groups := item.Kind == css.QualifiedRule, false
		if item.Kind == css.AtRule {
			switch item.Name.Name() {
			case "media", "supports", "container", "layer", "starting-style":
				groups = true
			case "scope":
				leaks = item.Tokens.At(0).Kind == css.LeftParen
			case "import":
				leaks = true
			}
		}
		if leaks && skipping == 0 {
			span := page.Span{Start: sheet.Span.Start + item.Start, End: sheet.Span.Start + item.End}
			if notes = append(notes, check.Note{Span: span, Message: "this rule is not scoped"}); len(notes) == maxNotes {
				break
			}
		}
		if item.Block && (skipping > 0 || !groups) {
			skipping++
		}
	}
	return notes
}
