package selector

import (
	"fmt"
	"slices"
	"strings"

	"webvet/check/csscheck/grammar"
	"webvet/page"
	"webvet/page/css"
	"webvet/page/tag"
)

func compilePseudoClass(part grammar.Part) (test, error) {
	switch part.Name {
	case "is()", "where()":
		return compileList(part.Selectors)
	case "not()":
		inner, err := compileList(part.Selectors)
		return func(n, anchor *page.Node) bool { return !inner(n, anchor) }, err
	case "has()":
		return compileHas(part.Selectors)
	case "root", "scope":
		return func(n, _ *page.Node) bool { return !isElement(n.Parent) }, nil
	case "empty":
		return isEmpty, nil
	case "link", "any-link":
		return func(n, _ *page.Node) bool { return (n.Tag == tag.A || n.Tag == tag.Area) && n.Has("href") }, nil
	case "lang()":
		return languageTest(part.Arguments), nil
	case "first-child", "last-child", "first-of-type", "last-of-type":
		part.Offset = 1
		return compilePosition(part)
	case "nth-child()", "nth-last-child()", "nth-of-type()", "nth-last-of-type()":
		return compilePosition(part)
	case "only-child", "only-of-type":
		among := strings.TrimPrefix(part.Name, "only")
		return compileList([]grammar.Selector{{{Kind: part.Kind, Name: "first" + among}, {Kind: part.Kind, Name: "last" + among}}})
	}
	return nil, fmt.Errorf(":%s cannot be judged without a browser; select by element, class, ID or attribute", part.Name)
}

func isEmpty(n, _ *page.Node) bool {
	child := n.FirstChild
	for child != nil && child.Type == page.CommentNode {
		child = child.Next
	}
	return child == nil
}

func languageTest(ranges css.Tokens) test {
	return func(n, _ *page.Node) bool {
		for isElement(n) && !n.Has("lang") {
			n = n.Parent
		}
		return isElement(n) && slices.ContainsFunc(ranges, func(t css.Token) bool {
			return t.Kind != css.Comma && compare('|', css.Lower(n.Value("lang")), css.Lower(t.Value))
		})
	}
}

func compilePosition(part grammar.Part) (test, error) {
	step, ofType := previous, strings.Contains(part.Name, "of-type")
	if strings.Contains(part.Name, "last") {
		step = next
	}
	among, err := compileList(part.Selectors)
	return func(n, anchor *page.Node) bool {
		counts := func(sibling *page.Node) bool {
			if ofType {
				return sibling.Data == n.Data && sibling.Namespace == n.Namespace
			}
			return part.Selectors == nil || among(sibling, anchor)
		}
		if !counts(n) {
			return false
		}
		position := 1
		for sibling := step(n); sibling != nil && (part.Step > 0 || position <= part.Offset); sibling = step(sibling) {
			if counts(sibling) {
				position++
			}
		}
		if part.Step == 0 {
			return position == part.Offset
		}
		distance := position - part.Offset
		return distance%part.Step == 0 && distance/part.Step >= 0
	}, err
}

func compileHas(list []grammar.Selector) (test, error) {
	sideways := false
	for i, selector := range list {
		if first := selector[0]; first.Kind != grammar.Combinator {
			list[i] = slices.Insert(selector, 0, grammar.Part{Kind: grammar.Combinator, Name: " "})
		} else if first.Name != ">" {
			sideways = true
		}
	}
	inner, err := compileList(list)
	return func(anchor, _ *page.Node) bool {
		for root := anchor; root != nil && (root == anchor || sideways); root = next(root) {
			for n := root; n != nil; n = n.Following(root) {
				if isElement(n) && inner(n, anchor) {
					return true
				}
			}
		}
		return false
	}, err
}
