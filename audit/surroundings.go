package audit

import (
	"strings"

	"webvet/page"
	"webvet/page/tag"
)

// surroundings tell apart the places of a template where one rule finds fault: the element, and
// the nearest ancestor that is a landmark or has a class. IDs, positions and text differ from page to page.
type surroundings struct{ ancestor, element step }

type step struct{ name, class string }

// These keep the work for a finding constant.
const farthestAncestor, longestClasses = 12, 512

func surroundingsOf(n *page.Node) (s surroundings) {
	if n != nil && n.Type != page.ElementNode {
		n = n.Parent
	}
	if n == nil || n.Type != page.ElementNode {
		return s
	}
	if s.element = stepOf(n); s.element.class != "" {
		return s
	}
	for range farthestAncestor {
		// The classes of body and html name the page, not a part of it.
		if n = n.Parent; n == nil || n.Type != page.ElementNode || n.Tag == tag.Body || n.Tag == tag.HTML {
			break
		}
		if at := stepOf(n); at.class != "" || isLandmark(n.Tag) {
			s.ancestor = at
			break
		}
	}
	return s
}

func isLandmark(id tag.ID) bool {
	switch id {
	case tag.Header, tag.Footer, tag.Nav, tag.Main, tag.Aside, tag.Form, tag.Dialog, tag.Search:
		return true
	}
	return false
}

func stepOf(n *page.Node) step {
	classes := n.Value("class")
	for class := range strings.FieldsSeq(classes[:min(len(classes), longestClasses)]) {
		if class = stablePart(class); class != "" {
			return step{n.Data, class}
		}
	}
	return step{name: n.Data}
}

// stablePart returns what a class name keeps from build to build and from page to page, or "".
func stablePart(class string) string {
	// CSS Modules end a name in a hash: Card_title__x7Kqa.
	if cut := strings.LastIndex(class, "__"); cut > 0 && (isHash(class[cut+2:]) || strings.Contains(class[:cut], "_")) {
		class = class[:cut]
	}
	prefix, _, _ := strings.Cut(class, "-")
	switch prefix {
	case "css", "sc", "jsx", "svelte", "astro", "emotion", "ng", // generated
		"is", "has", "active", "current", "selected", "open", "odd", "even", "first", "last": // states
		return ""
	}
	if class[0] == '_' || isHash(class) {
		return ""
	}
	return class
}

// isHash takes a digit, or capitals in more places than words would have them, for a sign of a generator.
func isHash(name string) bool {
	capitals, letters := 0, 0
	for i := range len(name) {
		switch c := name[i]; {
		case '0' <= c && c <= '9':
			return true
		case 'A' <= c && c <= 'Z' && i > 0:
			capitals++
		case 'a' <= c && c <= 'z':
			letters++
		}
	}
	return letters > 0 && capitals*5 > len(name)
}

func (s step) String() string {
	if s.class == "" {
		return s.name
	}
	return s.name + "." + s.class
}

func (s surroundings) String() string {
	if s.ancestor.name == "" {
		return s.element.String()
	}
	return s.ancestor.String() + " " + s.element.String()
}
