package a11y

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

var languageMismatch = &check.Rule{
	ID: "a11y/page-lang-mismatch", Severity: check.Warning,
	Title: "Page that is not in the language it names",
	Why:   "A screen reader pronounces all of the text by the wrong rules. The language is guessed from the paragraphs, by their script and most common words.",
	Fix:   "Correct lang on the html element. A template often leaves it at English.",
	Spec:  actRules + "ucwvc8/", WCAG: []string{"3.1.1"}, Level: check.LevelA,
	Bad:  body("<p>" + germanSample + "</p>"),
	Good: body(`<p lang="de">` + germanSample + "</p>"),
}

const germanSample = "Die Fähre ist nicht pünktlich, und das wird sich auch nicht ändern. Wer mit dem Rad kommt, der zahlt für die Fahrt nur eine Mark."

// language is how to recognise one: by words that are common in it and rare in the others, or by a script other than Latin.
type language struct {
	tags, name, words string
	scripts           []*unicode.RangeTable
}

var languages = [...]language{
	{tags: "en", name: "English", words: "the and that with this are you from have which not can will be it"},
	{tags: "de", name: "German", words: "der die und das ist nicht mit sich auch wird für eine dem werden"},
	{tags: "fr", name: "French", words: "les est une dans pour qui sur pas avec sont vous cette être"},
	{tags: "es", name: "Spanish", words: "el los las pero más sus puede también cuando hay y"},
	{tags: "pt", name: "Portuguese", words: "não uma são você também pelo pela ao seu em"},
	{tags: "it", name: "Italian", words: "che della sono gli è anche questo nel più di"},
	{tags: "nl", name: "Dutch", words: "het een van niet zijn voor ook wordt naar aan"},
	{tags: "pl", name: "Polish", words: "się jest że oraz przez dla może jak tylko w"},
	{tags: "ru uk bg be mk kk", name: "Cyrillic script", scripts: []*unicode.RangeTable{unicode.Cyrillic}},
	{tags: "el", name: "Greek", scripts: []*unicode.RangeTable{unicode.Greek}},
	{tags: "ar fa ur", name: "Arabic script", scripts: []*unicode.RangeTable{unicode.Arabic}},
	{tags: "he yi", name: "Hebrew", scripts: []*unicode.RangeTable{unicode.Hebrew}},
	{tags: "hi mr ne", name: "Devanagari script", scripts: []*unicode.RangeTable{unicode.Devanagari}},
	{tags: "th", name: "Thai", scripts: []*unicode.RangeTable{unicode.Thai}},
	{tags: "ko", name: "Korean", scripts: []*unicode.RangeTable{unicode.Hangul}},
	{tags: "ja zh", name: "Chinese or Japanese", scripts: []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana}},
}

// languageIndex holds positions in languages.
type languageIndex struct{ byTag, byWord map[string]int }

var indexLanguages = sync.OnceValue(func() languageIndex {
	index := languageIndex{map[string]int{}, map[string]int{}}
	for i, known := range &languages {
		for tag := range strings.FieldsSeq(known.tags) {
			index.byTag[tag] = i
		}
		for word := range strings.FieldsSeq(known.words) {
			index.byWord[word] = i
		}
	}
	return index
})

// checkLanguageMatch reads paragraphs until a few words bear the declared language out.
func (t *tree) checkLanguageMatch(root *page.Node, lang *page.Attr) {
	const confirmed, convincing, mostWords = 3, 12, 2000
	index := indexLanguages()
	primary, subtags, _ := strings.Cut(strings.ToLower(strings.TrimSpace(lang.Value)), "-")
	declared, known := index.byTag[primary]
	if !known || strings.HasPrefix(subtags, "latn") {
		return
	}
	var votes [len(languages)]int
	read := 0
	for _, paragraph := range t.doc.ByTag(tag.P) {
		if t.state(paragraph)&(hidden|ownLanguage) != 0 {
			continue
		}
		for text := paragraph.FirstChild; text != nil && read < mostWords; text = text.Next {
			if text.Type != page.TextNode {
				continue
			}
			for word := range strings.FieldsSeq(text.Data) {
				if i, weight := index.vote(word); weight > 0 {
					votes[i] += weight
				}
				if read++; votes[declared] >= confirmed {
					return
				}
			}
		}
	}
	if most := slices.Max(votes[:]); most >= convincing && most*20 >= read {
		t.report(fault{rule: languageMismatch, node: root, attr: lang,
			message: "The page names the language " + check.Quote(lang.Value) + ", but its paragraphs seem to be in " + languages[slices.Index(votes[:], most)].name + ". Correct lang."})
	}
}

// vote returns the language that a word speaks for. In a script without spaces, it may be a whole sentence.
func (index languageIndex) vote(word string) (language, weight int) {
	if i, ok := index.byWord[word]; ok {
		return i, 1
	}
	if first, _ := utf8.DecodeRuneInString(word); first > unicode.MaxLatin1 {
		for i := range languages {
			if unicode.IsOneOf(languages[i].scripts, first) {
				return i, 1 + len(word)/24
			}
		}
	}
	return 0, 0
}
