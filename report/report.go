// Package report writes a stored run in the formats that people and programs read.
package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"

	"webvet/audit/result"
	"webvet/store"
)

// Show is how much of a run is listed.
type Show string

// The amounts to show. JSON, CSV and HTML always list every page.
const (
	Top     Show = "top" // in a terminal, the first causes in full and the rest by rule; elsewhere as Causes
	Causes  Show = "causes"
	Issues  Show = "issues" // every occurrence
	Summary Show = "summary"
)

// Options shape a report. The zero value is plain, and lists all.
type Options struct {
	Show Show
	// MaxMessages limits the issues that are listed for a page.
	MaxMessages int
	// Baseline holds the causes that are known, or is nil.
	Baseline Baseline
	// FailOnWarning makes a failed test of a warning too, in JUnit.
	FailOnWarning bool
	Color         bool
	// Watched says that GitHub's runner reads the output, and would obey commands in a site's text.
	Watched bool
	// Width is the terminal's, or zero.
	Width int
	// PartSize is the most bytes in one file of an HTML report; zero is no limit.
	PartSize int
}

// Formats lists what Write takes.
var Formats = []string{"text", "json", "sarif", "junit", "csv", "html", "github"}

// mostKeptFaults bounds a cache of faults in their written form.
const mostKeptFaults = 4096

// report is one run being written. Writes to out are not checked one by one: its Flush tells.
type report struct {
	Options
	out *bufio.Writer
	db  *store.Store
	run *result.Run
	// causes is ranked, and fresh is those of them that the baseline does not know.
	causes, fresh []result.Cause
}

func open(db *store.Store, run *result.Run, options Options) (*report, error) {
	causes, err := db.Causes(run.ID)
	r := &report{Options: options, db: db, run: run, causes: causes, fresh: causes}
	if options.Baseline != nil {
		r.fresh = slices.DeleteFunc(slices.Clone(causes), func(cause result.Cause) bool { return options.Baseline[cause.Cause] })
	}
	return r, err
}

// Write writes a run in one of Formats.
func Write(w io.Writer, format string, db *store.Store, run *result.Run, options Options) error {
	r, err := open(db, run, options)
	if err != nil {
		return err
	}
	r.out = bufio.NewWriterSize(w, 64<<10)
	switch format {
	case "text":
		err = r.text()
	case "json":
		err = r.json()
	case "sarif":
		err = r.sarif()
	case "junit":
		err = r.junit()
	case "csv":
		err = r.csv()
	case "github":
		err = r.github()
	case "html":
		r.PartSize = 0
		err = r.html("", func(_ string, part []byte) error { _, err := r.out.Write(part); return err })
	default:
		err = fmt.Errorf("there is no format %q", format)
	}
	if err != nil {
		return err
	}
	return r.out.Flush()
}

func (r *report) print(texts ...string) {
	for _, text := range texts {
		_, _ = r.out.WriteString(text)
	}
}

// listed yields the pages that a report names, by URL.
func (r *report) listed() iter.Seq2[*result.Record, error] {
	return func(yield func(*result.Record, error) bool) {
		for record, err := range r.db.RecordsByURL(r.run.ID) {
			if (err != nil || record.Listed()) && !yield(record, err) {
				return
			}
		}
	}
}

// finding is an issue and its page. If it stands for all of a cause, Cause is set.
type finding struct {
	result.Issue
	page  *result.Page
	cause *result.Cause
}

func (f finding) message() string {
	if f.cause == nil || f.cause.Issues == 1 {
		return messageOf(f.Fault)
	}
	return messageOf(f.Fault) + " (The same " + Extent(f.cause) + ".)"
}

// eachFinding calls visit for the example of each of causes or, if issues are shown, for all their issues.
func (r *report) eachFinding(causes []result.Cause, visit func(finding) error) error {
	if r.Show != Issues {
		for i := range causes {
			cause := &causes[i]
			page, err := r.db.Page(r.run.ID, cause.Example)
			if err == nil {
				err = visit(finding{result.Issue{Fault: &cause.Fault, Occurrence: &cause.Occurrences[0]}, &page, cause})
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	wanted := BaselineOf(causes)
	for record, err := range r.listed() {
		if err != nil {
			return err
		}
		for _, issue := range record.Issues(r.MaxMessages) {
			if wanted[issue.Cause] {
				if err := visit(finding{Issue: issue, page: &record.Page}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// perPage remembers a function's last result, since findings come page by page.
func perPage(of func(*result.Page) string) func(*result.Page) string {
	var last *result.Page
	var text string
	return func(page *result.Page) string {
		if page != last {
			last, text = page, of(page)
		}
		return text
	}
}
