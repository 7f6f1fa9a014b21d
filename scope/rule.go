package scope

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"webvet/scope/weburl"
)

// filter is an exclude or an include.
type filter struct {
	Setting
	pattern *pattern
	negated bool
	// onPath marks a pattern for the start of the path.
	onPath bool
}

func (s *Scope) newFilter(setting Setting) (f *filter, err error) {
	expression, negated := strings.CutPrefix(setting.Text, "!")
	expression, _ = cutKeyword(expression, "re:")
	f = &filter{Setting: setting, negated: negated, onPath: strings.HasPrefix(expression, "/")}
	f.pattern, err = newRegex(expression, f.onPath, s.options.IgnoreCase)
	return f, err
}

// rule is a line of --rule or --rules.
type rule struct {
	Setting
	pattern                             *pattern
	negated, onType                     bool
	index, follow, skip, stop, disabled bool
}

var ruleOptions = []string{"INDEX", "NOINDEX", "FOLLOW", "NOFOLLOW", "SKIP", "STOP", "DISABLED"}

// ruleWords splits a line at white space, up to a word that starts a comment.
func ruleWords(line string) []string {
	words := strings.Fields(line)
	if comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
		return words[:comment]
	}
	return words
}

func (s *Scope) newRule(setting Setting) (*rule, error) {
	words := ruleWords(setting.Text)
	if len(words) == 0 || words[0] == "!" {
		return nil, errors.New(`a rule starts with a pattern, as in "/drafts/ SKIP"`)
	}
	has := map[string]bool{}
	for _, word := range words[1:] {
		if !slices.Contains(ruleOptions, strings.ToUpper(word)) {
			return nil, unknownWord(word, ruleOptions)
		}
		has[strings.ToUpper(word)] = true
	}
	for _, pair := range [][2]string{{"INDEX", "NOINDEX"}, {"FOLLOW", "NOFOLLOW"}, {"INDEX", "SKIP"}, {"FOLLOW", "SKIP"}} {
		if has[pair[0]] && has[pair[1]] {
			return nil, fmt.Errorf("%s contradicts %s: keep one", pair[0], pair[1])
		}
	}
	r := &rule{
		Setting: setting, skip: has["SKIP"], stop: has["STOP"], disabled: has["DISABLED"],
		index: !has["NOINDEX"] && !has["SKIP"], follow: !has["NOFOLLOW"] && !has["SKIP"],
	}
	text, negated := strings.CutPrefix(words[0], "!")
	r.negated = negated
	var err error
	if expression, ok := cutKeyword(text, "re:"); ok {
		r.pattern, err = newRegex(expression, false, s.options.IgnoreCase)
	} else if expression, r.onType = cutKeyword(text, "type:"); r.onType {
		r.pattern, err = newRegex(expression, false, true)
	} else {
		r.pattern = newSubstring(text, s.options.IgnoreCase)
	}
	if err == nil && (r.negated || r.onType) {
		r.pattern.names = nil
	}
	return r, err
}

// letsIn reports whether a rule brings in the URLs that it matches from outside the boundary.
func (s *Scope) letsIn(r *rule) bool {
	return !r.disabled && (r.index || r.follow && s.boundary == byRules)
}

// CompilePattern compiles a pattern as --exclude takes it, for use outside the scope.
// On a local file, a path pattern may start at any folder.
func CompilePattern(text string) (match func(url string) bool, err error) {
	s := &Scope{}
	f, err := s.newFilter(Setting{Text: text})
	if err != nil {
		return nil, err
	}
	matches := func(text string) bool {
		forms := s.newSubject(text)
		matched, _ := f.pattern.match(&forms) // out of time is no match
		return matched
	}
	return func(url string) bool {
		u, err := weburl.Parse(url)
		if !f.onPath || err != nil {
			return matches(url) != f.negated
		}
		path := u.PathAndQuery()
		for u.IsFile() && !matches(path) && strings.LastIndexByte(path, '/') > 0 {
			path = path[1+strings.IndexByte(path[1:], '/'):]
		}
		return matches(path) != f.negated
	}, nil
}
