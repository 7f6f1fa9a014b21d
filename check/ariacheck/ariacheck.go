// Package ariacheck checks the role and aria-* attributes of HTML, SVG and MathML
// elements against WAI-ARIA and ARIA in HTML.
package ariacheck

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

// Checkers holds the checker of ARIA.
var Checkers = []*check.Checker{{
	Rules: []*check.Rule{
		unknownRole, roleNotAllowed, redundantRole, deprecated, unknownAttribute, attributeNotAllowed, badValue,
		missingAttribute, prohibitedName, nativeConflict, badReference, missingParent, misplacedRole, tabWithoutPanel,
	},
	Document: checkDocument,
}}

type checker struct {
	*check.Pass
	// surroundings is filled as elements are asked about, so that a page pays only for its roles.
	surroundings map[*page.Node]surroundings
	// withRole holds the elements that have an explicit role, in tree order.
	withRole []subject
	// owners holds, by ID, the element whose aria-owns claims it.
	owners map[string]*page.Node
}

// subject is an element under judgement.
type subject struct {
	*page.Node
	// explicit is "" unless the role attribute names a role that the element may take.
	explicit aria.Role
	// unsure marks an element whose role is in doubt: a faulty one, or one that a script sets.
	unsure bool
}

func checkDocument(pass *check.Pass) {
	c := checker{Pass: pass}
	for _, n := range pass.Doc.Elements {
		if usesARIA(n) && n.Flags&(page.Inert|page.Cloned) == 0 && n.Namespace != page.OtherNamespace && !c.AllowsElement(n.Data) {
			e := c.role(n)
			c.attributes(e)
			if e.explicit != "" {
				c.withRole = append(c.withRole, e)
			}
		}
	}
	if len(c.withRole) > 0 {
		c.structure()
	}
}

func usesARIA(n *page.Node) bool {
	for i := range n.Attrs {
		if name := n.Attrs[i].Name; name == "role" || aria.IsAttribute(name) {
			return true
		}
	}
	return false
}

// errorf reports a fault of an attribute at its rule's severity.
func (c *checker) errorf(rule *check.Rule, n *page.Node, attr *page.Attr, format string, args ...any) {
	c.report(check.Finding{Rule: rule, Node: n, Message: fmt.Sprintf(format, args...)}, attr)
}

// warnf reports a fault of an attribute as a warning.
func (c *checker) warnf(rule *check.Rule, n *page.Node, attr *page.Attr, format string, args ...any) {
	c.report(check.Finding{Rule: rule, Node: n, Severity: check.Warning, Message: fmt.Sprintf(format, args...)}, attr)
}

func (c *checker) report(finding check.Finding, attr *page.Attr) {
	if c.AllowsAttribute(attr.Name) {
		return
	}
	finding.Span = attr.Span
	if finding.Subject == "" {
		finding.Subject = attr.Name
	}
	if attr.Name == "role" {
		finding.Subject += "=" + check.Clip(attr.Value, 40)
	}
	// HTML lets custom elements and plug-ins define any attribute, and a custom element's class may set its states.
	switch finding.Rule {
	case unknownRole, unknownAttribute, attributeNotAllowed, badValue, missingAttribute:
		if isCustom(finding.Node) || finding.Node.Tag == tag.Embed && attr.Name != "role" {
			finding.Severity = check.Warning
		}
	}
	c.Report(finding)
}

func isCustom(n *page.Node) bool {
	return n.Tag == tag.Other && n.Namespace == page.HTMLNamespace && strings.Contains(n.Data, "-")
}

// bound reports whether a framework sets an attribute, as with ":role" or "[attr.aria-checked]".
func (c *checker) bound(n *page.Node, name string) bool {
	return slices.ContainsFunc(n.Attrs, func(attr page.Attr) bool {
		return attr.Name != name && strings.Contains(attr.Name, name) && c.AllowsAttribute(attr.Name)
	})
}

// named writes an element for a message, with what its role depends on.
func named(n *page.Node) string {
	switch {
	case n.Tag == tag.Input:
		return `<input type="` + aria.InputType(n) + `">`
	case n.Tag == tag.A && n.Has("href"):
		return "<a href>"
	}
	return "<" + check.Clip(n.Data, 60) + ">"
}

// String names the element by its explicit role, if it has one.
func (e subject) String() string {
	if e.explicit != "" {
		return `role="` + string(e.explicit) + `"`
	}
	return named(e.Node)
}

func hasValue(n *page.Node, name, value string) bool {
	return strings.EqualFold(n.Value(name), value)
}
