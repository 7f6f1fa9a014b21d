package page

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"webvet/page/tag"
)

// describeErrors gives each error as its code, the source that it covers, and its open element.
func describeErrors(doc *Document) string {
	var described []string
	for _, e := range doc.Errors {
		text := string(e.Code) + " " + doc.Source[e.Span.Start:e.Span.End]
		if e.Open != nil {
			text += " in " + e.Open.Data
		}
		described = append(described, text)
	}
	return strings.Join(described, "; ")
}

func TestTreeErrors(t *testing.T) {
	for body, want := range map[string]string{
		"<ul><li>a<li><p>b</ul><table><tr><td>c<td>d</table><br/><svg><g/></svg>": "",
		"<select><button></button><option>a<hr><optgroup><option>b</select>":      "",

		"<div><span><i-x></div>":              "end-tag-with-open-elements </div> in i-x; end-tag-with-open-elements </div> in span",
		"<div><section><p>x":                  "eof-with-open-elements x in section; eof-with-open-elements x in div",
		"<div></body></html>":                 "end-tag-with-open-elements </body> in div",
		"<p><span><p>":                        "start-tag-with-open-elements <p> in span",
		"<p><div></div></p>":                  "stray-paragraph-end </p> in p",
		"<span><div></span></div></span>":     "stray-end-tag </span> in span",
		"<img></img>":                         "void-end-tag </img>",
		"<b><i></b></i>":                      "misnested-formatting </b> in i; stray-end-tag </i>",
		"<a><span><a></a>":                    "nested-element <a> in a",
		"<form><form></form>":                 "nested-element <form> in form",
		"<h1></h2>":                           "mismatched-heading-end </h2> in h1",
		"<table> x<div><b></b></div></table>": "content-in-table x in table; content-in-table <div> in table",
		"<table><td></table>":                 "cell-outside-row <td>",
		"<select><input>":                     "content-in-select <input> in select",
		"<p/>":                                "non-void-html-element-start-tag-with-trailing-solidus <p/>",
		"</html> x<p>":                        "content-after-body x",
		"<head></head><link>":                 "head-content-after-head <link>",
		"<noscript><img>":                     "content-in-head-noscript <img> in noscript",
		"<svg><g><p>":                         "html-in-foreign-content <p> in g",
		"<p><td><!doctype html>":              "stray-start-tag <td>; stray-doctype <!doctype html>",
		"<p a=1 A=2>&copy \x01":               "duplicate-attribute A=2; missing-semicolon-after-character-reference &copy; control-character-in-input-stream \x01",
	} {
		if got := describeErrors(mustParse(t, Input{Kind: HTML, Body: []byte("<!doctype html>" + body)})); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestDoctypes(t *testing.T) {
	for body, want := range map[string]struct {
		mode Mode
		code ErrorCode
	}{
		`<!DOCTYPE html SYSTEM "about:legacy-compat">`:                        {NoQuirks, ""},
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN">`:                  {NoQuirks, LegacyDoctype},
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "x">`: {LimitedQuirks, LegacyDoctype},
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`:     {Quirks, QuirkyDoctype},
		"": {Quirks, MissingDoctype},
	} {
		doc := mustParse(t, Input{Kind: HTML, Body: []byte(body)})
		if code, _, _ := strings.Cut(describeErrors(doc), " "); doc.Mode != want.mode || ErrorCode(code) != want.code {
			t.Errorf("%s: mode %d, errors %s", body, doc.Mode, describeErrors(doc))
		}
	}
}

func TestSpansAndFlags(t *testing.T) {
	doc := mustParse(t, Input{Kind: HTML, Body: []byte("\uFEFF<PRE Class = 'a&amp;b' hidden>\r\nx</pre ><p><b>y<p>z")})
	text := func(at Span) string { return doc.Source[at.Start:at.End] }
	pre := doc.ByTag(tag.Pre)[0]
	got := []string{text(pre.Span), text(pre.Attrs[0].Span), text(pre.Attrs[0].ValueSpan), text(pre.Attrs[1].Span), text(pre.FirstChild.Span), text(pre.EndTag)}
	if want := "<PRE Class = 'a&amp;b' hidden>|Class = 'a&amp;b'|a&amp;b|hidden|x|</pre >"; strings.Join(got, "|") != want {
		t.Errorf("spans %q", got)
	}
	if bold := doc.ByTag(tag.B); pre.Parent.Flags != Implied || bold[0].Flags != 0 || bold[1].Flags != Cloned {
		t.Error("wrong flags")
	}
}

func TestPartialsNeedNoContext(t *testing.T) {
	for body, first := range map[string]string{
		"<!-- row --><tr><td>a</tr>": "tr", "<td>a": "td", "<thead></thead>": "thead", "<col>": "col", "a <li>b": "li", "<path/>": "path",
	} {
		doc := mustParse(t, Input{Kind: HTML, Body: []byte(body), Partial: true})
		if len(doc.Errors) > 0 || doc.Elements[0].Data != first || doc.Elements[0].Parent != doc.Root {
			t.Errorf("%s: errors %s\n%s", body, describeErrors(doc), dumped(doc.Root))
		}
	}
}

func TestStringsOutliveRelease(t *testing.T) {
	doc := mustParse(t, Input{Kind: HTML, Body: []byte("<p id=a&amp;b>c&lt;</x>d")})
	id, text := doc.ByTag(tag.P)[0].Value("id"), doc.Root.Text()
	doc.Release()
	doc.Release()
	next := mustParse(t, Input{Kind: HTML, Body: []byte("<i title=x&gt;y>z&gt;</x>z")})
	if id != "a&b" || text != "c<d" || next.ByID(id) != nil || len(next.Elements) != 4 {
		t.Errorf("id %q, text %q, next\n%s", id, text, dumped(next.Root))
	}
}

// numbered repeats a format that holds one %d.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	laughs := "<!DOCTYPE a [<!ENTITY e0 '" + strings.Repeat("ha", 1000) + "'>"
	for i := range 9 {
		laughs += fmt.Sprintf("<!ENTITY e%d '%s'>", i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for _, c := range []struct {
		kind Kind
		body string
		max  int
	}{
		{HTML, strings.Repeat("<div>", MaxDepth-2), 0},
		{HTML, strings.Repeat("<div>", MaxDepth-1), MaxDepth},
		{HTML, strings.Repeat("<form><div></form>", MaxDepth/2), MaxDepth},
		{SVG, strings.Repeat("<g>", MaxDepth+1), MaxDepth},
		{HTML, "<p" + numbered(" a%d", MaxAttributes) + ">", 0},
		{HTML, "<p" + numbered(" a%d", MaxAttributes+1) + ">", MaxAttributes},
		{HTML, "<p><b" + numbered(" a%d", 1000) + ">" + strings.Repeat("<p>x", MaxNodes/1000), MaxNodes},
		{HTML, strings.Repeat("\x01", MaxErrors), MaxErrors},
		{XHTML, laughs + "]><a>&e9;</a>", MaxExpansion},
		{CSS, string(make([]byte, MaxSize+1)), MaxSize},
	} {
		_, err := Parse(Input{Kind: c.kind, Body: []byte(c.body)})
		limit := &LimitError{}
		if errors.As(err, &limit); limit.Max != c.max {
			t.Errorf("%.40q gives %v, want the limit %d", c.body, err, c.max)
		}
	}
}
