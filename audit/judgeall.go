package audit

import (
	"iter"
	"runtime"
	"slices"
	"sync"

	"webvet/audit/result"
)

// judged is a record with the faults that the rest of the run now shows of it, and the entries that it links to.
type judged struct {
	*result.Record
	site    result.Packed[[]result.Fault]
	targets []*Entry
}

type judgedBatch struct {
	records []judged
	err     error
}

// judgedAtOnce is few, so that other cores go on while one has a page with thousands of links.
const judgedAtOnce = 16

// judgeAll judges the run's records on every core, and yields them in their order.
func (a *Auditor) judgeAll(run *result.Run) iter.Seq2[[]judged, error] {
	return func(yield func([]judged, error) bool) {
		cores, view := runtime.GOMAXPROCS(0), a.newView(run).withTwins(nil)
		judges := make(chan *judge, cores)
		for range cores {
			judges <- &judge{auditor: a, view: view}
		}
		coming, enough := make(chan chan judgedBatch, 16*cores), make(chan struct{})
		var working sync.WaitGroup
		defer working.Wait()
		defer close(enough)
		working.Go(func() {
			defer close(coming)
			for records, err := range a.config.Recorder.Records() {
				// An error comes without records, and is passed on all the same.
				for first := 0; first == 0 || first < len(records); first += judgedAtOnce {
					done := make(chan judgedBatch, 1)
					select {
					case coming <- done:
					case <-enough:
						return
					}
					working.Go(func() {
						j := <-judges
						done <- judgedBatch{j.all(records[first:min(first+judgedAtOnce, len(records))]), err}
						judges <- j
					})
				}
			}
		})
		for done := range coming {
			if batch := <-done; !yield(batch.records, batch.err) {
				return
			}
		}
	}
}

func (j *judge) all(records []*result.Record) []judged {
	j.view.site.mu.RLock()
	defer j.view.site.mu.RUnlock()
	batch := make([]judged, len(records))
	for i, record := range records {
		faults := j.faultsOf(record)
		batch[i] = judged{record, faults, slices.Clone(j.entries)}
	}
	return batch
}
