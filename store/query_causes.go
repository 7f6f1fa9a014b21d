package store

import (
	"webvet/audit/result"
	"webvet/check"
)

// CauseFilter narrows a list of causes. Its zero value takes all.
type CauseFilter struct {
	Severity check.Severity
	// Rule is a rule's ID or a family.
	Rule string
	// NotIn and AlsoIn name another run that must lack the cause, or have it.
	NotIn, AlsoIn int64
}

const causesFiltered = "WHERE " + ofRun + ` AND ?2 IN (0, severity)
	AND (?3 IN ('', rule) OR substr(rule, 1, length(?3) + 1) = ?3 || '/')
	AND (?4 = 0 OR cause NOT IN (SELECT cause FROM causes WHERE id BETWEEN ?4 << 32 AND (?4 << 32) + 0xffffffff))
	AND (?5 = 0 OR cause IN (SELECT cause FROM causes WHERE id BETWEEN ?5 << 32 AND (?5 << 32) + 0xffffffff))`

func (f CauseFilter) values(run int64, more ...any) []any {
	return append([]any{run, int64(f.Severity), f.Rule, f.NotIn, f.AlsoIn}, more...)
}

// FindCauses returns a stretch of the ranked causes that pass a filter. A negative limit is none.
func (s *Store) FindCauses(run int64, filter CauseFilter, offset, limit int) ([]result.Cause, error) {
	return collect(s, scanCause, selectCause+causesFiltered+" ORDER BY id LIMIT ?6 OFFSET ?7", filter.values(run, limit, offset)...)
}

// CountCauses counts the causes that pass a filter.
func (s *Store) CountCauses(run int64, filter CauseFilter) (int, error) {
	return one(s, "the causes", scanValue[int], "SELECT count(*) FROM causes "+causesFiltered, filter.values(run)...)
}

// CausesByRule counts the causes of each rule of a family.
func (s *Store) CausesByRule(run int64, family string) (map[string]int, error) {
	return tallies[string](s, "SELECT rule, count(*) FROM causes "+causesFiltered+" GROUP BY rule", CauseFilter{Rule: family}.values(run)...)
}

// PagesOfCauses returns the number of pages of each of these causes that is on at least so many.
func (s *Store) PagesOfCauses(run int64, ids []result.CauseID, least int) (map[result.CauseID]int, error) {
	keys := make([]int64, len(ids))
	for i, id := range ids {
		keys[i] = int64(id)
	}
	stored, err := tallies[int64](s, "SELECT cause, pages FROM causes WHERE "+ofRun+
		" AND pages >= ?2 AND cause IN (SELECT value FROM json_each(?3))", run, least, jsonList(keys))
	pages := make(map[result.CauseID]int, len(stored))
	for id, n := range stored {
		pages[result.CauseID(id)] = n
	}
	return pages, err
}

// tallies reads rows of a key and a count.
func tallies[K comparable](s *Store, query string, args ...any) (map[K]int, error) {
	counts := map[K]int{}
	_, err := collect(s, func(row scanner) (key K, err error) {
		var n int
		err = row.Scan(&key, &n)
		counts[key] = n
		return key, err
	}, query, args...)
	return counts, err
}
