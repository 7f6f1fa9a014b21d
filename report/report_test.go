package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"webvet/audit/result"
	"webvet/page"
)

func TestExcerpts(t *testing.T) {
	long := strings.Repeat("é", 50)
	for source, want := range map[string]Excerpt{
		"a\n\t  <p [id]> \r\nb": {"<p ", "id", ">"},
		long + "[x]" + long:     {"…ééééé", "x", "ééé…"},
		"<p [" + long + "]>":    {"<p ", "ééééééé", "…"},
		"[<p\nid>]":             {"", "<p", "…"},
		"a\t[\x1b]\u202e":       {"a ", "\ufffd", "\ufffd"},
		"last[\n]":              {"last", "", ""},
		"a\n[\n]":               {},
	} {
		span := page.Span{Start: int32(strings.Index(source, "[")), End: int32(strings.Index(source, "]") - 1)}
		if got := ExcerptOf(strings.NewReplacer("[", "", "]", "").Replace(source), span, 20); got != want {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestAnyExcerptIsOneShortPrintableLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"a", " ", "\n", "\r", "\x1b", "é", "😀", "\xff"})).Draw(t, "source"), "")
		offset, width := rapid.Int32Range(-1, int32(len(source))+1), rapid.IntRange(0, 30).Draw(t, "width")
		e := ExcerptOf(source, page.Span{Start: offset.Draw(t, "start"), End: offset.Draw(t, "end")}, width)
		if line := e.Before + e.Marked + e.After; !utf8.ValidString(line) || strings.ContainsAny(line, "\n\r\x1b") || utf8.RuneCountInString(line) > width+3 {
			t.Errorf("got %q", e)
		}
	})
}

func TestNoCellIsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"": "", "a-b; c": "a-b; c", "=1": "'=1", "\t+1": "' +1", "-1": "'-1", "@a": "'@a", "＝1": "'＝1",
		"a;=1": "a;'=1", `a;"=1;; -1`: `a;'"=1;;' -1`, "a\n=1": "a =1",
	} {
		if got := inert(cell); got != want {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
}

func TestABaselineIsSortedAndReadsBackAsEditorsSaveIt(t *testing.T) {
	causes := []result.Cause{
		{Fault: result.Fault{Cause: 0xab, Rule: "link/broken", Subject: "/a\nb"}},
		{Fault: result.Fault{Cause: 0xcd, Rule: "html/missing-alt", Context: "nav\nimg"}},
	}
	var saved strings.Builder
	if err := WriteBaseline(&saved, causes); err != nil {
		t.Fatal(err)
	}
	text := saved.String()
	if !strings.HasSuffix(text, "\n00000000000000cd  html/missing-alt at nav img\n00000000000000ab  link/broken \"/a\\nb\"\n") {
		t.Errorf("got %s", text)
	}
	for _, variant := range []string{text, strings.ToUpper(text), strings.TrimSpace(text), "# ours\n" + text, strings.ReplaceAll(text, "\n", " \r\n\r\n\t")} {
		known, err := ReadBaseline("known", variant)
		if diff := cmp.Diff(BaselineOf(causes), known); diff != "" || err != nil {
			t.Errorf("%q: %v %s", variant, err, diff)
		}
	}
	for text, want := range map[string]string{"": "is no baseline", "webvet-baseline 2": "upgrade webvet", "webvet-baseline 1\n\nabc html/x": "known:3: "} {
		if _, err := ReadBaseline("known", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "r.json")
	for _, failure := range []error{nil, io.ErrShortWrite} {
		err := Replace(name, func(w io.Writer) error {
			_, _ = io.WriteString(w, map[bool]string{true: "whole", false: "half"}[failure == nil])
			return failure
		})
		text, _ := os.ReadFile(name)
		if files, _ := os.ReadDir(filepath.Dir(name)); !errors.Is(err, failure) || string(text) != "whole" || len(files) != 1 {
			t.Errorf("got %v, %q and %v", err, text, files)
		}
	}
}

func TestSARIFTakesOnlyValidURIs(t *testing.T) {
	for url, want := range map[string]string{
		"http://[::1]:80/a%20b|[c]?d={e}": "http://[::1]:80/a%20b%7C%5Bc%5D?d=%7Be%7D",
		"https://example.com/100%":        "https://example.com/100%25",
	} {
		if got := sarifURI(&result.Page{URL: url}); got != want {
			t.Errorf("%s gives %s, want %s", url, got, want)
		}
	}
}
