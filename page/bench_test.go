package page

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// benchmarkSite runs a function over the HTML files below the folder in WEBVET_BENCH_SITE, or over a made-up page.
func benchmarkSite(b *testing.B, each func(body []byte)) {
	bodies := [][]byte{[]byte("<!doctype html><meta charset=utf-8>" +
		numbered(`<div class="entry" id="e%d"><p>Some <code>text</code> &amp; a <a href="other.html#part">link</a>.</p></div>`+"\n", 300))}
	if site := os.Getenv("WEBVET_BENCH_SITE"); site != "" {
		bodies = nil
		err := filepath.WalkDir(site, func(path string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(path, ".html") {
				var body []byte
				body, err = os.ReadFile(path)
				bodies = append(bodies, body)
			}
			return err
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	b.SetBytes(int64(len(bytes.Join(bodies, nil))))
	b.ReportAllocs()
	for b.Loop() {
		for _, body := range bodies {
			each(body)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	benchmarkSite(b, func(body []byte) { mustParse(b, Input{Kind: HTML, Body: body}).Release() })
}

func BenchmarkParseAndLinks(b *testing.B) {
	benchmarkSite(b, func(body []byte) {
		doc := mustParse(b, Input{Kind: HTML, Body: body})
		doc.Links()
		doc.Release()
	})
}

// BenchmarkTokenizerAlone shows what it would cost to have x/net/html delimit every token.
func BenchmarkTokenizerAlone(b *testing.B) {
	benchmarkSite(b, func(body []byte) {
		for tokenizer := html.NewTokenizer(bytes.NewReader(body)); tokenizer.Next() != html.ErrorToken; {
		}
	})
}

// BenchmarkExtremes should show no shape that is orders of magnitude slower by the byte than the others.
func BenchmarkExtremes(b *testing.B) {
	const many = 100_000
	for name, body := range map[string]string{
		"deep":       strings.Repeat("<div>", 9000) + strings.Repeat("<p>x<li></li><table></table>", many),
		"ids":        numbered("<p id=i%d>", many),
		"attributes": strings.Repeat("<p"+numbered(" a%d", 4000)+">", 50),
		"cells":      "<table>" + strings.Repeat("<tr><td>a<td>b", many),
		"formatting": numbered("<b id=i%d>", 1000) + strings.Repeat("<i>x</i>", many),
		"misnested":  strings.Repeat("<b><p>x</b></p>", many),
		"errors":     strings.Repeat("text</x>", many),
		"references": strings.Repeat("&eacute;&x\r\n", many),
	} {
		b.Run(name, func(b *testing.B) {
			in := Input{Kind: HTML, Body: []byte(body)}
			b.SetBytes(int64(len(body)))
			for b.Loop() {
				mustParse(b, in).Release()
			}
		})
	}
}
