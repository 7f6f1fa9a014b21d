package store

import (
	"slices"

	"webvet/audit/result"
)

// mirrorBytes is the size of run up to which its records also stay in memory.
const mirrorBytes = 48 << 20

// mirror holds what a small run has written, which saves reading it back to settle it.
// A nil mirror holds nothing. Its records are shared with readers, so they never change.
type mirror struct {
	byID []*result.Record
	size int
}

func sizeOf(record *result.Record) int {
	if record == nil {
		return 0
	}
	const fixed = 512
	return fixed + len(record.URL) + len(record.Header) + len(record.Wire) + len(record.Own) + len(record.Site) + len(record.Summary) + len(record.Links)
}

// with returns the mirror with a copy of the record, or nil once the run has outgrown it.
func (m *mirror) with(record *result.Record) *mirror {
	if m == nil {
		return nil
	}
	if missing := int(record.ID) + 1 - len(m.byID); missing > 0 {
		m.byID = append(m.byID, make([]*result.Record, missing)...)
	}
	if m.size += sizeOf(record) - sizeOf(m.byID[record.ID]); m.size > mirrorBytes {
		return nil
	}
	kept := *record
	m.byID[record.ID] = &kept
	return m
}

func (m *mirror) judge(judgements []result.Judgement) {
	if m == nil {
		return
	}
	for _, j := range judgements {
		if int(j.Page) < len(m.byID) && m.byID[j.Page] != nil {
			judged := *m.byID[j.Page]
			m.size += len(j.Site) - len(judged.Site)
			judged.Counts, judged.Site = j.Counts, j.Site
			m.byID[j.Page] = &judged
		}
	}
}

func (m *mirror) records() []*result.Record {
	return slices.DeleteFunc(slices.Clone(m.byID), func(record *result.Record) bool { return record == nil })
}
