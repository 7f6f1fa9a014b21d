package scope

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"webvet/scope/weburl"
)

// Traps ends series of pages that have no end of their own. What tells a trap from a large
// site is that it leads only to more of itself. It is safe for concurrent use, and its memory is bounded.
type Traps struct {
	off      bool
	thisYear int
	seed     maphash.Seed

	mu     sync.Mutex
	series *simplelru.LRU[string, *series]
	// known holds hashes of filters, of facts about URLs, and of folders with their contents.
	known *simplelru.LRU[uint64, int]
	// hasMirrors says that some folder only repeats those above it.
	hasMirrors bool
	// counters holds the series of URLs that differ only in their numbers. hasEnds says that one was cut.
	counters *simplelru.LRU[string, *counter]
	hasEnds  bool
	copies   *simplelru.LRU[string, *copies]
	// segments holds, by their hashes, what is known of the segments of paths.
	segments map[uint64]segment
	// paths holds the hashes of those that were admitted.
	paths map[uint64]bool
}

const (
	mostSeries = 10_000
	mostKnown  = 100_000
)

// series is the URLs that one calendar, list or set of filters makes.
type series struct {
	// since is the hops at which the series began or last led elsewhere.
	since int
	// barren counts the URLs admitted since then.
	barren int
	// values counts the different parameters that were seen.
	values int
	// strays counts the dates that are far from today.
	strays int
}

// NewTraps returns the state for one crawl.
func (s *Scope) NewTraps() *Traps {
	t := &Traps{off: s.options.NoTraps, thisYear: time.Now().Year(), seed: maphash.MakeSeed(), segments: map[uint64]segment{}, paths: map[uint64]bool{}}
	// The sizes are positive, so these cannot fail.
	t.series, _ = simplelru.NewLRU[string, *series](mostSeries, nil)
	t.counters, _ = simplelru.NewLRU[string, *counter](mostSeries, nil)
	t.copies, _ = simplelru.NewLRU[string, *copies](mostSeries, nil)
	t.known, _ = simplelru.NewLRU[uint64, int](mostKnown, nil)
	return t
}

// Admit reports whether to crawl a URL, and if not, a pattern that names the trap. Ask once for each URL.
func (t *Traps) Admit(u weburl.URL, hops int) (ok bool, pattern string) {
	if t.off {
		return true, ""
	}
	u = u.WithoutFragment().WithoutCredentials()
	if pattern = growth(u); pattern != "" {
		return false, pattern
	}
	shape := shapeOf(u)
	t.mu.Lock()
	defer t.mu.Unlock()
	if pattern = cmp.Or(t.mirrorAbove(u), t.surplusCopy(u, hops)); pattern != "" {
		return false, pattern
	}
	if shape.kind == plain {
		pattern = t.surplusFacets(u)
		return pattern == "", pattern
	}
	s := t.seriesOf(shape.pattern, hops)
	// What another kind of page links to is no product of the series itself.
	if t.known.Contains(t.hash(u.String(), vouched)) {
		t.rememberFilters(s, shape)
	} else if !t.admits(s, shape, hops) {
		return false, shape.pattern
	}
	return true, ""
}

func (t *Traps) seriesOf(pattern string, hops int) *series {
	s, found := t.series.Get(pattern)
	if !found {
		s = &series{since: hops}
		t.series.Add(pattern, s)
	}
	return s
}

// The limits on a series that leads nowhere else.
const (
	calendarSteps = 24     // links in a row
	calendarPages = 200    // pages, where a calendar has days as well as months
	archiveSteps  = 450    // dated pages in a row, which may each be an article
	strayDates    = 12     // dates before the web or over two years ahead
	listSteps     = 10_000 // numbered pages in a row
	filterPages   = 100    // combinations of filters
	firstWebYear  = 1990
)

func (t *Traps) admits(s *series, shape shape, hops int) bool {
	steps := hops - s.since
	switch shape.kind {
	case calendar, archive:
		future := shape.year > t.thisYear+2
		// Recurring events keep a calendar fruitful for ever, so only the past earns its way.
		if future && (steps > 0 || s.strays > 0) || shape.year > 0 && shape.year < firstWebYear && steps > 2 {
			s.strays++
			return s.strays <= strayDates
		}
		s.barren++
		if shape.kind == archive {
			return steps <= archiveSteps
		}
		return steps <= 2 || steps <= calendarSteps && s.barren <= calendarPages
	case list:
		return steps <= listSteps
	}
	return t.admitsFilters(s, shape, steps)
}

// admitsFilters lets in what has a new value, and only so many new combinations of old ones.
func (t *Traps) admitsFilters(s *series, shape shape, steps int) bool {
	if shape.paged && t.known.Contains(t.combination(shape)) {
		return steps <= listSteps
	}
	hasNewValue := slices.ContainsFunc(shape.filters, func(filter string) bool { return !t.known.Contains(t.hash(shape.pattern, filter)) })
	if !hasNewValue && len(shape.filters) > 1 {
		// Hundreds of values make a catalogue, whose pages are real combinations.
		if s.barren++; s.barren > filterPages+s.values*min(s.values/25, 50) {
			return false
		}
	}
	t.rememberFilters(s, shape)
	return true
}

func (t *Traps) combination(shape shape) uint64 {
	return t.hash(shape.pattern, "&"+strings.Join(shape.filters, "&"))
}

func (t *Traps) rememberFilters(s *series, shape shape) {
	for _, filter := range shape.filters {
		if !t.remember(t.hash(shape.pattern, filter)) {
			s.values++
		}
	}
	t.remember(t.combination(shape))
}

// The facts about a URL or a folder that are remembered by its hash.
const (
	vouched = "#vouched"
	mirror  = "#mirror"
	deadEnd = "#end"
)

func (t *Traps) hash(a, b string) uint64 { return maphash.Comparable(t.seed, [2]string{a, b}) }

func (t *Traps) remember(hash uint64) (wasKnown bool) {
	if _, wasKnown = t.known.Get(hash); !wasKnown {
		t.known.Add(hash, 0)
	}
	return wasKnown
}

// Saw tells what a page held: the hash of its body, and the links that no earlier page had.
// Call it before Admit is asked about those links.
func (t *Traps) Saw(u weburl.URL, hops int, bodyHash uint64, newLinks []weburl.URL) {
	if t.off || len(newLinks) == 0 {
		return
	}
	u = u.WithoutFragment().WithoutCredentials()
	shape := shapeOf(u)
	t.mu.Lock()
	defer t.mu.Unlock()
	fruitful := false
	for _, link := range newLinks {
		link = link.WithoutFragment().WithoutCredentials()
		other := shapeOf(link)
		if other.pattern == shape.pattern {
			continue
		}
		fruitful = fruitful || other.isSimple()
		if other.kind != plain && (shape.isSimple() || shape.kind == list) {
			t.remember(t.hash(link.String(), vouched))
		}
	}
	if s, found := t.series.Get(shape.pattern); found && fruitful {
		s.since, s.barren = max(s.since, hops), 0
	}
	t.noteFacets(u, newLinks)
	t.noteFolder(u, bodyHash)
}

// mirrorDepth is how many folders above a page must hold the same page for it to be a mirror:
// a server that answers every path alike turns each relative link into a new folder.
const mirrorDepth = 2

func (t *Traps) noteFolder(u weburl.URL, bodyHash uint64) {
	folder, copies := u.Folder().String(), 0
	for above := range foldersAbove(u) {
		if n, found := t.known.Peek(t.hash(above, "") ^ bodyHash); found {
			copies = max(copies, n+1)
		}
	}
	t.known.Add(t.hash(folder, "")^bodyHash, copies)
	if copies > mirrorDepth {
		t.hasMirrors = true
		t.remember(t.hash(folder, mirror))
	}
}

func (t *Traps) mirrorAbove(u weburl.URL) (pattern string) {
	if !t.hasMirrors {
		return ""
	}
	for above := range foldersAbove(u) {
		if t.known.Contains(t.hash(above, mirror)) {
			return topFolder(u)
		}
	}
	return ""
}
