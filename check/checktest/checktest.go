// Package checktest runs the examples and fixtures of a rule family.
package checktest

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"webvet/check"
	"webvet/page"
)

// Now is when every example's response came.
var Now = time.Date(2027, time.January, 2, 12, 0, 0, 0, time.UTC)

// Findings applies checkers to one example, and returns the parsed document too.
func Findings(tb testing.TB, checkers []*check.Checker, options check.Options, example check.Example) ([]check.Finding, *page.Document) {
	tb.Helper()
	selection, err := check.Select(checkers, options)
	if err != nil {
		tb.Fatal(err)
	}
	body := []byte(example.Source())
	response := &check.Response{
		URL: example.Address(), Method: http.MethodGet, Status: cmp.Or(example.Status, http.StatusOK),
		Header: example.Headers(), RequestHeader: http.Header{"Accept-Encoding": {"gzip, br"}},
		Size: int64(len(body)), Time: Now,
	}
	if example.CertificateDays != 0 {
		response.CertificateExpiry = Now.AddDate(0, 0, example.CertificateDays)
	}
	findings, err := selection.Run(nil, check.Wire, nil, response)
	if err != nil {
		tb.Fatal(err)
	}
	doc := &page.Document{}
	if kind := kindOf(example); kind != page.NotADocument {
		if doc, err = page.Parse(page.Input{Kind: kind, Body: body, Header: response.Header}); err != nil {
			tb.Fatal(err)
		}
		for _, input := range []check.Input{check.Served, check.Rendered} {
			if findings, err = selection.Run(findings, input, doc, response); err != nil {
				tb.Fatal(err)
			}
		}
	}
	return findings, doc
}

func kindOf(example check.Example) page.Kind {
	switch name := path.Base(example.URL); {
	case name == "robots.txt":
		return page.Robots
	case strings.HasPrefix(name, "sitemap"):
		return page.Sitemap
	}
	return page.KindOf(example.Headers().Get("Content-Type"))
}

// Examples tests that each rule is documented, reports its bad example and is quiet on its good one.
// Rules that need a site or a browser have their examples run by the tests of the whole program.
func Examples(t *testing.T, checkers []*check.Checker) {
	t.Helper()
	for _, checker := range checkers {
		for _, rule := range checker.Rules {
			if rule.Severity == 0 || rule.Title == "" || rule.Why == "" || rule.Fix == "" || !strings.HasPrefix(rule.Spec, "https://") {
				t.Errorf("%s lacks a severity, title, why, fix or link to a standard", rule.ID)
			}
			if checker.Document == nil || rule.NeedsBrowser {
				continue
			}
			only := check.Options{Only: []string{rule.ID}}
			if bad, _ := Findings(t, checkers, only, rule.Bad); len(bad) == 0 {
				t.Errorf("%s is quiet on its bad example", rule.ID)
			}
			good, _ := Findings(t, checkers, check.Options{Enable: only.Only}, rule.Good)
			for _, finding := range good {
				if finding.Rule == rule || finding.Severity == check.Error {
					t.Errorf("the good example of %s gets %s: %s", rule.ID, finding.Rule.ID, finding.Message)
				}
			}
		}
	}
}

// Fixtures runs each testdata/*.txtar. Its first file is the response, typed by its name
// (.html, .xhtml, .svg, .css, robots.txt, sitemap.xml). The optional files "headers" and "url"
// add to it. The file "want" lists every finding, as "LINE RULE SEVERITY", with line 0 for the whole page.
func Fixtures(t *testing.T, checkers []*check.Checker) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if len(names) == 0 {
		t.Fatal("no fixtures in testdata")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			example, want := readFixture(archive)
			findings, doc := Findings(t, checkers, check.Options{WCAG: check.LevelAAA}, example)
			var got, said []string
			for _, finding := range findings {
				line := 0
				if finding.Span != (page.Span{}) {
					line = 1 + strings.Count(doc.Source[:finding.Span.Start], "\n")
				}
				got = append(got, fmt.Sprintf("%d %s %s", line, finding.Rule.ID, finding.Severity))
				said = append(said, got[len(got)-1]+": "+finding.Message)
			}
			slices.Sort(got)
			slices.Sort(want)
			if diff := gocmp.Diff(want, got); diff != "" {
				t.Errorf("findings (-want +got):\n%s\n%s", diff, strings.Join(said, "\n"))
			}
		})
	}
}

var typesByExtension = map[string]string{
	".xhtml": "application/xhtml+xml", ".svg": "image/svg+xml", ".css": "text/css", ".txt": "text/plain", ".xml": "application/xml",
}

func readFixture(archive *txtar.Archive) (example check.Example, want []string) {
	first := archive.Files[0]
	example = check.Example{URL: "/" + first.Name, Whole: string(first.Data), Type: typesByExtension[path.Ext(first.Name)]}
	for _, file := range archive.Files[1:] {
		text := strings.TrimSpace(string(file.Data))
		switch file.Name {
		case "url":
			example.URL = text
		case "headers":
			example.Header = text
			if strings.Contains(strings.ToLower(text), "content-type:") {
				example.Type = "none"
			}
		case "want":
			for line := range strings.Lines(text) {
				want = append(want, strings.Join(strings.Fields(line), " "))
			}
		}
	}
	return example, want
}
