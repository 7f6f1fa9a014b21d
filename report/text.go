package report

import (
	"bufio"
	"fmt"
	"io"

	"webvet/audit/result"
	"webvet/store"
)

// Text lists the causes of a run, and sums it up.
func Text(w io.Writer, db *store.Store, run *result.Run) error {
	causes, err := db.Causes(run.ID)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, cause := range causes {
		page, err := db.Page(run.ID, cause.Example)
		if err != nil {
			return err
		}
		at := cause.Occurrences[0]
		fmt.Fprint(out, Printable(fmt.Sprintf("%s  %s  on %d pages  %s\n  %s\n  %s:%d:%d\n", cause.Severity, cause.Rule, cause.Pages, cause.Context, cause.Message, page.URL, at.Line, at.Column)))
	}
	fmt.Fprint(out, Printable(fmt.Sprintf("%d pages checked: %+v in %d causes\n%v %v\n%s\n", run.Stats.Checked, run.Stats.Issues, len(causes), run.Stats.LeftOut, run.Notices, run.Incomplete)))
	return out.Flush()
}
