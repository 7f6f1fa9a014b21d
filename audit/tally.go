package audit

import (
	"cmp"
	"slices"
	"strings"

	"webvet/audit/result"
	"webvet/check"
)

// tally sums records, which come by ascending ID, into causes and statistics.
type tally struct {
	stats  result.Stats
	causes map[result.CauseID]*cause
	// faults is reused from page to page.
	faults []result.Fault
}

type cause struct {
	result.Cause
	pageIDs []int32
	counts  result.Counts
	example exampleRank
}

// exampleRank picks the same example whatever the order of the crawl: a start page, or else the first by URL.
type exampleRank struct {
	severity check.Severity
	start    bool
	url      string
}

func (r exampleRank) beats(other exampleRank) bool {
	if r.severity != other.severity {
		return r.severity > other.severity
	}
	if r.start != other.start {
		return r.start
	}
	return r.url < other.url
}

func newTally() *tally {
	return &tally{causes: map[result.CauseID]*cause{}, stats: result.Stats{
		Families: map[string]result.Counts{}, Outcomes: map[result.Outcome]int{}, LeftOut: map[string]int{},
		Statuses: map[int]int{}, Types: map[string]int{},
	}}
}

// add takes a record with its current site faults, and returns its counts.
func (t *tally) add(record *result.Record, site result.Packed[[]result.Fault]) (counts result.Counts) {
	for _, packed := range [...]result.Packed[[]result.Fault]{record.Wire, record.Own, site} {
		packed.UnpackInto(&t.faults)
		counts.AddFaults(t.faults)
		for i := range t.faults {
			t.addFault(record, &t.faults[i])
		}
	}
	t.addPage(&record.Page, counts)
	return counts
}

// referrers holds, by page ID, the pages that link to each.
type referrers []result.Referrers

func newReferrers(lastID int32) referrers {
	r := make(referrers, lastID+1)
	room := make([]int32, len(r)*result.MaxReferrers)
	for id := range r {
		r[id].Pages, room = room[:0:result.MaxReferrers], room[result.MaxReferrers:]
	}
	return r
}

// add takes pages by ascending ID.
func (r referrers) add(from int32, targets []*Entry) {
	for _, target := range targets {
		if target == nil || target.ID == from || int(target.ID) >= len(r) {
			continue
		}
		to := &r[target.ID]
		if len(to.Pages) > 0 && to.Pages[len(to.Pages)-1] == from {
			continue
		}
		if to.Count++; to.Count <= result.MaxReferrers {
			to.Pages = append(to.Pages, from)
		}
	}
}

func (t *tally) addFault(record *result.Record, fault *result.Fault) {
	c := t.causes[fault.Cause]
	if c == nil {
		c = &cause{}
		t.causes[fault.Cause] = c
	}
	if rank := (exampleRank{fault.Severity, record.Traits.Has(result.Start), record.URL}); rank.beats(c.example) {
		example := *fault
		example.Occurrences = fault.Occurrences[:1]
		// A copy, since the fault's strings are slices of all the page's faults.
		c.Fault = result.Pack([]result.Fault{example}).Unpack()[0]
		c.example, c.Example = rank, record.ID
	}
	if len(c.pageIDs) == 0 || c.pageIDs[len(c.pageIDs)-1] != record.ID {
		c.pageIDs = append(c.pageIDs, record.ID)
	}
	c.counts.Add(fault.Severity, len(fault.Occurrences))
}

func (t *tally) addPage(page *result.Page, counts result.Counts) {
	stats := &t.stats
	stats.Outcomes[page.Outcome]++
	if page.LeftOut != "" {
		stats.LeftOut[page.LeftOut]++
	}
	if page.Outcome.Validated() {
		stats.Checked++
	}
	if page.Outcome == result.Checked && counts.Errors == 0 {
		stats.Valid++
	}
	switch page.Verdict {
	case check.OK:
		stats.Targets.OK++
	case check.Redirect:
		stats.Targets.Redirects++
	case check.Broken:
		stats.Targets.Broken++
	case check.Unverified:
		stats.Targets.Unverified++
	case check.Excluded:
		stats.Targets.Excluded++
	}
	if !page.Traits.Has(result.InScope) || page.Status == 0 {
		return
	}
	stats.Statuses[page.Status]++
	stats.Types[page.MediaType]++
	bucket, _ := slices.BinarySearch(result.TimeBounds[:], page.Duration)
	stats.Times[bucket]++
	if page.Size >= 0 {
		stats.Bytes += page.Size
		bucket, _ = slices.BinarySearch(result.SizeBounds[:], page.Size)
		stats.Sizes[bucket]++
	}
}

// rank ends the tally.
func (t *tally) rank() []*result.Cause {
	ranked := make([]*result.Cause, 0, len(t.causes))
	for _, c := range t.causes {
		c.Pages, c.PageIDs = len(c.pageIDs), result.Pack(c.pageIDs)
		c.Issues = c.counts.Total()
		family, _, _ := strings.Cut(c.Rule, "/")
		t.stats.Families[family], t.stats.Issues = t.stats.Families[family].Plus(c.counts), t.stats.Issues.Plus(c.counts)
		t.stats.Causes.Add(c.Severity, 1)
		ranked = append(ranked, &c.Cause)
	}
	slices.SortFunc(ranked, func(a, b *result.Cause) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Pages, a.Pages), cmp.Compare(b.Issues, a.Issues),
			strings.Compare(a.Rule, b.Rule), strings.Compare(a.Subject, b.Subject), strings.Compare(a.Context, b.Context))
	})
	return ranked
}
