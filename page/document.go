// Package page turns the bytes of a response into a document: decoded text, a
// tree with spans and parse errors, links and anchors.
package page

import "net/http"

// Kind is the syntax of a document.
type Kind uint8

// The kinds of document. They are stored, so new ones go last.
const (
	NotADocument Kind = iota
	HTML
	XHTML
	SVG
	CSS
	Sitemap
	Robots
)

// Input is a response to parse.
type Input struct {
	Kind Kind
	// Body has no content coding. The document keeps slices of it.
	Body   []byte
	Header http.Header
	// Partial asks for HTML to be parsed as a fragment, in the context that its first tag needs.
	// The fragment's nodes become the children of Root.
	Partial bool
	// Local says that the bytes come from a file, so that no header could have declared their encoding.
	Local bool
}

// Document is a parsed response.
type Document struct {
	Kind    Kind
	Partial bool
	// Source is the body as UTF-8, without a byte order mark. All spans point into it.
	Source   string
	Encoding Encoding
	// Root is the document node; nil for CSS, robots.txt and a sitemap in plain text.
	Root *Node
	// Elements holds every element in tree order, inert ones too.
	Elements []*Node
	// Comments holds every comment in tree order.
	Comments []*Node
	// Instructions holds the processing instructions of XML, which are not in the tree.
	Instructions []Instruction
	// Doctype is nil if there is none. Its identifiers are the attributes "public" and "system".
	Doctype *Node
	Mode    Mode
	// Errors are in the order of the source. In XML the first one ends the tree.
	Errors []ParseError
	// Rendering is set on a tree that a browser made.
	Rendering *Rendering

	arena *arena
}

// Mode is the rendering mode that a doctype selects.
type Mode uint8

// The modes of a document.
const (
	NoQuirks Mode = iota
	LimitedQuirks
	Quirks
)

// Encoding says how a document was decoded, and what it declared.
type Encoding struct {
	// Name is the Encoding Standard's name, in lower case.
	Name string
	// Guessed is true if nothing declared an encoding.
	Guessed bool
	// The labels as each place gave them, or "".
	BOM, Header, Meta, XML string
	// AtCharset is the label in a style sheet's @charset rule, or "".
	AtCharset string
	// MetaSpan covers the start tag that Meta comes from: the first meta element to give a label.
	MetaSpan Span
	// MetaLate is true if that tag does not end within the first 1024 bytes.
	MetaLate bool
}
