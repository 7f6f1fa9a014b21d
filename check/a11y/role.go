package a11y

import (
	"strings"

	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

// role returns the semantic role: the explicit one, unless that is
// a "none" that browsers ignore. Synonyms come as "none" and "img".
func (t *tree) role(n *page.Node) aria.Role {
	var role aria.Role
	if t.state(n)&hasRole != 0 {
		role = aria.ExplicitRole(n)
	}
	switch {
	case role == "image":
		return "img"
	case role == "":
		if n.Tag == tag.Li {
			return t.itemRole(n)
		}
	case !role.Presentational():
		return role
	case !t.mustBeExposed(n):
		return "none"
	}
	return aria.ImplicitRole(n)
}

// itemRole gives an li the role that its parent calls for.
func (t *tree) itemRole(li *page.Node) aria.Role {
	if parent := li.Parent; parent.Type == page.ElementNode && t.state(parent)&hasRole != 0 {
		switch role := aria.ExplicitRole(parent); {
		case role == "list":
			return "listitem"
		case role.Presentational():
			return "none"
		}
	}
	return aria.ImplicitRole(li)
}

// mustBeExposed reports whether browsers expose an element even if it has no role to speak of.
func (t *tree) mustBeExposed(n *page.Node) bool {
	return t.globalAttrs(n) != 0 || n.Tag != tag.Iframe && t.focusable(n)
}

func (t *tree) globalAttrs(n *page.Node) aria.Attrs {
	if t.state(n)&hasARIA == 0 {
		return 0
	}
	return aria.AttrsOf(n) & aria.Global &^ (aria.Hidden | aria.FormerlyGlobal)
}

// transparent reports whether the accessibility tree skips an element, and keeps its children.
func (t *tree) transparent(n *page.Node, role aria.Role) bool {
	return role == "none" || (role == "" || role == "generic") && !t.mustBeExposed(n)
}

// tabindex parses the attribute by HTML's rules for integers, as far as its sign.
func (t *tree) tabindex(n *page.Node) (sign int, ok bool) {
	if t.state(n)&hasTabindex == 0 {
		return 0, false
	}
	digits, negative := strings.CutPrefix(strings.TrimSpace(n.Value("tabindex")), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	switch {
	case !startsWithDigit(digits):
		return 0, false
	case !startsWithDigit(strings.TrimLeft(digits, "0")):
		return 0, true
	case negative:
		return -1, true
	}
	return 1, true
}

func startsWithDigit(text string) bool { return text != "" && text[0]-'0' < 10 }

// disabled reports whether HTML disables a control.
func (t *tree) disabled(n *page.Node) bool {
	switch n.Tag {
	case tag.Button, tag.Fieldset, tag.Input, tag.Select, tag.Textarea:
		return t.state(n)&inDisabledFieldset != 0 || n.Has("disabled")
	case tag.Optgroup, tag.Option:
		return n.Has("disabled")
	}
	return false
}

// focusable reports whether an element can take focus while it is shown.
func (t *tree) focusable(n *page.Node) bool {
	if t.disabled(n) {
		return false
	}
	if _, ok := t.tabindex(n); ok || t.state(n)&editable != 0 {
		return true
	}
	switch n.Tag {
	case tag.A, tag.Area:
		return n.Has("href")
	case tag.Button, tag.Input, tag.Select, tag.Textarea, tag.Iframe:
		return true
	case tag.Audio, tag.Video:
		return n.Has("controls")
	case tag.Summary:
		return opensDetails(n)
	}
	return n.Namespace == page.SVGNamespace && aria.ImplicitRole(n) == "link"
}

func opensDetails(n *page.Node) bool {
	return n.Parent.Tag == tag.Details && firstOfItsTag(n, tag.Summary)
}

// tabbable reports whether the Tab key reaches an element.
func (t *tree) tabbable(n *page.Node) bool {
	sign, _ := t.tabindex(n)
	return sign >= 0 && t.state(n)&(undisplayed|invisible|inert) == 0 && t.focusable(n)
}

// ownerOf returns the element whose aria-owns takes n from its parent, or nil.
func (t *tree) ownerOf(n *page.Node) *page.Node {
	if t.owners == nil {
		t.owners = map[*page.Node]*page.Node{}
		for _, owner := range t.notable {
			if t.state(owner)&(hasARIA|hidden) != hasARIA {
				continue
			}
			for id := range strings.FieldsSeq(owner.Value("aria-owns")) {
				if owned := t.doc.ByIDFrom(owner, id); owned != nil && owned != owner && t.owners[owned] == nil {
					t.owners[owned] = owner
				}
			}
		}
	}
	return t.owners[n]
}
