package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"webvet/audit/result"
	"webvet/scope/weburl"
)

// Printable replaces the characters by which a site's text could steer a terminal. Line feeds stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return printable(r)
	}, text)
}

// oneLine is Printable for a site's text, which must not start a line of its own either.
func oneLine(text string) string {
	if isPlain(text) {
		return text
	}
	return strings.Map(printable, text)
}

// isPlain reports whether text is all printable ASCII, as nearly all is.
func isPlain[T string | []byte](text T) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func printable(r rune) rune {
	switch {
	case ' ' <= r && r <= '~':
		return r
	case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
		return ' '
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), unicode.Is(unicode.Noncharacter_Code_Point, r):
		return unicode.ReplacementChar
	}
	return r
}

// Number groups digits in threes: 1,169.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count joins a number and a noun whose plural ends in s: "1 page", "1,169 pages".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Counts words numbers of issues: "2 errors, 1 warning and 3 notes".
func Counts(counts result.Counts) string {
	text := Count(counts.Errors, "error")
	if counts.Infos == 0 {
		return text + " and " + Count(counts.Warnings, "warning")
	}
	return text + ", " + Count(counts.Warnings, "warning") + " and " + Count(counts.Infos, "note")
}

// Duration is as exact as a person cares for.
func Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprint(d.Milliseconds(), " ms")
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}

// ShortURL leaves out the origin or folder of the run's own site.
func ShortURL(run *result.Run, url string) string { return result.Short(run.Site, url) }

var currentFolder = sync.OnceValues(os.Getwd)

// localPath returns a file's path, from the current folder if it lies in it.
func localPath(url string) (path string, ok bool) {
	if !strings.HasPrefix(url, "file:") {
		return "", false
	}
	u, err := weburl.Parse(url)
	if err != nil {
		return "", false
	}
	if folder, err := currentFolder(); err == nil {
		if relative, err := filepath.Rel(folder, u.FilePath()); err == nil && filepath.IsLocal(relative) {
			return relative, true
		}
	}
	return u.FilePath(), true
}

// pageName is what an editor or a browser can open.
func pageName(page *result.Page) string {
	name, ok := localPath(page.URL)
	if !ok {
		name = page.URL
	}
	if page.Method != "" {
		name = page.Method + " " + name
	}
	return oneLine(name)
}

// placeName is "name:line:column", or just the name for an issue of the whole page.
func placeName(name string, at *result.Occurrence) string {
	if at.Line == 0 {
		return name
	}
	return name + ":" + strconv.Itoa(int(at.Line)) + ":" + strconv.Itoa(int(at.Column))
}

// Extent says how far a cause reaches: "on 1,169 pages", "3 times on 1 page".
func Extent(cause *result.Cause) string {
	text := "on " + Count(cause.Pages, "page")
	if cause.Issues > cause.Pages {
		return text + ", " + Number(cause.Issues) + " times"
	}
	return text
}

// messageOf says too when an issue is not in the served HTML.
func messageOf(fault *result.Fault) string {
	if fault.Scripted {
		return fault.Message + " (Only after scripts ran.)"
	}
	return fault.Message
}
