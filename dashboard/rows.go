package dashboard

import (
	"strings"

	"webvet/audit/result"
	"webvet/check"
	"webvet/check/all"
	"webvet/dashboard/catalog"
)

// pageRow is a page in a list.
type pageRow struct {
	*result.Page
	Name, Href string
	// Why is the rule checker's address, for a URL that was not validated.
	Why     string
	Snippet snippet
}

func newPageRow(run *result.Run, page *result.Page) pageRow {
	row := pageRow{Page: page, Name: shortURL(run, page.URL), Href: pagePath(run.ID, page.ID)}
	if !page.Outcome.Validated() {
		row.Why = whyPath(run.ID, page.URL)
	}
	return row
}

func pageRows(run *result.Run, pages []*catalog.Page) []pageRow {
	rows := make([]pageRow, 0, len(pages))
	for _, page := range pages {
		rows = append(rows, newPageRow(run, &page.Page))
	}
	return rows
}

// pagesWith returns the pages of these IDs. A run under way may not have stored them all yet.
func pagesWith(pages *catalog.Catalog, ids []int32) []*catalog.Page {
	found := make([]*catalog.Page, 0, len(ids))
	for _, id := range ids {
		if page := pages.ByID(id); page != nil {
			found = append(found, page)
		}
	}
	return found
}

// IsPartial is true of a piece of a page.
func (p pageRow) IsPartial() bool { return p.Traits.Has(result.Partial) }

// Fate says in a few words what became of a URL that was not fully checked.
func (p pageRow) Fate() string {
	switch {
	case p.Outcome == result.Checked:
		return ""
	case p.LeftOut != "" && p.Verdict != check.Broken:
		return p.LeftOut
	case p.Reason != "":
		return p.Reason
	}
	return outcomeText(p.Outcome)
}

// Tone is the class that colours the status.
func (p pageRow) Tone() string {
	switch p.Verdict {
	case check.Broken:
		return "error"
	case check.Unverified:
		return "warning"
	}
	return "quiet"
}

// causeRow is a cause in a list.
type causeRow struct {
	*result.Cause
	Href string
	// Share is the percentage of the run's validated pages that have it.
	Share float64
	// Remark is what a comparison has to say of it.
	Remark string
}

func causeRows(run *result.Run, causes []result.Cause) []causeRow {
	rows := make([]causeRow, len(causes))
	for i := range causes {
		cause := &causes[i]
		rows[i] = causeRow{Cause: cause, Href: causePath(run.ID, cause.Cause), Share: percent(cause.Pages, run.Stats.Checked)}
	}
	return rows
}

// ruleOf returns nil for a rule that a stored run names and this version lacks.
func ruleOf(id string) *check.Rule {
	rule, _ := all.Rule(id)
	return rule
}

// targetRow returns the row of the URL that a link leads to, or nil if the run has none.
func targetRow(run *result.Run, pages *catalog.Catalog, url string) *pageRow {
	url, _, _ = strings.Cut(url, "#")
	if page := pages.ByURL(url); page != nil {
		return new(newPageRow(run, &page.Page))
	}
	return nil
}
