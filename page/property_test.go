package page

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webvet/page/tag"
)

// soup joins random pieces. The same seed gives the same text.
func soup(seed uint64, pieces []string) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var text strings.Builder
	for range 1 + random.IntN(30) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

var syntaxPieces = strings.Split(`<|>|</|/|/>|<a|<B|</a|<p | x|=|="|"|'| |`+"\n|\r|\x00|é"+`|&|&amp|&not|in;|&#|65|;|<!--|-->|--|!|<!|<?|<!doctype|<![CDATA[|]]>|<title>|</title|<style>|</STYLE`, "|")

func TestTokensEndWhereTheTokenizerSays(t *testing.T) {
	for seed := range uint64(20_000) {
		// The Tokenizer would split text before a "</" at the very end.
		source := soup(seed, syntaxPieces) + "."
		var got, want []Span
		s := newScanner(builder{doc: &Document{}, src: source})
		for s.next(); s.kind != eofToken; s.next() {
			if got = append(got, s.span); s.kind == startToken && (s.tag == tag.Title || s.tag == tag.Style) {
				s.rawText = s.tag
			}
		}
		tokenizer := html.NewTokenizer(strings.NewReader(source))
		for at := 0; tokenizer.Next() != html.ErrorToken; at += len(tokenizer.Raw()) {
			if raw := tokenizer.Raw(); string(raw) != "</>" || slices.Contains(got, span(at, at+len(raw))) {
				want = append(want, span(at, at+len(raw)))
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q\n got %v\nwant %v", source, got, want)
		}
	}
}

// fromOracle copies a tree of x/net/html.
func fromOracle(from *html.Node) *Node {
	n := &Node{Data: from.Data, Type: map[html.NodeType]NodeType{
		html.ElementNode: ElementNode, html.TextNode: TextNode, html.CommentNode: CommentNode, html.DoctypeNode: DoctypeNode,
	}[from.Type]}
	for _, attr := range from.Attr {
		n.Attrs = append(n.Attrs, Attr{Name: attr.Key, Value: attr.Val})
	}
	for child := range from.ChildNodes() {
		n.insert(fromOracle(child), nil)
	}
	return n
}

func tagPieces(names string) []string {
	pieces := []string{"x", " ", "&lt;", "<!--c-->", "<b id=1>"}
	for name := range strings.FieldsSeq(names) {
		pieces = append(pieces, "<"+name+">", "<"+name+">", "</"+name+">")
	}
	return pieces
}

func TestTreesMatchTheOracle(t *testing.T) {
	// x/net/html departs from the standard in templates, foreign content, framesets and forms.
	pieces := tagPieces("a b i nobr p div span li ul dd h1 h2 button object table tr td tbody caption col br hr select option ruby rt x-y")
	for seed := range uint64(10_000) {
		source := "<!doctype html>" + soup(seed, pieces)
		oracle, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
		if err != nil {
			t.Fatal(err)
		}
		doc := mustParse(t, Input{Kind: HTML, Body: []byte(source)})
		if got, want := dumped(doc.Root), dumped(fromOracle(oracle)); got != want {
			t.Fatalf("%q\ngot\n%swant\n%s", source, got, want)
		}
		doc.Release()
	}
}

// checkInvariants parses anything, and checks what every user of a document relies on.
func checkInvariants(t *testing.T, in Input) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%q, partial %t", in.Body, in.Partial)
			panic(cause)
		}
	}()
	doc, err := Parse(in)
	if limit := (*LimitError)(nil); errors.As(err, &limit) {
		return
	}
	defer doc.Release()
	spans := []Span{doc.Encoding.MetaSpan}
	for _, e := range doc.Errors {
		spans = append(spans, e.Span)
	}
	for _, link := range doc.Links() {
		spans = append(spans, link.Span)
	}
	for n := doc.Root; n != nil; n = n.Following(doc.Root) {
		spans = append(spans, n.Span, n.EndTag)
		for _, attr := range n.Attrs {
			spans = append(spans, attr.Span, attr.ValueSpan)
		}
		if n.Next != nil && (n.Next.Prev != n || n.Next.Parent != n.Parent) || n.Next == nil && n != doc.Root && n.Parent.LastChild != n {
			t.Fatalf("%q: %q is badly linked", in.Body, n.Data)
		}
		if n.Type == ElementNode && doc.Elements[n.Index] != n {
			t.Fatalf("%q: %q has the wrong index", in.Body, n.Data)
		}
	}
	for _, at := range spans {
		if at.Start < 0 || at.Start > at.End || int(at.End) > len(doc.Source) {
			t.Fatalf("%q: span %v", in.Body, at)
		}
	}
}

func TestAnyTagSoupMakesASoundTree(t *testing.T) {
	pieces := tagPieces("a b nobr p div li table tr td tbody caption colgroup col select option template svg math mi desc " +
		"annotation-xml foreignObject form frameset frame head body html noscript title script pre object input meta")
	for seed := range uint64(30_000) {
		checkInvariants(t, Input{Kind: HTML, Body: []byte(soup(seed, pieces)), Partial: seed%2 == 0})
	}
}

func FuzzHTML(f *testing.F) {
	for seed := range uint64(20) {
		f.Add([]byte(soup(seed, syntaxPieces)), false)
	}
	f.Add([]byte(`<meta charset=shift_jis><table><b><tr><td><svg><desc><select><template><col><a href=a style="b:url(c)">`), true)
	f.Add([]byte(`<!DOCTYPE a PUBLIC "b" 'c'><iframe srcdoc="<img srcset='a 1x,b'>"></iframe><meta http-equiv=refresh content=0;url=a>`), false)
	f.Fuzz(func(t *testing.T, body []byte, partial bool) {
		checkInvariants(t, Input{Kind: HTML, Body: body, Partial: partial})
	})
}

func FuzzXML(f *testing.F) {
	f.Add([]byte(`<?xml version="1.0" encoding="utf-8"?><?xml-stylesheet href="a"?><!DOCTYPE a SYSTEM "b" [<!ENTITY e "<b c='&#38;amp;'/>">` +
		`<!ATTLIST a xmlns:p CDATA #FIXED "u">%p;<!ELEMENT a ANY>]><a xmlns="` + xhtmlURI + `" p:b="&lt;" href="c">&e;<![CDATA[x]]><!--c--></a>`))
	f.Add([]byte(`<urlset><url><loc>a</loc></url></urlset>`))
	f.Fuzz(func(t *testing.T, body []byte) {
		checkInvariants(t, Input{Kind: XHTML, Body: body})
		checkInvariants(t, Input{Kind: Sitemap, Body: body})
	})
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{`<a>; rel="b\"", <c>`, "0; url='a'", "a 1x, b (c)", `text/html;charset="utf-16"`, "Sitemap: a", `@charset "gbk";a{b:url(c)}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		header := http.Header{"Link": {value}, "Refresh": {value}, "Content-Type": {value}}
		HeaderLinks(header)
		for candidate := range Srcset(value) {
			if !strings.HasPrefix(value[candidate.Offset:], candidate.URL) {
				t.Errorf("%q: %v", value, candidate)
			}
		}
		checkInvariants(t, Input{Kind: CSS, Body: []byte(value), Header: header})
		checkInvariants(t, Input{Kind: Robots, Body: []byte(value)})
	})
}
