package store

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"webvet/audit/result"
)

const (
	heartbeatEvery = 500 * time.Millisecond
	// deadAfter allows for a process that is starved or waits for the write lock.
	deadAfter = 10 * time.Second
)

const selectRun = "SELECT id, heartbeat, data FROM runs "

func scanRun(row scanner) (*result.Run, error) {
	var id, heartbeat int64
	var data []byte
	if err := row.Scan(&id, &heartbeat, &data); err != nil {
		return nil, err
	}
	run := &result.Run{}
	if err := json.Unmarshal(data, run); err != nil {
		return nil, fmt.Errorf("run %d is damaged: %w", id, err)
	}
	run.ID = id
	if last := time.UnixMilli(heartbeat); run.State == result.Running && time.Since(last) > deadAfter {
		run.State, run.Ended, run.Incomplete = result.Stopped, last, "webvet was killed before the run ended"
	}
	return run, nil
}

// Runs lists the runs, the latest first.
func (s *Store) Runs() ([]*result.Run, error) {
	return collect(s, scanRun, selectRun+"ORDER BY id DESC")
}

// Run returns one run; ID 0 is the latest.
func (s *Store) Run(id int64) (*result.Run, error) {
	if id == 0 {
		return one(s, "a run", scanRun, selectRun+"ORDER BY id DESC LIMIT 1")
	}
	return one(s, fmt.Sprint("run ", id), scanRun, selectRun+"WHERE id = ?", id)
}

// LastCrawl returns the latest crawl whose analyses were made with these settings; "" takes any settings.
func (s *Store) LastCrawl(settings string) (*result.Run, error) {
	return one(s, "a crawl", scanRun, selectRun+`WHERE data ->> 'command' = 'crawl'
		AND ?1 IN ('', data ->> 'settings') ORDER BY id DESC LIMIT 1`, settings)
}

// LastUnfinishedCrawl returns the latest crawl that did not reach its end.
func (s *Store) LastUnfinishedCrawl() (*result.Run, error) {
	return one(s, "an unfinished crawl", scanRun, selectRun+`WHERE data ->> 'command' = 'crawl'
		AND data ->> 'state' != 'finished' ORDER BY id DESC LIMIT 1`)
}

// Alive reports whether a process is recording the run. It may watch the run for two seconds.
func (s *Store) Alive(run *result.Run) (bool, error) {
	if run.State != result.Running {
		return false, nil
	}
	var first int64
	for {
		beat, err := one(s, "the run", scanValue[int64], "SELECT heartbeat FROM runs WHERE id = ?", run.ID)
		switch {
		case err != nil || time.Since(time.UnixMilli(beat)).Abs() > 4*heartbeatEvery:
			return false, err
		case first != 0 && beat != first:
			return true, nil
		}
		first = beat
		time.Sleep(heartbeatEvery / 5)
	}
}

func saveRun(tx *sql.Tx, run *result.Run) error {
	data, err := json.Marshal(run)
	if err != nil {
		return err
	}
	err = tx.QueryRow("REPLACE INTO runs VALUES (nullif(?, 0), ?, ?) RETURNING id",
		run.ID, time.Now().UnixMilli(), string(data)).Scan(&run.ID)
	if err != nil {
		return err
	}
	return noteChange(tx, run.ID, noBlock)
}

// runTables are the tables whose rows belong to one run.
var runTables = []string{"pages", "details", "causes", "referrers", "changes"}

// DeleteRun removes a run, and the sources that no other run has.
func (s *Store) DeleteRun(id int64) error {
	return s.explain(s.transact(func(tx *sql.Tx) error {
		// Pages from behind a login must not linger in free space.
		if _, err := tx.Exec("PRAGMA secure_delete = ON"); err != nil {
			return err
		}
		for _, table := range runTables {
			if _, err := tx.Exec("DELETE FROM "+table+" WHERE "+ofRun, id); err != nil {
				return err
			}
		}
		// The search index cannot forget single sources. It is built anew when it is next needed.
		_, err := tx.Exec(`DELETE FROM runs WHERE id = ?;
			DROP TABLE IF EXISTS texts;
			DELETE FROM bodies WHERE hash NOT IN (SELECT body FROM pages WHERE body IS NOT NULL)`, id)
		return err
	}))
}
