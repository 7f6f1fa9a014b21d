package report

import (
	"maps"
	"strings"
	"testing"

	"webvet/audit/result"
)

func FuzzBaseline(f *testing.F) {
	f.Add("webvet-baseline 1\r\n# Known\n00000000000000ff  html/duplicate-id", "a\rb")
	f.Fuzz(func(t *testing.T, text, context string) {
		known, err := ReadBaseline("baseline", text)
		if err != nil {
			return
		}
		var causes []result.Cause
		for id := range known {
			causes = append(causes, result.Cause{Fault: result.Fault{Cause: id, Subject: context, Context: context}})
		}
		var written strings.Builder
		if err := WriteBaseline(&written, causes); err != nil {
			t.Fatal(err)
		}
		if again, err := ReadBaseline("baseline", written.String()); err != nil || !maps.Equal(known, again) {
			t.Errorf("%q reads as %v, %v", &written, again, err)
		}
	})
}
