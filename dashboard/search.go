package dashboard

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"webvet/check"
	"webvet/dashboard/catalog"
	"webvet/store"
)

// indexer builds the search index in the background, and only once somebody searches.
type indexer struct {
	db   *store.Store
	wake chan struct{}
	// steps changes whenever a search might answer differently.
	steps   atomic.Int64
	failure atomic.Pointer[error]
}

func newIndexer(db *store.Store) *indexer { return &indexer{db: db, wake: make(chan struct{}, 1)} }

func (x *indexer) work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-x.wake:
		}
		for more := true; more && ctx.Err() == nil; {
			var err error
			more, err = x.db.IndexMore(visibleText)
			if before := x.failure.Swap(&err); more || err != nil && (before == nil || *before == nil) {
				x.steps.Add(1)
			}
			// SQLite keeps no queue of writers, so a crawl needs a gap to get its turn.
			time.Sleep(5 * time.Millisecond)
		}
	}
}

// textSearch is the outcome of a search in the text of pages.
type textSearch struct {
	// Waiting counts the pages that are not in the index yet, and Failure says why they never will be.
	Waiting int
	Failure error
	phrases []string
}

// search returns those of the pages whose text matches a query.
func (x *indexer) search(pages []*catalog.Page, query string) ([]*catalog.Page, textSearch, error) {
	found := textSearch{phrases: phrasesOf(query)}
	matches, err := x.db.Search(found.phrases)
	pages = slices.DeleteFunc(pages, func(p *catalog.Page) bool {
		if p.Source > matches.IndexedUpTo {
			found.Waiting++
		}
		return !matches.Has(p.Source)
	})
	if found.Waiting > 0 {
		select {
		case x.wake <- struct{}{}:
		default:
		}
		if failure := x.failure.Load(); failure != nil {
			found.Failure = *failure
		}
	}
	return pages, found, err
}

// phrasesOf splits a query into its words, and what stands in quotes.
func phrasesOf(query string) (phrases []string) {
	for i, part := range strings.Split(query, `"`) {
		if words := strings.Fields(part); i%2 == 0 {
			phrases = append(phrases, words...)
		} else if len(words) > 0 {
			phrases = append(phrases, strings.Join(words, " "))
		}
	}
	return phrases
}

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
	at := strings.Index(lower, phrase)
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

// lowerInPlace keeps the few letters whose lower case has another length.
func lowerInPlace(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}
