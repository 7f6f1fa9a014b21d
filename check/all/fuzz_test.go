package all

import (
	"net/http"
	"testing"

	"webvet/check"
	"webvet/page"
)

// FuzzEveryCheck starts from the bad example of every rule. Run turns a check's panic into an error.
func FuzzEveryCheck(f *testing.F) {
	kinds := []page.Kind{page.HTML, page.XHTML, page.SVG, page.CSS, page.Robots, page.Sitemap}
	options := check.Options{}
	for _, rule := range Rules() {
		options.Enable = append(options.Enable, rule.ID)
		for _, example := range append([]check.Example{rule.Bad}, rule.Bad.Others...) {
			kind := page.KindOf(example.Headers().Get("Content-Type"))
			for i := range kinds {
				isSiteFile := example.Whole != "" && example.URL != "" && i >= len(kinds)-2
				if (kinds[i] == kind || isSiteFile) && len(example.Source()) < 2000 {
					f.Add([]byte(example.Source()), uint8(i), false)
				}
			}
		}
	}
	selection, err := check.Select(Checkers, options)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, body []byte, kind uint8, partial bool) {
		response := &check.Response{URL: check.ExampleSite + "/", Method: http.MethodGet, Status: http.StatusOK, Header: http.Header{}}
		doc, err := page.Parse(page.Input{Kind: kinds[int(kind)%len(kinds)], Body: body, Header: response.Header, Partial: partial})
		if err != nil {
			return
		}
		defer doc.Release()
		for _, input := range []check.Input{check.Served, check.Rendered} {
			findings, err := selection.Run(nil, input, doc, response)
			if err != nil {
				t.Fatal(err)
			}
			for _, finding := range findings {
				for _, note := range append(finding.Related, check.Note{Span: finding.Span, Message: finding.Message}) {
					if note.Span.Start < 0 || note.Span.End < note.Span.Start || int(note.Span.End) > len(doc.Source) || note.Message == "" {
						t.Errorf("%s says %+v of a source of %d bytes", finding.Rule.ID, note, len(doc.Source))
					}
				}
			}
		}
	})
}
