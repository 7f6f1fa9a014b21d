package dashboard

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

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
