package foreign

import (
	"strings"
	"sync"

	"webvet/check/microsyntax"
	"webvet/page"
)

// definition is what a standard says about some elements. Its lists are words between spaces.
type definition struct {
	names string
	// attrs has a word for each attribute: its name, and "=" and its syntax if that is checked. See parseSyntax.
	attrs string
	// required names the attributes that must be present.
	required string
	// children names the allowed children, among them anyText, anyHTML and anything.
	children string
	// once names the children of which there is at most one. Each word of needs
	// lists, between "|", children of which there must be one.
	once, needs string
	// least and most bound the number of child elements; a most of 0 is no bound.
	least, most int
	// order judges the sequence of children, and returns what is wrong with it.
	order func(children []*page.Node) (at *page.Node, problem string)
}

// The words of definition.children that name no element.
const (
	anyText  = " #text "
	anyHTML  = " #html "
	anything = " #any "
)

// element is a definition with its look-up tables.
type element struct {
	*definition
	attributes           map[string]microsyntax.Func
	allowed              map[string]bool
	text, html, anything bool
}

// vocabulary is SVG or MathML. An element's tables are built when a page first uses it.
type vocabulary struct {
	name, root, namespace string
	elements              map[string]func() *element
}

func newVocabulary(name, root, namespace, globalAttrs string, definitions []definition) *vocabulary {
	v := &vocabulary{name: name, root: root, namespace: namespace, elements: map[string]func() *element{}}
	for i := range definitions {
		compiled := sync.OnceValue(func() *element { return compile(&definitions[i], globalAttrs) })
		for name := range strings.FieldsSeq(definitions[i].names) {
			v.elements[name] = compiled
		}
	}
	return v
}

func compile(d *definition, globalAttrs string) *element {
	e := &element{
		definition: d,
		attributes: map[string]microsyntax.Func{},
		allowed:    map[string]bool{},
		text:       strings.Contains(d.children, anyText),
		html:       strings.Contains(d.children, anyHTML),
		anything:   strings.Contains(d.children, anything),
	}
	for word := range strings.FieldsSeq(globalAttrs + " " + d.attrs) {
		name, syntax, _ := strings.Cut(word, "=")
		e.attributes[name] = parseSyntax(syntax)
	}
	for name := range strings.FieldsSeq(d.children) {
		if name[0] != '#' {
			e.allowed[name] = true
		}
	}
	return e
}

// vocabularyOf returns nil for a namespace other than those of SVG and MathML.
func vocabularyOf(namespace page.Namespace) *vocabulary {
	switch namespace {
	case page.SVGNamespace:
		return svg()
	case page.MathMLNamespace:
		return mathML()
	}
	return nil
}

// elementOf returns nil for a node that is no known element of SVG or MathML.
func elementOf(n *page.Node) *element {
	if v := vocabularyOf(n.Namespace); v != nil {
		if compiled := v.elements[n.Data]; compiled != nil {
			return compiled()
		}
	}
	return nil
}
