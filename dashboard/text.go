package dashboard

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"webvet/check"
)

// inlineTags may stand in the middle of a word.
var inlineTags = []string{"b", "em", "i", "mark", "strong", "u", "wbr"}

// visibleText leaves out markup, scripts and styles. A style sheet is all text.
func visibleText(source string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	for hidden := false; ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return text.String()
		case html.TextToken:
			if !hidden {
				text.Write(tokens.Text())
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			hidden = kind != html.EndTagToken && (string(name) == "script" || string(name) == "style")
			if !slices.Contains(inlineTags, string(name)) {
				text.WriteByte(' ')
			}
		}
	}
}

// snippet is a match with the words around it.
type snippet struct{ Before, Match, After string }

// snippetOf looks for the first phrase, near the start of a source only, which bounds the time of a view.
func snippetOf(source string, phrases []string) snippet {
	const searched, context = 64 << 10, 70
	if len(phrases) == 0 {
		return snippet{}
	}
	text := strings.Join(strings.Fields(visibleText(source[:min(len(source), searched)])), " ")
	lower, phrase := strings.Map(lowerInPlace, text), strings.Map(lowerInPlace, phrases[0])
	at := indexOfWords(lower, phrase)
	if at < 0 || len(lower) != len(text) {
		return snippet{}
	}
	before, after := text[:at], text[at+len(phrase):]
	if len(before) > context {
		_, before, _ = strings.Cut(before[len(before)-context:], " ")
		before = "…" + before
	}
	return snippet{before, text[at : at+len(phrase)], check.Clip(after, context)}
}

// indexOfWords prefers a match that is not part of a longer word, as the index does.
func indexOfWords(text, phrase string) int {
	for from := 0; ; {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			return strings.Index(text, phrase)
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from+at])
		after, _ := utf8.DecodeRuneInString(text[from+at+len(phrase):])
		if !unicode.IsLetter(before) && !unicode.IsLetter(after) {
			return from + at
		}
		from += at + len(phrase)
	}
}

// lowerInPlace keeps the few letters whose lower case has another length.
func lowerInPlace(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}
