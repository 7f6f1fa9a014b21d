package audit

import (
	"cmp"
	"net/http"
	"slices"
	"sync"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

// view is the check.Site of one judging of the run. Its methods need the site's lock held.
type view struct {
	site *site
	// prefix is what Short leaves out.
	prefix string
	whole  bool
	twins  [check.SameBody + 1]func() map[uint64]twins
}

// newView makes a view that knows no twins, since finding them takes a walk over the whole site.
func (a *Auditor) newView(run *result.Run) *view {
	return &view{site: &a.site, prefix: run.Site, whole: a.whole.Load()}
}

// withTwins lets the view find the twins of one page, or of all if that is nil.
func (v *view) withTwins(of *check.Summary) *view {
	for trait := range v.twins {
		v.twins[trait] = sync.OnceValue(func() map[uint64]twins { return v.findTwins(check.Trait(trait), of) })
	}
	return v
}

type twins struct {
	count int
	first *check.Target
}

func (v *view) Target(url string) *check.Target {
	if entry := v.site.find(url); entry != nil {
		return &entry.facts
	}
	return &check.Target{URL: url}
}

func (v *view) Linked(target *check.Target) bool {
	entry := v.site.find(target.URL)
	return entry != nil && entry.linked
}

func (v *view) Whole() bool { return v.whole }

func (v *view) Short(url string) string { return result.Short(v.prefix, url) }

func (v *view) Twins(of *check.Target, trait check.Trait) (others int, first *check.Target) {
	if v.twins[trait] == nil {
		return 0, nil
	}
	group, ok := v.twins[trait]()[hashOf(of.Page, trait)]
	if !ok || !v.standsAlone(of) {
		return 0, nil
	}
	return group.count - 1, group.first
}

func hashOf(s *check.Summary, trait check.Trait) uint64 {
	return [...]uint64{check.SameTitle: s.Title, check.SameDescription: s.Description, check.SameBody: s.Body}[trait]
}

// standsAlone reports whether a target is a page that a search engine would list by itself.
func (v *view) standsAlone(target *check.Target) bool {
	s := target.Page
	if s == nil || s.Partial || s.NoIndex || s.Kind != page.HTML && s.Kind != page.XHTML || target.Status != http.StatusOK {
		return false
	}
	entry := v.site.find(target.URL)
	return entry != nil && &entry.facts == target && entry.validated && (s.Canonical == "" || v.site.find(s.Canonical) == entry)
}

// findTwins sorts rather than maps, since nearly all hashes are unique and there may be a million.
func (v *view) findTwins(trait check.Trait, of *check.Summary) map[uint64]twins {
	type hashed struct {
		hash   uint64
		target *check.Target
	}
	var pages []hashed
	if of == nil {
		pages = make([]hashed, 0, len(v.site.entries))
	}
	for _, entry := range v.site.entries {
		if !entry.validated || entry.facts.Page == nil {
			continue
		}
		if hash := hashOf(entry.facts.Page, trait); hash != 0 && (of == nil || hash == hashOf(of, trait)) {
			pages = append(pages, hashed{hash, &entry.facts})
		}
	}
	slices.SortFunc(pages, func(a, b hashed) int { return cmp.Compare(a.hash, b.hash) })
	groups := map[uint64]twins{}
	for i, p := range pages {
		shared := i > 0 && pages[i-1].hash == p.hash || i+1 < len(pages) && pages[i+1].hash == p.hash
		if !shared || !v.standsAlone(p.target) {
			continue
		}
		group := groups[p.hash]
		if group.count++; group.first == nil || p.target.URL < group.first.URL {
			group.first = p.target
		}
		groups[p.hash] = group
	}
	return groups
}
