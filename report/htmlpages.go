package report

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"webvet/audit/result"
	"webvet/check"
)

const (
	// A page goes on in another block once its list has this size, so that a block fits any part.
	fullBlock     = SmallestPart / 2
	linesOfAFault = 12
)

type htmlPage struct {
	Name, Outcome, Reason string
	Counts                result.Counts
	Continued             bool
	Faults                template.HTML
}

type htmlFault struct {
	Severity            check.Severity
	Cause               result.CauseID
	Rule, Message, Part string
}

// pageWriter writes the list of pages that ends an HTML report.
type pageWriter struct {
	*report
	parts *parts
	// partOf links to the file that holds a cause.
	partOf map[result.CauseID]string
	// rendered saves running the template again, since a site's pages repeat their faults.
	rendered map[htmlFault]string
	items    []byte
}

// add leaves out the pages that were checked and are clean, and files that are no documents.
func (w *pageWriter) add(record *result.Record) error {
	page := htmlPage{Name: w.shortName(&record.Page), Counts: record.Counts, Reason: record.Reason}
	if slices.Contains(failedOutcomes, record.Outcome) {
		page.Outcome = string(record.Outcome)
	}
	faults := record.Faults()
	if len(faults) == 0 && page.Outcome != "" {
		return w.parts.add("Pages", "page", &page)
	}
	slices.SortStableFunc(faults, func(a, b result.Fault) int { return cmp.Compare(b.Severity, a.Severity) })
	if w.MaxMessages > 0 {
		faults = faults[:min(len(faults), w.MaxMessages)]
	}
	for len(faults) > 0 {
		for w.items = w.items[:0]; len(faults) > 0 && len(w.items) < fullBlock; faults = faults[1:] {
			if err := w.addItem(&faults[0]); err != nil {
				return err
			}
		}
		page.Faults = template.HTML(w.items) // the template's own output, and numbers
		if err := w.parts.add("Pages", "page", &page); err != nil {
			return err
		}
		page.Continued = true
	}
	return nil
}

func (w *pageWriter) addItem(fault *result.Fault) error {
	key := htmlFault{fault.Severity, fault.Cause, fault.Rule, messageOf(fault), w.partOf[fault.Cause]}
	text, ok := w.rendered[key]
	if !ok {
		var fresh strings.Builder
		if err := htmlTemplates().ExecuteTemplate(&fresh, "fault", key); err != nil {
			return err
		}
		if len(w.rendered) > mostKeptFaults {
			clear(w.rendered)
		}
		text = fresh.String()
		w.rendered[key] = text
	}
	w.items = append(append(w.items, "<li>"...), text...)
	w.items = append(appendPlaces(w.items, fault.Occurrences), "</li>\n"...)
	return nil
}

func appendPlaces(html []byte, occurrences []result.Occurrence) []byte {
	separator, listed := ` <code class="soft">`, 0
	for i := range occurrences {
		if at := &occurrences[i]; at.Line > 0 && listed < linesOfAFault {
			html = strconv.AppendInt(append(html, separator...), int64(at.Line), 10)
			html = strconv.AppendInt(append(html, ':'), int64(at.Column), 10)
			separator, listed = ", ", listed+1
		}
	}
	if listed == 0 {
		return html
	}
	if more := len(occurrences) - listed; more > 0 {
		html = append(html, " and "+Number(more)+" more"...)
	}
	return append(html, "</code>"...)
}
