package main

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"webvet/report"
)

// printed runs a command as it is given, and wants an exit status.
func (u user) printed(status int, args ...string) (stdout, stderr string) {
	u.Helper()
	var errs strings.Builder
	process := u.command(args...)
	process.Stderr = &errs
	out, err := process.Output()
	if statusOf(err) != status {
		u.Fatalf("%q exits with %d, want %d\n%s\n%.3000s", args, statusOf(err), status, &errs, out)
	}
	return string(out), errs.String()
}

func (u user) textOf(name string) string {
	u.Helper()
	text, err := os.ReadFile(filepath.Join(u.folder, name))
	if err != nil {
		u.Fatal(err)
	}
	return string(text)
}

// steering is what could steer a terminal, a spreadsheet, a workflow or a page.
const steering = "\x1b]0;t\a\u009b2J\u202e\x7f\xff\r\n::add-mask::x ##[error];\"=1+1]]><script>{0}"

func TestASitesTextStaysTextInEveryFormat(t *testing.T) {
	u := newUser(t)
	value := html.EscapeString(steering)
	site := u.serve(routes{"/": func(w http.ResponseWriter, _ *http.Request) {
		sendPage(w, value, `<p class="`+value+`" dir="`+value+`" =1+1 @x>`+steering+`</script><p id="`+value+`"><p id="`+value+`">`+
			links("/=1+1"+value, "#"+value, "/a|b[c]%zz"))
	}})
	u.printed(1, "crawl", "--offline", site.URL)
	for _, show := range []string{"causes", "issues"} {
		outputs := map[string]string{}
		for _, format := range report.Formats {
			out, _ := u.printed(1, "report", "--format", format, "--show", show)
			if outputs[format] = out; !utf8.ValidString(out) || strings.ContainsAny(out, "\x1b\a\u009b\u202e\x7f\r") {
				t.Errorf("%s has control characters: %q", format, out)
			}
			u.wantIn(out, "add-mask")
		}
		for _, format := range []string{"json", "sarif"} {
			if !json.Valid([]byte(outputs[format])) {
				t.Errorf("this is no JSON: %s", outputs[format])
			}
		}
		u.wantIn(outputs["json"], `\u009b2J\u202e`)
		u.wantIn(outputs["sarif"], "{{0}}")
		if err := xml.Unmarshal([]byte(outputs["junit"]), new(struct{})); err != nil {
			t.Error(err)
		}
		u.want("markup", regexp.MustCompile("<script").FindAllString(outputs["html"], -1))
		u.want("lines that the site began", regexp.MustCompile(`(?m)^\s*::add-mask`).FindAllString(outputs["text"]+outputs["github"], -1))
		u.want("old workflow commands", regexp.MustCompile(`##\[`).FindAllString(outputs["github"], -1))
		rows, err := csv.NewReader(strings.NewReader(outputs["csv"])).ReadAll()
		if err != nil {
			t.Error(err)
		}
		for _, row := range rows {
			u.want("formulas", regexp.MustCompile(`(^|\n|;["]*) *[=+@-]`).FindAllString(strings.Join(row, "\n"), -1))
		}
	}
}

func TestOneRunWritesEveryFormat(t *testing.T) {
	u := newUser(t)
	u.write("a b.html", document("A", "\n😀"+twice+`<table border=3><tr><td>x</table>`))
	u.write("c.html", document("C", "\n😀"+twice))
	annotations, _ := u.printed(1, "check", "--only", "html", "--format", "github", "a b.html", "c.html",
		"-o", "out/r.json", "-o", "out/r.SARIF", "-o", "out/r.xml", "-o", "out/r.csv", "-o", "out/r.txt", "-o", "out/r.html")
	u.wantIn(annotations, "::error file=a b.html,line=3,col=14,title=html/duplicate-id::", "::warning file=a b.html,", "::notice title=webvet::2 errors and 1 warning")
	u.wantIn(u.textOf("out/r.txt"), "error  html/duplicate-id  on 2 pages\n", "a b.html:3:14\n    😀<p id=x>a<p id=x>b", "\n"+strings.Repeat(" ", 18)+"^^^^\n")
	u.wantIn(u.textOf("out/r.html"), "<mark>id=x</mark>", `<code class="soft">3:14</code>`)
	u.wantIn(u.textOf("out/r.xml"), `tests="3" failures="1" errors="0" skipped="0"`)
	u.wantIn(u.textOf("out/r.csv"), "c.html,200,checked,error,html/duplicate-id,3,14,")
	u.wantIn(u.textOf("out/r.SARIF"), `"version":"2.1.0"`, `"executionSuccessful":true`, `"id":"html/duplicate-id"`, `"occurrenceCount":2`,
		`{"artifactLocation":{"uri":"a%20b.html"},"region":{"startLine":3,"startColumn":14}}`, `"relatedLocations":[{"id":1,`)
	if issues := u.read([]byte(u.textOf("out/r.json"))).issues("html/"); len(issues) != 3 {
		t.Errorf("the JSON report lists %q", issues)
	}
}

func TestAnIncompleteRunLooksCleanInNoFormat(t *testing.T) {
	u := newUser(t)
	u.printed(3, "crawl", u.serve(routes{}).URL)
	for format, sign := range map[string]string{
		"text": "Incomplete: ", "json": `"complete":false`, "sarif": `"executionSuccessful":false`, "junit": "<error message=",
		"csv": ",,incomplete,", "html": "Incomplete: ", "github": "::error title=webvet::Nothing was checked",
	} {
		out, _ := u.printed(3, "report", "--fail-on", "never", "--format", format)
		u.wantIn(out, sign)
	}
}

func TestALongHTMLReportIsSplitAndHasNoFaultOfItsOwn(t *testing.T) {
	u := newUser(t)
	var many strings.Builder
	for i := range 150 {
		fmt.Fprintf(&many, "<p unknown-%d>x\n", i)
	}
	site := u.serve(routes{"/": links("/a", "/b", "/gone") + awkward, "/a": many.String(), "/b": many.String()})
	u.printed(1, "crawl", "--offline", site.URL, "--report-size", "64", "-o", "out/my #1.html")
	parts, _ := filepath.Glob(filepath.Join(u.folder, "out", "*"))
	var all string
	for _, part := range parts {
		text := u.textOf(filepath.Join("out", filepath.Base(part)))
		if all += text; len(text) > 64<<10 {
			t.Errorf("%s has %d bytes", part, len(text))
		}
	}
	if listed := strings.Count(all, "html/unknown-attribute</a>"); len(parts) < 3 || listed != 300 {
		t.Errorf("%d parts list %d of 300 issues", len(parts), listed)
	}
	// This also follows every link from a page to its cause.
	own := u.run(0, "crawl", "--offline", "--db", "own.db", "--fail-on", "warning", "out/my #1.html")
	if checked := own.with("checked"); len(checked) != len(parts) {
		t.Errorf("links lead to %q of %q", checked, parts)
	}

	u.printed(1, "report", "--report-size", "0", "-o", "out/my #1.html")
	left, _ := filepath.Glob(filepath.Join(u.folder, "out", "*"))
	u.want("after a shorter report", left, filepath.Join(u.folder, "out", "my #1.html"))

	u.write("out/my #1-2.html", "mine")
	_, said := u.printed(2, "report", "--report-size", "64", "-o", "out/my #1.html")
	u.wantIn(said+u.textOf("out/my #1-2.html"), "is in the way", "mine")
}

func TestTheDefaultReportIsShortAndHidesNoLargeGroup(t *testing.T) {
	u := newUser(t)
	var body strings.Builder
	for i := range 200 {
		fmt.Fprintf(&body, "<p unknown-%d>%s", i%20, links(fmt.Sprint("/gone/", i)))
	}
	out, _ := u.printed(1, "crawl", "--offline", u.serve(routes{"/": body.String() + footer}).URL)
	if lines := strings.Count(out, "\n"); lines > 100 {
		t.Errorf("%d lines:\n%s", lines, out)
	}
	u.wantIn(out, "error  html/obsolete-element  on 1 page", "every place):\n  error    link/broken ")
	all, _ := u.printed(1, "report", "--show", "causes")
	if n := strings.Count(all, "error  link/broken"); n != 200 {
		t.Errorf("--show causes lists %d of 200 broken links", n)
	}
}
