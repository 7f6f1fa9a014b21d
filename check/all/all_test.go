package all

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"webvet/check/checktest"
)

func TestRuleIDsAreReadableAndUnique(t *testing.T) {
	shape := regexp.MustCompile(`^(html|css|a11y|link|http|seo|js)/[a-z0-9]+(-[a-z0-9]+)*$`)
	for i, rule := range Rules() {
		if !shape.MatchString(rule.ID) || i > 0 && Rules()[i-1].ID == rule.ID {
			t.Errorf("%q is malformed or used twice", rule.ID)
		}
	}
}

// With all families together, a good example must not upset another family.
func TestExamplesHoldWithEveryFamily(t *testing.T) { checktest.Examples(t, Checkers) }

func TestReferenceIsCurrent(t *testing.T) {
	written, err := os.ReadFile("../../docs/rules.md")
	if err != nil || strings.ReplaceAll(string(written), "\r\n", "\n") != Reference() {
		t.Errorf("docs/rules.md is out of date (%v): run go generate ./check/all", err)
	}
}
