// Package check defines rules and runs them over a document or a site. Each
// family of rules is a subpackage. Checks do no I/O.
package check

import (
	"fmt"
	"strings"
)

// Severity says how sure and how serious an issue is.
type Severity uint8

// The severities, least first. They are stored.
const (
	Info    Severity = iota + 1 // advice
	Warning                     // probably wrong, or needs a person to judge
	Error                       // breaks a standard, or is broken
)

var severityNames = [...]string{Info: "info", Warning: "warning", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText gives the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name, in any case.
func (s *Severity) UnmarshalText(text []byte) error {
	for known := Info; known <= Error; known++ {
		if strings.EqualFold(string(text), known.String()) {
			*s = known
			return nil
		}
	}
	return fmt.Errorf("%q is no severity: use error, warning or info", text)
}

// Level is a WCAG conformance level.
type Level uint8

// The WCAG levels. A rule outside WCAG has the zero Level.
const (
	LevelA Level = iota + 1
	LevelAA
	LevelAAA
)

func (l Level) String() string { return strings.Repeat("A", int(l)) }

// Rule is one kind of fault, with its documentation.
type Rule struct {
	// ID is "family/readable-name".
	ID       string
	Severity Severity
	// Title is a few words; Why and Fix are a sentence or two each, as plain text.
	Title, Why, Fix string
	// Spec is the URL of the standard's section.
	Spec      string
	Bad, Good Example
	// Off marks a rule that runs only when it is enabled by name.
	Off bool
	// NeedsBrowser marks a rule whose examples must be rendered.
	NeedsBrowser bool
	// Gap marks a rule which says that a part of the page was not checked.
	Gap bool
	// ACT lists the W3C ACT rules that this one implements; WCAG its success criteria.
	ACT, WCAG []string
	Level     Level
}

// Family returns the part of the ID before the slash.
func (r *Rule) Family() string {
	family, _, _ := strings.Cut(r.ID, "/")
	return family
}

// Standing is the rule's severity, and what it takes to run it if it is not on by default.
func (r *Rule) Standing() string {
	switch {
	case r.Off:
		return r.Severity.String() + ", with --enable"
	case r.Level == LevelAAA:
		return r.Severity.String() + ", with --wcag AAA"
	case r.NeedsBrowser:
		return r.Severity.String() + ", with --render"
	}
	return r.Severity.String()
}

// Checker is a function that reports some rules. It runs only if one of them is selected.
// It sets either Document or Site.
type Checker struct {
	Rules []*Rule
	// Document judges one response. It is called for every kind of document.
	Document func(*Pass)
	// Site judges one page against what is known of the rest of the run.
	Site func(*SitePass)
	// Input says what Document looks at.
	Input Input
}

// Input is the part of a response that a checker judges.
type Input uint8

// The inputs of a checker.
const (
	// Served is the document as it was sent. The findings may depend on nothing but
	// URL, body and Content-Type, since they are kept while those stay the same.
	Served Input = iota
	// Rendered is the browser's tree where there is one, and else as Served.
	Rendered
	// Wire is status, headers and certificate. It is judged on every visit, of any
	// response in scope, and Pass.Doc is nil.
	Wire
)
