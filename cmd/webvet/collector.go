package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow by headroom between collections, or by leastGrowth percent if that is more.
// Go's default of 100% collects a small crawl's heap far too often, and doubles a large one's.
const (
	headroom    = 48 << 20
	leastGrowth = 35
	// smallestHeap is the size that the runtime applies the percentage to, at least.
	smallestHeap = 4 << 20
)

func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var retune func(struct{})
	retune = func(struct{}) {
		metrics.Read(live)
		debug.SetGCPercent(max(int(100*headroom/max(live[0].Value.Uint64(), smallestHeap)), leastGrowth))
		runtime.AddCleanup(new(*int), retune, struct{}{})
	}
	debug.SetGCPercent(100 * headroom / smallestHeap)
	runtime.AddCleanup(new(*int), retune, struct{}{})
}
