package audit

import (
	"slices"
	"strings"
	"sync"
	"time"
	"unique"

	"webvet/audit/result"
	"webvet/check"
	"webvet/scope"
	"webvet/scope/weburl"
)

// Entry is one URL of the run, as scope identifies it.
type Entry struct {
	facts check.Target
	// ID is the page's ID in the store. IDs are dense, from 1.
	ID int32
	// validated is true of the latest response.
	validated bool
	// linked is true once another page links here.
	linked bool
	// browsed facts came with the user's cookies, so a probe knows no better.
	browsed bool
}

// site holds the latest facts about every URL of the run. Links and issues stay in the store.
type site struct {
	scope *scope.Scope

	mu      sync.RWMutex
	entries map[string]*Entry
	lastID  int32
	// Entries and their URLs last as long as the run. In blocks they are less work for the collector.
	spare []Entry
	urls  strings.Builder
	// failures holds the failed requests of browsed pages.
	failures map[*Entry][]failure
}

func (s *site) init(scope *scope.Scope) {
	s.scope, s.entries, s.failures = scope, map[string]*Entry{}, map[*Entry][]failure{}
}

// variant keys a response that is not the page as anyone can request it, such as a POST's or a partial.
func variant(key, method string, partial bool) string {
	if partial {
		method += "+partial"
	}
	if method == "" {
		return key
	}
	return method + " " + key
}

// find needs the lock held. Most URLs are their own key, which saves parsing them.
func (s *site) find(url string) *Entry {
	if entry, ok := s.entries[url]; ok {
		return entry
	}
	u, err := weburl.Parse(url)
	if err != nil {
		return nil
	}
	_, key := s.scope.Locate(u)
	return s.entries[key]
}

// enter needs the write lock held.
func (s *site) enter(located weburl.URL, key string) *Entry {
	entry, ok := s.entries[key]
	if !ok {
		key = s.keep(key)
		url := key
		if url != located.String() {
			url = s.keep(located.String())
		}
		if len(s.spare) == 0 {
			s.spare = make([]Entry, 256)
		}
		s.lastID++
		entry, s.spare = &s.spare[0], s.spare[1:]
		*entry = Entry{ID: s.lastID, facts: check.Target{URL: url, Internal: s.scope.Internal(located)}}
		s.entries[key] = entry
	}
	return entry
}

func (s *site) keep(url string) string {
	if s.urls.Len()+len(url) > s.urls.Cap() {
		s.urls.Reset()
		s.urls.Grow(max(len(url), 32<<10))
	}
	s.urls.WriteString(url)
	return s.urls.String()[s.urls.Len()-len(url):]
}

// learn needs the write lock held.
func (e *Entry) learn(page *result.Page, summary *check.Summary) {
	url := e.facts.URL
	if url != page.URL {
		url = strings.Clone(page.URL)
	}
	e.facts = check.Target{
		URL: url, Location: strings.Clone(page.Location), MediaType: unique.Make(page.MediaType).Value(),
		Page: summary, Status: int16(page.Status), Verdict: page.Verdict,
		Internal: page.Traits.Has(result.Internal), Disallowed: page.Traits.Has(result.Disallowed), NoSniff: page.Traits.Has(result.NoSniff),
	}
	if page.Verdict != check.OK || page.Outcome == result.OverLimit {
		e.facts.Reason = page.Reason
	}
	e.validated = page.Outcome.Validated()
}

// Enter returns the entry of a URL, which it makes if need be, and the address to request.
func (a *Auditor) Enter(u weburl.URL) (*Entry, weburl.URL) {
	located, key := a.site.scope.Locate(u)
	located = located.WithoutFragment().WithoutCredentials()
	a.site.mu.Lock()
	defer a.site.mu.Unlock()
	return a.site.enter(located, key), located
}

// Refer returns the entry of each of a page's targets. One whose URL does not parse has nil.
func (a *Auditor) Refer(from *Entry, targets []result.Reference) []*Entry {
	entries := make([]*Entry, len(targets))
	a.site.mu.Lock()
	defer a.site.mu.Unlock()
	for i, target := range targets {
		entry, ok := a.site.entries[target.URL]
		if !ok {
			u, err := weburl.Parse(target.URL)
			if err != nil {
				continue
			}
			entry = a.site.enter(a.site.scope.Locate(u))
		}
		entry.linked = entry.linked || entry != from && target.Uses&leadingUses != 0
		entries[i] = entry
	}
	return entries
}

// Facts returns the latest facts about an entry.
func (a *Auditor) Facts(entry *Entry) check.Target {
	a.site.mu.RLock()
	defer a.site.mu.RUnlock()
	return entry.facts
}

// Validated reports whether checks ran on an entry's latest response.
func (a *Auditor) Validated(entry *Entry) bool {
	a.site.mu.RLock()
	defer a.site.mu.RUnlock()
	return entry.validated
}

// Browsed reports whether a browser's exchange has told what a probe could.
func (a *Auditor) Browsed(entry *Entry) bool {
	a.site.mu.RLock()
	defer a.site.mu.RUnlock()
	return entry.outranksProbes()
}

// outranksProbes is false of a broken target, so that fixing it clears its links.
func (e *Entry) outranksProbes() bool {
	return e.browsed && e.facts.Verdict != check.Broken && e.facts.Verdict != check.Pending
}

// Redirects returns an entry and the entries that its redirects are known to lead through.
// If they loop, the list ends where it would repeat itself.
func (a *Auditor) Redirects(from *Entry) (chain []*Entry, loops bool) {
	a.site.mu.RLock()
	defer a.site.mu.RUnlock()
	for at := from; at != nil && len(chain) <= check.MaxRedirects; at = a.site.find(at.facts.Location) {
		if slices.Contains(chain, at) {
			return chain, true
		}
		if chain = append(chain, at); at.facts.Verdict != check.Redirect {
			break
		}
	}
	return chain, false
}

// Commit makes an examination the latest word on an entry, and stores it.
func (a *Auditor) Commit(entry *Entry, found *Examination) {
	if others := otherNames(found.URL); others != nil && found.Outcome == result.Checked && !found.browsed {
		a.folding.Lock()
		defer a.folding.Unlock()
		a.foldIndex(found, others)
	}
	a.commit(entry, found)
}

func (a *Auditor) commit(entry *Entry, found *Examination) {
	a.site.mu.Lock()
	outranked := !found.browsed && entry.outranksProbes()
	if !outranked {
		entry.learn(&found.Page, found.Summary)
		entry.browsed = found.browsed
	}
	a.site.mu.Unlock()
	if !outranked {
		found.ID = entry.ID
		a.config.Recorder.Put(&found.Record, found.source)
		a.touch()
	}
	found.source = nil
}

// LeaveOut records that a URL is not requested, and why.
func (a *Auditor) LeaveOut(entry *Entry, u weburl.URL, why string, traits result.Traits) {
	a.Commit(entry, &Examination{Record: result.Record{Page: result.Page{
		URL: u.String(), Outcome: result.NotRequested, Verdict: check.Excluded, LeftOut: why, Seen: time.Now(),
		Traits: traits | result.Internal.If(a.site.scope.Internal(u)),
	}}})
}

// Restore enters the records of an unfinished run, before anything else is entered, and calls each with its entry.
func (a *Auditor) Restore(each func(*Entry, *result.Record)) error {
	for batch, err := range a.config.Recorder.Records() {
		if err != nil {
			return err
		}
		for _, record := range batch {
			u, err := weburl.Parse(record.URL)
			if err != nil {
				return err
			}
			_, key := a.site.scope.Locate(u)
			entry := &Entry{ID: record.ID}
			entry.learn(&record.Page, slices.Clone(record.Summary).Unpack())
			a.site.mu.Lock()
			a.site.entries[key], a.site.lastID = entry, record.ID
			a.site.mu.Unlock()
			if a.config.SkipIdentical && record.Outcome.Validated() {
				a.validatedBodies.Store(record.Body, record.URL)
			}
			each(entry, record)
		}
	}
	return nil
}

// Record returns what is stored of an entry.
func (a *Auditor) Record(entry *Entry) (*result.Record, error) {
	return a.config.Recorder.Record(entry.ID)
}
