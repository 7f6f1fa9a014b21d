package dashboard

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"webvet/audit/result"
	"webvet/check"
	"webvet/dashboard/catalog"
	"webvet/dashboard/listing"
	"webvet/page"
	"webvet/store"
)

type pageView struct {
	pageHead
	// Own are the causes that no other page has, and Shared the rest.
	Own, Shared []finding
	Pager       pager
	Window      listing.Window
	// Earlier and Later lead to the neighbouring windows.
	Earlier, Later string
	// Twin is the page that was validated in place of this identical one.
	Twin   *pageRow
	chosen result.CauseID
}

func (d *Dashboard) showPage(w http.ResponseWriter, r *request) error {
	head, err := d.requestedHead(r, "Issues")
	if err != nil {
		return err
	}
	return d.renderPage(w, r, head)
}

func (d *Dashboard) renderPage(w http.ResponseWriter, r *request, head pageHead) error {
	text, err := d.db.Source(head.record.Body)
	if errors.Is(err, store.ErrNotFound) {
		text, err = "", nil // a page that was not validated has a hash, but no stored source
	}
	if err != nil {
		return err
	}
	view := pageView{pageHead: head}
	if head.record.Outcome == result.Identical {
		view.Twin = twinOf(head)
	}
	source := listing.Source{Text: text, Language: languageOf(head.record), Faults: head.record.Faults()}
	_ = view.chosen.UnmarshalText([]byte(r.FormValue("cause"))) // anything else chooses none
	focus, err := d.addFindings(r, &view, source.Faults)
	if err != nil {
		return err
	}
	switch {
	case r.Form.Has("from"):
		view.Window = source.From(r.number("from"))
	case r.Form.Has("upto"):
		view.Window = source.From(source.Before(r.number("upto")))
	case r.Form.Has("at") && !r.Form.Has("cause"):
		view.Window = source.Around(r.number("at"))
	case focus >= 0:
		view.Window = source.Around(focus)
	default:
		view.Window = source.From(0)
	}
	if view.Window.From > 0 {
		view.Earlier = address(head.Page.Href, nil, "cause", r.FormValue("cause"), "upto", strconv.Itoa(view.Window.From))
	}
	if view.Window.To < view.Window.Size {
		view.Later = address(head.Page.Href, nil, "cause", r.FormValue("cause"), "from", strconv.Itoa(view.Window.To))
	}
	return render(w, "page", view)
}

func twinOf(head pageHead) *pageRow {
	own := head.pages.ByID(head.Page.ID)
	twins := head.pages.Select("", func(p *catalog.Page) bool { return own != nil && p.Source == own.Source && p.Outcome.Validated() })
	if len(twins) == 0 {
		return nil
	}
	return new(newPageRow(head.Run, &twins[0].Page))
}

func languageOf(record *result.Record) listing.Language {
	switch {
	case page.KindOf(record.MediaType) == page.CSS:
		return listing.CSS
	case record.MediaType == "text/plain":
		return listing.Text
	}
	return listing.Markup
}

// PlacePath leads to a place in the source, with a cause chosen.
func (v pageView) PlacePath(cause result.CauseID, offset int32) string {
	return fmt.Sprintf("%s?cause=%s&at=%d#at", v.Page.Href, cause, offset)
}

// Notable keeps advice out of the source unless it was asked for, since a page can have it on every line.
func (v pageView) Notable(note result.Issue) bool {
	return note.Severity > check.Info || note.Cause == v.chosen
}
