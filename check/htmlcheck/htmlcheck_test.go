package htmlcheck

import (
	"testing"

	"webvet/check/checktest"
	"webvet/page"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }

func parse(tb testing.TB, input page.Input) *page.Document {
	tb.Helper()
	doc, err := page.Parse(input)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}
