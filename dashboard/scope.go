package dashboard

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"webvet/audit/result"
	"webvet/dashboard/catalog"
	"webvet/page"
	"webvet/scope"
	"webvet/scope/robots"
	"webvet/scope/weburl"
)

type scopeView struct {
	frame
	URL, Type string
	// Suggestions are URLs of the run to pick from, and LeftOut those that the scope kept out.
	Suggestions []string
	LeftOut     []pageRow
	Problem     error
	Explanation *scope.Explanation
	// Offline is true if the run would contact no such host, whatever the steps say.
	Offline bool
	// Recorded is what the run did with the URL, if it met it.
	Recorded *pageRow
}

func (d *Dashboard) showScope(w http.ResponseWriter, r *request) error {
	const suggested, listed = 200, 20
	pages, err := d.shelf.Get(r.Run.ID)
	if err != nil {
		return err
	}
	view := scopeView{frame: r.titled("Scope", "Rule checker"), URL: strings.TrimSpace(r.FormValue("url")), Type: strings.TrimSpace(r.FormValue("type"))}
	leftOut := pages.Select("", func(p *catalog.Page) bool { return p.LeftOut != "" })
	internalFirst := func(p *catalog.Page) int64 { return int64(p.Traits & result.Internal) }
	view.LeftOut = pageRows(r.Run, catalog.Top(leftOut, listed, internalFirst))
	for _, list := range [][]*catalog.Page{leftOut, pages.Select("", func(p *catalog.Page) bool { return p.LeftOut == "" && !p.IsAnswer() })} {
		for _, p := range list[:min(len(list), suggested)] {
			view.Suggestions = append(view.Suggestions, p.URL)
		}
	}
	if view.URL != "" {
		view.Problem = d.explain(&view, pages)
	}
	return render(w, "scope", view)
}

// explain decides again as the run did, from what it stored. Nothing is requested.
func (d *Dashboard) explain(view *scopeView, pages *catalog.Catalog) error {
	run := view.Run
	within, err := scope.New(run.Scope.Options)
	if err != nil {
		return err
	}
	run.Scope.AddTo(within)
	query := scope.Query{Spider: run.Command != "proxy", MediaType: page.MediaType(view.Type), Hops: 1}
	if len(run.Scope.Starts) > 0 {
		query.From, _ = weburl.Parse(run.Scope.Starts[0]) // stored as it was parsed
	}
	if query.URL, err = weburl.Parse(view.URL); err != nil && !query.From.IsZero() {
		query.URL, err = within.Resolve(query.From, view.URL, "")
	}
	if err != nil {
		return errors.New("that is not a valid URL")
	}
	located, _ := within.Locate(query.URL)
	if view.Recorded = targetRow(run, pages, located.WithoutCredentials().String()); view.Recorded != nil {
		known := view.Recorded.Page
		query.Hops, query.MediaType = known.Hops, cmp.Or(query.MediaType, known.MediaType)
		query.Spider = query.Spider || known.Outcome == result.NotRequested
		if err := d.addReferrer(&query, run, known); err != nil {
			return err
		}
	}
	query.Stylesheet = query.Stylesheet || page.KindOf(query.MediaType) == page.CSS && !query.From.IsZero()
	if query.Robots, err = d.storedRobots(run, within, pages.ByURL(located.Origin()+"/robots.txt")); err != nil {
		return err
	}
	view.Explanation = new(within.Explain(query))
	if view.Offline = slices.Contains(run.Flags["offline"], "true") && located.IsWeb() && !within.Covers(located); view.Offline {
		view.Explanation.Decision = scope.Decision{}
	}
	return nil
}

// addReferrer adds what the first link to a page tells: a link's text can make it dangerous.
func (d *Dashboard) addReferrer(query *scope.Query, run *result.Run, to *result.Page) error {
	referrers, err := d.db.Referrers(run.ID, to.ID)
	if err != nil || len(referrers.Pages) == 0 {
		return err
	}
	from, err := d.db.Record(run.ID, referrers.Pages[0])
	if err != nil {
		return err
	}
	query.From, _ = weburl.Parse(from.URL) // stored as it was parsed
	if to.Outcome == result.NotRequested {
		query.Hops = from.Hops + 1
	}
	targets := from.Links.Unpack().Targets
	if at := slices.IndexFunc(targets, func(target result.Reference) bool { return target.URL == to.URL }); at >= 0 {
		query.LinkText, query.Stylesheet = targets[at].Text, targets[at].Uses&result.UsesOf(page.Stylesheet) != 0
	}
	return nil
}

// storedRobots returns nil if the run has no such file.
func (d *Dashboard) storedRobots(run *result.Run, within *scope.Scope, file *catalog.Page) (*robots.Rules, error) {
	if file == nil || file.Outcome != result.SiteFile {
		return nil, nil
	}
	source, err := d.sourceOf(run, file.ID)
	return within.ParseRobots(file.Status, []byte(source)), err
}

func (d *Dashboard) sourceOf(run *result.Run, id int32) (string, error) {
	record, err := d.db.Record(run.ID, id)
	if err != nil {
		return "", err
	}
	return d.db.Source(record.Body)
}
