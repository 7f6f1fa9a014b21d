package report

import (
	"cmp"
	"encoding/csv"
	"strconv"
	"strings"
	"unicode/utf8"

	"webvet/audit/result"
)

// csv has a row for each issue, and one for a page without any, so that what was not checked shows too.
func (r *report) csv() error {
	pagesOf := make(map[result.CauseID]string, len(r.causes))
	for _, cause := range r.causes {
		pagesOf[cause.Cause] = strconv.Itoa(cause.Pages)
	}
	table := csv.NewWriter(r.out)
	write := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = inert(cell)
		}
		_ = table.Write(cells) // kept for Error
	}
	write("url", "status", "outcome", "severity", "rule", "line", "column", "message", "target", "cause", "cause_pages", "known")
	if reason := Incomplete(r.run); reason != "" {
		write("", "", "incomplete", "", "", "", "", reason, "", "", "", "")
	}
	for record, err := range r.listed() {
		if err != nil {
			return err
		}
		status, issues := blankIfZero(int32(record.Status)), record.Issues(r.MaxMessages)
		note := cmp.Or(record.Reason, record.LeftOut)
		if left := record.Counts.Total() - len(issues); left > 0 {
			note = Count(left, "more issue") + " (see --max-messages)"
		}
		for _, issue := range issues {
			write(record.URL, status, string(record.Outcome), issue.Severity.String(), issue.Rule, blankIfZero(issue.Line), blankIfZero(issue.Column),
				messageOf(issue.Fault), issue.Target, issue.Cause.String(), pagesOf[issue.Cause], strconv.FormatBool(r.Baseline[issue.Cause]))
		}
		if len(issues) == 0 || note != "" {
			write(record.URL, status, string(record.Outcome), "", "", "", "", note, "", "", "", "")
		}
	}
	table.Flush()
	return table.Error()
}

func blankIfZero(n int32) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(int(n))
}

// inert keeps a spreadsheet from taking a cell for a formula. One that splits at semicolons
// starts a new cell after each, and drops the quotes there.
func inert(cell string) string {
	if cell = oneLine(cell); startsFormula(strings.TrimLeft(cell, " ")) {
		cell = "'" + cell
	}
	if !strings.Contains(cell, ";") {
		return cell
	}
	pieces := strings.Split(cell, ";")
	for i, piece := range pieces[1:] {
		if startsFormula(strings.TrimLeft(piece, ` "`)) {
			pieces[i+1] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}

func startsFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune("=+-@＝＋－＠", first)
}
