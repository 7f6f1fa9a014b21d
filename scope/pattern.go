package scope

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"
)

// matchTimeLimit is far more than any sound expression needs for a URL, on however busy a machine.
const matchTimeLimit = 500 * time.Millisecond

// pattern is a substring or a regular expression.
type pattern struct {
	// literal is in every text that matches. It is in lower case if the pattern ignores case.
	literal    string
	ignoreCase bool
	// regex is nil if the literal is all of the pattern.
	regex *regexp2.Regexp
	// names holds the parts of the pattern that could be a host, each with its port if it has one.
	names []string
}

func newSubstring(text string, ignoreCase bool) *pattern {
	if ignoreCase {
		text = strings.ToLower(text)
	}
	return &pattern{literal: text, ignoreCase: ignoreCase, names: hostNames(text)}
}

// newRegex compiles an expression, which with atStart matches only at the start of a text.
func newRegex(expression string, atStart, ignoreCase bool) (*pattern, error) {
	if expression == "" {
		return nil, errors.New("the regular expression is empty")
	}
	// RE2 mode adds Python's named groups, and takes nothing away.
	tree, err := syntax.Parse(expression, syntax.ParseOptions{RegexOptions: syntax.RE2})
	if err != nil {
		advice := `Put \ before a special character that should stand for itself`
		if strings.HasPrefix(expression, "*") {
			advice = `Write ".*" for any text, as in ".*\.pdf$"`
		}
		return nil, fmt.Errorf("%s. %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "), advice)
	}
	p := newSubstring(requiredLiteral(tree.Root), ignoreCase)
	p.names = hostNames(strings.NewReplacer(`\.`, ".", `\-`, "-", "[.]", ".").Replace(expression))
	options := regexp2.RE2
	if ignoreCase {
		options |= regexp2.IgnoreCase
	}
	if atStart {
		expression = "^(?:" + expression + ")"
	}
	if p.regex, err = regexp2.Compile(expression, options); err != nil {
		return nil, err
	}
	p.regex.MatchTimeout = matchTimeLimit
	return p, nil
}

// requiredLiteral returns the longest run of text that every match must hold, or "".
func requiredLiteral(node *syntax.RegexNode) (longest string) {
	if node.Options&syntax.IgnoreCase != 0 {
		return ""
	}
	switch node.T {
	case syntax.NtOne:
		return string(node.Ch)
	case syntax.NtMulti:
		return string(node.Str)
	case syntax.NtConcatenate, syntax.NtCapture, syntax.NtGroup, syntax.NtAtomic:
		for _, child := range node.Children {
			if literal := requiredLiteral(child); len(literal) >= len(longest) {
				longest = literal
			}
		}
	}
	return longest
}

// subject is a text to match, in the forms that patterns need. Users write "/café/" as well as "/caf%C3%A9/".
type subject struct {
	// The decoded forms are "" where they do not differ, and the lower ones where no pattern ignores case.
	written, decoded, lowerWritten, lowerDecoded string
}

// match fails if the expression ran out of time.
func (p *pattern) match(text *subject) (bool, error) {
	matched, err := p.matchForm(text.written, text.lowerWritten)
	if matched || err != nil || text.decoded == "" {
		return matched, err
	}
	return p.matchForm(text.decoded, text.lowerDecoded)
}

func (p *pattern) matchForm(text, lower string) (bool, error) {
	if !p.ignoreCase {
		lower = text
	}
	if !strings.Contains(lower, p.literal) {
		return false, nil
	}
	if p.regex == nil {
		return true, nil
	}
	return p.regex.MatchString(text)
}

// hostNames returns the runs of host characters in a pattern, but for those that a single slash puts in a path.
func hostNames(text string) (names []string) {
	text = strings.ToLower(strings.ReplaceAll(text, `\/`, "/"))
	if _, afterScheme, ok := strings.Cut(text, "//"); ok {
		text = afterScheme
	}
	text, _, _ = strings.Cut(strings.ReplaceAll(text, "[^/]", " "), "/")
	for _, name := range strings.FieldsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '-' && r != ':'
	}) {
		names = append(names, strings.TrimPrefix(strings.Trim(name, ".:"), "www."))
	}
	return names
}

// namesOrigin reports whether the pattern spells out this host or a domain that it is in, and no other port.
func (p *pattern) namesOrigin(host, port string) bool {
	return slices.ContainsFunc(p.names, func(name string) bool {
		name, namedPort, _ := strings.Cut(name, ":")
		return (namedPort == "" || namedPort == port) &&
			(host == name || strings.Contains(name, ".") && strings.HasSuffix(host, "."+name))
	})
}
