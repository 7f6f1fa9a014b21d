package htmlcheck

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
	"webvet/page"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }
func TestFixtures(t *testing.T) { checktest.Fixtures(t, Checkers) }

func parse(tb testing.TB, input page.Input) *page.Document {
	tb.Helper()
	doc, err := page.Parse(input)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func run(tb testing.TB, options check.Options, doc *page.Document, url string) []check.Finding {
	tb.Helper()
	selection, err := check.Select(Checkers, options)
	if err != nil {
		tb.Fatal(err)
	}
	findings, err := selection.Run(nil, check.Served, doc, &check.Response{URL: url})
	if err != nil {
		tb.Fatalf("%v\n%q", err, doc.Source)
	}
	return findings
}

// summarise lists the rules of findings, with "?" after each that is less than an error.
func summarise(findings []check.Finding) string {
	var names []string
	for _, finding := range findings {
		name := strings.TrimPrefix(finding.Rule.ID, "html/")
		if finding.Severity != check.Error {
			name += "?"
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// expect takes lines of markup, each followed by " => " and its summary unless it is faultless.
func expect(t *testing.T, wrap func(string) check.Example, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		markup, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		findings, _ := checktest.Findings(t, Checkers, check.Options{}, wrap(markup))
		if got := summarise(findings); got != want {
			t.Errorf("%s\n got %q\nwant %q", markup, got, want)
		}
	}
}

func TestMessages(t *testing.T) {
	for markup, want := range map[string]string{
		`<secton></secton>`:               `<secton> is no HTML element. Did you mean "section"?`,
		`<a herf="/">x</a>`:               `<a> has no attribute "herf". Did you mean "href"?`,
		`<p colspan=2>`:                   `<p> has no attribute "colspan". It belongs on <td> or <th>.`,
		`<input type=chekbox>`:            `Did you mean "checkbox"?`,
		`<div><span>x</div>`:              `<span> is still open at </div>. Add </span>.`,
		`<object data=a></html></object>`: `</html> is ignored, since an element in the page is still open.`,
		`<p><div></div></p>`:              `a block such as <div> or <ul> ended it`,
		`<span><a><div></div></a></span>`: `holds what could stand in its own place: here, only text and inline elements.`,
		`<meter value=3></meter>`:         `value="3" cannot be greater than the default max of 1.`,
		"<p>\x0b":                         `U+000B`,
		`<details>x<summary></summary>`:   `<summary> cannot come after text in <details>`,
		`<p {open} {open}>`:               `The attribute "{open}" is given twice`,
	} {
		findings, _ := checktest.Findings(t, Checkers, check.Options{}, inBody(markup))
		if !slices.ContainsFunc(findings, func(f check.Finding) bool { return strings.Contains(f.Message, want) }) {
			t.Errorf("%s: no message has %q in %+v", markup, want, findings)
		}
	}
}

func TestFindingsPointAtBothPlaces(t *testing.T) {
	for markup, want := range map[string][2]string{
		`<p id=a></p><p class=x id="a"></p>`:             {`id="a"`, `id=a`},
		`<div><span class=x></div>`:                      {`</div>`, `<span class=x>`},
		`<a href=x><button>x</button></a>`:               {`<button>`, `<a href=x>`},
		`<dl><dt>x</dl>`:                                 {`<dl>`, `</dl>`},
		`<figure>a<figcaption></figcaption> b </figure>`: {`b`, `<figcaption>`},
		`<div><style>@scope{a{}} p {}</style></div>`:     {`<style>`, `p`},
	} {
		findings, doc := checktest.Findings(t, Checkers, check.Options{}, inBody(markup))
		if len(findings) != 1 || len(findings[0].Related) != 1 {
			t.Fatalf("%s: %+v", markup, findings)
		}
		text := func(span page.Span) string { return doc.Source[span.Start:span.End] }
		if got := [2]string{text(findings[0].Span), text(findings[0].Related[0].Span)}; got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

func TestPartials(t *testing.T) {
	for markup, want := range map[string]string{
		`<li>One<li>Two`:                      "",
		`<tr><td>One</td></tr>`:               "",
		`<option>One`:                         "",
		`<dd>One</dd>text`:                    "",
		`<meta name=a content=b>`:             "",
		`<label for=outside>x</label>`:        "",
		`<input form=outside list=outside>`:   "",
		`<p itemprop=name>x`:                  "",
		`<area href=x alt=x>`:                 "",
		`<img src=x alt=x usemap=#m ismap>`:   "",
		`<head></head><body><p>x`:             "",
		`<label for=p>x</label><p id=p>`:      "broken-reference",
		`<li><span><div></div></span><p id=>`: "invalid-value malformed-tag misplaced-element",
	} {
		doc := parse(t, page.Input{Kind: page.HTML, Body: []byte(markup), Partial: true})
		if got := summarise(run(t, check.Options{}, doc, check.ExampleSite)); got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const bom, latin = "\xEF\xBB\xBF", "text/html; charset=iso-8859-1"
	for _, c := range []struct{ start, head, contentType, url, want string }{
		{contentType: "text/html", want: "missing-encoding"},
		{url: "file:///a.html", want: "missing-encoding?"},
		{start: bom, contentType: "text/html"},
		{head: `<meta charset=UTF-8>`},
		{head: `<meta http-equiv=Content-Type content="text/html; charset=utf-8">`},
		{head: `<meta charset=utf8>`, want: "invalid-value"},
		{head: `<meta charset=nonsense>`, want: "invalid-value"},
		{head: `<meta charset=utf-16>`, want: "legacy-encoding"},
		{head: `<meta charset=latin1>`, contentType: latin, want: "legacy-encoding"},
		{contentType: latin, want: "legacy-encoding"},
		{contentType: "text/html; charset=nonsense", head: `<meta charset=utf-8>`, want: "legacy-encoding"},
		{start: bom, contentType: latin, want: "encoding-conflict"},
		{head: `<meta charset=latin1>`, contentType: "text/html; charset=utf-8", want: "encoding-conflict"},
		{head: `<meta charset=utf-8><meta charset=utf-8>`, want: "only-one"},
		{head: "<meta charset=utf-8><!-- \xe9 \xe8 \xe7 -->", want: "undecodable-bytes"},
		{head: "<meta charset=shift_jis><!-- 日本語のページです。 -->", want: "legacy-encoding undecodable-bytes"},
	} {
		body := c.start + "<!DOCTYPE html>\r\n<html lang=en><title>x</title>" + c.head
		doc := parse(t, page.Input{Kind: page.HTML, Body: []byte(body), Header: http.Header{"Content-Type": {c.contentType}}})
		if got := summarise(run(t, check.Options{}, doc, c.url)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestPresets(t *testing.T) {
	for name, markup := range map[string]string{
		"htmx":     `<button hx-post="/a" hx-on:click="b()" ws-send>x</button>`,
		"alpine":   `<div x-data @click.away="a"><img :src="b" x-bind:alt="c"><a :href="d" target=_blank>x</a></div>`,
		"livewire": `<input wire:model.live="a">`,
		"vue":      `<ul v-if="a"><transition-group><li #item>x</li></transition-group></ul><component :is="b"></component>`,
		"angular":  `<ul _ngcontent-a><ng-container><li *ngFor="a" (click)="b" [class.c]="d"></li></ng-container></ul><img [src]="e" alt="">`,
	} {
		options := check.Options{AllowAttributes: Presets[name].Attributes, AllowElements: Presets[name].Elements}
		if findings, _ := checktest.Findings(t, Checkers, options, inBody(markup)); len(findings) > 0 {
			t.Errorf("with %s: %+v", name, findings)
		}
		findings, _ := checktest.Findings(t, Checkers, check.Options{}, inBody(markup))
		if !slices.ContainsFunc(findings, func(f check.Finding) bool { return PresetFor(f.Subject) == name }) {
			t.Errorf("no finding suggests %s: %+v", name, findings)
		}
	}
	if preset := PresetFor("hreff"); preset != "" {
		t.Errorf("a slip suggests %s", preset)
	}
}
