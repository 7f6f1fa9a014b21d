package browser_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"webvet/browser"
	"webvet/page"
)

// aligned parses both texts, and aligns the second as though a browser had made it from the first.
func aligned(tb testing.TB, servedHTML, renderedHTML string) *page.Document {
	tb.Helper()
	served, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte(servedHTML)})
	if err != nil {
		tb.Skip(err)
	}
	rendered, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte(renderedHTML)})
	if err != nil {
		tb.Skip(err)
	}
	for node := rendered.Root; node != nil; node = node.Following(rendered.Root) {
		node.Span, node.Flags = page.Span{}, 0
	}
	rendered.Source, rendered.Rendering = served.Source, &page.Rendering{}
	browser.Align(rendered, served)
	return rendered
}

// randomPage returns a page, and the same after scripts have added, wrapped, removed and restyled parts.
func randomPage(random *rand.Rand, depth int, count *int) (served, rendered string) {
	for range random.IntN(5) {
		*count++
		start, text := fmt.Sprintf("<div title=%d", *count), fmt.Sprint(*count)
		inner, innerRendered := text, text
		if depth > 0 {
			inner, innerRendered = randomPage(random, depth-1, count)
			inner, innerRendered = text+inner, text+innerRendered
		}
		served += start + ">" + inner + "</div>"
		switch kept := start + ">" + innerRendered + "</div>"; random.IntN(8) {
		case 0:
			rendered += "<div>new</div>" + kept
		case 1:
			rendered += "<section>" + kept + "</section>"
		case 2:
			rendered += start + " class=open>" + innerRendered + "</div>"
		case 3:
		default:
			rendered += kept
		}
	}
	return served, rendered
}

func TestAlignFindsEveryServedElement(t *testing.T) {
	for seed := range uint64(200) {
		served, rendered := randomPage(rand.New(rand.NewPCG(seed, 0)), 3, new(int))
		doc := aligned(t, served, rendered)
		for _, element := range doc.Elements[3:] {
			title, scripted := element.Value("title"), element.Flags&page.Scripted != 0
			if scripted != (title == "") || !scripted && source(doc, element.Span) != "<div title="+title+">" {
				t.Fatalf("seed %d: <%s title=%q> is at %q, scripted: %v", seed, element.Data, title, source(doc, element.Span), scripted)
			}
		}
	}
}

func FuzzAlign(f *testing.F) {
	f.Add("<p id=a>x<template><b></b></template><noscript><i></i></noscript>", "<div><p id=a class=b>y</p><b></b></div><!--c-->")
	f.Fuzz(func(t *testing.T, served, rendered string) {
		doc := aligned(t, served, rendered)
		for node := doc.Root; node != nil; node = node.Following(doc.Root) {
			if node.Span.Start > node.Span.End || int(node.Span.End) > len(doc.Source) {
				t.Fatalf("%q has the span %v, outside the source", node.Data, node.Span)
			}
		}
	})
}

func BenchmarkAlign(b *testing.B) {
	for _, rows := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			served, rendered := strings.Repeat("<p class=row>text</p>", rows), strings.Repeat("<div><p class=row>new text</p></div>", rows)
			for b.Loop() {
				aligned(b, served, rendered)
			}
		})
	}
}

func FuzzParseColor(f *testing.F) {
	for _, seed := range []string{"rgb(1, 2, 3)", "rgba(0, 0, 0, 0)", "color(srgb 1.2 -0.1 none / 0.5)", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		color := browser.ParseColor(text)
		if min(color.R, color.G, color.B, color.A) < 0 || max(color.R, color.G, color.B, color.A) > 1 {
			t.Errorf("%q gave %v", text, color)
		}
	})
}
