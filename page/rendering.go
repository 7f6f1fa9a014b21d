package page

import "slices"

// Rendering is what a browser adds to a tree. The tree is the flat tree: a shadow host's
// children are its shadow tree, a slot's are the nodes assigned to it, and nodes that no slot
// takes are left out. Its Source and spans are those of the served document. A node that
// scripts made has the span of its parent, and an attribute that they set that of its element.
type Rendering struct {
	// URL is the document's address once its scripts have run.
	URL string
	// Boxes holds the box of each element, by Node.Index.
	Boxes []Box
	// Texts holds the box of each text node that is laid out.
	Texts map[*Node]TextBox
	// Viewport is the visible part of the document, and Content all that scrolling can reach.
	Viewport, Content Rect
	// Modal is the topmost modal dialog, which makes all outside it inert, or nil.
	Modal *Node
	// Frames maps an iframe, frame or object element to its document, which has a Rendering of
	// its own. A frame's nodes have no spans: report their faults at the outermost Owner.
	Frames map[*Node]*Document
	// Parent and Owner are the document and the element that hold a frame; nil at the top.
	Parent *Document
	Owner  *Node
	// ShadowIDs holds the first element with each id in each shadow tree.
	ShadowIDs map[ScopedID]*Node

	// The rest is set on the top document only, and covers its frames.

	// Problems are the uncaught exceptions and console errors.
	Problems []ScriptProblem
	// Routes are the URLs that scripts navigated to, or put in the history.
	Routes []string
	// Failures are the requests of the page that failed.
	Failures []FailedRequest
	// Refused are the scripts and the data that the page asked for and was not allowed to load.
	Refused []string
	// DarkCanvas says that the page chose a dark colour scheme, so that what lies behind it is not white.
	DarkCanvas bool
	// Unsettled says that the page was still loading or changing when time ran out.
	Unsettled bool
	// Observations are what moving focus and changing the viewport showed, outside frames.
	Observations []Observation
	// Unprobed says that the page's scripts kept those from being made.
	Unprobed bool
}

// Observation is something that an element did after the snapshot.
type Observation struct {
	Node *Node `json:"-"`
	Kind ObservationKind
	// Text is what is cut off, and Degrees the angle of a turn.
	Text    string
	Degrees float64
}

// ObservationKind says what an element did.
type ObservationKind string

// The kinds of observation.
const (
	FocusUnmarked          ObservationKind = "focus-unmarked"             // it looks the same with focus
	PassesFocusOn          ObservationKind = "passes-focus-on"            // under aria-hidden, it hands focus to another
	HoldsFocus             ObservationKind = "holds-focus"                // focus cannot leave it
	HoldsFocusAndHearsKeys ObservationKind = "holds-focus-and-hears-keys" // likewise, but some key may lead out
	Turns                  ObservationKind = "turns"                      // its angle in portrait, less that in landscape
	CutsText               ObservationKind = "cuts-text"                  // at 200% zoom, it hides part of a text
	CutsOwnLine            ObservationKind = "cuts-own-line"              // likewise, through one of its own lines
)

// ScopedID is an id in the shadow tree of Host.
type ScopedID struct {
	Host *Node
	ID   string
}

// Box returns the box of an element.
func (r *Rendering) Box(element *Node) *Box { return &r.Boxes[element.Index] }

// ByIDFrom returns the element that id names in the tree scope of the element from, or nil.
// It serves every document; in a rendered one, ByID sees nothing in shadow trees.
func (d *Document) ByIDFrom(from *Node, id string) *Node {
	if d.Rendering != nil {
		if host := d.Rendering.Box(from).Scope; host != nil {
			return d.Rendering.ShadowIDs[ScopedID{host, id}]
		}
	}
	return d.ByID(id)
}

// ScopeIDs moves the ids of shadow trees out of the document's own, once each Box has its Scope.
func (d *Document) ScopeIDs() {
	clear(d.arena.ids)
	d.Rendering.ShadowIDs = map[ScopedID]*Node{}
	for _, element := range slices.Backward(d.Elements) {
		switch id, host := element.Value("id"), d.Rendering.Box(element).Scope; {
		case id == "":
		case host == nil:
			d.arena.ids[id] = element
		default:
			d.Rendering.ShadowIDs[ScopedID{host, id}] = element
		}
	}
}

// Rect is in CSS pixels from the corner of its own document, after transforms.
type Rect struct{ X, Y, Width, Height float32 }

// Size is in CSS pixels.
type Size struct{ Width, Height float32 }

// Box is how an element is laid out, and the state that its attributes do not show.
type Box struct {
	// Style is nil unless the element is laid out. It is not under display: none, content-visibility:
	// hidden or a closed details, nor is an area, an option of a drop-down or the fallback of a canvas.
	// Elements with equal styles share one Style.
	Style *Style
	// Contents marks an element that has no box while nodes below it have: display: contents.
	Contents bool
	// Checked is the current state of a check box, radio button or option.
	Checked bool
	// PaintOrder grows towards the viewer. Boxes that are painted together share one.
	PaintOrder int32
	// Bounds is the border box, or the union of an inline element's.
	Bounds Rect
	// Client and Scroll are the padding box and the scrollable area. They are
	// zero unless Style.Clips.
	Client, Scroll Size
	// Before and After are the boxes of ::before and ::after, or nil.
	Before, After *Generated
	// Scope is the host of the shadow tree that the element belongs to; nil in the document's tree.
	Scope *Node
	// Value is the current value of an input or textarea. That of a password is masked.
	Value string
}

// Generated is the box of a pseudo-element.
type Generated struct {
	Text       string
	Style      *Style
	Bounds     Rect
	PaintOrder int32
}

// TextBox is where a text node is laid out.
type TextBox struct {
	// Style is that of the element that the text inherits from.
	Style  *Style
	Bounds Rect
	// Lines holds a rectangle for each run of the text; none if all of it collapsed.
	Lines      []Rect
	PaintOrder int32
}

// Color is in sRGB, each part from 0 to 1, not premultiplied.
type Color struct{ R, G, B, A float32 }

// Style holds computed values. Strings are as getComputedStyle gives them.
type Style struct {
	Display, Visibility, ContentVisibility string
	Position, OverflowX, OverflowY         string
	// Clip is "auto" or a rect(). The next three are "none" by default.
	Clip, ClipPath, Transform, Filter string
	// MixBlendMode is "normal" by default.
	MixBlendMode string
	FontFamily   string
	// TextDecorationLine is the element's own, not what it takes from an ancestor.
	TextDecorationLine string
	// Color is what fills the text.
	Color, BackgroundColor Color
	// BackgroundImage is true of an image or gradient.
	BackgroundImage bool
	// Gradient holds the colours of a background that is one gradient in sRGB, and ShadowColors those of text-shadow.
	Gradient, ShadowColors []Color
	// TopLayer is true of a modal dialog or an open popover.
	TopLayer bool
	Opacity  float32
	// Lengths are in CSS pixels. "normal" is 0, also for LineHeight.
	FontSize, FontWeight, BorderBottomWidth float32
	LineHeight, LetterSpacing, WordSpacing  float32
}

// Clips reports whether content that overflows the element is hidden or scrolls.
func (s *Style) Clips() bool { return s.OverflowX != "visible" || s.OverflowY != "visible" }

// ScriptProblem is an uncaught exception or a console error.
type ScriptProblem struct {
	Uncaught bool
	// URL is that of the script, or of the document for an inline one; "" if it has none.
	Message, URL string
	// Line and Column count from 1, the column in UTF-16 units; 0 if unknown.
	Line, Column int
	// Inline says that Line and Column are a place in the top document's Source.
	Inline bool
}

// FailedRequest is a request that a page made and that failed.
type FailedRequest struct {
	URL, Method, Reason string
	Status              int
}
