// Package all gathers the checkers of every rule family.
package all

import (
	"slices"
	"sync"

	"webvet/check"
	"webvet/check/a11y"
	"webvet/check/ariacheck"
	"webvet/check/csscheck"
	"webvet/check/foreign"
	"webvet/check/htmlcheck"
	"webvet/check/httpcheck"
	"webvet/check/js"
	"webvet/check/link"
	"webvet/check/seo"
)

// Checkers holds every checker.
var Checkers = slices.Concat(
	csscheck.Checkers,
	ariacheck.Checkers,
	foreign.Checkers,
	htmlcheck.Checkers,
	link.Checkers,
	a11y.Checkers,
	httpcheck.Checkers,
	js.Checkers,
	seo.Checkers,
)

// Rules returns every rule, sorted by ID.
var Rules = sync.OnceValue(func() []*check.Rule { return check.RulesOf(Checkers) })

// Rule returns the rule with this ID. A stored run may name one that no longer exists.
func Rule(id string) (rule *check.Rule, ok bool) {
	rule, ok = byID()[id]
	return rule, ok
}

var byID = sync.OnceValue(func() map[string]*check.Rule {
	rules := map[string]*check.Rule{}
	for _, rule := range Rules() {
		rules[rule.ID] = rule
	}
	return rules
})
