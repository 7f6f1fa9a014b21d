package dashboard

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"webvet/audit/result"
	"webvet/dashboard/catalog"
	"webvet/store"
)

// pageHead is what all the views of one page share.
type pageHead struct {
	frame
	Page pageRow
	Tabs []choice
	// Asker is the page that sent this form or loaded this partial. Answers are the reverse.
	Asker, Location *pageRow
	Answers         []pageRow
	Following       bool

	record    *result.Record
	pages     *catalog.Catalog
	links     result.Links
	referrers result.Referrers
}

func (d *Dashboard) recordOf(r *request) (*result.Record, error) {
	if id, err := strconv.ParseInt(r.PathValue("page"), 10, 32); err == nil && id > 0 {
		if record, err := d.db.Record(r.Run.ID, int32(id)); !errors.Is(err, store.ErrNotFound) {
			return record, err
		}
	}
	return nil, refuse(http.StatusNotFound, "Run %d has no such page.", r.Run.ID)
}

// requestedHead loads the page that the path names.
func (d *Dashboard) requestedHead(r *request, tab string) (pageHead, error) {
	record, err := d.recordOf(r)
	if err != nil {
		return pageHead{}, err
	}
	return d.headOf(r, record, tab)
}

func (d *Dashboard) headOf(r *request, record *result.Record, tab string) (head pageHead, err error) {
	head = pageHead{Page: newPageRow(r.Run, &record.Page), record: record, links: record.Links.Unpack()}
	head.frame = r.titled("Pages", tab+" of "+head.Page.Name)
	if head.pages, err = d.shelf.Get(r.Run.ID); err != nil {
		return head, err
	}
	if head.referrers, err = d.db.Referrers(r.Run.ID, record.ID); err != nil {
		return head, err
	}
	head.Asker, head.Location = targetRow(r.Run, head.pages, record.AskedBy), targetRow(r.Run, head.pages, record.Location)
	if record.Method == "" && !head.Page.IsPartial() {
		answers := head.pages.Select("", func(p *catalog.Page) bool { return p.AskedBy == record.URL })
		head.Answers = pageRows(r.Run, catalog.Top(answers, rowsPerPage, recency))
	}
	head.Tabs = []choice{
		{Label: "Issues", Count: record.Counts.Total()},
		{Label: "Headers", Value: "/headers", Count: noCount},
		{Label: "Links out", Value: "/links", Count: len(head.links.Targets)},
		{Label: "Links in", Value: "/referrers", Count: int(head.referrers.Count)},
	}
	if !record.Outcome.Validated() && record.Counts.Total() == 0 {
		head.Tabs[0].Count = noCount
	}
	for i := range head.Tabs {
		head.Tabs[i].Href, head.Tabs[i].Current = head.Page.Href+head.Tabs[i].Value, head.Tabs[i].Label == tab
	}
	return head, nil
}

func recency(p *catalog.Page) int64 { return p.Seen.UnixMilli() }

// CanRequest is true of a page that may be requested again.
func (h pageHead) CanRequest() bool { return whyNotAgain(h.Page.Page) == "" }

// whyNotAgain says why a page must not be requested again, or returns "".
func whyNotAgain(page *result.Page) string {
	switch {
	case page.Method != "":
		return "This is the answer to a " + page.Method + " request, which webvet never repeats. Send the form again in your browser."
	case page.Traits.Has(result.Partial):
		return "Only the page that asked for this partial can load it again."
	case strings.Contains(page.URL, "=hidden"):
		return "A secret in this URL was not stored. Load the page again in your browser."
	case !page.Traits.Has(result.InScope) || page.Outcome == result.NotRequested || page.Outcome == result.SiteFile:
		return "This URL is not a page in the run's scope."
	}
	return ""
}

// IsWeb is true of a page that a browser can open from here.
func (h pageHead) IsWeb() bool { return h.CanRequest() && strings.HasPrefix(h.Page.URL, "http") }

// Heading is the page's title, or else its address.
func (h pageHead) Heading() string { return cmp.Or(h.Page.Title, h.Page.Name) }
