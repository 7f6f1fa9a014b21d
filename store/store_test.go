package store

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"webvet/audit/result"
	"webvet/check"
)

func openAt(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func sampleRecord(id int32) *result.Record {
	return &result.Record{
		Page: result.Page{
			ID: id, URL: fmt.Sprint("https://example.com/", id), Method: "POST", Outcome: result.Checked, Reason: "r", LeftOut: "l", Status: 200,
			Verdict: check.OK, MediaType: "text/html", Location: "to", Title: "'); DROP TABLE pages; --", AskedBy: "by", Size: 5, Duration: 7,
			Seen: time.UnixMilli(1e12), Hops: 2, Traits: result.InScope, Counts: result.Counts{Errors: 1, Warnings: 2, Infos: 3},
		},
		Body: result.BodyID{byte(id), 1}, Header: []byte("h"), Wire: []byte("w"), Own: []byte("o"), Site: []byte("s"), Summary: []byte("u"), Links: []byte("k"),
	}
}

func recordRun(s *Store, pages int32) (*result.Run, error) {
	run := &result.Run{Command: "crawl", State: result.Finished}
	recorder, err := s.Begin(run)
	if err != nil {
		return nil, err
	}
	for id := range pages {
		recorder.Put(sampleRecord(id+1), fmt.Append(nil, "source ", byte(id+1)))
	}
	return run, recorder.Close()
}

func TestSeveralWritersShareANewDatabase(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd name?#%.db")
	var writers sync.WaitGroup
	for range 6 {
		writers.Go(func() {
			s, err := Open(path)
			if err == nil {
				_, err = recordRun(s, 200)
				err = errors.Join(err, s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()

	s := openAt(t, path)
	for run := range int64(6) {
		read := 0
		for record, err := range s.RecordsByURL(run + 1) {
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(sampleRecord(record.ID), record); diff != "" {
				t.Fatal(diff)
			}
			read++
		}
		if read != 200 {
			t.Errorf("run %d has %d pages, want 200", run+1, read)
		}
	}
}

func TestDeletingARunKeepsTheSourcesOfOthers(t *testing.T) {
	s := openAt(t, filepath.Join(t.TempDir(), "db"))
	for _, pages := range []int32{2, 1} {
		if _, err := recordRun(s, pages); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.DeleteRun(1); err != nil {
		t.Fatal(err)
	}
	if source, err := s.Source(sampleRecord(1).Body); source != "source 1" {
		t.Errorf("the shared source is %q: %v", source, err)
	}
	if _, err := s.Source(sampleRecord(2).Body); !errors.Is(err, ErrNotFound) {
		t.Errorf("the deleted run's own source gives %v", err)
	}
}

func TestADatabaseThatIsNotOursIsLeftAlone(t *testing.T) {
	for want, statements := range map[string]string{
		"another program": "CREATE TABLE runs (x)",
		"a newer webvet":  fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations)+1),
	} {
		path := filepath.Join(t.TempDir(), "db")
		db, _ := sql.Open("sqlite3", path)
		if _, err := db.Exec(statements); errors.Join(err, db.Close()) != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("the file of %s was changed", want)
		}
	}
}

func TestAFullDiskEndsTheRecordingAndDamagesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	s := openAt(t, path)
	s.db.SetMaxOpenConns(1)
	if _, err := recordRun(s, 3); err != nil {
		t.Fatal(err)
	}
	if _, err := s.db.Exec("PRAGMA max_page_count = 40"); err != nil {
		t.Fatal(err)
	}
	recorder, err := s.Begin(&result.Run{})
	if err != nil {
		t.Fatal(err)
	}
	noise := make([]byte, 2<<20)
	rand.Read(noise)
	recorder.Put(sampleRecord(9), noise)
	<-recorder.Failed()
	if err := recorder.Close(); err == nil || !strings.Contains(err.Error(), "free some space") {
		t.Errorf("got %v", err)
	}

	again := openAt(t, path)
	integrity, err := one(again, "", scanValue[string], "PRAGMA integrity_check")
	if _, readErr := again.Record(1, 3); integrity != "ok" || errors.Join(err, readErr) != nil {
		t.Errorf("integrity %q, %v, %v", integrity, err, readErr)
	}
}

func TestAKilledRunIsToldFromALiveOne(t *testing.T) {
	s := openAt(t, filepath.Join(t.TempDir(), "db"))
	run := &result.Run{State: result.Running}
	recorder, err := s.Begin(run)
	if err != nil {
		t.Fatal(err)
	}
	if alive, err := s.Alive(run); !alive {
		t.Errorf("a recorded run is not alive: %v", err)
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := s.db.Exec("UPDATE runs SET heartbeat = heartbeat - 60000"); err != nil {
		t.Fatal(err)
	}
	if killed, err := s.Run(0); err != nil || killed.State != result.Stopped || killed.Incomplete == "" {
		t.Errorf("got %+v, %v", killed, err)
	}
}
