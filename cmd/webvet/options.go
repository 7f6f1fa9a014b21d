package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"webvet/check"
	"webvet/check/all"
	"webvet/check/htmlcheck"
	"webvet/cmd/webvet/config"
	"webvet/crawl"
	"webvet/scope"
)

// scopeOptions puts the rule files before --rule, so that the flags have the last word.
func (s *settings) scopeOptions() (scope.Options, error) {
	options := s.scope
	options.NoTraps, options.Rules = s.traps == "off", nil
	for _, mapping := range options.Maps {
		if err := refuseLogin("--map", mapping.Text); err != nil {
			return options, err
		}
	}
	for _, name := range s.ruleFiles {
		text, err := config.ReadText(name)
		if err != nil {
			return options, fmt.Errorf("cannot read the scope rules: %w", err)
		}
		options.Rules = append(options.Rules, scope.ReadRules(text, name)...)
	}
	options.Rules = append(options.Rules, s.scope.Rules...)
	return options, nil
}

// refuseLogin keeps a password out of a setting that is stored with the run.
func refuseLogin(flag, text string) error {
	if strings.Contains(text, "@") && regexp.MustCompile(`//[^/?#\s:@]*:[^/?#\s]*@`).MatchString(text) {
		return fmt.Errorf("%s is stored with the run, so it cannot hold a password: use --basic-auth", flag)
	}
	return nil
}

func (s *settings) selection() (*check.Selection, error) {
	options := s.checks
	options.Only, options.Skip, options.Enable = trimmed(options.Only), trimmed(options.Skip), trimmed(options.Enable)
	options.WCAG, options.Severities = check.Level(len(s.wcag)), s.file.Severities
	for _, name := range trimmed(s.presets) {
		preset, ok := htmlcheck.Presets[strings.ToLower(name)]
		if !ok {
			return nil, fmt.Errorf("there is no preset %q: use %s", name, strings.Join(slices.Sorted(maps.Keys(htmlcheck.Presets)), ", "))
		}
		options.AllowAttributes = slices.Concat(options.AllowAttributes, preset.Attributes)
		options.AllowElements = slices.Concat(options.AllowElements, preset.Elements)
	}
	selection, err := check.Select(all.Checkers, options)
	if err == nil && !slices.ContainsFunc(all.Rules(), func(rule *check.Rule) bool {
		return selection.Enabled(rule) && (s.render || rule.Family() != "js")
	}) {
		err = errors.New("no rule is left to run: see --only and --skip, and --render for js/")
	}
	return selection, err
}

func trimmed(names []string) []string { return strings.Fields(strings.Join(names, " ")) }

// skippedFamilies lets a report tell "not checked" from "no issues".
func (s *settings) skippedFamilies(selection *check.Selection) (skipped []string) {
	for _, rule := range all.Rules() {
		family := rule.Family()
		if len(skipped) > 0 && skipped[len(skipped)-1] == family {
			continue
		}
		if !selection.Selects(family) || family == "js" && !s.render || family == "link" && s.checks.Links == "none" {
			skipped = append(skipped, family)
		}
	}
	return skipped
}

const longestAgentSuffix = 100

func (s *settings) agent() (string, error) {
	agent := strings.TrimSpace(cmp.Or(s.userAgent, "Mozilla/5.0 (compatible; webvet/"+currentVersion()+")") + " " + s.userAgentSuffix)
	switch {
	case utf8.RuneCountInString(s.userAgentSuffix) > longestAgentSuffix:
		return "", fmt.Errorf("--user-agent-suffix has more than %d characters", longestAgentSuffix)
	case !httpguts.ValidHeaderFieldValue(agent):
		return "", errors.New("the user agent must be one line, without control characters")
	}
	return agent, nil
}

// addCredentials never quotes a value in an error.
func (s *settings) addCredentials(credentials *crawl.Credentials) error {
	for _, header := range s.headers {
		if err := credentials.AddHeader(header); err != nil {
			return fmt.Errorf("--header: %w", err)
		}
	}
	for _, name := range s.cookieFiles {
		text, err := config.ReadText(name)
		if err == nil {
			err = credentials.AddCookieFile(name, text)
		}
		if err != nil {
			return fmt.Errorf("--cookies: %w", err)
		}
	}
	for _, cookie := range s.cookies {
		if err := credentials.AddCookies(cookie); err != nil {
			return fmt.Errorf("--cookie: %w", err)
		}
	}
	if s.basicAuth == "" {
		return nil
	}
	if !strings.Contains(s.basicAuth, ":") {
		return errors.New(`--basic-auth is written "user:password"`)
	}
	return credentials.AddHeader("Authorization: " + crawl.BasicAuthorization(s.basicAuth))
}

// fingerprint covers all that a page's stored analysis depends on besides its bytes: the program too.
func (s *settings) fingerprint(options scope.Options, roots []string) string {
	var build any
	if name, err := os.Executable(); err == nil {
		if info, err := os.Stat(name); err == nil {
			build = [2]int64{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return fmt.Sprintf("%016x", check.Hash(fmt.Sprintf("%v %v %q %q %v %q %v %q %v",
		build, s.checks, s.wcag, s.presets, s.file.Severities, s.file.Fingerprint, options.Maps, roots, s.render)))
}
