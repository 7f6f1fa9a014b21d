package a11y

import (
	"cmp"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

var structureRules = []*check.Rule{roleValue, roleContext, roleChildren, decorativeExposed, listStructure}

var roleValue = &check.Rule{
	ID: "a11y/role-value", Severity: check.Error,
	Title: "Unknown role",
	Why:   "Browsers ignore a role that ARIA does not define, or that is abstract, so the element is not read out as what it is.",
	Fix:   "Correct the role, or remove it.",
	Spec:  actRules + "674b10/", ACT: []string{"674b10"}, WCAG: []string{"1.3.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<div role="warning">No ferries today</div>`),
	Good: body(`<div role="alert">No ferries today</div>`),
}

var roleContext = &check.Rule{
	ID: "a11y/role-context", Severity: check.Error,
	Title: "Role outside the parent that it needs",
	Why:   `A tab, option, row or item works only as part of its set. Outside it, a screen reader cannot say "2 of 5" or move to the next one.`,
	Fix:   `Give the parent the role that is needed, and elements in between role="none".`,
	Spec:  actRules + "ff89c9/", ACT: []string{"ff89c9"}, WCAG: []string{"1.3.1"}, Level: check.LevelA,
	Bad:  body(`<div><button role="tab">Fares</button></div>`),
	Good: body(`<div role="tablist"><button role="tab">Fares</button></div>`),
}

var roleChildren = &check.Rule{
	ID: "a11y/role-children", Severity: check.Error,
	Title: "Role with children that it cannot own",
	Why:   "A list, menu, tab list or table may own only its own kind of item. Screen readers skip or miscount the rest.",
	Fix:   `Give the children the role that is needed and their wrappers role="none", or remove the parent's role.`,
	Spec:  actRules + "bc4a75/", ACT: []string{"bc4a75"}, WCAG: []string{"1.3.1"}, Level: check.LevelA,
	Bad:  body(`<div role="menu"><a href="/fares">Fares</a></div>`),
	Good: body(`<div role="menu"><a role="menuitem" href="/fares">Fares</a></div>`),
}

var decorativeExposed = &check.Rule{
	ID: "a11y/decorative-exposed", Severity: check.Error,
	Title: "Decorative element that is exposed all the same",
	Why:   `Browsers ignore role="none" and alt="" on an element that has a global ARIA attribute or takes focus. ARIA forbids naming such an element; the other cases are warnings.`,
	Fix:   "Decide whether the element is decoration, and remove what says otherwise.",
	Spec:  actRules + "46ca7f/", ACT: []string{"46ca7f"}, WCAG: []string{"1.1.1", "4.1.2"}, Level: check.LevelA,
	Bad:  body(`<img src="wave.png" alt="" aria-label="A wave">`),
	Good: body(`<img src="wave.png" alt="">`),
}

var listStructure = &check.Rule{
	ID: "a11y/list-structure", Severity: check.Error,
	Title: "List with content outside its items",
	Why:   "Screen readers count and step through the items of a list, and miscount or skip what is not in one.",
	Fix:   "Put the content in an li, or move it out of the list.",
	Spec:  understanding + "info-and-relationships", WCAG: []string{"1.3.1"}, Level: check.LevelA,
	Bad:  body(`<ul><li>Ferries</li><a href="/buses">Buses</a></ul>`),
	Good: body(`<ul><li>Ferries</li><li><a href="/buses">Buses</a></li></ul>`),
}

// checkRole judges an exposed element that has a role or an ARIA attribute.
func (t *tree) checkRole(n *page.Node, role aria.Role) {
	t.checkPermitted(n, role, aria.AttrsOf(n))
	t.checkControls(n, role)
	explicit := aria.ExplicitRole(n)
	if explicit.Presentational() || explicit == "" && n.Tag == tag.Img && n.Has("alt") && n.Value("alt") == "" {
		t.checkDecorative(n)
	}
	if attr := n.Attr("role"); explicit == "" && attr != nil && !blank(attr.Value) {
		t.report(fault{rule: roleValue, node: n, attr: attr, subject: check.Clip(attr.Value, 40), twin: twinRoleValue,
			message: check.Quote(attr.Value) + " is no role that an element can have." + check.DidYouMean(attr.Value, aria.RoleNames())})
	}
	if explicit != role || role == "" {
		return
	}
	if role != aria.ImplicitRole(n) {
		t.checkRequired(n, role)
		t.checkContext(n, role)
	}
	if len(role.Definition().Children) > 0 {
		t.checkChildren(n, role)
	}
}

func (t *tree) checkDecorative(n *page.Node) {
	f := fault{rule: decorativeExposed, node: n, unsure: true}
	for name := range t.globalAttrs(n).Names() {
		if attr := n.Attr(name); !blank(attr.Value) && f.unsure {
			f.attr, f.unsure = attr, aria.LookupAttribute(name).Bit&aria.Naming == 0
		}
	}
	switch {
	case f.attr != nil:
		f.twin = when(!f.unsure && n.Has("role") && n.Tag != tag.Img, twinARIAName)
		f.message = describe(n) + " is marked as decoration, but " + f.attr.Name + " exposes it. Remove one or the other."
	case n.Tag != tag.Iframe && t.focusable(n):
		f.message = describe(n) + " is marked as decoration, but takes focus and so is exposed. Remove one or the other."
	default:
		return
	}
	t.report(f)
}

func (t *tree) checkContext(n *page.Node, role aria.Role) {
	wanted := role.Definition().Context
	if len(wanted) == 0 {
		return
	}
	where := "has no parent with a role"
	for at, steps := n, 0; ; steps++ {
		at = cmp.Or(t.ownerOf(at), at.Parent)
		if at.Type != page.ElementNode || at.Tag == tag.Body {
			if t.doc.Partial {
				return
			}
			break
		}
		parent := t.role(at)
		if slices.Contains(wanted, parent) || parent == "generic" && t.opaque(at) || steps > ancestorLimit {
			return
		}
		if !t.transparent(at, parent) {
			where = "is in " + describe(at)
			break
		}
	}
	t.report(fault{rule: roleContext, node: n, subject: string(role), twin: when(!t.hasAncestor(n, wanted), twinRoleContext),
		message: describe(n) + " " + where + ", but belongs directly in " + either(wanted) + "."})
}

func (t *tree) hasAncestor(n *page.Node, roles []aria.Role) bool {
	for at := range ancestors(n) {
		if slices.Contains(roles, t.role(at)) {
			return true
		}
	}
	return false
}

func either(roles []aria.Role) string {
	var text strings.Builder
	for i, role := range roles {
		switch i {
		case 0:
			text.WriteString("role ")
		case len(roles) - 1:
			text.WriteString(" or ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(string(role))
	}
	return text.String()
}

// listItems are listitem and the roles of digital publishing that extend it.
var listItems = []aria.Role{"listitem", "doc-biblioentry", "doc-endnote"}

// ownership sorts what a container owns in the accessibility tree.
type ownership struct {
	*tree
	allowed []aria.Role
	// stranger is the first element that does not belong.
	stranger        *page.Node
	items, bareText bool
}

// visit looks at what n owns. Text is in place in a group and under role="none", where it labels items.
func (o *ownership) visit(n *page.Node, textAllowed bool) {
	for at := n.FirstChild; at != nil; at = at.Next {
		switch {
		case at.Type == page.TextNode:
			o.bareText = o.bareText || !textAllowed && !blank(at.Data)
		case at.Type == page.ElementNode && o.ownerOf(at) == nil:
			o.child(at, textAllowed)
		}
	}
	for id := range strings.FieldsSeq(n.Value("aria-owns")) {
		if owned := o.doc.ByIDFrom(n, id); owned != nil && o.ownerOf(owned) == n {
			o.child(owned, textAllowed)
		}
	}
}

func (o *ownership) child(n *page.Node, textAllowed bool) {
	if o.state(n)&hidden != 0 || o.stranger != nil {
		return
	}
	switch role := o.role(n); {
	case role == "generic" && o.opaque(n):
		o.items = true
	case o.transparent(n, role):
		o.visit(n, textAllowed || role == "none")
	case !slices.Contains(o.allowed, role):
		o.stranger = n
	case role == "group":
		o.visit(n, true)
	default:
		o.items = true
	}
}

func (t *tree) checkChildren(n *page.Node, role aria.Role) {
	wanted := role.Definition().Children
	o := ownership{tree: t, allowed: wanted}
	switch role {
	case "menu", "menubar":
		o.allowed = slices.Concat(wanted, []aria.Role{"menu"}) // a submenu stands beside its item
	case "list":
		o.allowed = listItems
	case "listbox":
		o.allowed = slices.Concat(wanted, []aria.Role{"separator"})
	}
	if o.visit(n, false); o.stranger == nil && !o.bareText {
		return
	}
	for at := range lineage(n) {
		if isTrue(at, "aria-busy") {
			return
		}
	}
	f := fault{rule: roleChildren, node: n, subject: string(role)}
	owned := "text"
	if o.stranger != nil {
		owned, f.unsure = describe(o.stranger), t.markupMayMislead(o.stranger)
	} else {
		f.unsure = o.items || t.rendering == nil && t.scripted
	}
	f.message = describe(n) + " holds " + owned + ", but may own only " + either(wanted) + "."
	t.report(f)
}

// checkList judges a ul or ol that keeps its own role.
func (t *tree) checkList(list *page.Node) {
	if t.state(list)&hasRole != 0 {
		return
	}
	for at := range children(list) {
		if at.Tag == tag.Li && t.state(at)&hasRole == 0 || t.state(at)&hidden != 0 || t.harmlessInList(at) {
			continue
		}
		o := ownership{tree: t, allowed: listItems}
		if o.child(at, false); o.stranger != nil || o.bareText {
			t.report(fault{rule: listStructure, node: at, twin: when(at.Tag != tag.Li, twinContentModel),
				message: describe(at) + " stands in a list, but is no list item. " + listStructure.Fix})
			return
		}
	}
}

// harmlessInList reports whether browsers see through n: a wrapper of list items, or an empty paragraph.
func (t *tree) harmlessInList(n *page.Node) bool {
	for first := range children(n) {
		return first.Tag == tag.Li && t.transparent(n, t.role(n))
	}
	return n.Tag == tag.P && blank(n.Text())
}
