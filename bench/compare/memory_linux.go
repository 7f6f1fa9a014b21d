package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // it is an int32 on 32-bit systems
}

// forgetOwnPeak shrinks this process, because Linux starts a child's peak at its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // without it, peaks only read higher
}
