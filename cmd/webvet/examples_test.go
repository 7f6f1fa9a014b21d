package main

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"webvet/browser/browsertest"
	"webvet/check"
	"webvet/check/all"
)

// serveExample moves an example's site to a loopback origin.
func (u user) serveExample(example check.Example) (start string) {
	site := u.serve(routes{})
	local := strings.NewReplacer(check.ExampleSite, site.URL)
	for _, response := range append([]check.Example{example}, example.Others...) {
		path, _, _ := strings.Cut(strings.TrimPrefix(response.Address(), check.ExampleSite), "?")
		site.set(path, func(w http.ResponseWriter, _ *http.Request) {
			maps.Copy(w.Header(), check.Example{Type: response.Type, Header: local.Replace(response.Header)}.Headers())
			w.WriteHeader(cmp.Or(response.Status, http.StatusOK))
			fmt.Fprint(w, local.Replace(response.Source()))
		})
	}
	if strings.Contains(example.URL, "sitemap") || strings.Contains(example.URL, "robots") {
		return site.URL + "/"
	}
	return local.Replace(example.Address())
}

func TestExamplesOfRulesAcrossPages(t *testing.T) {
	for _, checker := range all.Checkers {
		for _, rule := range checker.Rules {
			if checker.Site == nil {
				continue
			}
			t.Run(rule.ID, func(t *testing.T) {
				u := newUser(t)
				for i, example := range []check.Example{rule.Good, rule.Bad} {
					out, _ := u.command("crawl", "--format", "json", "--offline", "--boundary", "site", "--only", rule.ID, u.serveExample(example)).Output()
					report := u.read(out)
					if bad := i == 1; len(report.with("checked")) == 0 || len(report.issues(rule.ID)) > 0 != bad {
						t.Errorf("this example (bad: %t):\n%s\ngives:\n%s", bad, example, out)
					}
				}
			})
		}
	}
}

func TestExamplesOfRulesThatNeedABrowser(t *testing.T) {
	u := newUser(t)
	browsertest.Need(t)
	rules := slices.DeleteFunc(slices.Clone(all.Rules()), func(rule *check.Rule) bool { return !rule.NeedsBrowser })
	args := []string{"--render", "--offline"}
	var starts []string
	for _, rule := range rules {
		args = append(args, "--only", rule.ID)
		starts = append(starts, u.serveExample(rule.Bad), u.serveExample(rule.Good))
	}
	said := map[string]bool{}
	for _, page := range u.run(1, "check", append(args, starts...)...).Pages {
		for _, issue := range page.Issues {
			said[page.URL+issue.Rule] = true
		}
	}
	for i, rule := range rules {
		if bad, good := said[starts[2*i]+rule.ID], said[starts[2*i+1]+rule.ID]; !bad || good {
			t.Errorf("%s reports its bad example: %t, its good one: %t", rule.ID, bad, good)
		}
	}
}
