package ariacheck

import (
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
	"webvet/page"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }

func TestFixtures(t *testing.T) { checktest.Fixtures(t, Checkers) }

func TestFrameworksMaySetRolesAndStates(t *testing.T) {
	example := body(`<div role="checkbox" :aria-checked="on"></div><div :role="kind" aria-selected="true" aria-label="A"></div>`)
	if findings, _ := checktest.Findings(t, Checkers, check.Options{}, example); len(findings) != 3 {
		t.Errorf("without the option: %v", findings)
	}
	if findings, _ := checktest.Findings(t, Checkers, check.Options{AllowAttributes: []string{":*"}}, example); len(findings) != 0 {
		t.Errorf("with the option: %v", findings)
	}
}

func TestPartialsMayLackTheirSurroundings(t *testing.T) {
	markup := `<div role="tab" aria-selected="true" aria-describedby="hint" aria-busy="maybe"></div>`
	doc, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte(markup), Partial: true})
	if err != nil {
		t.Fatal(err)
	}
	selection, _ := check.Select(Checkers, check.Options{})
	findings, err := selection.Run(nil, check.Served, doc, &check.Response{})
	if err != nil || len(findings) != 1 || findings[0].Subject != "aria-busy" {
		t.Errorf("got %v, %v; want only the fault of aria-busy", findings, err)
	}
}

func TestSuggestions(t *testing.T) {
	for markup, want := range map[string]string{
		`<p role="navigaton">`:   `"navigation"`,
		`<p aria-labeledby="a">`: `"aria-labelledby"`,
		`<p aria-role="note">`:   `"role"`,
		`<p aria-live="polit">`:  `"polite"`,
		`<p aria-sort="none">`:   `"columnheader"`,
	} {
		if findings, _ := checktest.Findings(t, Checkers, check.Options{}, body(markup)); len(findings) != 1 || !strings.Contains(findings[0].Message, want) {
			t.Errorf("%s: got %v, want one finding that says %s", markup, findings, want)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, markup := range map[string]string{
		"plain": `<li class="item"><a href="/a" title="A">Text</a></li>`,
		"aria":  `<ul role="menu" aria-label="A"><li role="none"><a href="/a" role="menuitem" aria-current="page">Text</a></li></ul>`,
	} {
		b.Run(name, func(b *testing.B) {
			_, doc := checktest.Findings(b, Checkers, check.Options{}, body(strings.Repeat(markup, 1000)))
			selection, _ := check.Select(Checkers, check.Options{})
			b.SetBytes(int64(len(doc.Source)))
			for b.Loop() {
				_, _ = selection.Run(nil, check.Served, doc, &check.Response{})
			}
		})
	}
}
