package store

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"webvet/audit/result"
)

func TestTheMirrorSaysWhatTheDatabaseSays(t *testing.T) {
	s, err := Scratch()
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	run := &result.Run{}
	recorder, err := s.Begin(run)
	if err != nil {
		t.Fatal(err)
	}
	defer recorder.Close()
	all := func(batches func(func([]*result.Record, error) bool)) (records []*result.Record) {
		for batch, err := range batches {
			if err != nil {
				t.Fatal(err)
			}
			records = append(records, batch...)
		}
		return records
	}
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 600 {
		id, counts := random.Int32N(200)+1, result.Counts{Errors: step}
		if step == 500 {
			recorder.Put(&result.Record{Page: result.Page{ID: 300, Seen: time.UnixMilli(1)}, Own: make([]byte, mirrorBytes)}, nil)
			recorder.Put(&result.Record{Page: result.Page{ID: 300, Seen: time.UnixMilli(1)}}, nil)
		}
		if random.IntN(3) > 0 {
			recorder.Put(&result.Record{Page: result.Page{ID: id, Counts: counts, Seen: time.UnixMilli(1)}, Own: []byte{byte(step)}}, nil)
		} else if err := recorder.Judge([]result.Judgement{{Page: id, Counts: counts, Site: []byte{byte(step)}}}); err != nil {
			t.Fatal(err)
		}
		if step%50 != 49 {
			continue
		}
		got := all(recorder.Records())
		if _, mirrored := recorder.mirrored(); mirrored != (step < 500) || recorder.Flush() != nil {
			t.Fatalf("step %d: mirrored is %t, and the error %v", step, mirrored, recorder.Err())
		}
		if diff := cmp.Diff(all(s.Records(run.ID)), got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("step %d: %s", step, diff)
		}
	}
}
