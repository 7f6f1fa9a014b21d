package page

import "unsafe"

// builder makes the nodes and errors of a document, for either syntax. It panics with a
// *LimitError at a limit, which Parse recovers.
type builder struct {
	doc *Document
	src string
	// made counts nodes and attributes.
	made int
	// attrs collects the attributes of the tag being read, and attrNames indexes them once they are many.
	attrs     []Attr
	attrNames map[string]struct{}
	// grown holds the bytes of growing, the last text node that had a piece added, so that
	// each piece is copied once. resting holds those of earlier ones.
	growing *Node
	grown   []byte
	resting map[*Node][]byte
}

func newBuilder(doc *Document) builder {
	doc.arena = arenas.Get().(*arena)
	b := builder{doc: doc, src: doc.Source}
	doc.Root = b.newNode(DocumentNode, "", span(0, len(b.src)))
	return b
}

// view returns bytes as a string without a copy. They must never change.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (d *Document) addError(e ParseError) {
	if len(d.Errors) == MaxErrors {
		panic(&LimitError{"parse errors", MaxErrors})
	}
	d.Errors = append(d.Errors, e)
}

func tooDeep() *LimitError { return &LimitError{"levels of nesting", MaxDepth} }

// checkAttrCount is called before an element with this many attributes gets another.
func checkAttrCount(count int) {
	if count == MaxAttributes {
		panic(&LimitError{"attributes on one element", MaxAttributes})
	}
}

func (b *builder) count(n int) {
	if b.made += n; b.made > MaxNodes {
		panic(&LimitError{"nodes and attributes", MaxNodes})
	}
}

func (b *builder) newNode(kind NodeType, data string, at Span) *Node {
	b.count(1)
	n := &b.doc.arena.nodes.take(1)[0]
	n.Type, n.Data, n.Span = kind, data, at
	return n
}

// addAttr adds an attribute to the tag being read, unless the tag has one of that name.
func (b *builder) addAttr(attr Attr) (added bool) {
	const few = 16
	switch count := len(b.attrs); {
	case count < few:
		for i := range b.attrs {
			if b.attrs[i].Name == attr.Name {
				return false
			}
		}
	case count == few:
		b.attrNames = map[string]struct{}{}
		for i := range b.attrs {
			b.attrNames[b.attrs[i].Name] = struct{}{}
		}
		fallthrough
	default:
		if _, taken := b.attrNames[attr.Name]; taken {
			return false
		}
		checkAttrCount(count)
		b.attrNames[attr.Name] = struct{}{}
	}
	b.attrs = append(b.attrs, attr)
	return true
}

// keepAttrs returns a lasting copy of the attributes of the tag being read.
func (b *builder) keepAttrs() []Attr {
	if len(b.attrs) == 0 {
		return nil
	}
	b.count(len(b.attrs))
	kept := b.doc.arena.attrs.take(len(b.attrs))
	copy(kept, b.attrs)
	return kept
}

// addText puts text into parent, last or before a child, and returns the node that holds it.
func (b *builder) addText(parent, before *Node, text string, at Span) *Node {
	n := parent.LastChild
	if before != nil {
		n = before.Prev
	}
	if n == nil || n.Type != TextNode {
		n = b.newNode(TextNode, text, at)
		parent.insert(n, before)
		return n
	}
	if b.growing != n {
		b.grow(n)
	}
	b.grown = append(b.grown, text...)
	n.Data, n.Span.End = view(b.grown), max(at.End, n.Span.End)
	return n
}

// grow turns to another text node. A long one keeps its spare capacity for when its
// turn comes again, as it does for text that is moved out of a table piece by piece.
func (b *builder) grow(n *Node) {
	if len(b.grown) > 1024 {
		if b.resting == nil {
			b.resting = map[*Node][]byte{}
		}
		b.resting[b.growing] = b.grown
	}
	if b.growing, b.grown = n, b.resting[n]; b.grown == nil {
		b.grown = []byte(n.Data)
	}
}

// insert adds a child before another, or last if before is nil.
func (n *Node) insert(child, before *Node) {
	child.Parent = n
	if before == nil {
		child.Prev, n.LastChild = n.LastChild, child
	} else {
		child.Prev, child.Next, before.Prev = before.Prev, before, child
	}
	if child.Prev == nil {
		n.FirstChild = child
	} else {
		child.Prev.Next = child
	}
}

func (n *Node) detach() {
	if n.Parent == nil {
		return
	}
	if n.Prev == nil {
		n.Parent.FirstChild = n.Next
	} else {
		n.Prev.Next = n.Next
	}
	if n.Next == nil {
		n.Parent.LastChild = n.Prev
	} else {
		n.Next.Prev = n.Prev
	}
	n.Parent, n.Prev, n.Next = nil, nil, nil
}

// takeChildren moves the children of another node to the end of n, and returns their number.
func (n *Node) takeChildren(from *Node) (moved int) {
	for ; from.FirstChild != nil; moved++ {
		child := from.FirstChild
		child.detach()
		n.insert(child, nil)
	}
	return moved
}
