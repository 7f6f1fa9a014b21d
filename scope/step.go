package scope

import "fmt"

// Step is a part of the decision.
type Step uint8

// The steps. They are stored, so new ones go last.
const (
	NoStep Step = iota
	StepIdentity
	StepSessionID
	StepQuery
	StepMap
	StepBoundary
	StepDepth
	StepHops
	StepRobots
	StepDangerous
	StepExclude
	StepInclude
	StepRule
	StepStart
	// StepTrap is for a URL that Traps refused. Decide never gives it.
	StepTrap
	// StepTimeLimit is for a URL on which a regular expression ran out of time.
	StepTimeLimit
)

var steps = [...]struct{ name, reason, flag string }{
	NoStep:        {},
	StepIdentity:  {"identity", "not on the web or in a file", ""},
	StepSessionID: {"session-id", "with a session ID", "--session-ids"},
	StepQuery:     {"query", "with a query", "--query"},
	StepMap:       {"map", "", "--map"},
	StepBoundary:  {"boundary", "outside the boundary", "--boundary"},
	StepDepth:     {"depth", "too many folders deep", "--max-depth"},
	StepHops:      {"hops", "too many links from the start", "--max-hops"},
	StepRobots:    {"robots", "disallowed by robots.txt", "--robots off"},
	StepDangerous: {"dangerous", "likely to log out, delete or unsubscribe", "--include"},
	StepExclude:   {"exclude", "excluded by a pattern", "--exclude"},
	StepInclude:   {"include", "", "--include"},
	StepRule:      {"rule", "left out by a rule", "--rule"},
	StepStart:     {"start", "", ""},
	StepTrap:      {"trap", "in an endless series", "--traps off"},
	StepTimeLimit: {"time-limit", "too slow to match with a regular expression, which \"webvet scope URL\" names", "--exclude, --include or --rule"},
}

func (s Step) String() string { return steps[s].name }

// Reason says why the step leaves a URL out, in words that can follow the URL or a count.
func (s Step) Reason() string { return steps[s].reason }

// Flag is the flag that changes the step's answer, or "".
func (s Step) Flag() string { return steps[s].flag }

// MarshalText gives the step's name.
func (s Step) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a step's name.
func (s *Step) UnmarshalText(text []byte) error {
	for step := range steps {
		if steps[step].name == string(text) {
			*s = Step(step)
			return nil
		}
	}
	return fmt.Errorf("%q is no step of the scope", text)
}
