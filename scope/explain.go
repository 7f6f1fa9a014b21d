package scope

import (
	"fmt"
	"strings"

	"webvet/scope/robots"
	"webvet/scope/weburl"
)

// Result is what a step came to.
type Result string

// The results. A match is a URL inside the boundary, but beyond a limit, disallowed or dangerous.
const (
	Match    Result = "match"
	Mismatch Result = "mismatch"
	Skipped  Result = "skipped"
	Disabled Result = "disabled"
)

// Entry is one step, pattern or rule in a trace.
type Entry struct {
	Step   Step   `json:"step"`
	Result Result `json:"result"`
	// Source is the flag, or the file and line.
	Source string `json:"source"`
	Detail string `json:"detail"`
}

// Explanation is a decision with its trace.
type Explanation struct {
	// URL is what would be requested, without credentials.
	URL string `json:"url"`
	Decision
	Steps []Entry `json:"steps"`
}

// Explain locates a URL and decides on it as Decide does, and lists every step in order.
func (s *Scope) Explain(q Query) Explanation {
	given := q.URL
	var t trace
	var key string
	q.URL, key = s.Locate(given)
	t.URL = q.URL.WithoutCredentials().String()
	t.add(StepIdentity, q.URL.IsWeb() || q.URL.IsFile(), "", "the page is "+key, StepIdentity.Reason())
	_, used := s.locate(given)
	for _, m := range s.mappings {
		t.add(StepMap, m == used, m.Source, m.Text+" leads to "+t.URL, m.Text)
	}
	e := evaluation{Scope: s, Query: q, trace: &t}
	t.Decision = e.run()
	return t.Explanation
}

// String is the explanation as a table, for a terminal.
func (x Explanation) String() string {
	sourceWidth := 0
	for _, entry := range x.Steps {
		sourceWidth = max(sourceWidth, len(entry.Source))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n", x.URL)
	for _, entry := range x.Steps {
		fmt.Fprintf(&text, "  %-10s  %-8s  %-*s  %s\n", entry.Step, entry.Result, sourceWidth, entry.Source, entry.Detail)
	}
	answer := map[bool]string{true: "yes", false: "no"}
	fmt.Fprintf(&text, "\nrequest: %s, validate: %s, follow: %s", answer[x.Request], answer[x.Validate], answer[x.Follow])
	if x.Step != NoStep {
		fmt.Fprintf(&text, " (%s)", x.Step.Reason())
	}
	return text.String() + "\n"
}

type trace struct {
	Explanation
	// winner is the index of the last rule that matched.
	winner   int
	timedOut bool
}

func (t *trace) append(step Step, result Result, source, detail string) {
	t.Steps = append(t.Steps, Entry{step, result, source, detail})
}

func (t *trace) add(step Step, matched bool, source, ifMatch, ifMismatch string) {
	if matched {
		t.append(step, Match, source, ifMatch)
	} else {
		t.append(step, Mismatch, source, ifMismatch)
	}
}

func (t *trace) addLimit(step Step, count, most int, beyond bool) {
	if most == 0 {
		t.append(step, Disabled, step.Flag(), "no limit")
		return
	}
	t.add(step, beyond, step.Flag(), fmt.Sprintf("%d is beyond the limit of %d", count, most), fmt.Sprintf("not beyond the limit of %d", most))
}

func (t *trace) addRule(r *rule, result Result, why string) {
	if result == Match {
		t.winner = len(t.Steps)
	}
	t.append(StepRule, result, r.Source, r.Text+why)
}

// noteTimeout blames the latest entry when time first runs out.
func (t *trace) noteTimeout(timedOut bool) {
	if timedOut && !t.timedOut {
		t.timedOut = true
		last := t.Steps[len(t.Steps)-1]
		t.append(StepTimeLimit, Match, last.Source, last.Detail+" ran out of time, so the URL is not requested")
	}
}

func (e *evaluation) traceSpider(allowed bool, line *robots.Line, danger string) {
	t := e.trace
	if !e.Spider || !e.URL.IsWeb() {
		const why = "only for the spider's requests over the network"
		t.append(StepRobots, Skipped, "", why)
		t.append(StepDangerous, Skipped, "", why)
		return
	}
	switch {
	case !e.UsesRobots():
		t.append(StepRobots, Disabled, "--robots off", "robots.txt is not read")
	case e.Robots == nil:
		t.append(StepRobots, Skipped, "", "robots.txt was not consulted")
	case line != nil:
		// The line is a site's text, so no control character of it may reach a terminal.
		text := line.Field.String() + ": " + weburl.Escape(line.Value, "")
		t.add(StepRobots, !allowed, fmt.Sprintf("robots.txt:%d", line.Number), text, text)
	default:
		t.add(StepRobots, !allowed, "robots.txt", "the server failed to give it, which disallows the whole site", "no line disallows it")
	}
	t.add(StepDangerous, danger != "", "", "its "+danger+" suggests that it logs out, deletes or unsubscribes", "does not seem to log out, delete or unsubscribe")
}
