package report

import (
	"strings"
	"unicode/utf8"

	"webvet/page"
)

// Excerpt is one line of a source, clipped around a span. It is printable, and zero for no span or a blank line.
type Excerpt struct{ Before, Marked, After string }

// ExcerptOf keeps about width bytes, whatever the length of the line.
func ExcerptOf(source string, span page.Span, width int) Excerpt {
	start, end := int(span.Start), int(span.End)
	if span == (page.Span{}) || start < 0 || start > end || end > len(source) {
		return Excerpt{}
	}
	marked, markedWhole := head(source[start:end], width*3/4)
	if marked == "" && end > start { // a line break
		end = start
	}
	if !markedWhole || start+len(marked) < end {
		before := tail(source[:start], width-len(marked))
		return Excerpt{Before: oneLine(before), Marked: oneLine(marked), After: "…"}
	}
	rest := width - len(marked)
	after, _ := head(source[end:], rest/2)
	before := tail(source[:start], rest-len(after))
	after, whole := head(source[end:], rest-len(before))
	if after = strings.TrimRight(after, " \t"); !whole {
		after += "…"
	}
	return Excerpt{oneLine(before), oneLine(marked), oneLine(after)}
}

// head returns the start of text's first line, and whether that is all of the line.
func head(text string, limit int) (start string, whole bool) {
	limit = max(limit, 0)
	if end := strings.IndexAny(text[:min(limit+1, len(text))], "\r\n"); end >= 0 {
		return text[:end], true
	}
	if len(text) <= limit {
		return text, true
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit], false
}

// tail returns the end of text's last line, without indentation.
func tail(text string, limit int) string {
	from := max(len(text)-max(limit, 0), 0)
	if start := strings.LastIndexAny(text[max(from-1, 0):], "\r\n"); start >= 0 || from == 0 {
		return strings.TrimLeft(text[max(from-1, 0)+start+1:], " \t")
	}
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	return "…" + strings.TrimLeft(text[from:], " \t")
}
