package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/mattn/go-sqlite3"
)

// applicationID is "wvet", and marks the file as ours.
const applicationID = 0x77766574

// migrations only ever grow. A database's user_version is how many it has had.
var migrations = []string{`
CREATE TABLE runs (
	id        INTEGER PRIMARY KEY AUTOINCREMENT,
	heartbeat INTEGER NOT NULL, -- Unix milliseconds; tells a live run from a killed one
	data      TEXT NOT NULL     -- result.Run as JSON
);
-- In the next four tables, id is the run's ID << 32, plus a number within the run.
CREATE TABLE pages (
	id         INTEGER PRIMARY KEY,
	url        TEXT NOT NULL,
	outcome    TEXT NOT NULL,
	status     INTEGER NOT NULL,
	verdict    INTEGER NOT NULL,
	traits     INTEGER NOT NULL,
	errors     INTEGER NOT NULL,
	warnings   INTEGER NOT NULL,
	infos      INTEGER NOT NULL,
	size       INTEGER NOT NULL,
	duration   INTEGER NOT NULL, -- nanoseconds
	seen       INTEGER NOT NULL, -- Unix milliseconds
	hops       INTEGER NOT NULL,
	media_type TEXT NOT NULL,
	title      TEXT NOT NULL,
	method     TEXT NOT NULL,
	reason     TEXT NOT NULL,
	left_out   TEXT NOT NULL,
	location   TEXT NOT NULL,
	asked_by   TEXT NOT NULL,
	body       BLOB, -- bodies.hash
	site       BLOB  -- packed faults
);
CREATE TABLE details (
	id   INTEGER PRIMARY KEY, -- as in pages
	data BLOB NOT NULL        -- headers, issues, anchors and links, packed and compressed
);
CREATE TABLE causes (
	id       INTEGER PRIMARY KEY, -- numbered by rank
	cause    INTEGER NOT NULL,
	rule     TEXT NOT NULL,
	severity INTEGER NOT NULL,
	pages    INTEGER NOT NULL,
	issues   INTEGER NOT NULL,
	example  INTEGER NOT NULL,
	fault    BLOB NOT NULL,
	page_ids BLOB NOT NULL
);
CREATE TABLE referrers (
	id   INTEGER PRIMARY KEY, -- numbered by block of pages
	data BLOB NOT NULL
);
CREATE TABLE bodies (
	hash BLOB NOT NULL UNIQUE,
	data BLOB NOT NULL -- UTF-8, compressed by S2
);
CREATE TABLE changes (
	revision INTEGER PRIMARY KEY AUTOINCREMENT,
	id       INTEGER NOT NULL UNIQUE -- the run's ID << 32, plus the number of a block of pages
);`,
}

type querier interface {
	QueryRow(string, ...any) *sql.Row
}

// formatOf refuses a database that is not ours to change.
func formatOf(db querier) (version int, err error) {
	var application, objects int
	err = db.QueryRow(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&version, &application, &objects)
	switch {
	case err != nil:
		return 0, err
	case application != applicationID && (objects > 0 || version > 0):
		return 0, errors.New("it belongs to another program and was left as it is: name another with --db")
	case version > len(migrations):
		return 0, fmt.Errorf("a newer webvet wrote it (format %d; this one knows %d): upgrade webvet, or name another with --db", version, len(migrations))
	}
	return version, nil
}

func (s *Store) migrate() error {
	version, err := formatOf(s.db)
	if err != nil || version == len(migrations) {
		return err
	}
	if err := s.useWAL(); err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error {
		// Another process may have come first.
		version, err := formatOf(tx)
		if err != nil {
			return err
		}
		for _, migration := range migrations[version:] {
			if _, err := tx.Exec(migration); err != nil {
				return err
			}
		}
		_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations)))
		return err
	})
}

// useWAL retries, since the busy time-out does not cover a change of journal mode.
func (s *Store) useWAL() (err error) {
	for range 200 {
		_, err = s.db.Exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL")
		if cause, ok := errors.AsType[sqlite3.Error](err); !ok || cause.Code != sqlite3.ErrBusy {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}
