package store

import "webvet/audit/result"

// WorstPages returns the pages with the most errors, and then the most warnings.
func (s *Store) WorstPages(run int64, limit int) ([]result.Page, error) {
	const order = " ORDER BY errors DESC, warnings DESC, infos DESC, id"
	return collect(s, scanPage, "SELECT "+pageColumns+" FROM pages WHERE id IN (SELECT id FROM pages WHERE "+ofRun+
		" AND errors + warnings > 0"+order+" LIMIT ?2)"+order, run, limit)
}
