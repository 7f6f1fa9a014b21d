package a11y

import (
	"iter"

	"webvet/page"
)

// ancestorLimit is deeper than browsers let a parsed tree grow.
const ancestorLimit = 512

// ancestors yields the elements above n, nearest first.
func ancestors(n *page.Node) iter.Seq[*page.Node] {
	return func(yield func(*page.Node) bool) {
		at := n.Parent
		for steps := 0; steps < ancestorLimit && at != nil && at.Type == page.ElementNode && yield(at); steps++ {
			at = at.Parent
		}
	}
}

// lineage yields n and then its ancestors.
func lineage(n *page.Node) iter.Seq[*page.Node] {
	return func(yield func(*page.Node) bool) {
		if yield(n) {
			ancestors(n)(yield)
		}
	}
}

// descendants yields the first walkLimit nodes below root, in tree order.
func descendants(root *page.Node) iter.Seq[*page.Node] {
	return func(yield func(*page.Node) bool) {
		at := root.FirstChild
		for steps := 0; steps < walkLimit && at != nil && yield(at); steps++ {
			at = at.Following(root)
		}
	}
}

// children yields the child elements of n.
func children(n *page.Node) iter.Seq[*page.Node] {
	return func(yield func(*page.Node) bool) {
		for at := n.FirstChild; at != nil; at = at.Next {
			if at.Type == page.ElementNode && !yield(at) {
				return
			}
		}
	}
}

// after returns the first node below root that follows n and its descendants, or nil.
func after(n, root *page.Node) *page.Node {
	for ; n != root; n = n.Parent {
		if n.Next != nil {
			return n.Next
		}
	}
	return nil
}

// lastIndex returns the Index of the last element at or below n.
func lastIndex(n *page.Node) int32 {
	for at := n.LastChild; at != nil; {
		if at.Type == page.ElementNode {
			n, at = at, at.LastChild
		} else {
			at = at.Prev
		}
	}
	return n.Index
}

// enclosure is an element and the range of the indexes below it.
type enclosure struct {
	node *page.Node
	end  int32
	// reported keeps the element from being reported for each descendant.
	reported bool
}

func enclose(n *page.Node) enclosure { return enclosure{node: n, end: lastIndex(n)} }

func (e *enclosure) holds(n *page.Node) bool {
	return e.node != nil && e.node.Index <= n.Index && n.Index <= e.end
}
