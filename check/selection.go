package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// Options are the user's choices of what to check.
type Options struct {
	// Only, Skip and Enable hold families and rule IDs.
	Only, Skip, Enable []string
	// WCAG is the highest level to check; zero means AA.
	WCAG Level
	// Links says which links to check: "internal", "external", "none", or else all.
	Links string
	// Severities overrides the severity of families and rules.
	Severities map[string]Severity
	// AllowAttributes and AllowElements are names, where * stands for any text, that need not conform.
	AllowAttributes, AllowElements []string
}

// Selection is the set of rules that a run applies.
type Selection struct {
	options  Options
	checkers []*Checker
	// enabled holds each selected rule's overriding severity, or zero.
	enabled map[*Rule]Severity
}

// Select applies options to the known checkers. A name that matches no rule is an error.
func Select(known []*Checker, options Options) (*Selection, error) {
	rules := RulesOf(known)
	names := slices.Concat(options.Only, options.Skip, options.Enable)
	for name := range options.Severities {
		names = append(names, name)
	}
	for _, name := range names {
		if err := Known(rules, name); err != nil {
			return nil, err
		}
	}
	s := &Selection{options: options, enabled: make(map[*Rule]Severity, len(rules))}
	for _, rule := range rules {
		if options.selects(rule) {
			s.enabled[rule] = cmp.Or(options.Severities[rule.ID], options.Severities[rule.Family()])
		}
	}
	for _, checker := range known {
		if slices.ContainsFunc(checker.Rules, s.Enabled) {
			s.checkers = append(s.checkers, checker)
		}
	}
	return s, nil
}

// RulesOf lists the rules of checkers, sorted by ID.
func RulesOf(checkers []*Checker) []*Rule {
	var rules []*Rule
	for _, checker := range checkers {
		rules = append(rules, checker.Rules...)
	}
	slices.SortFunc(rules, func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
	return slices.Compact(rules)
}

// Known returns an error, with a suggestion, unless name is the family or ID of one of rules.
func Known(rules []*Rule, name string) error {
	var names []string
	for _, rule := range rules {
		if rule.Named(name) {
			return nil
		}
		names = append(names, rule.ID, rule.Family())
	}
	return fmt.Errorf("there is no rule or family %q.%s \"webvet rules\" lists them", name, DidYouMean(name, slices.Values(names)))
}

// Named reports whether name is the rule's ID or family.
func (r *Rule) Named(name string) bool {
	return strings.EqualFold(name, r.ID) || strings.EqualFold(strings.TrimSuffix(name, "/"), r.Family())
}

func (o Options) selects(rule *Rule) bool {
	switch {
	case slices.ContainsFunc(o.Skip, rule.Named):
		return false
	case slices.ContainsFunc(o.Only, func(name string) bool { return strings.EqualFold(name, rule.ID) }),
		slices.ContainsFunc(o.Enable, rule.Named):
		return true
	case rule.Off, rule.Level > cmp.Or(o.WCAG, LevelAA):
		return false
	}
	return len(o.Only) == 0 || slices.ContainsFunc(o.Only, rule.Named)
}

// Enabled reports whether a rule is selected.
func (s *Selection) Enabled(rule *Rule) bool {
	_, ok := s.enabled[rule]
	return ok
}

// Selects reports whether any rule of a family, or the rule with this ID, is selected.
// It is slow: ask once for a page, not for each element.
func (s *Selection) Selects(name string) bool {
	for _, checker := range s.checkers {
		for _, rule := range checker.Rules {
			if strings.HasPrefix(rule.ID, name) && rule.Named(name) && s.Enabled(rule) {
				return true
			}
		}
	}
	return false
}

// ChecksLinksTo reports whether links to a target are among those that the user wants checked.
func (s *Selection) ChecksLinksTo(target *Target) bool {
	switch s.options.Links {
	case "internal":
		return target.Internal
	case "external":
		return !target.Internal
	}
	return s.options.Links != "none"
}

func (s *Selection) severity(rule *Rule, reported Severity) Severity {
	return cmp.Or(s.enabled[rule], reported, rule.Severity)
}

// AllowsAttribute reports whether the user lets this attribute stand anywhere.
func (s *Selection) AllowsAttribute(name string) bool {
	return MatchesAny(s.options.AllowAttributes, name)
}

// AllowsElement reports whether the user lets this element stand anywhere.
func (s *Selection) AllowsElement(name string) bool {
	return MatchesAny(s.options.AllowElements, name)
}

// MatchesAny reports whether a name fits one of the patterns, in any case.
// Only * is special, since frameworks put brackets in their names.
func MatchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(literalBrackets.Replace(strings.ToLower(pattern)), strings.ToLower(name))
		return matched
	})
}

var literalBrackets = strings.NewReplacer(`[`, `\[`, `]`, `\]`, `?`, `\?`)
