package listing

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

func textOf(row Row) (text string) {
	for _, piece := range row.Pieces {
		text += piece.Text
	}
	return text
}

func faultAt(start, end int) []result.Fault {
	place := check.Place{Span: page.Span{Start: int32(start), End: int32(end)}, Line: 1}
	return []result.Fault{{Severity: check.Error, Occurrences: []result.Occurrence{{Place: place}}}}
}

// walk wants the windows of a source to show each of its lines once, whole, under its number.
func walk(t interface{ Fatalf(string, ...any) }, source Source) {
	var lines []string
	for from := 0; from < len(source.Text); {
		window := source.From(from)
		if window.From != from || window.To <= from {
			t.Fatalf("the window from %d is %d to %d", from, window.From, window.To)
		}
		for _, row := range window.Rows {
			if int(row.Line) == len(lines)+1 {
				lines = append(lines, "")
			}
			if !utf8.ValidString(textOf(row)) {
				t.Fatalf("a row cuts a character: %q", textOf(row))
			}
			lines[len(lines)-1] += textOf(row)
		}
		from = window.To
	}
	want := strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source.Text), "\n")
	if got := strings.Join(lines, "\n"); got != want {
		t.Fatalf("the rows read %.200q, want %.200q", got, want)
	}
}

func sources() *rapid.Generator[Source] {
	parts := []string{"\n", "\r\n", "\r", "<p a='b' c=d>", "</p>", "<!--", "-->", "é", "東", "x", "a{b:c;}", `"`, "/*", "<", " "}
	return rapid.Custom(func(t *rapid.T) Source {
		var text strings.Builder
		for range rapid.IntRange(1, 8).Draw(t, "stretches") {
			text.WriteString(strings.Repeat(rapid.SampledFrom(parts).Draw(t, "part"), rapid.SampledFrom([]int{1, 2, 133, 400, 23000}).Draw(t, "times")))
		}
		return Source{Text: text.String(), Language: rapid.SampledFrom([]Language{Text, Markup, CSS}).Draw(t, "language")}
	})
}

func TestWindowsCoverTheSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { walk(t, sources().Draw(t, "source")) })
}

func TestEveryPlaceCanBeReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := sources().Draw(t, "source")
		at := rapid.IntRange(0, len(source.Text)).Draw(t, "at")
		source.Faults = faultAt(at, at)
		rows := source.Around(at).Rows
		if focus := slices.IndexFunc(rows, func(row Row) bool { return row.Focus }); focus < 0 || len(rows[focus].Notes) != 1 {
			t.Fatalf("row %d is in focus, and lacks the issue", focus)
		}
		if earlier := source.From(source.Before(at)); at > 0 && (earlier.From >= at || earlier.To < at) {
			t.Fatalf("the window before is %d to %d", earlier.From, earlier.To)
		}
	})
}

func TestColoursAndMarks(t *testing.T) {
	for _, c := range []struct {
		source Source
		want   []Piece
	}{
		{Source{`<a b="c d" e=f>g<!--h-->`, Markup, faultAt(11, 12)}, []Piece{
			{"<a", Tag, 0}, {" b=", Name, 0}, {`"c d"`, Value, 0}, {" ", Name, 0}, {"e", Name, check.Error}, {"=", Name, 0}, {"f", Value, 0},
			{">", Tag, 0}, {"g", Plain, 0}, {"<!--h-->", Comment, 0},
		}},
		{Source{`a:b{c:"}"}/*d*/`, CSS, nil}, []Piece{
			{"a:b", Tag, 0}, {"{", Plain, 0}, {"c", Name, 0}, {":", Plain, 0}, {`"}"`, Value, 0}, {"}", Plain, 0}, {"/*d*/", Comment, 0},
		}},
	} {
		if got := c.source.From(0).Rows[0].Pieces; !slices.Equal(got, c.want) {
			t.Errorf("%s is laid out as %v, want %v", c.source.Text, got, c.want)
		}
	}
}

func FuzzWindows(f *testing.F) {
	f.Add("<a b='c'>\r\nd{e:f}", uint8(Markup))
	f.Fuzz(func(t *testing.T, text string, language uint8) {
		walk(t, Source{Text: strings.ToValidUTF8(text, "?"), Language: Language(language % 3)})
	})
}
