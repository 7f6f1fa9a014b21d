package store

import (
	"database/sql"
	"fmt"
	"time"

	"webvet/audit/result"
)

// Changes are noted by block of pages, so that a batch of writes costs only a few rows more.
const (
	pagesPerBlock = 64
	// noBlock stands for the run itself and its causes.
	noBlock = 1<<31 - 1
)

func noteChange(tx *sql.Tx, run int64, block int32) error {
	_, err := tx.Exec("REPLACE INTO changes (id) VALUES (?)", key(run, block))
	return err
}

func noteChanges[T any](tx *sql.Tx, run int64, changed []T, pageOf func(T) int32) error {
	noted := map[int32]bool{}
	for _, item := range changed {
		if block := pageOf(item) / pagesPerBlock; !noted[block] {
			noted[block] = true
			if err := noteChange(tx, run, block); err != nil {
				return err
			}
		}
	}
	return nil
}

// Version returns a text that changes whenever a run is written to, deleted or found dead, by any process.
func (s *Store) Version() (string, error) {
	return one(s, "the version", scanValue[string], `SELECT format('%d.%d.%d', (SELECT max(revision) FROM changes),
		count(*), total(heartbeat > ?)) FROM runs`, time.Now().Add(-deadAfter).UnixMilli())
}

// PageRow is a page with the number of its source, as Search returns it. Zero is no source.
type PageRow struct {
	result.Page
	Source int64
}

func scanPageRow(row scanner) (p *PageRow, err error) {
	p = &PageRow{}
	p.Page, err = scanPageAnd(row, &p.Source)
	return p, err
}

// PagesSince returns the pages of a run that changed after a revision, with some of their
// neighbours, and the revision to ask with next time. Revision zero gives every page.
func (s *Store) PagesSince(run, revision int64) (pages []*PageRow, latest int64, err error) {
	latest, err = one(s, "the revision", scanValue[int64], "SELECT coalesce(max(revision), 0) FROM changes WHERE "+ofRun, run)
	if err != nil || latest == revision {
		return nil, revision, err
	}
	pages, err = collect(s, scanPageRow, fmt.Sprintf(`SELECT %s, coalesce((SELECT rowid FROM bodies WHERE hash = body), 0)
		FROM (SELECT (?1 << 32) + (id & 0xffffffff) * ?3 AS first FROM changes WHERE %s AND revision > ?2 AND id != ?4)
		CROSS JOIN pages ON id >= first AND id < first + ?3`, pageColumns, ofRun), run, revision, pagesPerBlock, key(run, noBlock))
	return pages, latest, err
}
