package ariacheck

import (
	"fmt"
	"slices"

	"webvet/check"
	"webvet/check/aria"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// containers are the roles that some other role needs around it. A set of them is a bit for each.
var containers = []aria.Role{
	"directory", "grid", "group", "list", "listbox", "menu", "menubar", "row", "rowgroup", "table", "tablist", "tree", "treegrid", "treeitem",
}

func containerSet(roles ...aria.Role) (set uint16) {
	for _, role := range roles {
		if i := slices.Index(containers, role); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

const (
	interactiveRoles = aria.Allowed("button checkbox combobox grid gridcell listbox menu menubar menuitem menuitemcheckbox " +
		"menuitemradio option radio scrollbar searchbox slider spinbutton switch tab textbox treeitem")
	// notInHeadings are the roles that ARIA in HTML keeps out of headings, since they are not phrasing content.
	notInHeadings = aria.Allowed("alert alertdialog application dialog directory document feed listbox log marquee math note " +
		"status tabpanel timer toolbar")
	// phrasingOnly are the roles that ARIA in HTML lets hold no headings.
	phrasingOnly = aria.Allowed("button img progressbar separator slider")
)

// surroundings is what an element and its ancestors mean for the elements inside it.
type surroundings struct {
	containers uint16
	// parent is the nearest element with a role that is neither generic nor presentational, and role is its role.
	parent *page.Node
	role   aria.Role
	// The nearest link or button element, heading element, and element with a phrasingOnly role.
	control, heading, phrasing *page.Node
	figure                     bool
}

// inside returns the surroundings of n's children.
func (c *checker) inside(n *page.Node) surroundings {
	if c.surroundings == nil {
		c.surroundings = map[*page.Node]surroundings{}
	}
	path := make([]*page.Node, 0, 16)
	var s surroundings
	for ; n != nil && n.Type == page.ElementNode; n = n.Parent {
		if known, found := c.surroundings[n]; found {
			s = known
			break
		}
		path = append(path, n)
	}
	for _, n := range slices.Backward(path) {
		s = s.enter(n)
		if owner := c.owners[n.Value("id")]; owner != nil {
			s.containers |= containerSet(aria.RoleOf(owner))
		}
		c.surroundings[n] = s
	}
	return s
}

func (s surroundings) enter(n *page.Node) surroundings {
	role := aria.ExplicitRole(n)
	if role == "" {
		role = aria.ImplicitRole(n)
	} else if phrasingOnly.Has(role) {
		s.phrasing = n
	}
	if role != "" && role != "generic" && !role.Presentational() {
		s.parent, s.role = n, role
		s.containers |= containerSet(role)
	}
	switch n.Tag {
	case tag.A, tag.Button:
		s.control = n
	case tag.Figure:
		s.figure = true
	case tag.H1, tag.H2, tag.H3, tag.H4, tag.H5, tag.H6:
		s.heading = n
	}
	return s
}

// structure judges where the elements with roles stand.
func (c *checker) structure() {
	// What was learnt before all of aria-owns was known is out of date.
	clear(c.surroundings)
	for _, e := range c.withRole {
		if around := c.inside(e.Parent); c.hasContext(e, around) {
			c.placement(e, around)
		}
	}
	if slices.ContainsFunc(c.withRole, func(e subject) bool { return e.FirstChild != nil && phrasingOnly.Has(e.explicit) }) {
		c.headings()
	}
	if !c.Doc.Partial {
		c.tabs()
	}
}

// hasContext asks only for some ancestor or owner of a fitting role, since browsers look past wrappers.
func (c *checker) hasContext(e subject, around surroundings) bool {
	context := e.explicit.Definition().Context
	if len(context) == 0 || c.Doc.Partial {
		return true
	}
	wanted := containerSet(context...)
	// A group counts only inside the widget that it divides, except for the items that ARIA 1.1 let stand in a bare one.
	switch e.explicit {
	case "listitem", "menuitemradio", "treeitem":
		wanted |= containerSet("group")
	default:
		wanted &^= containerSet("group")
	}
	have := around.containers
	if owner := c.owners[e.Value("id")]; owner != nil {
		have |= c.inside(owner).containers
	}
	if have&wanted != 0 {
		return true
	}
	report := c.errorf
	// The author has taken care over the parent, so a script may well give the container its role.
	if aria.ExplicitRole(e.Parent).Presentational() {
		report = c.warnf
	}
	report(missingParent, e.Node, e.Attr("role"), `%s works only inside an element with role="%s". Put it in one, or claim it with aria-owns.`, e, context[0])
	return false
}

func (c *checker) placement(e subject, around surroundings) {
	role := e.explicit
	switch {
	case role.Presentational() || role == "generic":
	case around.control != nil && interactiveRoles.Has(role):
		c.misplaced(e, around.control, named(around.control), "One control cannot hold another: move it out.")
	case around.heading != nil && notInHeadings.Has(role):
		c.misplaced(e, around.heading, "a heading", "Move it out.")
	case around.phrasing != nil && role == "heading":
		c.headingInPhrasing(e, around.phrasing)
	case around.role == "list" && role == "group":
		c.misplaced(e, around.parent, "a list", "Put it inside one of the list's items.")
	case around.role == "rowgroup" && role != "row" && around.parent.Has("role"):
		c.misplaced(e, around.parent, "a rowgroup", "Put it inside a row and a cell.")
	case around.role == "group" && around.parent.Has("role"):
		c.groupMember(e, around)
	}
}

func (c *checker) groupMember(e subject, around surroundings) {
	const menuItems = aria.Allowed("menuitem menuitemcheckbox menuitemradio separator")
	switch {
	case around.containers&containerSet("menu", "menubar") != 0 && !menuItems.Has(e.explicit):
		c.misplaced(e, around.parent, "a group of a menu", "Such a group holds only menu items.")
	case around.containers&containerSet("tree", "menu", "menubar") == containerSet("tree") && e.explicit != "treeitem":
		c.misplaced(e, around.parent, "a group of a tree", "Such a group holds only tree items.")
	}
}

func (c *checker) headings() {
	for id := tag.H1; id <= tag.H6; id++ {
		for _, heading := range c.Doc.ByTag(id) {
			if heading.Flags&page.Inert != 0 || heading.Has("role") {
				continue
			}
			if holder := c.inside(heading.Parent).phrasing; holder != nil {
				c.headingInPhrasing(subject{Node: heading}, holder)
			}
		}
	}
}

func (c *checker) headingInPhrasing(heading subject, holder *page.Node) {
	c.misplaced(heading, holder, `role="`+string(aria.ExplicitRole(holder))+`"`, "That role hides the heading from screen readers: put the heading around it.")
}

func (c *checker) misplaced(e subject, holder *page.Node, place, advice string) {
	finding := check.Finding{
		Rule: misplacedRole, Node: e.Node, Subject: e.String(),
		Message: fmt.Sprintf("%s is not allowed inside %s. %s", e, place, advice),
		Related: []check.Note{{Span: holder.Span, Message: "it is inside this element"}},
	}
	if attr := e.Attr("role"); attr != nil {
		finding.Span = attr.Span
	}
	c.Report(finding)
}

// tabs finds the selected tabs that no panel belongs to.
func (c *checker) tabs() {
	panels, panelLabels := map[string]bool{}, map[string]bool{}
	for _, e := range c.withRole {
		if e.explicit == "tabpanel" {
			panels[e.Value("id")] = true
			for id := range microsyntax.Fields(e.Value("aria-labelledby")) {
				panelLabels[id] = true
			}
		}
	}
	for _, e := range c.withRole {
		if e.explicit != "tab" || !hasValue(e.Node, "aria-selected", "true") || c.bound(e.Node, "aria-controls") {
			continue
		}
		found := panelLabels[e.Value("id")]
		for id := range microsyntax.Fields(e.Value("aria-controls")) {
			found = found || panels[id]
		}
		if !found {
			c.errorf(tabWithoutPanel, e.Node, e.Attr("role"), `The selected tab has no panel. Give its content role="tabpanel", and name that in the tab's aria-controls.`)
		}
	}
}
