package csscheck

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"webvet/check"
	"webvet/page"
)

func benchmark(b *testing.B, text string) {
	selection, err := check.Select(Checkers, check.Options{})
	if err != nil {
		b.Fatal(err)
	}
	doc := &page.Document{Kind: page.CSS, Source: text}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := selection.Run(nil, check.Served, doc, &check.Response{}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkSheets checks the valid sheets of the tests, and the files in the path list WEBVET_CSS.
func BenchmarkSheets(b *testing.B) {
	var sample strings.Builder
	for text, want := range labelledSheets(b) {
		if want == "valid" && !strings.Contains(text, "@import") && !strings.Contains(text, "@namespace") {
			sample.WriteString(text + "\n")
		}
	}
	b.Run("sample", func(b *testing.B) { benchmark(b, sample.String()) })
	for _, name := range filepath.SplitList(os.Getenv("WEBVET_CSS")) {
		text, err := os.ReadFile(name)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(filepath.Base(name), func(b *testing.B) { benchmark(b, string(text)) })
	}
}

// BenchmarkLarge shows that ten times the size takes ten times as long.
func BenchmarkLarge(b *testing.B) {
	for name, build := range large {
		for _, n := range []int{1_000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) { benchmark(b, build(n)) })
		}
	}
}
