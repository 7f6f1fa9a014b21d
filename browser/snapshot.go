package browser

import (
	"strings"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domsnapshot"

	"webvet/page"
	"webvet/page/tag"
)

// The node types of the DOM Standard.
const (
	elementNode = 1
	textNode    = 3
	cdataNode   = 4
	commentNode = 8
	doctypeNode = 10
)

// snapshot is the browser's picture of a page and its frames, in columns that index one table of strings.
type snapshot struct {
	domsnapshot.CaptureSnapshotResult
	// foreign holds the frames to leave out.
	foreign map[cdp.FrameID]bool
	// hosts maps the nodes of shadow trees to their hosts.
	hosts map[cdp.BackendNodeID]cdp.BackendNodeID
	// srgb holds the colours of other spaces, converted.
	srgb   map[string]string
	styles map[styleKey]*page.Style
	// elements holds those of the documents that have been built, by the browser's IDs.
	elements map[cdp.BackendNodeID]*page.Node
}

func (s *snapshot) text(index domsnapshot.StringIndex) string {
	if index < 0 {
		return ""
	}
	return s.Strings[index]
}

// builder makes one document of a snapshot.
type builder struct {
	*snapshot
	from *domsnapshot.DocumentSnapshot
	doc  *page.Document
	// nodes holds the node for each of the snapshot's; nil for one that is left out.
	nodes []*page.Node
	// pseudo holds the type of each pseudo-element.
	pseudo map[int64]string
}

func (s *snapshot) document(index int64, viewport page.Size) *page.Document {
	from := s.Documents[index]
	b := builder{snapshot: s, from: from, doc: &page.Document{Kind: page.HTML}, pseudo: map[int64]string{}}
	for i, at := range from.Nodes.PseudoType.Index {
		b.pseudo[at] = s.text(from.Nodes.PseudoType.Value[i])
	}
	b.buildTree()
	b.doc.Rendering = &page.Rendering{
		URL:      s.text(from.DocumentURL),
		Viewport: page.Rect{X: float32(from.ScrollOffsetX), Y: float32(from.ScrollOffsetY), Width: viewport.Width, Height: viewport.Height},
		Content:  page.Rect{Width: float32(from.ContentWidth), Height: float32(from.ContentHeight)},
	}
	b.doc.Index()
	b.doc.Rendering.Boxes = make([]page.Box, len(b.doc.Elements))
	b.addLayout()
	b.findModal()
	b.addControlState()
	b.addScopes()
	b.addFrames()
	return b.doc
}

func (b *builder) buildTree() {
	from := b.from.Nodes
	b.nodes = make([]*page.Node, len(from.NodeType))
	storage := make([]page.Node, len(from.NodeType))
	b.doc.Root, b.nodes[0] = &storage[0], &storage[0]
	xml := false
	for i := 1; i < len(storage); i++ {
		node, parent := &storage[i], b.nodes[from.ParentIndex[i]]
		// With scripts on, the content of noscript is unparsed text that nobody sees.
		if parent == nil || parent.Tag == tag.Noscript {
			continue
		}
		name := b.text(from.NodeName[i])
		switch from.NodeType[i] {
		case elementNode:
			if strings.HasPrefix(name, "::") {
				continue
			}
			if parent == b.doc.Root {
				xml = name != "HTML"
			}
			nameElement(node, name, parent, xml)
			node.Attrs = b.attributes(from.Attributes[i])
			b.elements[from.BackendNodeID[i]] = node
		case textNode, cdataNode:
			node.Type, node.Data = page.TextNode, b.text(from.NodeValue[i])
		case commentNode:
			node.Type, node.Data = page.CommentNode, b.text(from.NodeValue[i])
		case doctypeNode:
			node.Type, node.Data, b.doc.Doctype = page.DoctypeNode, name, node
		default:
			continue
		}
		b.nodes[i] = node
		node.Parent, node.Prev = parent, parent.LastChild
		if node.Prev != nil {
			node.Prev.Next = node
		} else {
			parent.FirstChild = node
		}
		parent.LastChild = node
	}
}

// nameElement works out the namespace, which a snapshot lacks. In an HTML document, only HTML
// elements have their names in upper case; elsewhere the ancestors tell.
func nameElement(node *page.Node, name string, parent *page.Node, xml bool) {
	node.Type, node.Data = page.ElementNode, name
	_, local, prefixed := strings.Cut(name, ":")
	switch {
	case !xml && name == strings.ToUpper(name):
		node.Data = strings.ToLower(name)
	case name == "svg" || local == "svg":
		node.Data, node.Namespace = "svg", page.SVGNamespace
	case name == "math" || local == "math":
		node.Data, node.Namespace = "math", page.MathMLNamespace
	case parent.Namespace != page.HTMLNamespace && (!xml || parent.Data != "foreignObject"):
		node.Namespace = parent.Namespace
		if prefixed && xml {
			node.Data = local
		}
	case !xml || prefixed:
		node.Namespace = page.OtherNamespace
	}
	if node.Namespace == page.HTMLNamespace {
		node.Tag = tag.Lookup(node.Data)
	}
}

func (b *builder) attributes(pairs domsnapshot.ArrayOfStrings) []page.Attr {
	if len(pairs) == 0 {
		return nil
	}
	attrs := make([]page.Attr, len(pairs)/2)
	for i := range attrs {
		attrs[i].Name, attrs[i].Value = b.text(domsnapshot.StringIndex(pairs[2*i])), b.text(domsnapshot.StringIndex(pairs[2*i+1]))
	}
	return attrs
}

// box returns the box of the element at an index of the snapshot, or a spare one if that is left out.
func (b *builder) box(index int64) *page.Box {
	if node := b.nodes[index]; node != nil && node.Type == page.ElementNode {
		return b.doc.Rendering.Box(node)
	}
	return new(page.Box)
}

func (b *builder) addControlState() {
	from := b.from.Nodes
	for _, values := range []*domsnapshot.RareStringData{from.InputValue, from.TextValue} {
		for i, at := range values.Index {
			value := b.text(values.Value[i])
			if node := b.nodes[at]; node != nil && strings.EqualFold(node.Value("type"), "password") {
				value = strings.Repeat("•", utf8.RuneCountInString(value))
			}
			b.box(at).Value = value
		}
	}
	for _, set := range []*domsnapshot.RareBooleanData{from.InputChecked, from.OptionSelected} {
		for _, at := range set.Index {
			b.box(at).Checked = true
		}
	}
}

func (b *builder) addScopes() {
	if !hasShadowTrees(b.from) {
		return
	}
	for i, node := range b.nodes {
		if node != nil && node.Type == page.ElementNode {
			b.doc.Rendering.Box(node).Scope = b.elements[b.hosts[b.from.Nodes.BackendNodeID[i]]]
		}
	}
	b.doc.ScopeIDs()
}

func (b *builder) addFrames() {
	owners, rendering := b.from.Nodes.ContentDocumentIndex, b.doc.Rendering
	for i, at := range owners.Index {
		owner, index := b.nodes[at], owners.Value[i]
		if owner == nil || b.foreign[cdp.FrameID(b.text(b.Documents[index].FrameID))] {
			continue
		}
		frame := b.document(index, rendering.Box(owner).Client)
		frame.Rendering.Parent, frame.Rendering.Owner = b.doc, owner
		if rendering.Frames == nil {
			rendering.Frames = map[*page.Node]*page.Document{}
		}
		rendering.Frames[owner] = frame
	}
}
