package ariacheck

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/aria"
	"webvet/check/microsyntax"
	"webvet/page"
)

func (c *checker) value(e subject, attr *page.Attr, known *aria.Attribute) {
	if fault := valueFault(attr.Value, known); fault != nil {
		report := c.errorf
		if fault.Warning {
			report = c.warnf
		}
		report(badValue, e.Node, attr, "%s=%s is not valid. %s", attr.Name, check.Quote(attr.Value), fault.Message)
		return
	}
	if known.Type == aria.IDRef || known.Type == aria.IDRefs {
		c.references(e, attr, known.Bit)
	}
}

func valueFault(value string, known *aria.Attribute) *microsyntax.Fault {
	switch known.Type {
	case aria.Token:
		if slices.Contains(known.Tokens, value) {
			return nil
		} else if fault := microsyntax.OneOf(value, known.Tokens); fault != nil {
			return fault
		}
		return &microsyntax.Fault{Message: "Write it in lower case, which all assistive technology understands.", Warning: true}
	case aria.Tokens:
		if microsyntax.Trim(value) == "" {
			return microsyntax.OneOf(value, known.Tokens)
		}
		return microsyntax.SomeOf(value, known.Tokens)
	case aria.IDRef:
		return microsyntax.ID(value)
	case aria.IDRefs:
		return microsyntax.IDRefs(value)
	case aria.Ordinal:
		return microsyntax.PositiveInteger(value)
	case aria.Count:
		if value != "-1" {
			return microsyntax.NonNegativeInteger(value)
		}
	case aria.Number:
		return microsyntax.Float(value)
	}
	return nil
}

func (c *checker) references(e subject, attr *page.Attr, bit aria.Attrs) {
	if bit == aria.Owns {
		c.noteOwner(e.Node, attr.Value)
	}
	// Scripts often make what a control opens, and an error message, only once it is needed.
	madeLater := bit == aria.ErrorMessage ||
		bit&(aria.Controls|aria.Owns) != 0 && (hasValue(e.Node, "aria-expanded", "false") || hasValue(e.Node, "aria-selected", "false"))
	if madeLater || c.Doc.Partial {
		return
	}
	for id := range microsyntax.Fields(attr.Value) {
		if c.Doc.ByID(id) != nil {
			continue
		}
		advice := "Correct it, unless a script adds that element."
		if bare, found := strings.CutPrefix(id, "#"); found && c.Doc.ByID(bare) != nil {
			advice = `Remove the "#".`
		}
		finding := check.Finding{
			Rule: badReference, Node: e.Node,
			Message: fmt.Sprintf("%s names %s, but no element has that ID. %s", attr.Name, check.Quote(id), advice),
		}
		if bit == aria.ActiveDescendant {
			finding.Severity = check.Error
		}
		c.report(finding, attr)
		return
	}
}

func (c *checker) noteOwner(owner *page.Node, ids string) {
	if c.owners == nil {
		c.owners = map[string]*page.Node{}
	}
	for id := range microsyntax.Fields(ids) {
		c.owners[id] = owner
	}
}
