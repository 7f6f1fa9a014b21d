// Package robots reads robots.txt by RFC 9309.
package robots

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Rules is what one robots.txt asks of one crawler. It is safe for concurrent use, and nil allows everything.
type Rules struct {
	CrawlDelay time.Duration
	// Unreachable marks a file that the server failed to give, which disallows the whole site.
	Unreachable bool

	// rules are in order of precedence.
	rules []*rule
}

// FromResponse reads the answer to a request for robots.txt, after redirects. Status 0 stands for no answer.
func FromResponse(status int, body []byte, agent string, merged bool) *Rules {
	switch {
	case status < http.StatusOK, status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		return &Rules{Unreachable: true}
	case status >= http.StatusMultipleChoices:
		return &Rules{}
	}
	return Parse(body, agent, merged)
}

// Parse keeps the groups that name agent, or else those for "*". With merged it keeps both.
func Parse(body []byte, agent string, merged bool) *Rules {
	var own, general Rules
	var named, inOwn, inGeneral, hasRules bool
	agent = productToken(agent)
	for line := range Lines(string(body[:min(len(body), MaxSize+1)])) {
		switch line.Field {
		case UserAgent:
			if hasRules {
				inOwn, inGeneral, hasRules = false, false, false
			}
			if token := productToken(line.Value); token == "*" {
				inGeneral = true
			} else if token != "" && strings.EqualFold(token, agent) {
				inOwn, named = true, true
			}
		case Allow, Disallow, CrawlDelay:
			hasRules = hasRules || line.Field != CrawlDelay
			if inOwn || inGeneral && merged {
				own.add(line)
			} else if inGeneral {
				general.add(line)
			}
		}
	}
	if !named && !merged {
		own = general
	}
	slices.SortStableFunc(own.rules, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(b.length, a.length), cmp.Compare(a.line.Field, b.line.Field))
	})
	return &own
}

// productToken is the name in "Name/1.0 (more)".
func productToken(agent string) string {
	if end := strings.IndexAny(agent, " \t/(;,"); end >= 0 {
		agent = agent[:end]
	}
	return cmp.Or(strings.TrimRight(agent, "*"), agent)
}

func (r *Rules) add(line Line) {
	if line.Field == CrawlDelay {
		delay, _ := line.Delay()
		r.CrawlDelay = max(r.CrawlDelay, delay)
	} else if line.CanMatch() {
		r.rules = append(r.rules, newRule(line))
	}
}

// Allows reports whether the crawler may request a percent-encoded path with its query.
func (r *Rules) Allows(pathAndQuery string) bool {
	allowed, _ := r.Decide(pathAndQuery)
	return allowed
}

// Decide is Allows with the line that decided, or nil if none did.
func (r *Rules) Decide(pathAndQuery string) (allowed bool, by *Line) {
	if r == nil || pathAndQuery == "/robots.txt" {
		return true, nil
	}
	if len(r.rules) > 0 {
		target := normalize(pathAndQuery)
		for _, rule := range r.rules {
			if rule.matches(target) {
				return rule.line.Field == Allow, &rule.line
			}
		}
	}
	return !r.Unreachable, nil
}
