package store

import (
	"database/sql"
	"errors"

	"webvet/audit/result"
)

const selectCause = "SELECT pages, issues, example, fault, page_ids FROM causes "

func scanCause(row scanner) (result.Cause, error) {
	var cause result.Cause
	var fault, pageIDs []byte
	if err := row.Scan(&cause.Pages, &cause.Issues, &cause.Example, &fault, &pageIDs); err != nil {
		return cause, err
	}
	faults := result.Packed[[]result.Fault](fault).Unpack()
	if len(faults) != 1 || len(faults[0].Occurrences) != 1 {
		return cause, errors.New("a cause is damaged")
	}
	cause.Fault, cause.PageIDs = faults[0], pageIDs
	return cause, nil
}

// Causes lists the causes of a run, ranked by severity and then by pages affected.
func (s *Store) Causes(run int64) ([]result.Cause, error) {
	return collect(s, scanCause, selectCause+"WHERE "+ofRun+" ORDER BY id", run)
}

// Cause returns one cause of a run.
func (s *Store) Cause(run int64, id result.CauseID) (result.Cause, error) {
	return one(s, "cause "+id.String(), scanCause, selectCause+"WHERE "+ofRun+" AND cause = ?2", run, int64(id))
}

func saveCauses(tx *sql.Tx, run int64, ranked []*result.Cause) error {
	if _, err := tx.Exec("DELETE FROM causes WHERE "+ofRun, run); err != nil {
		return err
	}
	insert, err := tx.Prepare("INSERT INTO causes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
	if err != nil {
		return err
	}
	for rank, c := range ranked {
		fault := result.Pack([]result.Fault{c.Fault})
		if _, err := insert.Exec(key(run, rank), int64(c.Cause), c.Rule, c.Severity, c.Pages, c.Issues, c.Example, []byte(fault), []byte(c.PageIDs)); err != nil {
			return err
		}
	}
	return nil
}
