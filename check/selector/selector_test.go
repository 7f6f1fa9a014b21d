package selector

import (
	"strings"
	"testing"

	"webvet/page"
)

const sample = `<!DOCTYPE html><html id=root lang=en-GB><body>
<nav id=nav class="main  wide"><a id=a1 href="/x.PDF" rel=NoFollow>x</a> <a id=a2><!-- empty --></a></nav>
<ul id=list lang=fr><li id=l1 class=on><li id=l2><b id=b>x</b><li id=l3 class=on><li id=l4 data-k="a-b"></ul>
<svg id=svg viewBox="0 0 1 1"><linearGradient id=g /></svg>`

func parse(tb testing.TB, source string) *page.Document {
	doc, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte(source)})
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func TestMatch(t *testing.T) {
	doc := parse(t, sample)
	for text, want := range map[string]string{
		"NAV, #b":                              "nav b",
		".wide.main":                           "nav",
		".Wide, .wid":                          "",
		"nav > *":                              "a1 a2",
		"body li b":                            "b",
		"body > li":                            "",
		".on + li":                             "l2 l4",
		"#l2 ~ .on":                            "l3",
		"nav ~ ul > li + li b":                 "b",
		"[HREF]":                               "a1",
		`[href$=".pdf"]`:                       "",
		`[href$=".pdf" i][href^="/"][href*=x]`: "a1",
		`[href^=""]`:                           "",
		"[rel~=nofollow]":                      "a1",
		"[data-k|=a]":                          "l4",
		"[viewBox] linearGradient":             "g",
		"li:not(.on, :last-child)":             "l2",
		":is(nav, ul) > :where(:first-child)":  "a1 l1",
		"ul :only-child, :root":                "root b",
		"li:nth-child(even)":                   "l2 l4",
		"li:nth-child(-n + 2)":                 "l1 l2",
		"li:nth-last-child(3n+1)":              "l1 l4",
		":nth-child(2 of .on)":                 "l3",
		"a:last-of-type:empty, :link":          "a1 a2",
		"li:lang(fr):has(b), nav:lang(en)":     "nav l2",
		"ul:has(> b)":                          "",
		":has(+ ul b), li:has(~ .on)":          "nav l1 l2",
		"li:has(li b)":                         "",
	} {
		selector, err := Compile(text)
		if err != nil {
			t.Error(err)
			continue
		}
		var ids []string
		for n := doc.Root; n != nil; n = n.Following(doc.Root) {
			if selector.Match(n) {
				ids = append(ids, n.Value("id"))
			}
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%s matches %q, want %q", text, got, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":               "missing",
		"a >":            "missing after",
		"a[b":            "never closed",
		":is(a:hover)":   ":hover cannot be judged without a browser",
		"a::before":      "pseudo-element",
		"& a":            "only in a style sheet",
		"li:frist-child": `Did you mean ":first-child"?`,
	} {
		if _, err := Compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Compile(%q) = %v, want %q", text, err, want)
		}
	}
}

func TestDescendantsDoNotBacktrack(t *testing.T) {
	doc := parse(t, strings.Repeat("<div>", 2000))
	selector, err := Compile("nav" + strings.Repeat(" div", 20))
	if err != nil || selector.Match(doc.Elements[len(doc.Elements)-1]) {
		t.Errorf("got a match, or the error %v", err)
	}
}

func FuzzCompile(f *testing.F) {
	doc := parse(f, sample)
	f.Add(`nav > a[href$="x" i]:not(.a, #b) ~ :has(+ b):nth-child(2n - 1 of li):lang(en)`)
	f.Fuzz(func(t *testing.T, text string) {
		selector, err := Compile(text)
		if err != nil {
			return
		}
		opposite, err := Compile(":not(" + text + ")")
		for _, n := range doc.Elements {
			if matches := selector.Match(n); err == nil && !strings.ContainsRune(text, '\\') && matches == opposite.Match(n) {
				t.Errorf("%q and its negation agree on <%s>", text, n.Data)
			}
		}
	})
}
