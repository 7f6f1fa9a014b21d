package dashboard

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"webvet/audit/result"
	"webvet/dashboard/catalog"
)

type pagesView struct {
	frame
	Query         string
	Fields, Shows []choice
	// Kept are the parameters that a search keeps, and Filters those that one click removes.
	Kept, Filters []choice
	Columns       []column
	Tree          []folderNode
	Pages         []pageRow
	Pager         pager
	Search        textSearch
}

// pageSets are the values of the parameter "show".
var pageSets = map[string]func(*catalog.Page) bool{
	"":          func(p *catalog.Page) bool { return p.Listed() },
	"errors":    func(p *catalog.Page) bool { return p.Counts.Errors > 0 },
	"warnings":  func(p *catalog.Page) bool { return p.Counts.Warnings > 0 },
	"valid":     func(p *catalog.Page) bool { return p.Outcome == result.Checked && p.Counts.Errors == 0 },
	"unchecked": func(p *catalog.Page) bool { return !p.Outcome.Validated() },
	"all":       func(*catalog.Page) bool { return true },
}

const noType = "no type"

// pageFacts are the parameters that ask for one value of a page.
var pageFacts = []struct {
	name string
	of   func(*catalog.Page) string
}{
	{"outcome", func(p *catalog.Page) string { return string(p.Outcome) }},
	{"reason", func(p *catalog.Page) string { return p.LeftOut }},
	{"status", func(p *catalog.Page) string { return strconv.Itoa(p.Status) }},
	{"type", func(p *catalog.Page) string { return cmp.Or(p.MediaType, noType) }},
}

func (d *Dashboard) showPages(w http.ResponseWriter, r *request) error {
	all, err := d.shelf.Get(r.Run.ID)
	if err != nil {
		return err
	}
	view := pagesView{
		frame: r.titled("Pages", "Pages"), Query: strings.TrimSpace(r.FormValue("q")),
		Fields: r.choices("in", "", "in URLs", "text", "in page text"),
		Shows: r.choices("show", "", "In scope", "errors", "With errors", "warnings", "With warnings", "valid", "Valid",
			"unchecked", "Not validated", "all", "All URLs"),
	}
	pages := all.Select("", pageSets[view.Shows[chosen(view.Shows)].Value])
	for _, fact := range pageFacts {
		if value := r.FormValue(fact.name); value != "" {
			pages = slices.DeleteFunc(pages, func(p *catalog.Page) bool { return fact.of(p) != value })
			view.Filters = append(view.Filters, choice{Label: fact.name + ": " + value, Href: r.with(fact.name, "")})
		}
	}
	if view.Query != "" && r.FormValue("in") == "text" {
		if pages, view.Search, err = d.indexer.search(pages, view.Query); err != nil {
			return err
		}
	} else if view.Query != "" {
		matches := catalog.URLHas(view.Query)
		pages = slices.DeleteFunc(pages, func(p *catalog.Page) bool { return !matches(p) })
	}
	for _, name := range []string{"show", "outcome", "reason", "status", "type", "folder", "sort"} {
		if value := r.FormValue(name); value != "" {
			view.Kept = append(view.Kept, choice{Label: name, Value: value})
		}
	}

	view.Tree = folderTree(r, catalog.Folder{Pages: pages}, 0)
	if folder := r.FormValue("folder"); folder != "" {
		pages = slices.DeleteFunc(pages, func(p *catalog.Page) bool { return !strings.HasPrefix(p.URL, folder) })
		view.Filters = append(view.Filters, choice{Label: "folder: " + shortURL(r.Run, folder), Href: r.with("folder", "")})
	}
	pages, view.Columns = sortPages(r, pages)
	pages, view.Pager = stretch(r, pages)
	view.Pages = pageRows(r.Run, pages)
	if err := d.addSnippets(r.Run, view.Pages, view.Search.phrases); err != nil {
		return err
	}
	return render(w, "pages", view)
}

func (d *Dashboard) addSnippets(run *result.Run, rows []pageRow, phrases []string) error {
	// Reading is what takes time, so large pages go without once this is spent.
	budget := int64(2 << 20)
	for i := range rows {
		if len(phrases) == 0 || rows[i].Size > budget {
			continue
		}
		source, err := d.sourceOf(run, rows[i].ID)
		if err != nil {
			return err
		}
		rows[i].Snippet, budget = snippetOf(source, phrases), budget-int64(len(source))
	}
	return nil
}

// column is a heading of the table of pages.
type column struct {
	Label, Name, Href string
	// Class "extra" hides a column on a narrow screen.
	Class string
	// Order is a value of aria-sort, or "".
	Order string
	key   func(*catalog.Page) int64
}

var pageColumns = []column{
	{Label: "Page", Name: "url", Class: "wide"},
	{Label: "Status", Name: "status", Class: "n extra", key: func(p *catalog.Page) int64 { return int64(p.Status) }},
	{Label: "Errors", Name: "errors", Class: "n", key: badness},
	{Label: "Warnings", Name: "warnings", Class: "n", key: func(p *catalog.Page) int64 { return int64(p.Counts.Warnings) }},
	{Label: "Notes", Name: "notes", Class: "n extra", key: func(p *catalog.Page) int64 { return int64(p.Counts.Infos) }},
	{Label: "Size", Name: "size", Class: "n extra", key: func(p *catalog.Page) int64 { return p.Size }},
	{Label: "Time", Name: "time", Class: "n extra", key: func(p *catalog.Page) int64 { return int64(p.Duration) }},
}

// badness ranks pages by their errors, then their warnings, then the rest.
func badness(p *catalog.Page) int64 {
	const most = 1<<20 - 1
	return int64(min(p.Counts.Errors, most))<<40 | int64(min(p.Counts.Warnings, most))<<20 | int64(min(p.Counts.Infos, most))
}

// sortPages takes pages in the order of their URLs. The parameter "sort" names a column, after "-" to descend.
func sortPages(r *request, pages []*catalog.Page) ([]*catalog.Page, []column) {
	name, descending := strings.CutPrefix(cmp.Or(r.FormValue("sort"), "-errors"), "-")
	columns := slices.Clone(pageColumns)
	for i := range columns {
		c := &columns[i]
		descendNext := c.key != nil
		if c.Name == name {
			descendNext, c.Order = !descending, "ascending"
			sign := int64(1)
			if descending {
				sign, c.Order = -1, "descending"
			}
			if c.key != nil {
				pages = catalog.Sorted(pages, func(p *catalog.Page) int64 { return sign * c.key(p) })
			} else if descending {
				slices.Reverse(pages)
			}
		}
		if c.Href = r.with("sort", c.Name); descendNext {
			c.Href = r.with("sort", "-"+c.Name)
		}
	}
	return pages, columns
}
