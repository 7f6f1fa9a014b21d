package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"time"
	"unicode/utf8"

	"webvet/audit/result"
	"webvet/check"
)

type jsonRun struct {
	ID         int64        `json:"id"`
	Command    string       `json:"command"`
	Version    string       `json:"version"`
	Starts     []string     `json:"starts"`
	Started    time.Time    `json:"started"`
	Ended      time.Time    `json:"ended,omitzero"`
	Complete   bool         `json:"complete"`
	Incomplete string       `json:"incomplete,omitempty"`
	Notices    []string     `json:"notices,omitempty"`
	Skipped    []string     `json:"skipped,omitempty"`
	Stats      result.Stats `json:"stats"`
}

func runAsJSON(run *result.Run, notices []string) jsonRun {
	return jsonRun{
		run.ID, run.Command, run.Version, run.Starts, run.Started, run.Ended,
		Incomplete(run) == "", Incomplete(run), notices, run.Skipped, run.Stats,
	}
}

// jsonFault is the part that a fault's issues share.
type jsonFault struct {
	Rule     string         `json:"rule"`
	Severity check.Severity `json:"severity"`
	Message  string         `json:"message"`
	Target   string         `json:"target,omitempty"`
	Cause    result.CauseID `json:"cause"`
	Scripted bool           `json:"scripted,omitempty"`
	Known    bool           `json:"known,omitempty"`
}

type jsonCause struct {
	jsonFault
	Subject string `json:"subject,omitempty"`
	Context string `json:"context,omitempty"`
	Pages   int    `json:"pages"`
	Issues  int    `json:"issues"`
}

type jsonPage struct {
	URL      string         `json:"url"`
	Method   string         `json:"method,omitempty"`
	Status   int            `json:"status"`
	Outcome  result.Outcome `json:"outcome"`
	Reason   string         `json:"reason,omitempty"`
	Type     string         `json:"type,omitempty"`
	Partial  bool           `json:"partial,omitempty"`
	AskedBy  string         `json:"askedBy,omitempty"`
	Counts   result.Counts  `json:"counts"`
	Unlisted int            `json:"unlisted,omitempty"`
}

type jsonRelated struct {
	Line    int32  `json:"line"`
	Column  int32  `json:"column"`
	Message string `json:"message"`
}

// encode cannot fail on the plain types of this package.
func encode(value any) []byte {
	text, _ := json.Marshal(value)
	if isPlain(text) {
		return text
	}
	// Marshal leaves DEL, the C1 controls and the bidi controls as they are, and a terminal obeys them.
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r <= 0xffff && printable(r) != r {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

// unclosed encodes an object so that more members can follow.
func unclosed(object any) string {
	text := encode(object)
	return string(text[:len(text)-1])
}

func (r *report) faultAsJSON(fault *result.Fault) jsonFault {
	return jsonFault{fault.Rule, fault.Severity, fault.Message, fault.Target, fault.Cause, fault.Scripted, r.Baseline[fault.Cause]}
}

// json streams one page a line.
func (r *report) json() error {
	summary, err := r.summary()
	if err != nil {
		return err
	}
	r.print(`{"run":`, string(encode(runAsJSON(r.run, summary.Facts))), ",\n", `"causes":[`)
	separator := "\n"
	for _, cause := range r.causes {
		r.print(separator, string(encode(jsonCause{r.faultAsJSON(&cause.Fault), cause.Subject, cause.Context, cause.Pages, cause.Issues})))
		separator = ",\n"
	}
	r.print("],\n", `"pages":[`)
	separator = "\n"
	// A site's pages repeat their faults, and a page its issues.
	encoded := map[jsonFault]string{}
	for record, err := range r.listed() {
		if err != nil {
			return err
		}
		issues := record.Issues(r.MaxMessages)
		r.print(separator, unclosed(jsonPage{
			record.URL, record.Method, record.Status, record.Outcome, cmp.Or(record.Reason, record.LeftOut), record.MediaType,
			record.Traits.Has(result.Partial), record.AskedBy, record.Counts, max(record.Counts.Total()-len(issues), 0),
		}), `,"issues":[`)
		if len(encoded) > mostKeptFaults {
			clear(encoded)
		}
		for i, issue := range issues {
			fault := r.faultAsJSON(issue.Fault)
			shared, ok := encoded[fault]
			if !ok {
				shared = unclosed(fault)
				encoded[fault] = shared
			}
			if i > 0 {
				r.print(",")
			}
			r.print(shared)
			r.placeAsJSON(issue.Occurrence)
			r.print("}")
		}
		r.print("]}")
		separator = ",\n"
	}
	r.print("]}\n")
	return nil
}

func (r *report) placeAsJSON(at *result.Occurrence) {
	if at.Line > 0 {
		r.print(`,"line":`, strconv.Itoa(int(at.Line)), `,"column":`, strconv.Itoa(int(at.Column)))
	}
	if len(at.Related) > 0 {
		var related []jsonRelated
		for _, note := range at.Related {
			related = append(related, jsonRelated{note.Line, note.Column, note.Message})
		}
		r.print(`,"related":`, string(encode(related)))
	}
}
