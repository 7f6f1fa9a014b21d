package store

import (
	"database/sql"

	"webvet/audit/result"
	"webvet/check"
)

// Archive finds the validated pages of an earlier run by their URL.
type Archive struct {
	read *sql.Stmt
	// keys is by the URL's hash, to stay small for a million pages.
	keys map[uint64]int64
}

// Archive opens the archive of a run. It is closed with the store.
func (s *Store) Archive(run int64) (*Archive, error) {
	a := &Archive{keys: map[uint64]int64{}}
	_, err := collect(s, func(row scanner) (struct{}, error) {
		var id int64
		var url string
		err := row.Scan(&id, &url)
		a.keys[check.Hash(url)] = id
		return struct{}{}, err
	}, "SELECT id, url FROM pages WHERE "+ofRun+" AND outcome = ?2", run, result.Checked)
	if err != nil {
		return nil, err
	}
	a.read, err = s.db.Prepare(selectRecord + "WHERE id = ?")
	return a, s.explain(err)
}

// Earlier returns the record of a URL, or nil. One that cannot be read counts as absent, and is made anew.
func (a *Archive) Earlier(url string) *result.Record {
	id, ok := a.keys[check.Hash(url)]
	if !ok {
		return nil
	}
	record, err := scanRecord(a.read.QueryRow(id))
	if err != nil || record.URL != url {
		return nil
	}
	return record
}
