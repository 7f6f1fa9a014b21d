// Package selector matches CSS selectors against the elements of a parsed page.
package selector

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check/csscheck/grammar"
	"webvet/page"
	"webvet/page/css"
)

// Selector is a compiled selector list. It is safe for concurrent use.
type Selector struct {
	match test
}

// test reports whether an element matches. The anchor is the element that a :has() around it asks about.
type test func(n, anchor *page.Node) bool

// Compile parses a selector list. It refuses one that only a browser could judge, such as ":hover".
func Compile(text string) (*Selector, error) {
	list, err := grammar.ParseSelectors(text)
	if err != nil {
		return nil, fmt.Errorf("selector %q: %w", text, err)
	}
	match, err := compileList(list)
	if err != nil {
		return nil, fmt.Errorf("selector %q: %w", text, err)
	}
	return &Selector{match}, nil
}

// Match reports whether n is an element that the selector matches.
func (s *Selector) Match(n *page.Node) bool { return isElement(n) && s.match(n, nil) }

func compileList(list []grammar.Selector) (test, error) {
	chains := make([]chain, len(list))
	for i, selector := range list {
		var err error
		if chains[i], err = compileChain(selector); err != nil {
			return nil, err
		}
	}
	return func(n, anchor *page.Node) bool {
		return slices.ContainsFunc(chains, func(c chain) bool { return c.match(n, anchor) == matched })
	}, nil
}

func compileChain(selector grammar.Selector) (chain, error) {
	c := chain{{}}
	for _, part := range selector {
		if part.Kind == grammar.Combinator && part.Name != "||" {
			c = append(c, compound{combinator: part.Name[0]})
			continue
		}
		simple, err := compileSimple(part)
		if err != nil {
			return nil, err
		}
		last := &c[len(c)-1]
		last.tests = append(last.tests, simple)
	}
	if c[0].tests == nil {
		c[0].tests = []test{func(n, anchor *page.Node) bool { return n == anchor }}
	}
	return c, nil
}

func compileSimple(part grammar.Part) (test, error) {
	switch part.Kind {
	case grammar.Type:
		lower := css.Lower(part.Name)
		return func(n, _ *page.Node) bool {
			return part.Name == "*" || n.Data == part.Name || n.Namespace == page.HTMLNamespace && n.Data == lower
		}, nil
	case grammar.ID:
		return attributeTest(grammar.Part{Name: "id", Operator: '=', Value: part.Name}), nil
	case grammar.ClassName:
		return attributeTest(grammar.Part{Name: "class", Operator: '~', Value: part.Name}), nil
	case grammar.Attribute:
		return attributeTest(part), nil
	case grammar.PseudoClass:
		return compilePseudoClass(part)
	case grammar.PseudoElement:
		return nil, fmt.Errorf("::%s is a pseudo-element; name the element itself", part.Name)
	}
	return nil, fmt.Errorf("%q has a meaning only in a style sheet", part.Name)
}

// caselessAttributes are the usual ones of those whose values HTML compares without regard to case.
var caselessAttributes = []string{
	"accept", "accept-charset", "align", "charset", "checked", "dir", "disabled", "enctype", "hreflang", "http-equiv", "lang",
	"media", "method", "multiple", "readonly", "rel", "rev", "scope", "selected", "shape", "target", "type", "valign",
}

func attributeTest(part grammar.Part) test {
	lowerName := css.Lower(part.Name)
	caseless := part.Modifier == 'i' || part.Modifier == 0 && slices.Contains(caselessAttributes, lowerName)
	if caseless {
		part.Value = css.Lower(part.Value)
	}
	return func(n, _ *page.Node) bool {
		name := part.Name
		if n.Namespace == page.HTMLNamespace {
			name = lowerName
		}
		attr := n.Attr(name)
		if attr == nil {
			return false
		}
		if caseless {
			return compare(part.Operator, css.Lower(attr.Value), part.Value)
		}
		return compare(part.Operator, attr.Value, part.Value)
	}
}

func compare(operator byte, value, want string) bool {
	switch operator {
	case '=':
		return value == want
	case '|':
		rest, found := strings.CutPrefix(value, want)
		return found && (rest == "" || rest[0] == '-')
	case '~':
		for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(" \t\n\f\r", r) }) {
			if word == want {
				return true
			}
		}
		return false
	case '^':
		return want != "" && strings.HasPrefix(value, want)
	case '$':
		return want != "" && strings.HasSuffix(value, want)
	case '*':
		return want != "" && strings.Contains(value, want)
	}
	return true
}
