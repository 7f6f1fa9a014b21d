package check

import (
	"fmt"
	"net/http"
	"time"

	"webvet/page"
)

// Response is what was seen on the wire.
type Response struct {
	// URL is absolute and normalised; a file has a file:// URL.
	URL    string
	Method string
	Status int
	// Header is as the origin sent it, so it may hold cookie values: no message may quote one.
	Header http.Header
	// RequestHeader has no credentials.
	RequestHeader http.Header
	// Size is the length of the body without content coding, or -1 if it is not known.
	Size int64
	// Time is when the response came.
	Time time.Time
	// CertificateExpiry is zero without TLS.
	CertificateExpiry time.Time
	// Local marks a file or a loopback host, where advice for production stays quiet.
	Local bool
}

// Finding is a fault as a checker reports it.
type Finding struct {
	Rule *Rule
	// Severity is the rule's unless set: a rule may be less sure of one case.
	Severity Severity
	// Message says what is wrong and what to do. Site text in it goes through Quote.
	Message string
	// Subject is what the fault is about, such as an attribute, property or header name.
	// With the rule and the surroundings of Node it makes the cause, so it holds
	// nothing that varies between the pages of one template.
	Subject string
	// Node is the element at fault, if there is one.
	Node *page.Node
	// Span is Node's unless set. Without either, the issue is about the whole page.
	Span    page.Span
	Related []Note
}

// Note points at a second place.
type Note struct {
	Span    page.Span
	Message string
}

// Pass is one run of checkers over one response.
type Pass struct {
	Doc      *page.Document
	Response *Response
	*Selection

	findings []Finding
	full     bool
}

// MaxFindings is the most findings of one pass, which bounds the memory that a page can take.
const MaxFindings = 250_000

// Report records a finding, if its rule is selected.
func (p *Pass) Report(finding Finding) {
	if !p.Enabled(finding.Rule) {
		return
	}
	if p.full = len(p.findings) >= MaxFindings; p.full {
		return
	}
	if finding.Span == (page.Span{}) && finding.Node != nil {
		finding.Span = finding.Node.Span
	}
	finding.Severity = p.severity(finding.Rule, finding.Severity)
	p.findings = append(p.findings, finding)
}

// Run applies the selected checkers that look at input, and appends their findings.
// A checker that panics is named in the error; the others still run.
func (s *Selection) Run(findings []Finding, input Input, doc *page.Document, response *Response) ([]Finding, error) {
	pass := Pass{Doc: doc, Response: response, Selection: s, findings: findings}
	var failed error
	for _, checker := range s.checkers {
		if checker.Document != nil && checker.Input == input {
			contain(checker, &failed, func() { checker.Document(&pass) })
		}
	}
	if pass.full && failed == nil {
		failed = &page.LimitError{What: "issues", Max: MaxFindings}
	}
	return pass.findings, failed
}

func contain(checker *Checker, failed *error, run func()) {
	defer func() {
		if cause := recover(); cause != nil {
			*failed = fmt.Errorf("the check for %s failed: %v", checker.Rules[0].ID, cause)
		}
	}()
	run()
}
