package page

import (
	"iter"
	"slices"

	"webvet/page/tag"
)

// ByID returns the first element with this id that is not inert, or nil.
func (d *Document) ByID(id string) *Node {
	if d.arena == nil {
		return nil
	}
	return d.arena.ids[id]
}

// ByTag returns the HTML elements with this name in tree order, inert ones too.
func (d *Document) ByTag(id tag.ID) []*Node {
	if d.arena == nil {
		return nil
	}
	return d.arena.byTag[id]
}

// Index fills Elements, Comments and the look-up tables from the tree at Root,
// and marks the contents of templates as Inert. Parse has done so already.
func (d *Document) Index() { d.index() }

// index returns the depth of the deepest element.
func (d *Document) index() (deepest int) {
	if d.arena == nil {
		d.arena = arenas.Get().(*arena)
	}
	a := d.arena
	clear(a.ids)
	elements := a.lists[:0]
	d.Comments = nil
	var counts [tag.Count]int
	for n, depth := d.Root, 0; n != nil; {
		if parent := n.Parent; parent != nil && (parent.Tag == tag.Template || parent.Flags&Inert != 0) {
			n.Flags |= Inert
		}
		switch n.Type {
		case CommentNode:
			d.Comments = append(d.Comments, n)
		case ElementNode:
			n.Index = int32(len(elements))
			elements = append(elements, n)
			counts[n.Tag]++
			deepest = max(deepest, depth)
			if id := n.Value("id"); id != "" && n.Flags&Inert == 0 && a.ids[id] == nil {
				a.ids[id] = n
			}
		}
		if n.FirstChild != nil {
			n = n.FirstChild
			depth++
			continue
		}
		for ; n.Next == nil && n != d.Root; n = n.Parent {
			depth--
		}
		n = n.Next
	}
	a.lists, d.Elements = elements, slices.Clip(elements)

	a.tagged = slices.Grow(a.tagged[:0], len(elements))[:len(elements)]
	free := a.tagged
	for id, count := range counts {
		a.byTag[id], free = free[:0:count], free[count:]
	}
	for _, n := range elements {
		a.byTag[n.Tag] = append(a.byTag[n.Tag], n)
	}
	return deepest
}

// Anchors yields, in tree order, the names that a fragment can point at. A name may come twice.
func (d *Document) Anchors() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, n := range d.Elements {
			if n.Flags&Inert != 0 {
				continue
			}
			for i := range n.Attrs {
				attr := &n.Attrs[i]
				names := attr.Name == "id" || attr.Name == "xml:id" || attr.Name == "name" && n.Tag == tag.A
				if names && attr.Value != "" && !yield(attr.Value) {
					return
				}
			}
		}
	}
}
