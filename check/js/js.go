// Package js reports what goes wrong in the scripts of a rendered page.
package js

import (
	"fmt"
	"strings"

	"webvet/check"
)

// Checkers holds the checkers of the js family.
var Checkers = []*check.Checker{
	{Rules: []*check.Rule{uncaughtException, consoleError}, Input: check.Rendered, Document: checkProblems},
	{Rules: []*check.Rule{unsettled}, Input: check.Rendered, Document: checkSettled},
}

var uncaughtException = &check.Rule{
	ID:           "js/uncaught-exception",
	Severity:     check.Error,
	Title:        "A script threw an exception that nothing caught",
	Why:          "The rest of the script does not run, so part of the page may be missing or dead. A rejected promise without a handler counts too.",
	Fix:          "Fix the fault that the message names, or catch the exception where it can be handled.",
	Spec:         "https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors",
	Bad:          check.Example{Body: `<script>document.querySelector("#menu").hidden = true</script>`},
	Good:         check.Example{Body: `<p id="menu">Menu</p><script>document.querySelector("#menu").hidden = true</script>`},
	NeedsBrowser: true,
}

var consoleError = &check.Rule{
	ID:           "js/console-error",
	Severity:     check.Warning,
	Title:        "A script logged an error",
	Why:          "Scripts and frameworks call console.error or console.assert when something has gone wrong that they can survive.",
	Fix:          "Fix what the message describes. If nothing is wrong, log it at a lower level.",
	Spec:         "https://console.spec.whatwg.org/#error",
	Bad:          check.Example{Body: `<script>console.error("The cart could not be loaded")</script>`},
	Good:         check.Example{Body: `<script>console.info("The cart is empty")</script>`},
	NeedsBrowser: true,
}

func checkProblems(pass *check.Pass) {
	rendering := pass.Doc.Rendering
	if rendering == nil {
		return
	}
	source := lines{source: pass.Doc.Source}
	for _, problem := range rendering.Problems {
		said, _, _ := strings.Cut(strings.TrimSpace(problem.Message), "\n")
		finding := check.Finding{Rule: consoleError, Subject: subject(said), Message: "A script logged the error " + quote(said)}
		if problem.Uncaught {
			finding.Rule, finding.Message = uncaughtException, "A script threw "+quote(said)
		}
		switch {
		case problem.Inline:
			finding.Span = source.span(problem.Line, problem.Column)
		case problem.URL != "":
			finding.Message += fmt.Sprintf(" at %s:%d:%d", check.Clip(problem.URL, 200), problem.Line, problem.Column)
		}
		finding.Message += "."
		// The page might have worked, had it got all that it asked for.
		if len(rendering.Refused) > 0 {
			finding.Severity = check.Warning
			finding.Message += " The cause may be that webvet kept the page from loading " + check.Quote(rendering.Refused[0]) + "."
		}
		pass.Report(finding)
	}
}

// quote leaves more room than check.Quote, since the text is the whole of what is known.
func quote(said string) string { return `"` + check.Clip(said, 300) + `"` }

// subject leaves out the words of a message that vary from page to page: addresses, and those with digits.
func subject(said string) string {
	words := strings.Fields(check.Clip(said, 300))
	for i, word := range words {
		if strings.ContainsAny(word, "/0123456789") {
			words[i] = "*"
		}
	}
	return strings.Join(words, " ")
}

var unsettled = &check.Rule{
	ID:           "js/unsettled",
	Severity:     check.Info,
	Title:        "The page was checked before it came to rest",
	Why:          "The page was still loading or changing when its time ran out, so what it shows later was not checked.",
	Fix:          "Look for a slow request. A page that polls or animates without end needs no change.",
	Spec:         "https://html.spec.whatwg.org/multipage/parsing.html#the-end",
	Bad:          check.Example{Body: `<p></p><script>(function tick() { document.querySelector("p").textContent = Math.random(); requestAnimationFrame(tick) })()</script>`},
	Good:         check.Example{Body: `<p></p><script>document.querySelector("p").textContent = Math.random()</script>`},
	NeedsBrowser: true,
}

func checkSettled(pass *check.Pass) {
	if rendering := pass.Doc.Rendering; rendering != nil && rendering.Unsettled {
		pass.Report(check.Finding{Rule: unsettled, Message: "The page was still loading or changing when it was checked, so later content was not seen."})
	}
}
