package a11y

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
	"webvet/page"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }

func TestFixtures(t *testing.T) { checktest.Fixtures(t, Checkers) }

func TestRulesNameTheirCriteria(t *testing.T) {
	for _, rule := range check.RulesOf(Checkers) {
		if (len(rule.WCAG) > 0) != (rule.Level != 0) || rule.Level == 0 && rule.Severity == check.Error {
			t.Errorf("%s needs both criteria and a level, or else must be no error", rule.ID)
		}
	}
}

func parse(tb testing.TB, html string, partial bool) *page.Document {
	tb.Helper()
	doc, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte(html), Partial: partial})
	if err != nil {
		tb.Skip(err)
	}
	return doc
}

func judge(tb testing.TB, doc *page.Document, level check.Level) []check.Finding {
	tb.Helper()
	selection, err := check.Select(Checkers, check.Options{WCAG: level})
	if err != nil {
		tb.Fatal(err)
	}
	findings, err := selection.Run(nil, check.Rendered, doc, &check.Response{URL: check.ExampleSite})
	if err != nil {
		tb.Fatal(err)
	}
	return findings
}

// verdicts lists findings as "rule severity", sorted and without the family.
func verdicts(findings []check.Finding) string {
	var all []string
	for _, finding := range findings {
		all = append(all, strings.TrimPrefix(finding.Rule.ID, "a11y/")+" "+finding.Severity.String())
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func TestPartialGetsNoComplaintsAboutItsPage(t *testing.T) {
	doc := parse(t, `<div role="option">Oban</div><img src="oban.png">`, true)
	if got := verdicts(judge(t, doc, check.LevelAAA)); got != "image-name error" {
		t.Errorf("got %q", got)
	}
}

func TestNames(t *testing.T) {
	for html, want := range map[string]string{
		`<a id=x href=/ title=No>Ferry <b>ti</b>mes<img alt=PDF><span hidden>no</span></a>`:                 "Ferry times PDF",
		`<button id=x aria-label=No aria-labelledby="b gone a"></button><p id=a>now<p id=b hidden><b>Book`:  "Book now",
		`<button id=x aria-labelledby="x f" aria-label=Delete></button><span id=f>ticket</span>`:            "Delete ticket",
		`<button id=x aria-labelledby=a>No</button><p id=a aria-labelledby=x>Once`:                          "Once",
		`<button id=x aria-labelledby=a>Own</button><p id=a>`:                                               "Own",
		`<label><input id=x type=checkbox>Hold <select><option>1<option selected>2</select> seats</label>`:  "Hold 2 seats",
		`<label for=x>From</label><label for=x>port</label><input id=x placeholder=No value=No>`:            "From port",
		`<label for=y><input id=x title=Tip placeholder=No></label>`:                                        "Tip",
		`<h1 id=x><div>Two</div><div>lines</div><img role=none alt=No title=No></h1>`:                       "Two lines",
		`<a id=x href=/><i style="visibility:hidden">No<b style="visibility:visible">Yes</b></i></a>`:       "Yes",
		`<a id=x href=/><svg>No</svg><svg><desc>No</desc><title>Home</title></svg></a>`:                     "Home",
		`<a id=x href=/><svg><use href=#s /></svg></a><svg><symbol id=s><title>Home</title></symbol></svg>`: "Home",
		`<fieldset id=x><legend>Seats</legend>No</fieldset>`:                                                "Seats",
		`<input id=x type=submit value="">`:                                                                 "",
		`<div id=x role=textbox>No</div>`:                                                                   "",
	} {
		doc := parse(t, html, false)
		tree := newTree(&inspection{}, doc, nil, 0)
		if got, named := tree.nameOf(doc.ByID("x")), tree.named(doc.ByID("x")); got != want || named != (want != "") {
			t.Errorf("%s\nis named %q (%t), want %q", html, got, named, want)
		}
	}
}

var pieces = strings.Split(`<a href=/ id=a>|</a>|<label for=b>|<label>|</label>|<input id=b aria-labelledby="a c">|text |<img>|`+
	`<div role=menu aria-owns="c d">|<div role=group id=c aria-owns=d>|<div role=group id=d aria-owns=c>|</div>|<p role=menuitem aria-label=x>|`+
	`<table>|<tr>|<th rowspan=0 colspan=999>|<td headers=a>|</table>|<div role=grid>|<i role=row>|<b role=columnheader>|<ul>|<li>|<p lang=zz>|`+
	`<details>|<summary>|<svg role=img>|<title>|<fieldset disabled>|<button>|<span aria-hidden=true>|<select>|<option>|<template>|<area href=/>`, "|")

func soup(random *rand.Rand) string {
	var html strings.Builder
	for range random.IntN(40) {
		html.WriteString(pieces[random.IntN(len(pieces))])
	}
	return html.String()
}

func TestNamedAgreesWithNameOf(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		html := soup(random)
		doc := parse(t, html, random.IntN(4) == 0)
		judge(t, doc, check.LevelAAA)
		tree := newTree(&inspection{}, doc, nil, 0)
		for _, n := range doc.Elements {
			if name := tree.nameOf(n); tree.named(n) != (name != "") {
				t.Fatalf("<%s> has the name %q, but named disagrees, in\n%s", n.Data, name, html)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(strings.Join(pieces, ""), false)
	f.Fuzz(func(t *testing.T, html string, partial bool) {
		for _, finding := range judge(t, parse(t, html, partial), check.LevelAAA) {
			if finding.Message == "" || finding.Subject == "" {
				t.Errorf("%s lacks a message or subject", finding.Rule.ID)
			}
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	const count = 20000
	for name, html := range map[string]string{
		"prose":        strings.Repeat(`<h2 id=a>Fares</h2><p class=note>A ticket for the <a href="/mull"><code>Mull</code></a> ferry is good for <em>one</em> day.</p>`, count),
		"table":        "<table><tr><th>Port<th>Time" + strings.Repeat("<tr><td rowspan=2>Oban<td>9:40<tr><td>11:40", count),
		"nested links": strings.Repeat(strings.Repeat("<div role=link>", 400)+strings.Repeat("</div>", 400), count/400),
		"shared label": "<p id=a>" + strings.Repeat("<b></b>", count) + strings.Repeat("<input aria-labelledby=a>", count),
	} {
		b.Run(name, func(b *testing.B) {
			doc := parse(b, html, false)
			b.SetBytes(int64(len(html)))
			for b.Loop() {
				judge(b, doc, check.LevelAA)
			}
		})
	}
}
