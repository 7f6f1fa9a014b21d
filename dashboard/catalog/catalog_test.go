package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"webvet/audit/result"
	"webvet/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func everything(*Page) bool { return true }

func TestACatalogFollowsEveryWrite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		db := must(store.Scratch())
		defer db.Close()
		run := &result.Run{}
		recorder := must(db.Begin(run))
		defer recorder.Close()
		shelf, want := NewShelf(db), map[int32]result.Page{}
		for range 12 {
			id := rapid.Int32Range(1, 200).Draw(t, "id")
			page, known := want[id]
			page.Counts.Errors = rapid.IntRange(0, 3).Draw(t, "errors")
			var err error
			if known && rapid.Bool().Draw(t, "judged") {
				err = recorder.Judge([]result.Judgement{{Page: id, Counts: page.Counts}})
			} else {
				page.ID, page.URL, page.Seen = id, rapid.StringMatching(`https://s/[ab/]{0,3}`).Draw(t, "url"), time.UnixMilli(0)
				recorder.Put(&result.Record{Page: page}, nil)
				err = recorder.Flush()
			}
			if want[id] = page; err != nil {
				t.Fatal(err)
			}
			got := must(shelf.Get(run.ID)).Select("", everything)
			sorted := slices.SortedFunc(maps.Values(want), func(a, b result.Page) int { return cmp.Or(cmp.Compare(a.URL, b.URL), cmp.Compare(a.ID, b.ID)) })
			if !slices.EqualFunc(got, sorted, func(a *Page, b result.Page) bool { return a.Page == b }) {
				t.Fatalf("the catalog is not %v", sorted)
			}
			top, all := Top(got, 3, func(p *Page) int64 { return int64(p.Counts.Errors) }), Sorted(got, func(p *Page) int64 { return -int64(p.Counts.Errors) })
			if !slices.Equal(top, all[:min(3, len(all))]) {
				t.Fatal("Top is not the start of Sorted")
			}
		}
	})
}

func catalogOf(urls ...string) *Catalog {
	var rows []*store.PageRow
	for i, url := range urls {
		rows = append(rows, &store.PageRow{Page: result.Page{ID: int32(i + 1), URL: url, Counts: result.Counts{Errors: i % 2}}})
	}
	return new(Catalog).with(rows)
}

func TestFolders(t *testing.T) {
	pages := catalogOf("https://s/a/1", "https://s/a/b/2", "https://s/a-b/3", "https://s/a?x=/y/", "https://s/", "file:///tmp/x").Select("", everything)
	var got []string
	var walk func(Folder)
	walk = func(parent Folder) {
		for _, folder := range parent.Folders() {
			got = append(got, fmt.Sprint(folder.Prefix, " ", folder.Failing(), "/", len(folder.Pages)))
			walk(folder)
		}
	}
	walk(Folder{Pages: pages})
	want := []string{"file:/// 1/1", "file:///tmp/ 1/1", "https://s/ 2/5", "https://s/a-b/ 0/1", "https://s/a/ 1/2", "https://s/a/b/ 1/1"}
	if !slices.Equal(got, want) {
		t.Errorf("the folders are %q, want %q", got, want)
	}
}

func TestCounterpartsOnAnotherHost(t *testing.T) {
	before := catalogOf("http://a:1/x", "http://a:1/y", "http://a:12/x", "https://m/")
	after := catalogOf("https://m/", "https://z/y", "https://z2/x")
	var got []int32
	for _, page := range before.Counterparts(after, "http://a:1", "https://z")[1:] {
		got = append(got, cmp.Or(page, &Page{}).ID)
	}
	if want := []int32{0, 2, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("the counterparts are %v, want %v", got, want)
	}
}
