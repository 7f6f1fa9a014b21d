package catalog

import (
	"cmp"
	"slices"
	"strings"

	"webvet/scope/weburl"
)

// Select returns, in the order of their URLs, the pages under a prefix that pass a test.
func (c *Catalog) Select(prefix string, keep func(*Page) bool) []*Page {
	pages := c.under(prefix)
	kept := make([]*Page, 0, len(pages))
	for _, page := range pages {
		if keep(page) {
			kept = append(kept, page)
		}
	}
	return kept
}

// URLHas returns a test for the pages whose URL has every word of a text, in any case, escaped or not.
func URLHas(text string) func(*Page) bool {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = fold(word)
	}
	return func(p *Page) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(p.folded, word) })
	}
}

// Sorted returns pages by ascending key. Equal ones keep their order.
func Sorted(pages []*Page, key func(*Page) int64) []*Page {
	// With the keys side by side, sorting does not chase pointers.
	type keyed struct {
		key   int64
		index int
	}
	keys := make([]keyed, len(pages))
	for i, page := range pages {
		keys[i] = keyed{key(page), i}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return a.index - b.index
	})
	sorted := make([]*Page, len(pages))
	for i, k := range keys {
		sorted[i] = pages[k.index]
	}
	return sorted
}

// Top returns the n pages with the highest keys, highest first.
func Top(pages []*Page, n int, key func(*Page) int64) []*Page {
	var top []*Page
	// Backwards, since recent pages tend to come last.
	for _, page := range slices.Backward(pages) {
		value := key(page)
		if len(top) == n && value < key(top[n-1]) {
			continue
		}
		at, _ := slices.BinarySearchFunc(top, value, func(p *Page, value int64) int { return cmp.Compare(value, key(p)) })
		top = slices.Insert(top, at, page)
		top = top[:min(n, len(top))]
	}
	return top
}

func fold(url string) string { return strings.ToLower(weburl.Unescape(url)) }
