package store

import (
	"database/sql"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"webvet/audit/result"
)

const (
	// writeEvery is the most that a killed process loses.
	writeEvery = 200 * time.Millisecond
	// writeAt starts a batch early; at waitAt, Put waits for the writer.
	writeAt, waitAt = 1 << 20, 32 << 20
	referrersPerRow = 256
)

// Recorder writes one run, in batches. After a failure it drops what it is given, and Err says why.
type Recorder struct {
	store *Store
	run   int64

	// writing keeps batches in order.
	writing  sync.Mutex
	lastBeat time.Time
	// spareRoom is that of the batch before, which the next one takes over.
	spareRoom []byte

	mu     sync.Mutex
	queue  []row
	queued int
	room   []byte
	mirror *mirror
	err    error

	nudge, stop, stopped, failed chan struct{}
}

// row is a record that is ready for the writer, so that callers share the work of compressing.
type row struct {
	id            int32
	page          []any
	details, body []byte
	bodyID        []byte
}

// Begin starts to record a run. One without an ID gets a new one; one with an ID goes on.
func (s *Store) Begin(run *result.Run) (*Recorder, error) {
	isNew := run.ID == 0
	if err := s.transact(func(tx *sql.Tx) error { return saveRun(tx, run) }); err != nil {
		return nil, s.explain(err)
	}
	r := &Recorder{
		store: s, run: run.ID, lastBeat: time.Now(),
		nudge: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{}), failed: make(chan struct{}),
	}
	if isNew {
		r.mirror = &mirror{}
	}
	go r.keepWriting()
	return r, nil
}

// Put queues a record, which replaces any with its ID. Source is nil if the record's body is stored already.
func (r *Recorder) Put(record *result.Record, source []byte) {
	next := row{id: record.ID}
	if record.Body != (result.BodyID{}) {
		next.bodyID = slices.Clone(record.Body[:])
	}
	next.page = pageValues(r.run, &record.Page, next.bodyID, record.Site)
	details, body := packDetails(record), compress(source)
	defer buffers.Put(details)
	defer buffers.Put(body)

	r.mu.Lock()
	next.details, next.body = r.keep(*details), r.keep(*body)
	r.queue, r.mirror = append(r.queue, next), r.mirror.with(record)
	r.queued += len(next.details) + len(next.body) + 512
	queued := r.queued
	r.mu.Unlock()
	if queued >= waitAt {
		_ = r.Flush() // kept for Err
	} else if queued >= writeAt {
		r.wakeWriter()
	}
}

// keep copies data into the batch's room. It needs the lock held.
func (r *Recorder) keep(data []byte) []byte {
	if len(data) == 0 {
		return nil
	}
	if len(data) > cap(r.room)-len(r.room) {
		r.room = make([]byte, 0, max(len(data), 2*writeAt))
	}
	r.room = append(r.room, data...)
	return r.room[len(r.room)-len(data):]
}

func (r *Recorder) wakeWriter() {
	select {
	case r.nudge <- struct{}{}:
	default:
	}
}

func (r *Recorder) keepWriting() {
	defer close(r.stopped)
	ticker := time.NewTicker(writeEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-r.nudge:
		case <-r.stop:
			return
		}
		_ = r.Flush() // kept for Err
	}
}

// Flush writes all that was put.
func (r *Recorder) Flush() error { return r.Judge(nil) }

// Judge writes all that was put, and then updates pages.
func (r *Recorder) Judge(judgements []result.Judgement) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	r.mu.Lock()
	batch := r.queue
	r.queue, r.queued = nil, 0
	if r.room, r.spareRoom = r.spareRoom[:0], r.room; cap(r.spareRoom) > 2*writeAt {
		r.spareRoom = nil
	}
	r.mirror.judge(judgements)
	r.mu.Unlock()
	if len(batch)+len(judgements) == 0 && time.Since(r.lastBeat) < heartbeatEvery {
		return r.Err()
	}
	return r.write(func(tx *sql.Tx) error {
		r.lastBeat = time.Now()
		if _, err := tx.Exec("UPDATE runs SET heartbeat = ? WHERE id = ?", r.lastBeat.UnixMilli(), r.run); err != nil {
			return err
		}
		if err := noteChanges(tx, r.run, batch, func(r row) int32 { return r.id }); err != nil {
			return err
		}
		if err := saveRows(tx, batch); err != nil {
			return err
		}
		return saveJudgements(tx, r.run, judgements)
	})
}

func saveJudgements(tx *sql.Tx, run int64, judgements []result.Judgement) error {
	if len(judgements) == 0 {
		return nil
	}
	update, err := tx.Prepare("UPDATE pages SET errors = ?, warnings = ?, infos = ?, site = ? WHERE id = ?")
	if err != nil {
		return err
	}
	for _, j := range judgements {
		if _, err := update.Exec(j.Counts.Errors, j.Counts.Warnings, j.Counts.Infos, []byte(j.Site), key(run, j.Page)); err != nil {
			return err
		}
	}
	return noteChanges(tx, run, judgements, func(j result.Judgement) int32 { return j.Page })
}

func saveRows(tx *sql.Tx, batch []row) error {
	if len(batch) == 0 {
		return nil
	}
	var statements [4]*sql.Stmt
	for i, query := range []string{
		"REPLACE INTO pages (" + pageColumns + ", body, site) VALUES (?" + strings.Repeat(", ?", len(batch[0].page)-1) + ")",
		"REPLACE INTO details VALUES (?, ?)",
		"DELETE FROM details WHERE id = ?",
		"INSERT OR IGNORE INTO bodies VALUES (?, ?)",
	} {
		var err error
		if statements[i], err = tx.Prepare(query); err != nil {
			return err
		}
	}
	putPage, putDetails, dropDetails, putBody := statements[0], statements[1], statements[2], statements[3]
	for _, row := range batch {
		_, err := putPage.Exec(row.page...)
		if err == nil && row.details != nil {
			_, err = putDetails.Exec(row.page[0], row.details)
		} else if err == nil {
			_, err = dropDetails.Exec(row.page[0])
		}
		if err == nil && row.body != nil {
			_, err = putBody.Exec(row.bodyID, row.body)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Recorder) write(work func(*sql.Tx) error) error {
	if err := r.Err(); err != nil {
		return err
	}
	err := r.store.explain(r.store.transact(work))
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.err == nil {
			r.err = err
			close(r.failed)
		}
	}
	return err
}

// Failed is closed when a write fails.
func (r *Recorder) Failed() <-chan struct{} { return r.failed }

// Err returns the failure that ended the recording, or nil.
func (r *Recorder) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// Records yields all that was put, in batches by ascending ID. The records must not be changed.
func (r *Recorder) Records() iter.Seq2[[]*result.Record, error] {
	return func(yield func([]*result.Record, error) bool) {
		if records, ok := r.mirrored(); ok {
			r.wakeWriter()
			for batch := range slices.Chunk(records, recordsAtOnce) {
				if !yield(batch, nil) {
					return
				}
			}
		} else if err := r.Flush(); err != nil {
			yield(nil, err)
		} else {
			r.store.Records(r.run)(yield)
		}
	}
}

func (r *Recorder) mirrored() (records []*result.Record, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.mirror == nil {
		return nil, false
	}
	return r.mirror.records(), true
}

// Record returns a page of the run, as it was last put.
func (r *Recorder) Record(id int32) (*result.Record, error) {
	if err := r.Flush(); err != nil {
		return nil, err
	}
	return r.store.Record(r.run, id)
}

// Sum replaces the run, its ranked causes and, by page ID, the referrers of its pages.
func (r *Recorder) Sum(run *result.Run, ranked []*result.Cause, referrers []result.Referrers) error {
	return r.write(func(tx *sql.Tx) error {
		for first := 0; first < len(referrers); first += referrersPerRow {
			block := result.Pack(referrers[first:min(first+referrersPerRow, len(referrers))])
			if _, err := tx.Exec("REPLACE INTO referrers VALUES (?, ?)", key(r.run, first/referrersPerRow), []byte(block)); err != nil {
				return err
			}
		}
		if err := saveCauses(tx, r.run, ranked); err != nil {
			return err
		}
		return saveRun(tx, run)
	})
}

// Close writes what is left.
func (r *Recorder) Close() error {
	close(r.stop)
	<-r.stopped
	return r.Flush()
}
