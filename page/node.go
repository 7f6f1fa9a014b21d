package page

import "webvet/page/tag"

// Span is a range of bytes in a document's Source. The zero Span is no place.
type Span struct{ Start, End int32 }

// NodeType tells the kinds of Node apart.
type NodeType uint8

// The kinds of node.
const (
	DocumentNode NodeType = iota
	ElementNode
	TextNode
	CommentNode
	DoctypeNode
)

// Namespace is the namespace of an element.
type Namespace uint8

// The namespaces that checks know. Only XML can make an element of another.
const (
	HTMLNamespace Namespace = iota
	SVGNamespace
	MathMLNamespace
	OtherNamespace
)

// Flags are facts about how a node came to be.
type Flags uint8

// The flags of a node.
const (
	// Implied marks an element that the parser made without a start tag.
	Implied Flags = 1 << iota
	// Cloned marks a formatting element that the parser reopened. It shares the original's Span and Attrs.
	Cloned
	// SelfClosed marks a start tag that ends in "/>".
	SelfClosed
	// Fostered marks a node that the parser moved out of a table.
	Fostered
	// Inert marks the contents of a template element, which hang below it as its children.
	Inert
	// Scripted marks a node of a rendered tree that has no counterpart in the served bytes.
	Scripted
)

// Node is a node of a document's tree. It is valid until the document is released.
type Node struct {
	Parent, FirstChild, LastChild, Prev, Next *Node

	// Data is an element's local name (lower case in HTML, the standard's case in SVG),
	// the decoded text of a text node or comment, or a doctype's name.
	Data  string
	Attrs []Attr
	// Span covers an element's start tag, or all of any other node.
	// An implied element has the span of the token that implied it.
	Span Span
	// EndTag is zero if the element has none.
	EndTag Span
	// Index is an element's position in Document.Elements, for side tables.
	Index int32
	Type  NodeType
	// Tag is tag.Other for every node that is not an element in the HTML namespace.
	Tag       tag.ID
	Namespace Namespace
	Flags     Flags
}

// Attr is an attribute of an element.
type Attr struct {
	// Name has its prefix, if any, as in "xlink:href".
	Name string
	// Value has its character references decoded.
	Value string
	// Span covers name and value; ValueSpan the value within its quotes.
	Span, ValueSpan Span
}

// Attr returns the attribute with this name, or nil.
func (n *Node) Attr(name string) *Attr {
	for i := range n.Attrs {
		if n.Attrs[i].Name == name {
			return &n.Attrs[i]
		}
	}
	return nil
}

// Has reports whether the element has this attribute.
func (n *Node) Has(name string) bool { return n.Attr(name) != nil }

// Value returns an attribute's value, or "" if it is absent.
func (n *Node) Value(name string) string {
	if attr := n.Attr(name); attr != nil {
		return attr.Value
	}
	return ""
}

// Text joins the text below n.
func (n *Node) Text() string {
	if only := n.FirstChild; only != nil && only.Next == nil && only.Type == TextNode {
		return only.Data
	}
	var text []byte
	for at := n.FirstChild; at != nil; at = at.Following(n) {
		if at.Type == TextNode {
			text = append(text, at.Data...)
		}
	}
	return string(text)
}

// Following returns the node after n in tree order, or nil where the tree below root ends.
func (n *Node) Following(root *Node) *Node {
	if n.FirstChild != nil {
		return n.FirstChild
	}
	for ; n != root; n = n.Parent {
		if n.Next != nil {
			return n.Next
		}
	}
	return nil
}
