package dashboard

import (
	"fmt"
	"net/http"
	"slices"

	"webvet/report"
)

// format is a report that can be downloaded. Name is that of package report.
type format struct{ Name, Label, extension string }

func exports() []format {
	return []format{
		{"html", "HTML report", "html"}, {"csv", "CSV", "csv"}, {"json", "JSON", "json"},
		{"sarif", "SARIF", "sarif"}, {"junit", "JUnit XML", "xml"}, {"text", "Plain text", "txt"},
	}
}

func (d *Dashboard) export(w http.ResponseWriter, r *request) error {
	formats := exports()
	at := slices.IndexFunc(formats, func(f format) bool { return f.Name == r.PathValue("format") })
	if at < 0 {
		return refuse(http.StatusNotFound, "There is no such format.")
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="webvet-run-%d.%s"`, r.Run.ID, formats[at].extension))
	if err := report.Write(w, formats[at].Name, d.db, r.Run, report.Options{Show: report.Causes}); err != nil {
		// Half a report must not pass for a whole one.
		panic(http.ErrAbortHandler)
	}
	return nil
}
