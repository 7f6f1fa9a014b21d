package htmlcheck

import (
	"math"

	"webvet/page"
	"webvet/page/tag"
)

func isDropDown(n *page.Node) bool {
	rows := 1
	if n.Has("multiple") {
		rows = 4
	}
	return integer(n, "size", rows, math.MaxInt) <= 1
}

func (w *walker) checkSelect(n *page.Node) {
	w.checkControl(n)
	w.checkValue(n, "autocomplete", autofillOf("select"))
	required := n.Attr("required")
	if required == nil || n.Has("multiple") || !isDropDown(n) || w.cutShort {
		return
	}
	first := n.FirstChild
	for first != nil && first.Tag != tag.Option && first.Tag != tag.Select {
		first = first.Following(n)
	}
	const fix = `A required drop-down starts with a placeholder, so that it can be left unanswered. Add <option value=""> as its first option.`
	switch {
	case first == nil:
		w.atAttribute(selectOptions, n, required, fix, w.endOf(n))
	case first.Parent.Tag == tag.Optgroup, first.Value("value") != "", !first.Has("value") && hasText(first):
		w.atAttribute(selectOptions, n, required, fix, note(first, "the first option"))
	}
}

// hasText stops at a select within the option, which is a fault of its own and would be searched again.
func hasText(option *page.Node) bool {
	for n := option.FirstChild; n != nil && n.Tag != tag.Select; n = n.Following(option) {
		if n.Type == page.TextNode && significant(n) {
			return true
		}
	}
	return false
}

func (w *walker) checkOptgroup(n *page.Node) {
	if firstOf(n, tag.Legend) != tag.Legend && !w.provides(n, "label") {
		w.atElement(missingAttribute, n, `<optgroup> has no name. Give it a "label", or a <legend> as its first child.`, w.endOf(n))
	}
}

func (w *walker) checkOption(n *page.Node) {
	if firstContent(n) == nil && !w.provides(n, "label") && w.open[tag.Datalist] == nil && !w.Doc.Partial {
		w.atElement(emptyElement, n, `<option> has nothing to show. Give it text or a "label".`, w.endOf(n))
	}
	list, selected := w.open[tag.Select], n.Attr("selected")
	if list == nil || selected == nil || list.Has("multiple") {
		return
	}
	if first := w.earlier(singleton{"selected", list}, n); first != nil {
		w.atAttribute(selectOptions, n, selected, `Only one option can be "selected" unless the <select> has "multiple". Remove one.`, note(first, "the first one"))
	}
}
