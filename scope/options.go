package scope

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"webvet/check"
)

// Options are the user's choices of what to visit. Each zero value is the default, and words may be in any case.
type Options struct {
	WWW, SessionIDs, Query, Boundary, Robots, RobotsAgent string
	IgnoreCase, FollowRemote, All, NoTraps                bool
	MaxDepth, MaxHops                                     int
	Maps, Excludes, Includes, Rules                       []Setting
}

// Setting is one value of a repeatable option.
type Setting struct {
	Text string
	// Source is where it was given, as in "--rule" or "rules.txt:3". Errors and the trace name it.
	Source string
}

// ReadRules splits the text of a rule file into its rules.
func ReadRules(text, fileName string) []Setting {
	var rules []Setting
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		if words := ruleWords(line); len(words) > 0 {
			rules = append(rules, Setting{strings.Join(words, " "), fmt.Sprintf("%s:%d", fileName, i+1)})
		}
	}
	return rules
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

type sessionMode uint8

const (
	knownSessions sessionMode = iota
	anySessions
	skipSessions
	keepSessions
)

type queryMode uint8

const (
	followQueries queryMode = iota
	checkQueries
	skipQueries
	stripQueries
)

type boundaryMode uint8

const (
	belowStart boundaryMode = iota
	wholeSite
	byRules
	byPattern
)

type robotsMode uint8

const (
	standardRobots robotsMode = iota
	mergedRobots
	noRobots
)

// The words of each option, in the order of its modes.
var (
	wwwWords      = []string{"same", "distinct"}
	sessionWords  = []string{"known", "any", "skip", "keep"}
	queryWords    = []string{"follow", "check", "skip", "strip"}
	boundaryWords = []string{"below", "site", "rules", "re:REGEX"}
	robotsWords   = []string{"standard", "merged", "off"}
)

// choose returns the mode that a flag's value names, and adds to faults if there is none.
func choose[Mode ~uint8](faults *[]error, flag, value string, words []string) Mode {
	value = strings.TrimSpace(value)
	i := slices.Index(words, strings.ToLower(value))
	if i < 0 && value != "" {
		*faults = append(*faults, fmt.Errorf("%s: %w", flag, unknownWord(value, words)))
	}
	return Mode(max(i, 0))
}

func unknownWord(word string, words []string) error {
	last := len(words) - 1
	return fmt.Errorf("%q is not one of %s or %s.%s",
		word, strings.Join(words[:last], ", "), words[last], check.DidYouMean(word, slices.Values(words)))
}

// compileAll compiles each setting, and adds to faults those that fail.
func compileAll[T any](faults *[]error, settings []Setting, compile func(Setting) (T, error)) []T {
	var all []T
	for _, setting := range settings {
		setting.Text = strings.TrimSpace(setting.Text)
		if compiled, err := compile(setting); err != nil {
			*faults = append(*faults, fmt.Errorf("%s: %w", setting.Source, err))
		} else {
			all = append(all, compiled)
		}
	}
	return all
}

// New checks the options and reports every fault in them. Its only I/O is to see that mapped folders exist.
func New(options Options) (*Scope, error) {
	var faults []error
	s := &Scope{
		options:  options,
		foldWWW:  choose[uint8](&faults, "--www", options.WWW, wwwWords) == 0,
		sessions: choose[sessionMode](&faults, "--session-ids", options.SessionIDs, sessionWords),
		queries:  choose[queryMode](&faults, "--query", options.Query, queryWords),
		robots:   choose[robotsMode](&faults, "--robots", options.Robots, robotsWords),
		sites:    map[string]*site{},
	}
	if expression, ok := cutKeyword(strings.TrimSpace(options.Boundary), "re:"); ok {
		s.boundary = byPattern
		var err error
		if s.fence, err = newRegex(expression, false, options.IgnoreCase); err != nil {
			faults = append(faults, fmt.Errorf("--boundary: %w", err))
		}
	} else {
		s.boundary = choose[boundaryMode](&faults, "--boundary", options.Boundary, boundaryWords)
	}
	if options.MaxDepth < 0 || options.MaxHops < 0 {
		faults = append(faults, errors.New("--max-depth and --max-hops cannot be negative; 0 means no limit"))
	}
	s.excludes = compileAll(&faults, options.Excludes, s.newFilter)
	s.includes = compileAll(&faults, options.Includes, s.newFilter)
	s.rules = compileAll(&faults, options.Rules, s.newRule)
	s.setMappings(compileAll(&faults, options.Maps, s.newMapping))
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return s, nil
}

// cutKeyword is strings.CutPrefix in any letter case.
func cutKeyword(text, keyword string) (rest string, found bool) {
	if len(text) >= len(keyword) && strings.EqualFold(text[:len(keyword)], keyword) {
		return text[len(keyword):], true
	}
	return text, false
}
