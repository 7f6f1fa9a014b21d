package audit

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

// faultList groups the findings of one page into faults, leaving out what the user ignores.
// It goes from page to page, since a site's pages repeat their faults.
type faultList struct {
	silences
	locator *page.Locator
	known   map[faultKey]*knownFault
	// listed are the faults of the current page, which has this number.
	listed []*knownFault
	page   int
	// full is set once the page has had a fault too many.
	full bool

	// These only save allocations.
	findings []check.Finding
	order    []int32
	faults   []result.Fault
}

type knownFault struct {
	result.Fault
	// page is the last that it was on, and ignored holds for that one.
	page    int
	ignored bool
}

// mostFaults bounds the memory that a page's causes take. A full sitemap of dead entries just fits.
const mostFaults = 50_000

// overflow names the limit, if it has cost the page a fault.
func (l *faultList) overflow() error {
	if !l.full {
		return nil
	}
	return &page.LimitError{What: "different issues", Max: mostFaults}
}

// A list that has grown past these is not kept.
const (
	mostKnownFaults  = 2048
	mostKeptFindings = 1 << 16
)

var faultLists = sync.Pool{New: func() any { return &faultList{known: map[faultKey]*knownFault{}} }}

type faultKey struct {
	rule             *check.Rule
	subject, message string
	target           string
	context          surroundings
	severity         check.Severity
	scripted         bool
}

// newFaultList takes the document that findings point into, or nil. The caller releases the list.
func newFaultList(ignores []Ignore, doc *page.Document) *faultList {
	l := faultLists.Get().(*faultList)
	l.ignores, l.listed, l.full = ignores, l.listed[:0], false
	if l.page++; doc != nil {
		l.locator = page.NewLocator(doc.Source)
		l.lookAt(doc)
	}
	return l
}

func (l *faultList) release() {
	l.silences, l.locator = silences{}, nil
	if len(l.known) <= mostKnownFaults && cap(l.findings) <= mostKeptFindings {
		faultLists.Put(l)
	}
}

// all returns the page's faults, which are good until the list is released.
func (l *faultList) all() []result.Fault {
	l.faults = l.faults[:0]
	for _, known := range l.listed {
		l.faults = append(l.faults, known.Fault)
	}
	return l.faults
}

// pack adds the page's faults to counts, and packs them.
func (l *faultList) pack(counts *result.Counts) result.Packed[[]result.Fault] {
	faults := l.all()
	counts.AddFaults(faults)
	return result.Pack(faults)
}

// run adds what the checkers of one input find.
func (l *faultList) run(rules *check.Selection, input check.Input, doc *page.Document, response *check.Response) (err error) {
	l.findings, err = rules.Run(l.findings[:0], input, doc, response)
	if doc != nil {
		l.lookAt(doc)
	}
	l.addFindings(l.findings, doc != nil && doc.Rendering != nil)
	for i := 0; i < len(l.findings) && err == nil; i++ {
		if l.findings[i].Rule.Gap {
			err = errors.New(l.findings[i].Rule.Title)
		}
	}
	clear(l.findings)
	return err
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
	l.order = l.order[:0]
	for i := range findings {
		l.order = append(l.order, int32(i))
	}
	slices.SortFunc(l.order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(findings[a].Span.Start, findings[b].Span.Start), cmp.Compare(a, b))
	})
	for _, i := range l.order {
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
	known := l.known[key]
	if len(l.listed) == mostFaults && (known == nil || known.page != l.page) {
		l.full = true
		return
	}
	if known == nil {
		// Any of these may be a slice of the page's source, which must not stay in memory.
		ancestor, element := &key.context.ancestor, &key.context.element
		for _, text := range [...]*string{&key.subject, &key.message, &key.target, &ancestor.name, &ancestor.class, &element.name, &element.class} {
			*text = strings.Clone(*text)
		}
		known = &knownFault{Fault: result.Fault{
			Rule: key.rule.ID, Severity: key.severity, Message: key.message, Scripted: key.scripted,
			Subject: key.subject, Context: key.context.String(), Target: key.target,
		}}
		known.Cause = result.CauseOf(known.Rule, known.Subject, known.Context)
		l.known[key] = known
	}
	if known.page != l.page {
		known.page, known.Occurrences = l.page, known.Occurrences[:0]
		if known.ignored = l.ignoresFault(key.rule, &known.Fault); !known.ignored {
			l.listed = append(l.listed, known)
		}
	}
	if !known.ignored {
		known.Occurrences = append(known.Occurrences, occurrence)
	}
}
