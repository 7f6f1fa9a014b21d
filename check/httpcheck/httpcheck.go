// Package httpcheck judges what only shows on the wire: status, headers and certificate.
package httpcheck

import (
	"fmt"
	"iter"
	"strings"

	"webvet/check"
	"webvet/page"
)

// Checkers is the http/ family.
var Checkers = []*check.Checker{
	onWire(checkStatus, serverError, requiredHeader),
	onWire(checkFields, headerSyntax, repeatedHeader, badDate, contentTypeSyntax, obsoleteHeader),
	onWire(checkCombinations, contradiction),
	onWire(checkContent, missingContentType, uncompressed),
	onWire(checkCaching, cacheControl),
	onWire(checkCookies, cookieRejected, cookieSyntax, cookieUnprotected),
	onWire(checkCSP, cspSyntax),
	onWire(checkHSTS, hstsSyntax),
	onWire(checkProtection, securityHeader, noHTTPS, certificateExpiry),
	{Rules: []*check.Rule{mixedContent}, Document: checkMixedContent},
	{Rules: []*check.Rule{wrongType}, Site: checkTypes},
}

// wire is a response that a server sent.
type wire struct {
	pass *check.Pass
	*check.Response
	// faulty, unless nil, is set in place of making a report.
	faulty *bool
}

func onWire(judge func(wire), rules ...*check.Rule) *check.Checker {
	return &check.Checker{Rules: rules, Input: check.Wire, Document: func(pass *check.Pass) {
		// A file's headers are of our own making.
		if !strings.HasPrefix(pass.Response.URL, "file:") {
			judge(wire{pass: pass, Response: pass.Response})
		}
	}}
}

// report records a fault of one header. The header is its cause, on however many pages.
func (w wire) report(rule *check.Rule, header, format string, args ...any) {
	w.reportAs(0, rule, header, format, args...)
}

func (w wire) warn(rule *check.Rule, header, format string, args ...any) {
	w.reportAs(check.Warning, rule, header, format, args...)
}

func (w wire) reportAs(severity check.Severity, rule *check.Rule, header, format string, args ...any) {
	if w.faulty != nil {
		*w.faulty = true
		return
	}
	w.pass.Report(check.Finding{Rule: rule, Severity: severity, Subject: header, Message: fmt.Sprintf(format, args...)})
}

// first returns a header's first value. The name must be in net/http's canonical form.
func (w wire) first(name string) string {
	if values := w.Header[name]; len(values) > 0 {
		return values[0]
	}
	return ""
}

func (w wire) has(name string) bool { return len(w.Header[name]) > 0 }
func (w wire) isSecure() bool       { return strings.HasPrefix(w.URL, "https:") }
func (w wire) mediaType() string    { return page.MediaType(w.first("Content-Type")) }

// items yields the parts of a value between separators outside quotes, trimmed, leaving out empty ones.
func items(value string, separator byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, quoted := 0, false
		for i := 0; i <= len(value); i++ {
			switch {
			case i == len(value), value[i] == separator && !quoted:
				if item := strings.TrimSpace(value[start:i]); item != "" && !yield(item) {
					return
				}
				start = i + 1
			case value[i] == '"':
				quoted = !quoted
			case value[i] == '\\' && quoted && i+1 < len(value):
				i++
			}
		}
	}
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func unquote(text string) string {
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

func withHeader(lines string) check.Example { return check.Example{Header: lines} }
