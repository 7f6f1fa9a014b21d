package config

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/check/all"
	"webvet/check/selector"
	"webvet/scope"
)

const (
	ignoreTable   = "ignore"
	severityTable = "severity"
)

var ignoreKeys = []string{"rule", "url", "target", "selector", "cause", "reason"}

func (f *File) addIgnore(t *table) error {
	var ignore audit.Ignore
	for _, e := range t.entries {
		if !slices.Contains(ignoreKeys, e.key) {
			return fmt.Errorf("%w An [[ignore]] takes rule, url, target, selector, cause and reason; flags go at the top of the file", unknownKey(e, ignoreKeys))
		}
		if e.isList && e.key != "rule" {
			return fmt.Errorf("%s: %s takes one value, not a list", e.source, e.key)
		}
		for _, v := range e.values {
			f.Fingerprint += e.key + "=" + v.text + "\n"
			if err := setCondition(&ignore, e.key, v); err != nil {
				return fmt.Errorf("%s: %s: %w", v.source, e.key, err)
			}
		}
	}
	byFault := ignore.Target != nil || ignore.Cause != 0
	switch {
	case ignore.Element != nil && byFault:
		return fmt.Errorf("%s: a selector goes with rule and url, but not with target or cause", t.source)
	case len(ignore.Rules) == 0 && ignore.URL == nil && ignore.Element == nil && !byFault:
		return fmt.Errorf("%s: this would ignore every issue: give a rule, url, target, selector or cause", t.source)
	}
	f.Ignores, f.Fingerprint = append(f.Ignores, ignore), f.Fingerprint+"\n"
	return nil
}

func setCondition(ignore *audit.Ignore, key string, v value) (err error) {
	if v.kind != unstable.String {
		return errors.New("it must be text in quotes")
	}
	switch key {
	case "rule":
		ignore.Rules = append(ignore.Rules, v.text)
		return check.Known(all.Rules(), v.text)
	case "url":
		ignore.URL, err = scope.CompilePattern(v.text)
	case "target":
		ignore.Target, err = scope.CompilePattern(v.text)
	case "selector":
		var compiled *selector.Selector
		if compiled, err = selector.Compile(v.text); err == nil {
			ignore.Element = compiled.Match
		}
	case "cause":
		var id result.CauseID
		err = id.UnmarshalText([]byte(v.text))
		ignore.Cause = id
	}
	return err
}

func (f *File) addSeverities(t *table) error {
	for _, e := range t.entries {
		var severity check.Severity
		err := check.Known(all.Rules(), e.key)
		if err == nil && len(e.values) != 1 {
			err = errors.New(`give one of "error", "warning" and "info"`)
		} else if err == nil {
			err = severity.UnmarshalText([]byte(e.values[0].text))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", e.source, err)
		}
		f.Severities[e.key] = severity
	}
	return nil
}
