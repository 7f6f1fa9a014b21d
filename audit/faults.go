package audit

import (
	"cmp"
	"slices"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

// faultList groups the findings of one page into faults, leaving out what the user ignores.
type faultList struct {
	silences
	faults  []result.Fault
	indexOf map[faultKey]int
	locator *page.Locator
}

type faultKey struct {
	rule             *check.Rule
	subject, message string
	target           string
	context          surroundings
	severity         check.Severity
	scripted         bool
}

// newFaultList takes the document that findings point into, or nil.
func newFaultList(ignores []Ignore, doc *page.Document) *faultList {
	l := &faultList{silences: silences{ignores: ignores}}
	if doc != nil {
		l.locator = page.NewLocator(doc.Source)
		l.lookAt(doc)
	}
	return l
}

func (l *faultList) place(span page.Span) check.Place {
	if span == (page.Span{}) || l.locator == nil {
		return check.Place{}
	}
	line, column := l.locator.At(span.Start)
	return check.Place{Span: span, Line: line, Column: column}
}

func (l *faultList) addFindings(findings []check.Finding, rendered bool) {
	// The locator is fastest forwards. Sorting indices moves less memory.
	order := make([]int32, len(findings))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(findings[a].Span.Start, findings[b].Span.Start), cmp.Compare(a, b))
	})
	for _, i := range order {
		finding := &findings[i]
		if names(l.silencedAt(finding.Node, finding.Span), finding.Rule) {
			continue
		}
		occurrence := result.Occurrence{Place: l.place(finding.Span)}
		for _, note := range finding.Related {
			occurrence.Related = append(occurrence.Related, result.Related{Place: l.place(note.Span), Message: note.Message})
		}
		l.add(faultKey{
			rule: finding.Rule, subject: finding.Subject, message: finding.Message, severity: finding.Severity,
			context:  surroundingsOf(finding.Node),
			scripted: rendered && (finding.Node != nil && finding.Node.Flags&page.Scripted != 0 || finding.Rule.Family() == "js"),
		}, occurrence)
	}
}

func (l *faultList) add(key faultKey, occurrence result.Occurrence) {
	index, known := l.indexOf[key]
	if !known {
		fault := result.Fault{
			Rule: key.rule.ID, Severity: key.severity, Message: key.message, Scripted: key.scripted,
			Subject: key.subject, Context: key.context.String(), Target: key.target,
		}
		fault.Cause = result.CauseOf(fault.Rule, fault.Subject, fault.Context)
		if index = len(l.faults); l.ignoresFault(key.rule, &fault) {
			index = -1
		} else {
			l.faults = append(l.faults, fault)
		}
		if l.indexOf == nil {
			l.indexOf = map[faultKey]int{}
		}
		l.indexOf[key] = index
	}
	if index >= 0 {
		l.faults[index].Occurrences = append(l.faults[index].Occurrences, occurrence)
	}
}
