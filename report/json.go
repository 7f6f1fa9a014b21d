package report

import (
	"bufio"
	"encoding/json"
	"io"

	"webvet/audit/result"
	"webvet/check"
	"webvet/store"
)

type jsonPlace struct {
	Line    int32  `json:"line,omitempty"`
	Column  int32  `json:"column,omitempty"`
	Message string `json:"message"`
}

type jsonIssue struct {
	Rule     string         `json:"rule"`
	Severity check.Severity `json:"severity"`
	jsonPlace
	Target  string      `json:"target,omitempty"`
	Related []jsonPlace `json:"related,omitempty"`
}

type jsonPage struct {
	URL     string         `json:"url"`
	Status  int            `json:"status"`
	Outcome result.Outcome `json:"outcome"`
	Reason  string         `json:"reason,omitempty"`
	Issues  []jsonIssue    `json:"issues"`
}

// JSON streams the pages of a run with their issues.
func JSON(w io.Writer, db *store.Store, run *result.Run, maxMessages int) error {
	out := bufio.NewWriterSize(w, 64<<10)
	encoder, separator := json.NewEncoder(out), ""
	_, _ = out.WriteString(`{"run":`)
	if err := encoder.Encode(run); err != nil {
		return err
	}
	_, _ = out.WriteString(`,"pages":[`)
	for record, err := range db.RecordsByURL(run.ID) {
		if err != nil {
			return err
		}
		if !record.Listed() {
			continue
		}
		page := jsonPage{record.URL, record.Status, record.Outcome, record.Reason, []jsonIssue{}}
		for _, issue := range record.Issues(maxMessages) {
			item := jsonIssue{Rule: issue.Rule, Severity: issue.Severity, jsonPlace: jsonPlace{issue.Line, issue.Column, issue.Message}, Target: issue.Target}
			for _, related := range issue.Related {
				item.Related = append(item.Related, jsonPlace{related.Line, related.Column, related.Message})
			}
			page.Issues = append(page.Issues, item)
		}
		_, _ = out.WriteString(separator)
		if err := encoder.Encode(page); err != nil {
			return err
		}
		separator = ","
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}
