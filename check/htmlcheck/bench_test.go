package htmlcheck

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"webvet/check"
	"webvet/page"
)

// BenchmarkCheck times the checks without parsing, on the pages in the folder WEBVET_SITE or on a made-up one.
func BenchmarkCheck(b *testing.B) {
	sources := []string{inBody(strings.Repeat(`<section><h1>Prices</h1><p>See <a class="ref" href="/plans#small">the <em>small</em> plan</a>.
		<table><tr><td align="left">One<td><img src="/one.png" alt="" width="20"></table></section>`, 500)).Source()}
	if site := os.Getenv("WEBVET_SITE"); site != "" {
		sources = pagesIn(b, site)
	}
	var docs []*page.Document
	var size int64
	for _, source := range sources {
		docs = append(docs, parse(b, page.Input{Kind: page.HTML, Body: []byte(source)}))
		size += int64(len(source))
	}
	selection, err := check.Select(Checkers, check.Options{})
	if err != nil {
		b.Fatal(err)
	}
	response := &check.Response{URL: check.ExampleSite}
	var findings []check.Finding
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		for _, doc := range docs {
			if findings, err = selection.Run(findings[:0], check.Served, doc, response); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func pagesIn(b *testing.B, folder string) (sources []string) {
	site := os.DirFS(folder)
	err := fs.WalkDir(site, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".html" {
			return err
		}
		source, err := fs.ReadFile(site, name)
		sources = append(sources, string(source))
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return sources
}

func BenchmarkVocabulary(b *testing.B) {
	for b.Loop() {
		newVocabulary()
	}
}
