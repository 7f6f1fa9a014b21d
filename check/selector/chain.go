package selector

import "webvet/page"

// chain is a complex selector, from left to right.
type chain []compound

type compound struct {
	// combinator joins this compound to the one before it.
	combinator byte
	tests      []test
}

// outcome says how far a failure reaches, so that no search is repeated in vain:
// without it, "a b c d" would try every combination of ancestors.
type outcome uint8

const (
	matched outcome = iota
	notThisElement
	noEarlierSibling
	noAncestor
)

func (c chain) match(n, anchor *page.Node) outcome {
	last, rest := c[len(c)-1], c[:len(c)-1]
	for _, test := range last.tests {
		if !test(n, anchor) {
			return notThisElement
		}
	}
	switch last.combinator {
	case ' ', '>':
		for n = n.Parent; isElement(n); n = n.Parent {
			result := rest.match(n, anchor)
			if result == matched || result == noAncestor {
				return result
			}
			if last.combinator == '>' {
				return noEarlierSibling
			}
		}
		return noAncestor
	case '+', '~':
		for n = previous(n); n != nil; n = previous(n) {
			if result := rest.match(n, anchor); result != notThisElement || last.combinator == '+' {
				return result
			}
		}
		return noEarlierSibling
	}
	return matched
}

func isElement(n *page.Node) bool { return n != nil && n.Type == page.ElementNode }

func previous(n *page.Node) *page.Node {
	for n = n.Prev; n != nil && !isElement(n); n = n.Prev {
	}
	return n
}

func next(n *page.Node) *page.Node {
	for n = n.Next; n != nil && !isElement(n); n = n.Next {
	}
	return n
}
