package robots

import (
	"strings"
	"sync"

	"github.com/temoto/robotstxt"

	"webvet/scope/weburl"
)

// CanMatch reports whether the value of an Allow or Disallow line is a path pattern.
func (l Line) CanMatch() bool {
	return strings.HasPrefix(l.Value, "/") || strings.HasPrefix(l.Value, "*")
}

type rule struct {
	line Line
	// length ranks the rule: the longest pattern that matches decides.
	length int
	// literals are the parts between wildcards.
	literals []string
	// matcher is nil for a plain prefix.
	matcher func() *robotstxt.RobotsData
}

// anchor goes before both pattern and path, since the library looks for a wildcard
// pattern anywhere in the path. No normalised path holds it.
const anchor = "/<"

func newRule(line Line) *rule {
	path, toEnd := strings.CutSuffix(line.Value, "$")
	r := &rule{line: line, literals: strings.Split(path, "*")}
	for i, literal := range r.literals {
		r.literals[i] = normalize(literal)
	}
	pattern := strings.Join(r.literals, "*") + line.Value[len(path):]
	r.length = len(pattern)
	if toEnd || len(r.literals) > 1 {
		// The library gets one pattern at a time: its choice of group and of rule is not the RFC's.
		r.matcher = sync.OnceValue(func() *robotstxt.RobotsData {
			matcher, _ := robotstxt.FromString("User-agent: *\nDisallow: " + anchor + pattern + "\n")
			return matcher
		})
	}
	return r
}

func (r *rule) matches(target string) bool {
	if !strings.HasPrefix(target, r.literals[0]) {
		return false
	}
	if r.matcher == nil {
		return true
	}
	for _, literal := range r.literals[1:] {
		if !strings.Contains(target, literal) {
			return false
		}
	}
	matcher := r.matcher()
	return matcher != nil && !matcher.TestAgent(anchor+target, "*")
}

// normalize gives a path the one spelling in which it is compared. "*" and "$" are encoded,
// as a pattern must write them to mean themselves, and so is "'", as browsers do in a query.
func normalize(path string) string {
	return weburl.Escape(weburl.NormalizeEscapes(path), "*$'")
}
