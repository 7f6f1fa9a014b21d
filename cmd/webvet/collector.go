package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow by headroom between collections, or by leastGrowth percent if that is more.
// Go's default of 100% collects a small crawl's heap far too often, and doubles a large one's.
const (
	headroom    = 48 << 20
	leastGrowth = 50
	// smallestHeap is the size that the runtime applies the percentage to, at least.
	smallestHeap = 4 << 20
)

func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	// lasting follows the live heap upwards only slowly, so it counts a large crawl and no huge page.
	var lasting int64
	var retune func(struct{})
	retune = func(struct{}) {
		metrics.Read(sample)
		live := int64(sample[0].Value.Uint64())
		lasting = min(live, lasting+8<<20)
		debug.SetGCPercent(max(int(100*headroom/max(live, smallestHeap)), leastGrowth))
		debug.SetMemoryLimit(memoryLimit(live, lasting))
		runtime.AddCleanup(new(*int), retune, struct{}{})
	}
	debug.SetGCPercent(100 * headroom / smallestHeap)
	runtime.AddCleanup(new(*int), retune, struct{}{})
}

// memoryLimit keeps the garbage of huge pages from taking the process past 512 MiB,
// unless so much is in use that the collector would never rest.
func memoryLimit(live, lasting int64) int64 {
	const ceiling, room, outOfReach = 400 << 20, 32 << 20, 480 << 20
	if live > outOfReach {
		return math.MaxInt64
	}
	return max(ceiling, live+room, 2*lasting)
}
