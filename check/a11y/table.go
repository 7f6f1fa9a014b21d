package a11y

import (
	"slices"
	"strconv"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

var tableRules = []*check.Rule{headerCells, headersAttribute}

var headerCells = &check.Rule{
	ID: "a11y/table-header-cells", Severity: check.Error,
	Title: "Table header that heads nothing",
	Why:   "No cell is in the header's row or column, or refers to it. Cells are missing or misplaced, so the wrong headers are read out.",
	Fix:   "Add the missing cells, correct colspan or headers, or make the header a td.",
	Spec:  actRules + "d0f69e/", ACT: []string{"d0f69e"}, WCAG: []string{"1.3.1"}, Level: check.LevelA,
	Bad:  body(`<table><tr><th>Port</th><th>Leaves</th></tr><tr><td>Oban 9:40</td></tr></table>`),
	Good: body(`<table><tr><th>Port</th><th>Leaves</th></tr><tr><td>Oban</td><td>9:40</td></tr></table>`),
}

var headersAttribute = &check.Rule{
	ID: "a11y/table-headers-attribute", Severity: check.Error,
	Title: "Cell whose headers are not in its table",
	Why:   "The headers attribute replaces the headers that a cell would have by its place, so with a wrong id it has none.",
	Fix:   "List the ids of other cells of the same table, or remove the attribute.",
	Spec:  actRules + "a25f45/", ACT: []string{"a25f45"}, WCAG: []string{"1.3.1"}, Level: check.LevelA,
	Bad:  body(`<table><tr><th id="port">Port</th></tr><tr><td headers="prot">Oban</td></tr></table>`),
	Good: body(`<table><tr><th id="port">Port</th></tr><tr><td headers="port">Oban</td></tr></table>`),
}

// column is one column of the table being laid out.
type column struct {
	// freeFrom is the first row that no cell from above spans into.
	freeFrom int
	// cells counts those that take their headers from their place.
	cells int
}

// cell is a header cell and its columns.
type cell struct {
	node     *page.Node
	from, to int
	// counted says that the header is itself among the cells of its columns.
	counted bool
}

// maxColumns is HTML's limit for colspan. Header cells further right are not judged.
const maxColumns = 1000

// grid lays a table out by the HTML table model, keeping only the headers that have no data in their row.
type grid struct {
	*tree
	table *page.Node
	row   int
	// referenced holds the cells that headers attributes name.
	referenced map[*page.Node]bool
	// irregular says that ARIA moves cells away from their place in the tree.
	hasData, irregular bool
}

func (t *tree) checkTable(table *page.Node) {
	t.columns, t.cells = t.columns[:0], t.cells[:0]
	g := grid{tree: t, table: table}
	if g.addRows(table); g.irregular || !g.hasData && t.rendering == nil && t.scripted {
		return
	}
	for _, header := range t.cells {
		others := 0
		for _, column := range t.columns[header.from:header.to] {
			others += column.cells
		}
		if header.counted {
			others -= header.to - header.from
		}
		if others == 0 && !g.referenced[header.node] && t.named(header.node) {
			t.report(fault{rule: headerCells, node: header.node, unsure: !g.hasData, // a table may be empty for now
				message: "The header " + check.Quote(t.nameOf(header.node)) + " has no cells. " + headerCells.Fix})
		}
	}
}

func (g *grid) addRows(group *page.Node) {
	g.irregular = g.irregular || g.state(group)&hasARIA != 0 && group.Has("aria-owns")
	for n := range children(group) {
		if g.state(n)&undisplayed != 0 {
			continue
		}
		plain := g.state(n)&hasRole == 0
		if plain && n.Tag == tag.Tr {
			g.addRow(n)
		} else if role := g.role(n); role == "row" {
			g.addRow(n)
		} else if role == "rowgroup" || g.transparent(n, role) && n.Tag != tag.Table {
			g.addRows(n)
			if role == "rowgroup" {
				g.row += maxRowSpan // no cell spans out of its group
			}
		}
	}
}

const maxRowSpan = 65534

func (g *grid) addRow(row *page.Node) {
	firstHeader := len(g.cells)
	x, hasData := 0, false
	for n := row.FirstChild; n != nil; {
		if n.Type != page.ElementNode || g.state(n)&undisplayed != 0 {
			n = after(n, row)
			continue
		}
		isCell, isHeader := g.cellKind(n)
		if !isCell && n.FirstChild != nil && g.transparent(n, g.role(n)) {
			n = n.FirstChild
			continue
		}
		if isCell {
			placed := g.place(n, x)
			x = placed.to
			if isHeader && placed.from < placed.to && g.state(n)&hidden == 0 {
				g.cells = append(g.cells, placed)
			}
			hasData = hasData || !isHeader && placed.counted
			g.hasData = g.hasData || !isHeader
		}
		n = after(n, row)
	}
	if hasData {
		g.cells = g.cells[:firstHeader]
	}
	g.row++
}

func (g *grid) cellKind(n *page.Node) (isCell, isHeader bool) {
	if g.state(n)&hasRole != 0 {
		switch g.role(n) {
		case "columnheader", "rowheader":
			return true, true
		case "cell", "gridcell":
			return true, false
		}
	}
	return n.Tag == tag.Td || n.Tag == tag.Th, n.Tag == tag.Th && g.state(n)&hasRole == 0
}

// place puts a cell in the first free column from x on.
func (g *grid) place(n *page.Node, x int) cell {
	width, height, counted := 1, 1, true
	for i := range n.Attrs {
		switch attr := &n.Attrs[i]; attr.Name {
		case "colspan", "aria-colspan":
			width, _ = strconv.Atoi(strings.TrimSpace(attr.Value))
		case "rowspan", "aria-rowspan":
			if rows, err := strconv.Atoi(strings.TrimSpace(attr.Value)); err == nil {
				height = rows
			}
		case "aria-colindex":
			g.irregular = true
		case "headers":
			counted = !g.followHeaders(n, attr)
		}
	}
	if height == 0 || height > maxRowSpan {
		height = maxRowSpan
	}
	for x < len(g.columns) && g.columns[x].freeFrom > g.row {
		x++
	}
	to := min(x+min(max(width, 1), maxColumns), maxColumns)
	if more := to - len(g.columns); more > 0 {
		g.columns = append(g.columns, make([]column, more)...)
	}
	for i := x; i < to; i++ {
		g.columns[i].freeFrom = g.row + height
		if counted {
			g.columns[i].cells++
		}
	}
	return cell{node: n, from: x, to: to, counted: counted}
}

// followHeaders judges a headers attribute, and reports whether it names any cell.
func (g *grid) followHeaders(n *page.Node, attr *page.Attr) (follows bool) {
	if g.table.Tag != tag.Table {
		return false
	}
	for id := range strings.FieldsSeq(attr.Value) {
		header := g.doc.ByIDFrom(n, id)
		var problem string
		switch {
		case header == n:
			problem = "the cell itself"
		case header == nil:
			problem = "an id that no element has"
		case !slices.Contains([]tag.ID{tag.Td, tag.Th}, header.Tag) || tableOf(header) != g.table:
			problem = "no cell of this table"
		default:
			if g.referenced == nil {
				g.referenced = map[*page.Node]bool{}
			}
			g.referenced[header], follows = true, true
			continue
		}
		if g.rendering == nil || g.visible(g.table) {
			g.report(fault{rule: headersAttribute, node: n, attr: attr, twin: when(header != n, twinHeaders),
				message: "headers names " + check.Quote(id) + ", which is " + problem + ". " + headersAttribute.Fix})
		}
		break
	}
	return follows
}

func tableOf(cell *page.Node) *page.Node {
	for at := range ancestors(cell) {
		if at.Tag == tag.Table {
			return at
		}
	}
	return nil
}
