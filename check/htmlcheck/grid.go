package htmlcheck

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"webvet/page"
	"webvet/page/tag"
)

// maxGridWork bounds, for one document, the times that a row has to step over a cell from above.
// Only cells that span thousands of rows, by the thousand, come near it.
const maxGridWork = 5_000_000

// grid follows the standard's "forming a table". It keeps ranges, never slots, since spans can be huge.
type grid struct {
	*walker
	// declared is the number of columns that col and colgroup elements give, or else zero.
	declared int
	// widenings lists the elements that added columns, from left to right.
	widenings []extent
	// A cell begins in every column before filled, and in each of begun.
	filled int
	begun  []int

	// row counts within the row group; hanging holds the cells from its earlier rows, from left to right.
	row     int
	hanging []extent
	// firstRow is the first row with cells. ragged is set once a row of another width was reported.
	firstRow extent
	ragged   bool

	referring, headerCells []*page.Node
}

// extent is the columns that an element covers, and for a cell the row before which it ends.
type extent struct {
	node                *page.Node
	left, right, bottom int
}

// toTheEnd is the bottom of a cell with rowspan="0".
const toTheEnd = math.MaxInt

func (w *walker) checkTable(table *page.Node) {
	if w.cutShort {
		return
	}
	g := grid{walker: w}
	for child := range elementsIn(table) {
		switch child.Tag {
		case tag.Colgroup:
			g.addColumns(child)
		case tag.Tr:
			g.addRow(child)
		case tag.Thead, tag.Tbody, tag.Tfoot:
			g.endRowGroup()
			for row := range elementsIn(child) {
				if row.Tag == tag.Tr {
					g.addRow(row)
				}
			}
			g.endRowGroup()
		}
	}
	if w.gridWork > maxGridWork {
		w.warnAtElement(tableModel, table, "The layout of this table was not checked: the page has too many cells that span too many rows.")
		return
	}
	g.endRowGroup()
	g.checkColumns()
	w.checkHeaders(g.referring, g.headerCells)
}

func (g *grid) width() int {
	if len(g.widenings) == 0 {
		return 0
	}
	return g.widenings[len(g.widenings)-1].right
}

func (g *grid) widen(by *page.Node, to int) {
	if width := g.width(); to > width {
		g.widenings = append(g.widenings, extent{node: by, left: width, right: to})
	}
}

func columnSpan(n *page.Node, attribute string) int {
	return max(integer(n, attribute, 1, maxColumnSpan), 1)
}

func (g *grid) addColumns(group *page.Node) {
	before := g.declared
	for col := range elementsIn(group) {
		if col.Tag == tag.Col {
			g.declared += columnSpan(col, "span")
			g.widen(col, g.declared)
		}
	}
	if g.declared == before {
		g.declared += columnSpan(group, "span")
		g.widen(group, g.declared)
	}
}

func (g *grid) addRow(row *page.Node) {
	if g.gridWork += len(g.hanging); g.gridWork > maxGridWork {
		return
	}
	g.hanging = slices.DeleteFunc(g.hanging, func(cell extent) bool { return cell.bottom <= g.row })
	above, inherited, column := g.hanging, len(g.hanging), 0
	for n := range elementsIn(row) {
		if n.Tag != tag.Td && n.Tag != tag.Th {
			continue
		}
		for ; len(above) > 0 && above[0].left <= column; above = above[1:] {
			column = max(column, above[0].right)
		}
		cell := g.addCell(n, column)
		if len(above) > 0 && above[0].left < cell.right {
			g.atElement(tableModel, n, "This cell overlaps one from a row above. Correct its colspan, or the other's rowspan.",
				note(above[0].node, "the cell that it overlaps"))
		}
		column = cell.right
	}
	if column == 0 {
		g.atElement(tableModel, row, "No cell begins in this row. Remove it, and shorten any rowspan that crosses it.", g.endOf(row))
	} else {
		if len(above) > 0 {
			column = max(column, above[len(above)-1].right)
		}
		g.checkRowWidth(row, column)
	}
	if inherited > 0 && len(g.hanging) > inherited {
		slices.SortStableFunc(g.hanging, func(a, b extent) int { return cmp.Compare(a.left, b.left) })
	}
	g.row++
}

func (g *grid) addCell(n *page.Node, column int) extent {
	cell := extent{node: n, left: column, right: column + columnSpan(n, "colspan")}
	if rows := integer(n, "rowspan", 1, maxRowSpan); rows != 1 {
		if cell.bottom = g.row + rows; rows == 0 {
			cell.bottom = toTheEnd
		}
		g.hanging = append(g.hanging, cell)
	}
	g.widen(n, cell.right)
	if column == g.filled {
		g.filled++
	} else if column > g.filled {
		g.begun = append(g.begun, column)
	}
	if n.Has("headers") {
		g.referring = append(g.referring, n)
	}
	if n.Tag == tag.Th && n.Has("id") {
		g.headerCells = append(g.headerCells, n)
	}
	return cell
}

func (g *grid) checkRowWidth(row *page.Node, width int) {
	covers := func(other int, source string) string {
		return "This row covers " + columns(width) + ", but " + source + " " + strconv.Itoa(other) + ". Add or remove cells, or correct a colspan."
	}
	switch {
	case g.declared > 0:
		if width != g.declared {
			g.atElement(tableRowWidth, row, covers(g.declared, "the table's <col> and <colgroup> elements give"), g.endOf(row))
		}
	case g.firstRow.node == nil:
		g.firstRow = extent{node: row, right: width}
	case width != g.firstRow.right && !g.ragged:
		g.ragged = true
		g.warnAtElement(tableRowWidth, row, covers(g.firstRow.right, "the first row covers"), note(g.firstRow.node, "the first row"))
	}
}

func columns(count int) string {
	if count == 1 {
		return "1 column"
	}
	return strconv.Itoa(count) + " columns"
}

func (g *grid) endRowGroup() {
	for _, cell := range g.hanging {
		if cell.bottom > g.row && cell.bottom != toTheEnd && g.gridWork <= maxGridWork {
			g.atAttribute(tableModel, cell.node, cell.node.Attr("rowspan"), "This cell spans more rows than its row group has left. Lower its rowspan.")
		}
	}
	g.row, g.hanging = 0, g.hanging[:0]
}

// checkColumns reports each element that made columns in which no cell begins.
func (g *grid) checkColumns() {
	slices.Sort(g.begun)
	begun := slices.Compact(g.begun)
	column := g.filled
	for _, added := range g.widenings {
		column = max(column, added.left)
		for ; len(begun) > 0 && begun[0] <= column; begun = begun[1:] {
			column = max(column, begun[0]+1)
		}
		if column < added.right {
			g.atElement(tableModel, added.node, "No cell begins in column "+strconv.Itoa(column+1)+", which this "+named(added.node)+
				" adds to the table. Lower its span, or add the missing cells.")
		}
	}
}
