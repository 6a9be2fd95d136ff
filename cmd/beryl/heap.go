package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// ballast counts as live heap but is never touched, so it takes no memory.
var ballast []byte //nolint:unused // holding it is its use

// keepHeapSmall is for a command that runs all day beside a person's own programs.
func keepHeapSmall() {
	ballast = nil
	runtime.GC()
}

// paceCollector lets the heap grow by 40 MiB and a quarter between collections, where Go would let it double.
// Small calls then pay for fewer collections, and a large one does not take twice its memory.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 160<<20)
		debug.SetGCPercent(25)
	}
}
