package htmlcheck

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// checkAttributes judges each attribute by itself, and returns the marks of those that need more.
func (w *walker) checkAttributes(n *page.Node, definition *element) (marks mark) {
	for i := range n.Attrs {
		attr := &n.Attrs[i]
		if attr.Name == "class" {
			continue
		}
		known := definition.attributes[attr.Name]
		if known == nil {
			known = w.globals[attr.Name]
		}
		if known == nil {
			w.checkUnlisted(n, definition, attr)
			continue
		}
		marks |= known.mark
		if known.obsolete != "" {
			finding := attributeFinding(obsoleteAttribute, n, attr, known.obsolete)
			finding.Severity = known.severity
			w.Report(finding)
		}
		if known.syntax == nil {
			continue
		}
		if fault := known.syntax(attr.Value); fault != nil {
			// The Nu Html Checker takes any value on a custom element.
			w.Report(lenient(valueFinding(n, attr, fault), w.astray || definition == &w.custom))
		}
	}
	return marks
}

// checkValue judges an attribute, if it is there, by a syntax that depends on its surroundings.
func (w *walker) checkValue(n *page.Node, name string, syntax microsyntax.Func) {
	if attr := n.Attr(name); attr != nil && syntax != nil {
		if fault := syntax(attr.Value); fault != nil {
			w.Report(valueFinding(n, attr, fault))
		}
	}
}

func (w *walker) reportValue(n *page.Node, attr *page.Attr, why string) {
	w.Report(valueFinding(n, attr, invalid(why)))
}

func valueFinding(n *page.Node, attr *page.Attr, fault *microsyntax.Fault) check.Finding {
	rule := invalidValue
	switch attr.Name {
	case "href", "src", "action", "formaction", "cite", "data", "poster", "ping", "itemid", "itemtype", "longdesc":
		rule = invalidURL
	}
	if fault.Warning {
		return lenient(attributeFinding(rule, n, attr, "Check "+written(attr)+" on "+named(n)+". "+fault.Message), true)
	}
	return attributeFinding(rule, n, attr, written(attr)+" is not valid on "+named(n)+". "+fault.Message)
}

func written(attr *page.Attr) string { return attr.Name + "=" + check.Quote(attr.Value) }

// checkUnlisted judges an attribute that is in no table.
func (w *walker) checkUnlisted(n *page.Node, definition *element, attr *page.Attr) {
	name := attr.Name
	switch {
	case strings.HasPrefix(name, "data-") && len(name) > len("data-"):
		if w.xml && name != strings.ToLower(name) {
			w.atAttribute(unknownAttribute, n, attr, "The name of a data attribute cannot have capital letters. Write "+check.Quote(strings.ToLower(name))+".")
		}
	case name == "role" || strings.HasPrefix(name, "aria-"):
	case name == "xmlns":
		if !w.xml && attr.Value != xhtmlNamespace {
			w.reportValue(n, attr, "HTML ignores it, and allows only "+xhtmlNamespace+".")
		}
	case w.xml && name == "xml:space":
		if attr.Value != "default" && attr.Value != "preserve" {
			w.reportValue(n, attr, `Use "default" or "preserve".`)
		}
	case w.xml && (strings.HasPrefix(name, "xmlns:") || name == "xml:base"):
	case definition.anyAttribute && !strings.HasPrefix(name, "xmlns:") && (n.Tag != tag.Embed || isEmbedParameter(name)):
	case w.isGarbled(n):
	default:
		said := w.judgeOnce(stranger{n.Data, name}, func() verdict { return w.judgeAttribute(n, definition, name) })
		if said.rule != nil {
			w.Report(lenient(attributeFinding(said.rule, n, attr, said.message), w.astray && !strings.HasPrefix(name, "xmlns:")))
		}
	}
}

const xhtmlNamespace = "http://www.w3.org/1999/xhtml"

// isEmbedParameter reports whether embed may pass an attribute with this name to its plugin.
func isEmbedParameter(name string) bool {
	return name != "href" && isXMLName(name) && name == strings.ToLower(name)
}

func (w *walker) judgeAttribute(n *page.Node, definition *element, name string) verdict {
	if w.AllowsAttribute(name) {
		return verdict{}
	}
	if strings.HasPrefix(name, "xmlns:") {
		return verdict{unknownAttribute, "HTML has no namespace prefixes, and ignores " + check.Quote(name) + ". Remove it."}
	}
	var owners []string
	for id := range w.elements {
		if known := w.elements[id].attributes[name]; known != nil && known.obsolete == "" {
			owners = append(owners, startTag(tag.ID(id).String()))
		}
	}
	message := named(n) + " has no attribute " + check.Quote(name) + "."
	if len(owners) > 0 {
		if len(owners) > 6 {
			owners = append(owners[:5], "the like")
		}
		return verdict{misplacedAttribute, message + " It belongs on " + either(owners) + "."}
	}
	advice := w.suggest(name, func(yield func(string) bool) {
		for _, table := range [...]map[string]*attribute{definition.attributes, w.globals} {
			for candidate, known := range table {
				if known.obsolete == "" && !yield(candidate) {
					return
				}
			}
		}
	})
	if advice == "" {
		advice = ` Remove it, or start its name with "data-" if it is your own.`
	}
	return verdict{unknownAttribute, message + advice}
}

// require reports an element that lacks an attribute. The reason follows its name in the message.
func (w *walker) require(n *page.Node, name, reason string) {
	if !w.provides(n, name) {
		w.reportMissing(missingAttribute, n, name, named(n)+" needs the attribute "+check.Quote(name)+reason+".")
	}
}

func (w *walker) reportMissing(rule *check.Rule, n *page.Node, name, message string) {
	if !w.isGarbled(n) {
		w.Report(lenient(check.Finding{Rule: rule, Node: n, Subject: name, Message: message}, w.astray && rule == missingAttribute))
	}
}

// provides reports whether an element has an attribute, or gets it from a framework that the user allows.
func (w *walker) provides(n *page.Node, name string) bool {
	return n.Has(name) || slices.ContainsFunc(n.Attrs, func(attr page.Attr) bool {
		return binds(attr.Name, name) && w.AllowsAttribute(attr.Name)
	})
}

// forbid reports those of the attributes that are there. where completes "... is not allowed".
func (w *walker) forbid(n *page.Node, where string, names ...string) {
	for _, name := range names {
		if attr := n.Attr(name); attr != nil {
			w.atAttribute(misplacedAttribute, n, attr, check.Quote(name)+" is not allowed "+where+". Remove it.")
		}
	}
}

// dependOn reports the first of the dependent attributes that is there without the one that they need.
func (w *walker) dependOn(n *page.Node, needed string, dependents ...string) {
	if w.provides(n, needed) {
		return
	}
	for _, name := range dependents {
		if attr := n.Attr(name); attr != nil {
			message := check.Quote(name) + " means nothing on " + named(n) + " without " + check.Quote(needed) + ". Add that, or remove this."
			w.Report(lenient(attributeFinding(misplacedAttribute, n, attr, message), w.astray && needed == "href"))
			return
		}
	}
}

// requiring makes the check of an element that needs nothing but one attribute.
func requiring(name, reason string) func(*walker, *page.Node) {
	return func(w *walker, n *page.Node) { w.require(n, name, reason) }
}
