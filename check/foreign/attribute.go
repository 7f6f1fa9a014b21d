package foreign

import (
	"fmt"
	"maps"
	"strings"
	"sync"

	"webvet/check"
	"webvet/check/aria"
	"webvet/check/microsyntax"
	"webvet/page"
)

const xlinkNamespace = "http://www.w3.org/1999/xlink"

var eventHandlers = sync.OnceValue(func() map[string]bool {
	const svgOnly = "onactivate onbegin onend onfocusin onfocusout onrepeat onzoom"
	names := map[string]bool{}
	for name := range strings.FieldsSeq(microsyntax.EventHandlers + " " + microsyntax.WindowEventHandlers + " " + svgOnly) {
		names[name] = true
	}
	return names
})

func (c *checker) attributes(n *page.Node, e *element) {
	sound := true
	for i := range n.Attrs {
		attr := &n.Attrs[i]
		syntax, known := e.attributes[attr.Name]
		if !known {
			sound = c.unlisted(n, e, attr) && sound
		} else if syntax != nil {
			if fault := syntax(attr.Value); fault != nil && !c.AllowsAttribute(attr.Name) {
				c.invalid(n, attr, fault)
			}
		}
	}
	// An attribute that is not known may be the required one, mistyped or bound by a framework.
	if !sound {
		return
	}
	for name := range strings.FieldsSeq(e.required) {
		if !n.Has(name) {
			c.Report(check.Finding{
				Rule: missingAttribute, Node: n, Subject: name,
				Message: fmt.Sprintf(`%s needs the attribute "%s". Add it.`, named(n), name),
			})
		}
	}
}

func (c *checker) invalid(n *page.Node, attr *page.Attr, fault *microsyntax.Fault) {
	finding := check.Finding{Rule: badValue, Node: n, Span: attr.Span, Subject: attr.Name}
	if attr.Name == "d" || attr.Name == "path" {
		finding.Rule, finding.Message = badPath, fault.Message
	} else {
		finding.Message = fmt.Sprintf("%s=%s is not valid on %s. %s", attr.Name, check.Quote(attr.Value), named(n), fault.Message)
	}
	if fault.Warning {
		finding.Severity = check.Warning
	}
	c.Report(finding)
}

// unlisted judges an attribute that the element's definition lacks, and reports whether the standards allow it.
func (c *checker) unlisted(n *page.Node, e *element, attr *page.Attr) bool {
	name := attr.Name
	prefix, _, prefixed := strings.Cut(name, ":")
	switch {
	case name == "role", aria.IsAttribute(name), strings.HasPrefix(name, "data-") && name != "data-":
		return true
	case strings.HasPrefix(name, "on") && eventHandlers()[name]:
		return true
	case c.AllowsAttribute(name):
		return false
	case prefix == "xmlns":
		c.namespace(n, attr)
		return true
	case prefixed && prefix != "xlink" && c.Doc.Kind != page.HTML:
		return true
	}
	advice := check.DidYouMean(name, maps.Keys(e.attributes))
	if advice == "" && strings.HasPrefix(name, "on") {
		advice = check.DidYouMean(name, maps.Keys(eventHandlers()))
	}
	_, isPresentation := svg().elements["g"]().attributes[name]
	switch {
	case prefixed && prefix != "xlink":
		advice = " HTML has no namespace prefixes: remove it."
	case isPresentation && n.Namespace == page.SVGNamespace:
		advice = " It has no effect there: remove it."
	case name == "title" || name == "alt":
		advice = " To name it, use aria-label, or in SVG a <title> child."
	case advice == "":
		advice = ` Remove it, or start its name with "data-".`
	}
	c.reportf(unknownAttribute, n, attr, "%s has no attribute %s.%s", named(n), check.Quote(name), advice)
	return false
}

// namespace judges a declaration, which HTML tolerates only where it says what the parser does anyway.
func (c *checker) namespace(n *page.Node, attr *page.Attr) {
	if c.Doc.Kind != page.HTML {
		return
	}
	var want string
	switch attr.Name {
	case "xmlns":
		want = vocabularyOf(n.Namespace).namespace
	case "xmlns:xlink":
		want = xlinkNamespace
	default:
		c.reportf(badNamespace, n, attr, "HTML ignores the declaration %s. Remove it, and whatever uses its prefix.", check.Quote(attr.Name))
		return
	}
	if attr.Value != want {
		c.reportf(badNamespace, n, attr, `In HTML, %s on %s can only be "%s". Correct it, or remove it.`, attr.Name, named(n), want)
	}
}
