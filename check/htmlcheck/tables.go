package htmlcheck

import (
	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

const (
	maxColumnSpan = 1000
	maxRowSpan    = 65534
)

func tableElements(m *models) []element {
	const order = "in this order: <caption>, <colgroup>, <thead>, either <tbody> or <tr> elements, and <tfoot>"
	tableOf := func(rows tag.ID) *model {
		return sequence(order, optional(tag.Caption), anyOf(tag.Colgroup), optional(tag.Thead), anyOf(rows), optional(tag.Tfoot)).withScripts()
	}
	ofGroups, ofRows := tableOf(tag.Tbody), tableOf(tag.Tr)
	columns := sequence("only <col> elements", anyOf(tag.Col, tag.Template))
	spanned := sequence(`nothing, since it has "span"`, step{})
	columnSpan := microsyntax.IntegerBetween(1, maxColumnSpan)
	cell := values{"colspan": columnSpan, "rowspan": microsyntax.IntegerBetween(0, maxRowSpan), "headers": microsyntax.IDRefs}

	return []element{
		{names: "table", is: flow, check: (*walker).checkTable, holdsIf: func(_ *walker, n *page.Node) *model {
			if firstOf(n, tag.Tbody, tag.Tr) == tag.Tr {
				return ofRows
			}
			return ofGroups
		}},
		{names: "caption", holds: m.flow, home: "<table>", excludes: "table"},
		{names: "colgroup", home: "<table>", values: values{"span": columnSpan}, holdsIf: func(_ *walker, n *page.Node) *model {
			if n.Has("span") {
				return spanned
			}
			return columns
		}},
		{names: "col", holds: m.nothing, home: `a <colgroup> without "span"`, values: values{"span": columnSpan}},
		{names: "tbody thead tfoot", holds: sequence("only <tr> elements", anyOf(tag.Tr)).withScripts()},
		{names: "tr", holds: sequence("only <td> and <th> elements", anyOf(tag.Td, tag.Th)).withScripts()},
		{names: "td", holds: m.flow, home: "<tr>", values: cell},
		{names: "th", holds: m.flow, home: "<tr>", excludes: outlineNames,
			values: cell.with(values{"abbr": nil, "scope": keywords("row col rowgroup colgroup")})},
	}
}

// checkHeaders requires the headers attributes of some cells to name header cells of their own table.
func (w *walker) checkHeaders(cells, headerCells []*page.Node) {
	if len(cells) == 0 {
		return
	}
	ids := make(map[string]bool, len(headerCells))
	for _, th := range headerCells {
		ids[th.Value("id")] = true
	}
	for _, cell := range cells {
		attr := cell.Attr("headers")
		for id := range microsyntax.Fields(attr.Value) {
			if !ids[id] {
				w.atAttribute(brokenReference, cell, attr, `"headers" names `+check.Quote(id)+", which is the id of no <th> in this table.")
			}
		}
	}
}
