// Package store keeps runs in SQLite. It holds all the SQL and no policy.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
)

// ErrNotFound is wrapped by the error for a run, page or cause that is not stored.
var ErrNotFound = errors.New("not found")

// Store is an open database. Several processes may have the same one open.
type Store struct {
	db   *sql.DB
	name string
}

// options makes every transaction take the write lock at once, since SQLite cannot wait for it midway.
const options = "?_txlock=immediate&_busy_timeout=30000&_synchronous=NORMAL"

// Open opens the database at path, and makes it if there is none.
func Open(path string) (*Store, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the folder for the database: %w", err)
	}
	// SQLite would make the file readable by all. Its side files copy this mode.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot make the database: %w", err)
	}
	return OpenExisting(path)
}

// OpenExisting opens the database at path.
func OpenExisting(path string) (*Store, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no database at %s: run \"webvet crawl\" or \"webvet proxy\" first, or name one with --db", path)
	}
	return open("file:"+url.PathEscape(path)+options+"&mode=rw", path, 0)
}

// Scratch opens a database that is gone when it is closed.
func Scratch() (*Store, error) {
	// Each connection to :memory: has a database of its own.
	return open(":memory:"+options, "in memory", 1)
}

// connector opens connections with a short write-ahead log. Checkpoints then keep up with a crawl,
// in the writer's time, where a long log would be copied while the user waits for webvet to exit.
type connector string

func (source connector) Connect(context.Context) (driver.Conn, error) {
	return source.Driver().Open(string(source))
}

func (connector) Driver() driver.Driver {
	return &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		_, err := conn.Exec("PRAGMA wal_autocheckpoint = 128", nil)
		return err
	}}
}

func open(source, name string, connections int) (*Store, error) {
	db := sql.OpenDB(connector(source))
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(8)
	s := &Store{db: db, name: name}
	if err := s.migrate(); err != nil {
		return nil, errors.Join(s.explain(err), db.Close())
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.explain(s.db.Close()) }

// explain names the database, and says what to do about the failures that a user can mend.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	advice := ""
	if cause, ok := errors.AsType[sqlite3.Error](err); ok {
		switch cause.Code {
		case sqlite3.ErrNotADB, sqlite3.ErrCorrupt:
			advice = "; it was left as it is: move it away, or name another with --db"
		case sqlite3.ErrFull:
			advice = "; free some space"
		case sqlite3.ErrReadonly, sqlite3.ErrCantOpen:
			advice = "; webvet must be able to write to it and to its folder"
		}
	}
	return fmt.Errorf("database %s: %w%s", s.name, err, advice)
}

func (s *Store) transact(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has often rolled back already
		return err
	}
	return tx.Commit()
}

type scanner interface{ Scan(...any) error }

// collect reads all the rows of a query, so that no cursor stays open while a caller works.
func collect[T any](s *Store, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var items []T
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, s.explain(err)
		}
		items = append(items, item)
	}
	return items, s.explain(rows.Err())
}

// one reads the first row of a query; what names it if there is none.
func one[T any](s *Store, what string, scan func(scanner) (T, error), query string, args ...any) (T, error) {
	item, err := scan(s.db.QueryRow(query, args...))
	if errors.Is(err, sql.ErrNoRows) {
		return item, fmt.Errorf("%s was %w in %s", what, ErrNotFound, s.name)
	}
	return item, s.explain(err)
}

func scanValue[T any](row scanner) (value T, err error) {
	err = row.Scan(&value)
	return value, err
}

// key joins a run and a number within it into a row ID, so that a run's rows lie together without an index.
func key[N int | int32](run int64, n N) int64 { return run<<32 | int64(n) }

// ofRun is the condition for the rows of the run in the first parameter.
const ofRun = "id BETWEEN ?1 << 32 AND (?1 << 32) + 0xffffffff"
