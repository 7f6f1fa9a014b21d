package a11y

import (
	"slices"
	"strings"

	"webvet/page"
	"webvet/page/css"
	"webvet/page/tag"
)

// markupMayMislead reports whether, without a browser, there is a sign that
// a style sheet hides the element or that a script completes it.
func (t *tree) markupMayMislead(n *page.Node) bool {
	if t.rendering != nil {
		return t.state(n)&unlaid != 0 && t.rendering.Box(n).Style == nil
	}
	if t.scripted && slices.ContainsFunc(n.Attrs, isBinding) {
		return true
	}
	if !t.styled {
		return false
	}
	for at := range lineage(n) {
		if t.mayBeHiddenByCSS(at) {
			return true
		}
	}
	return false
}

// isBinding recognises the attributes by which frameworks set other attributes.
func isBinding(attr page.Attr) bool {
	return slices.ContainsFunc([]string{":", "[", "v-", "x-", "ng-", "data-bind", "data-ng-"}, func(prefix string) bool {
		return strings.HasPrefix(attr.Name, prefix)
	})
}

var hidingWords = []string{
	"hid", "none", "invisible", "collapse", "closed", "modal", "popup", "menu", "dropdown", "overlay", "drawer",
	"offcanvas", "mobile", "print", "template", "toggle", "honey", "no-js", "nojs",
}

func (t *tree) mayBeHiddenByCSS(n *page.Node) bool {
	if t.hidingCSS == nil {
		t.hidingCSS = hidingSelectors(t.doc)
	}
	if n.Tag == tag.Body || n.Tag == tag.HTML {
		return false
	}
	for name := range strings.FieldsSeq(css.Lower(n.Value("class") + " " + n.Value("id"))) {
		if t.hidingCSS[name] || slices.ContainsFunc(hidingWords, func(word string) bool { return strings.Contains(name, word) }) {
			return true
		}
	}
	return t.hidingCSS["<"+n.Data]
}

// hidingSelectors collects, from the rules in style elements that hide something, the classes and
// IDs of what they hide; or "<" and its element name, where the rule gives no more than that.
func hidingSelectors(doc *page.Document) map[string]bool {
	found := map[string]bool{}
	for _, style := range doc.ByTag(tag.Style) {
		var names []string
		for item := range css.Sheet(style.Text()) {
			switch {
			case item.Kind == css.QualifiedRule:
				names = names[:0]
				for selector := range item.Tokens.List() {
					names = append(names, subjectOf(selector))
				}
			case item.Kind == css.Declaration && hides(item):
				for _, name := range names {
					found[name] = true
				}
				names = names[:0]
			}
		}
	}
	return found
}

func hides(declaration *css.Item) bool {
	property, value := declaration.Name.Name(), declaration.Tokens.At(0)
	return property == "display" && value.Is("none") || property == "visibility" && value.Is("hidden")
}

// subjectOf returns the last class, ID or element name in a selector.
func subjectOf(selector css.Tokens) (name string) {
	var previous css.Token
	for i := 0; i < len(selector); i = selector.After(i) {
		switch token := &selector[i]; {
		case token.Kind == css.Hash, token.Kind == css.Ident && previous.IsDelim('.'):
			name = token.Name()
		case token.Kind == css.Ident && previous.Kind != css.Colon:
			name = "<" + token.Name()
		}
		previous = selector[i]
	}
	return name
}

// opaque reports whether an element may have a role or content that its markup does not show.
func (t *tree) opaque(n *page.Node) bool {
	if target := useTarget(n); isCustom(n) || target != "" && target[0] != '#' {
		return true
	}
	if t.rendering == nil {
		for first := range children(n) {
			return first.Tag == tag.Template && first.Has("shadowrootmode")
		}
	}
	return false
}
