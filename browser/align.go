package browser

import (
	"hash/maphash"
	"slices"
	"strings"

	"webvet/page"
	"webvet/page/tag"
)

// align gives each rendered node the span of its counterpart in the served tree, and marks those
// that have none as Scripted. A browser keeps no positions, so counterparts are found by likeness:
// first among the children of two that match, then anywhere, for elements that were moved.
// Each node is looked at a fixed number of times.
func align(rendered, served *page.Document) {
	seed := maphash.MakeSeed()
	a := aligner{rendered: newSide(rendered, seed), served: newSide(served, seed)}
	a.pairChildren(rendered.Root, served.Root)
	a.pairMoved()
	for node := rendered.Root.FirstChild; node != nil; node = node.Following(rendered.Root) {
		if !a.rendered.isPaired(node) {
			node.Flags |= page.Scripted
			node.Span = node.Parent.Span
			locateAttrs(node, nil)
		}
	}
}

type aligner struct{ rendered, served *side }

// side is one of the two trees.
type side struct {
	doc  *page.Document
	seed maphash.Seed
	// These are by Node.Index. A start tag's hash covers name and attributes, and a subtree's
	// all below too. An outline is a subtree without attributes.
	startTags, subtrees, outlines []uint64
	paired                        []bool
}

func newSide(doc *page.Document, seed maphash.Seed) *side {
	count := len(doc.Elements)
	s := &side{doc: doc, seed: seed, paired: make([]bool, count)}
	s.startTags, s.subtrees, s.outlines = make([]uint64, count), make([]uint64, count), make([]uint64, count)
	for i, element := range slices.Backward(doc.Elements) {
		outline := s.mix(1, element.Data)
		hash := outline
		for _, attr := range element.Attrs {
			hash = s.mix(s.mix(hash, attr.Name), attr.Value)
		}
		s.startTags[i] = hash
		for child := firstShown(element); child != nil; child = child.Next {
			hash, outline = combine(hash, s.bySubtree(child)), combine(outline, s.byOutline(child))
		}
		s.subtrees[i], s.outlines[i] = hash, outline
	}
	return s
}

// firstShown skips the children that a browser's tree does not have.
func firstShown(node *page.Node) *page.Node {
	if node.Tag == tag.Noscript || node.Tag == tag.Template && !node.Has("shadowrootmode") {
		return nil
	}
	return node.FirstChild
}

func combine(hash, part uint64) uint64 { return (hash<<5|hash>>59)*0x9e3779b97f4a7c15 + part }

func (s *side) mix(hash uint64, text string) uint64 {
	return combine(hash, maphash.String(s.seed, text))
}

// isPaired serves elements, and the other nodes of the rendered side.
func (s *side) isPaired(node *page.Node) bool {
	if node.Type == page.ElementNode {
		return s.paired[node.Index]
	}
	return node.Span != page.Span{}
}

// A likeness is a key that alike nodes share, or 0 for a node that it says nothing about.
type likeness func(*side, *page.Node) uint64

func (s *side) bySubtree(node *page.Node) uint64 {
	if node.Type == page.ElementNode {
		return s.subtrees[node.Index]
	}
	return s.mix(uint64(node.Type), node.Data)
}

func (s *side) byID(node *page.Node) uint64 {
	if id := node.Value("id"); id != "" {
		return s.mix(s.mix(1, node.Data), id)
	}
	return 0
}

func (s *side) byAttrs(node *page.Node) uint64 {
	if node.Type != page.ElementNode || len(node.Attrs) == 0 {
		return 0
	}
	return s.startTags[node.Index]
}

func (s *side) byOutline(node *page.Node) uint64 {
	if node.Type == page.ElementNode {
		return s.outlines[node.Index]
	}
	return s.bySubtree(node)
}

// byContent is for a subtree in which only attributes have changed.
func (s *side) byContent(node *page.Node) uint64 {
	if firstShown(node) == nil {
		return 0
	}
	return s.byOutline(node)
}

// byFirstAttr relies on scripts adding attributes, and classes, at the end.
func (s *side) byFirstAttr(node *page.Node) uint64 {
	if node.Type != page.ElementNode || len(node.Attrs) == 0 {
		return 0
	}
	word, _, _ := strings.Cut(node.Attrs[0].Value, " ")
	return s.mix(s.mix(s.mix(1, node.Data), node.Attrs[0].Name), word)
}

// byName is for a served element that has nothing else to know it by, or that there is only one of.
func (s *side) byName(node *page.Node) uint64 {
	only := node.Tag == tag.HTML || node.Tag == tag.Head || node.Tag == tag.Body
	if node.Type != page.ElementNode || s.doc.Rendering == nil && len(node.Attrs) > 0 && !only {
		return 0
	}
	return s.mix(1, node.Data)
}

// queues holds, for each key, the served nodes that have it, in order.
type queues map[uint64][]*page.Node

func (a *aligner) queue(nodes []*page.Node, key likeness) queues {
	q := queues{}
	for _, node := range nodes {
		if k := key(a.served, node); k != 0 {
			q[k] = append(q[k], node)
		}
	}
	return q
}

// take pairs a rendered node with the first free one that is like it.
func (a *aligner) take(node *page.Node, q queues, key likeness) bool {
	k := key(a.rendered, node)
	for len(q[k]) > 0 {
		candidate := q[k][0]
		q[k] = q[k][1:]
		if candidate.Type != page.ElementNode || !a.served.isPaired(candidate) {
			a.pair(node, candidate)
			return true
		}
	}
	return false
}

func (a *aligner) pair(rendered, served *page.Node) {
	rendered.Span, rendered.EndTag, rendered.Flags = served.Span, served.EndTag, served.Flags&^page.Inert
	if rendered.Type == page.ElementNode {
		a.rendered.paired[rendered.Index], a.served.paired[served.Index] = true, true
		locateAttrs(rendered, served.Attrs)
		a.pairChildren(rendered, served)
	}
}

func (a *aligner) pairChildren(renderedParent, servedParent *page.Node) {
	rendered, served := renderedParent.FirstChild, firstShown(servedParent)
	// Mostly nothing has changed.
	for ; rendered != nil && served != nil; rendered, served = rendered.Next, served.Next {
		if a.rendered.bySubtree(rendered) != a.served.bySubtree(served) || served.Type == page.ElementNode && a.served.isPaired(served) {
			break
		}
		a.pair(rendered, served)
	}
	if rendered == nil || served == nil {
		return
	}
	open, candidates := siblings(rendered), siblings(served)
	for _, key := range []likeness{(*side).bySubtree, (*side).byID, (*side).byAttrs, (*side).byContent, (*side).byFirstAttr, (*side).byName} {
		q := a.queue(candidates, key)
		if open = slices.DeleteFunc(open, func(node *page.Node) bool { return a.take(node, q, key) }); len(open) == 0 {
			return
		}
	}
}

func siblings(first *page.Node) (nodes []*page.Node) {
	for ; first != nil; first = first.Next {
		nodes = append(nodes, first)
	}
	return nodes
}

// pairMoved finds the served elements that a script has moved or wrapped, or that a slot shows.
func (a *aligner) pairMoved() {
	var left []*page.Node
	hidden := make([]bool, len(a.served.paired))
	for i, element := range a.served.doc.Elements {
		parent := element.Parent
		hidden[i] = parent.Type == page.ElementNode && (hidden[parent.Index] || firstShown(parent) == nil)
		if !hidden[i] && !a.served.paired[i] {
			left = append(left, element)
		}
	}
	if len(left) == 0 {
		return
	}
	keys := []likeness{(*side).bySubtree, (*side).byID, (*side).byAttrs, (*side).byContent}
	byKey := make([]queues, len(keys))
	for i, key := range keys {
		byKey[i] = a.queue(left, key)
	}
	for _, element := range a.rendered.doc.Elements {
		for i := 0; i < len(keys) && !a.rendered.isPaired(element); i++ {
			a.take(element, byKey[i], keys[i])
		}
	}
}

// locateAttrs gives an attribute the spans of the served one with its name and value. One that a
// script set has the span of the element.
func locateAttrs(element *page.Node, served []page.Attr) {
	var byName map[string]page.Attr
	for i := range element.Attrs {
		attr := &element.Attrs[i]
		var was page.Attr
		if i < len(served) && served[i].Name == attr.Name {
			was = served[i]
		} else if len(served) > 0 {
			if byName == nil {
				byName = make(map[string]page.Attr, len(served))
				for _, candidate := range served {
					byName[candidate.Name] = candidate
				}
			}
			was = byName[attr.Name]
		}
		if was.Name == attr.Name && was.Value == attr.Value {
			*attr = was
		} else {
			attr.Span, attr.ValueSpan = element.Span, element.Span
		}
	}
}
