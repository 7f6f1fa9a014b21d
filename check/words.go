package check

import (
	"iter"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Clip shortens text to at most limit bytes and an ellipsis, at a character boundary.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}

// Quote puts a site's text into a message: clipped, on one line, in quotes.
func Quote(text string) string {
	return `"` + lineBreaks.Replace(Clip(text, 80)) + `"`
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`)

// DidYouMean returns ` Did you mean "x"?` for the candidate that word is likely a slip for, or "".
func DidYouMean(word string, candidates iter.Seq[string]) string {
	if near := Nearest(word, candidates); near != "" {
		return ` Did you mean "` + near + `"?`
	}
	return ""
}

// Nearest returns the candidate within a few typing slips of word, or "".
func Nearest(word string, candidates iter.Seq[string]) string {
	word = strings.ToLower(word)
	best, fewest := "", min(1+len(word)/6, 3)
	for candidate := range candidates {
		if max(len(candidate)-len(word), len(word)-len(candidate)) > fewest {
			continue
		}
		n := slips(word, strings.ToLower(candidate))
		if n < len(word) && (n < fewest || n == fewest && (best == "" || candidate < best)) {
			best, fewest = candidate, n
		}
	}
	return best
}

// slips is the edit distance, where swapping two neighbours counts once.
func slips(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, previous, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range previous {
		previous[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, previous, row = previous, row, older
	}
	return previous[len(b)]
}

func statusLine(status int) string {
	return strconv.Itoa(status) + " " + http.StatusText(status)
}
