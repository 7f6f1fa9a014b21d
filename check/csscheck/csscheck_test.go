package csscheck

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
	"webvet/page/css"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }
func TestFixtures(t *testing.T) { checktest.Fixtures(t, Checkers) }

func findingsOf(tb testing.TB, text string) []check.Finding {
	tb.Helper()
	findings, _ := checktest.Findings(tb, Checkers, check.Options{}, sheet(text))
	return findings
}

func verdict(findings []check.Finding) string {
	if len(findings) == 0 {
		return "valid"
	}
	var all []string
	for _, finding := range findings {
		all = append(all, fmt.Sprint(finding.Rule.ID, " ", finding.Severity))
	}
	return strings.Join(all, ", ")
}

// labelledSheets yields each sheet of testdata/sheets.txt and its verdict.
func labelledSheets(tb testing.TB) iter.Seq2[string, string] {
	text, err := os.ReadFile("testdata/sheets.txt")
	if err != nil {
		tb.Fatal(err)
	}
	return func(yield func(string, string) bool) {
		for _, section := range strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n\n")[1:] {
			lines := strings.Split(strings.TrimSpace(section), "\n")
			for _, line := range lines[1:] {
				if !yield(line, strings.Trim(lines[0], "[]")) {
					return
				}
			}
		}
	}
}

func TestSheets(t *testing.T) {
	for text, want := range labelledSheets(t) {
		for _, saved := range []string{text, "\uFEFF" + text + "\r\n"} {
			if findings := findingsOf(t, saved); verdict(findings) != want {
				t.Errorf("%q: got %s, want %s\n%v", saved, verdict(findings), want, findings)
			}
		}
	}
}

func TestMessagesAndPlaces(t *testing.T) {
	for _, test := range []struct{ declaration, place, advice string }{
		{"backgrond: red", "backgrond", `Did you mean "background"?`},
		{"border: 1px soild red", "soild", `Did you mean "solid"?`},
		{"transform: traslate(1px)", "traslate(1px)", `Did you mean "translate"?`},
		{"margin: 0 10", "10", `needs a unit, as in "10px"`},
		{"padding: 0 -1px", "-1px", "cannot be negative"},
		{"font-weight: 1200", "1200", "above the maximum of 1000"},
		{"width: 10pz", "10pz", `"pz" is not a unit`},
		{"width: calc(100%-1px)", "calc(100%-1px)", "need a space on each side"},
		{"width: 100% - 1px", "-", "only inside calc()"},
		{"color: #ggg", "#ggg", "digits from 0 to f"},
		{"color: 336699", "336699", `starts with "#"`},
		{"color: rgb(1, 2)", "rgb(1, 2)", "incomplete"},
		{"background: linear-gradient(top, red, blue)", "top", `as in "to bottom"`},
		{"display: 'block'", "'block'", "takes no quotes"},
		{"box-sizing: 0", "0", "Expected border-box or content-box."},
		{"top: 0\r\n left: 0", "left", `A ";" is missing`},
	} {
		example := check.Example{Head: "<style>\r\n\r\np { " + test.declaration + " }</style>"}
		findings, doc := checktest.Findings(t, Checkers, check.Options{}, example)
		if len(findings) != 1 {
			t.Errorf("%s: got %s", test.declaration, verdict(findings))
			continue
		}
		finding := findings[0]
		if place := doc.Source[finding.Span.Start:finding.Span.End]; place != test.place || !strings.Contains(finding.Message, test.advice) {
			t.Errorf("%s: got %q at %q, want %q at %q", test.declaration, finding.Message, place, test.advice, test.place)
		}
	}
}

func TestRepeatsShareASubject(t *testing.T) {
	var subjects []string
	for _, finding := range findingsOf(t, "a { top: 1 } b { top: 1 } c { top: red } d { left: 1 }") {
		subjects = append(subjects, finding.Subject)
	}
	if want := []string{"top 1", "top 1", "top red", "left 1"}; !slices.Equal(subjects, want) {
		t.Errorf("got %q, want %q", subjects, want)
	}
}

func TestLimits(t *testing.T) {
	for name, text := range map[string]string{
		"rules":     strings.Repeat("a{", 100_000),
		"brackets":  "a{width:" + strings.Repeat("calc(", 100_000),
		"selectors": strings.Repeat(":not(", 100_000),
		"tokens":    strings.Repeat("a ", css.MaxTokens+1),
		"faults":    "a{" + strings.Repeat("top:;", 2*maxFindings),
	} {
		findings := findingsOf(t, text)
		if n := len(findings); n == 0 || n > maxFindings+1 || findings[n-1].Rule != notChecked {
			t.Errorf("%s: %d findings do not end with the limit", name, n)
		}
	}
}

// large makes valid sheets that are long or deep in one way.
var large = map[string]func(n int) string{
	"shadows":  func(n int) string { return "a{box-shadow:" + strings.Repeat("1px 2px #fff,", n) + "0 0}" },
	"layers":   func(n int) string { return "a{background:" + strings.Repeat("url(a) 0 0/1px repeat,", n) + "red}" },
	"stops":    func(n int) string { return "a{background:conic-gradient(" + strings.Repeat("red 0 1%,", n) + "red)}" },
	"families": func(n int) string { return "a{font:1px " + strings.Repeat("a b c,", n) + "serif}" },
	"words":    func(n int) string { return "a{font-family:" + strings.Repeat("a ", n) + "}" },
	"dashes":   func(n int) string { return "a{stroke-dasharray:" + strings.Repeat("0 0,", n) + "0}" },
	"tracks":   func(n int) string { return "a{grid:none/" + strings.Repeat("[a] 0 ", n) + "}" },
	"rows":     func(n int) string { return "a{grid:" + strings.Repeat(`[a] "a" 0 `, n) + "}" },
	"classes":  func(n int) string { return strings.Repeat(".a:hover,", n) + "a{}" },
	"queries":  func(n int) string { return "@media " + strings.Repeat("(color) and ", n) + "(color){}" },
	"mixes": func(n int) string {
		depth := min(n, css.MaxDepth-2)
		return "a{background:" + strings.Repeat("color-mix(in srgb,", depth) + "red" + strings.Repeat(",red)", depth) + "}"
	},
}

func TestLargeValuesAreJudged(t *testing.T) {
	for name, build := range large {
		if got := verdict(findingsOf(t, build(10_000))); got != "valid" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

// checkAny fails if a check panics, or reports something without a message or outside the source.
func checkAny(t *testing.T, text string) {
	defer func() {
		if t.Failed() {
			t.Fatalf("on %q", text)
		}
	}()
	inAttribute := check.Example{Body: `<p style="` + strings.ReplaceAll(text, `"`, "&quot;") + `">`}
	for _, example := range []check.Example{sheet(text), inAttribute} {
		findings, doc := checktest.Findings(t, Checkers, check.Options{}, example)
		for _, finding := range findings {
			if span := finding.Span; finding.Message == "" || span.Start < 0 || span.Start > span.End || int(span.End) > len(doc.Source) {
				t.Errorf("%q: bad finding %+v", text, finding)
			}
		}
	}
}

func TestSplicedSheets(t *testing.T) {
	var sheets []string
	for text := range labelledSheets(t) {
		sheets = append(sheets, text)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5_000 {
		a, b := sheets[random.IntN(len(sheets))], sheets[random.IntN(len(sheets))]
		cut := random.IntN(len(a))
		text := a[:cut] + b[random.IntN(len(b)):]
		if random.IntN(2) == 0 {
			text = a[:cut] + a[min(cut+1+random.IntN(8), len(a)):]
		}
		checkAny(t, text)
	}
}

func FuzzCheck(f *testing.F) {
	for text := range labelledSheets(f) {
		f.Add(text)
	}
	f.Fuzz(checkAny)
}
