package htmlcheck

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// element is what the standard says of the elements with some names.
type element struct {
	// names and the other lists of names are separated by spaces.
	names string
	is    category
	// holds is the content model, unless holdsIf picks one.
	holds   *model
	holdsIf func(*walker, *page.Node) *model
	// excludes names the elements that may not be descendants.
	excludes string
	// home completes "It belongs in ...", for an element that has only a few parents.
	home string
	// interactive is set if the element can be interactive content.
	interactive func(*page.Node) bool
	// values holds the element's own attributes, and flags its boolean ones.
	values values
	flags  string
	// anyAttribute lets every other name pass.
	anyAttribute bool
	// check judges whatever the other fields cannot say.
	check func(*walker, *page.Node)

	// These are worked out from the fields above, and from the list of obsolete attributes.
	attributes map[string]*attribute
	excludedBy []tag.ID
}

// values gives the syntax of each attribute; nil takes any text.
type values map[string]microsyntax.Func

// attribute is what the standard says of one attribute.
type attribute struct {
	syntax microsyntax.Func
	// obsolete is the whole message for an attribute that is so. Legacy pages have thousands.
	obsolete string
	// severity is set if being obsolete is worse than the rule says.
	severity check.Severity
	mark     mark
}

// vocabulary is the standard's knowledge, in the form in which it is looked up.
type vocabulary struct {
	// elements[tag.Other] stands for unknown elements.
	elements [tag.Count]element
	custom   element
	globals  map[string]*attribute
	inputs   map[string]*inputType
	models   models
}

var standard = sync.OnceValue(newVocabulary)

func newVocabulary() *vocabulary {
	v := &vocabulary{models: sharedModels(), globals: globalAttributes(), inputs: inputTypes()}
	unknown := element{is: excused, holds: v.models.anything, anyAttribute: true, check: (*walker).reportUnknown}
	for id := range v.elements {
		v.elements[id] = unknown
	}
	v.custom = element{is: inline, holds: v.models.transparent, anyAttribute: true, check: (*walker).checkCustom}

	m := &v.models
	definitions := slices.Concat(metadataElements(m), sectionElements(m), groupingElements(m), textElements(m),
		embeddedElements(m), tableElements(m), formElements(m), interactiveElements(m), obsoleteElements(m))
	for _, definition := range definitions {
		for _, id := range tagsNamed(definition.names) {
			definition.attributes = attributesOf(definition.values, definition.flags)
			v.elements[id] = definition
		}
	}
	for id := range v.elements {
		for _, excluded := range tagsNamed(v.elements[id].excludes) {
			v.elements[excluded].excludedBy = append(v.elements[excluded].excludedBy, tag.ID(id))
		}
	}
	v.addObsoleteAttributes()
	return v
}

func tagsNamed(names string) []tag.ID {
	var ids []tag.ID
	for name := range strings.FieldsSeq(names) {
		ids = append(ids, tag.Lookup(name))
	}
	return ids
}

func attributesOf(syntaxes values, flags string) map[string]*attribute {
	attributes := make(map[string]*attribute, len(syntaxes))
	for name, syntax := range syntaxes {
		attributes[name] = &attribute{syntax: syntax}
	}
	for name := range strings.FieldsSeq(flags) {
		attributes[name] = &attribute{syntax: boolean(name)}
	}
	return attributes
}

// with returns the attributes of both sets.
func (v values) with(more values) values {
	both := maps.Clone(v)
	maps.Copy(both, more)
	return both
}

func always(*page.Node) bool { return true }

func isCustom(n *page.Node) bool {
	return n.Tag == tag.Other && n.Namespace == page.HTMLNamespace && strings.Contains(n.Data, "-")
}

func (v *vocabulary) definitionOf(n *page.Node) *element {
	if isCustom(n) {
		return &v.custom
	}
	return &v.elements[n.Tag]
}

func (v *vocabulary) categoriesOf(n *page.Node) category {
	switch {
	case n.Namespace == page.HTMLNamespace:
		return v.definitionOf(n).is
	case n.Namespace == page.SVGNamespace && n.Data == "svg", n.Namespace == page.MathMLNamespace && n.Data == "math":
		return inline | foreign
	}
	return foreign
}

func (w *walker) checkCustom(n *page.Node) {
	if fault := microsyntax.CustomElementName(n.Data); fault != nil && !w.AllowsElement(n.Data) {
		w.atElement(unknownElement, n, named(n)+" is no valid name for a custom element. "+fault.Message)
	}
	w.forbid(n, "on an autonomous custom element", "is")
}

func (w *walker) reportUnknown(n *page.Node) {
	said := w.judgeOnce(stranger{element: n.Data}, func() verdict {
		if w.AllowsElement(n.Data) {
			return verdict{}
		}
		advice := w.suggest(n.Data, func(yield func(string) bool) {
			for id := range w.elements {
				if w.elements[id].is&excused == 0 && !yield(tag.ID(id).String()) {
					return
				}
			}
		})
		if advice == "" {
			advice = ` The name of a custom element needs a hyphen; if this is text, write "<" as "&lt;".`
		}
		return verdict{unknownElement, named(n) + " is no HTML element." + advice}
	})
	if said.rule != nil {
		w.atElement(said.rule, n, said.message)
	}
}

// stranger is an unknown element, or an attribute that its element does not have.
type stranger struct{ element, attribute string }

// verdict is what to say of a stranger. It has no rule if the user allows the name.
type verdict struct {
	rule    *check.Rule
	message string
}

// maxSuggestions bounds the unknown names in one document for which a known one is sought.
const maxSuggestions = 1000

func (w *walker) suggest(name string, known iter.Seq[string]) string {
	if len(w.strangers) > maxSuggestions {
		return ""
	}
	return check.DidYouMean(name, known)
}

func (w *walker) judgeOnce(name stranger, judge func() verdict) verdict {
	said, known := w.strangers[name]
	if !known {
		if w.strangers == nil {
			w.strangers = map[stranger]verdict{}
		}
		said = judge()
		w.strangers[name] = said
	}
	return said
}
