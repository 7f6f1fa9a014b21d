package audit

import (
	"bytes"
	"context"
	"time"

	"webvet/audit/result"
)

// Settle judges every stored page by the latest facts, and stores the run's causes and sums.
// A link's verdict is so a function of its target, whatever the order in which pages came.
func (a *Auditor) Settle() error { return a.settle(context.Background(), true) }

// KeepSettling settles the run after each change, so that the dashboard is current, until ctx ends or
// recording fails. It waits at least pause in between, and long enough to take a twentieth of a core.
func (a *Auditor) KeepSettling(ctx context.Context, pause time.Duration) error {
	const restPerWork = 20
	rested := time.After(pause)
	var changed chan struct{}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-a.config.Recorder.Failed():
			return a.config.Recorder.Flush()
		case <-rested:
			changed = a.changed
		case <-changed:
			began := time.Now()
			if err := a.settle(ctx, false); err != nil {
				return err
			}
			changed, rested = nil, time.After(max(pause, restPerWork*time.Since(began)))
		}
	}
}

const (
	// liveReferrers is the size of run up to which referrers are worked out before its end.
	liveReferrers    = 20_000
	judgementsAtOnce = 512
)

func (a *Auditor) settle(ctx context.Context, final bool) error {
	a.settling.Lock()
	defer a.settling.Unlock()
	recorder, run := a.config.Recorder, a.Run()
	var linked referrers
	a.site.mu.RLock()
	if final || a.site.lastID < liveReferrers {
		linked = newReferrers(a.site.lastID)
	}
	a.site.mu.RUnlock()

	sums := newTally()
	var changed []result.Judgement
	for batch, err := range a.judgeAll(&run) {
		if err != nil || ctx.Err() != nil {
			return err
		}
		for _, record := range batch {
			linked.add(record.ID, record.targets)
			judgement := result.Judgement{Page: record.ID, Site: record.site, Counts: sums.add(record.Record, record.site)}
			if judgement.Counts != record.Counts || !bytes.Equal(judgement.Site, record.Site) {
				changed = append(changed, judgement)
			}
		}
		if len(changed) >= judgementsAtOnce {
			if err := recorder.Judge(changed); err != nil {
				return err
			}
			changed = changed[:0]
		}
	}
	if err := recorder.Judge(changed); err != nil {
		return err
	}
	ranked := sums.rank()
	run.Stats = sums.stats
	run.Notices = a.Run().Notices // judging may have added some
	if final && run.Incomplete == "" && run.Stats.Checked == 0 {
		run.Incomplete = "nothing was checked"
	}
	return recorder.Sum(&run, ranked, linked)
}
