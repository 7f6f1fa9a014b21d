// Package catalog keeps the list of a run's pages in memory, to sort, filter and
// count them quickly. The database has no index for that, which would slow a crawl.
package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unique"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"webvet/audit/result"
	"webvet/store"
)

// Page is one URL of a run.
type Page struct {
	store.PageRow
	// folded is the URL as a person would type it, in lower case.
	folded string
}

// Catalog is the pages of a run at one moment. It never changes.
type Catalog struct {
	byID, byURL []*Page
}

// ByID returns a page, or nil.
func (c *Catalog) ByID(id int32) *Page {
	if id < 0 || int(id) >= len(c.byID) {
		return nil
	}
	return c.byID[id]
}

// ByURL returns the page that a plain request for a URL gave, or nil.
func (c *Catalog) ByURL(url string) *Page {
	if at := c.search(url); at < len(c.byURL) && c.byURL[at].URL == url && !c.byURL[at].IsAnswer() {
		return c.byURL[at]
	}
	return nil
}

// IsAnswer is true of a partial and of a form's result, which are not the page at their URL.
func (p *Page) IsAnswer() bool { return p.Method != "" || p.Traits.Has(result.Partial) }

func (c *Catalog) search(url string) int {
	at, _ := slices.BinarySearchFunc(c.byURL, url, func(p *Page, url string) int { return strings.Compare(p.URL, url) })
	return at
}

// under returns the pages whose URL has a prefix.
func (c *Catalog) under(prefix string) []*Page {
	return c.byURL[c.search(prefix):c.search(prefix+"\xff")]
}

func inOrder(a, b *Page) int {
	if order := strings.Compare(a.URL, b.URL); order != 0 {
		return order
	}
	return cmp.Or(compareVariants(a, b), cmp.Compare(a.ID, b.ID))
}

func compareVariants(a, b *Page) int {
	return cmp.Or(strings.Compare(a.Method, b.Method), cmp.Compare(a.Traits&result.Partial, b.Traits&result.Partial))
}

// with returns a catalog in which rows replace the pages with their IDs.
func (c *Catalog) with(rows []*store.PageRow) *Catalog {
	next := &Catalog{byID: slices.Clone(c.byID), byURL: make([]*Page, 0, len(c.byURL)+len(rows))}
	fresh := make([]*Page, len(rows))
	for i, row := range rows {
		for _, text := range []*string{(*string)(&row.Outcome), &row.MediaType, &row.LeftOut} {
			*text = unique.Make(*text).Value()
		}
		fresh[i] = &Page{*row, fold(row.URL)}
		if missing := int(row.ID) + 1 - len(next.byID); missing > 0 {
			next.byID = append(next.byID, make([]*Page, missing)...)
		}
		next.byID[row.ID] = fresh[i]
	}
	slices.SortFunc(fresh, inOrder)
	for _, page := range c.byURL {
		if next.byID[page.ID] != page {
			continue
		}
		for len(fresh) > 0 && inOrder(fresh[0], page) < 0 {
			next.byURL, fresh = append(next.byURL, fresh[0]), fresh[1:]
		}
		next.byURL = append(next.byURL, page)
	}
	next.byURL = append(next.byURL, fresh...)
	return next
}

// Counterparts returns, by page ID, the same pages in a later run. URLs on the site from are looked for on the site to.
func (c *Catalog) Counterparts(later *Catalog, from, to string) []*Page {
	found := make([]*Page, len(c.byID))
	at := 0
	for _, page := range c.byURL {
		url := page.URL
		if rest, ok := strings.CutPrefix(url, from+"/"); ok && from != to {
			url = to + "/" + rest
		}
		// Both lists are in order, so the next page is most often the one.
		if at >= len(later.byURL) || later.byURL[at].URL != url {
			at = later.search(url)
		}
		for i := at; i < len(later.byURL) && later.byURL[i].URL == url; i++ {
			if compareVariants(page, later.byURL[i]) == 0 {
				found[page.ID], at = later.byURL[i], i+1
				break
			}
		}
	}
	return found
}

// keptRuns is enough to compare two runs while a third is watched.
const keptRuns = 3

// Shelf holds the catalogs of the runs that were last asked for. It is safe for concurrent use.
type Shelf struct {
	db    *store.Store
	mu    sync.Mutex
	slots *simplelru.LRU[int64, *slot]
}

type slot struct {
	mu       sync.Mutex
	revision int64
	catalog  *Catalog
}

// NewShelf makes an empty shelf.
func NewShelf(db *store.Store) *Shelf {
	slots, _ := simplelru.NewLRU[int64, *slot](keptRuns, nil) // fails only for a size below one
	return &Shelf{db: db, slots: slots}
}

// Get returns the current catalog of a run. It reads only what changed since the last call.
func (s *Shelf) Get(run int64) (*Catalog, error) {
	s.mu.Lock()
	held, ok := s.slots.Get(run)
	if !ok {
		held = &slot{catalog: &Catalog{}}
		s.slots.Add(run, held)
	}
	s.mu.Unlock()

	held.mu.Lock()
	defer held.mu.Unlock()
	rows, revision, err := s.db.PagesSince(run, held.revision)
	if err != nil {
		return nil, err
	}
	if held.revision = revision; len(rows) > 0 {
		held.catalog = held.catalog.with(rows)
	}
	return held.catalog, nil
}

// Forget drops the catalog of a run.
func (s *Shelf) Forget(run int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slots.Remove(run)
}
