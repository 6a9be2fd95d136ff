// Package parallel spreads work over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every item, and returns once all are done. A panic reaches the caller.
func Each[T any](items []T, work func(T)) {
	var next atomic.Int64
	worker := func() {
		for i := int(next.Add(1)); i <= len(items); i = int(next.Add(1)) {
			work(items[i-1])
		}
	}
	var helpers []func()
	for range min(len(items), runtime.GOMAXPROCS(0)) - 1 {
		helpers = append(helpers, Start(worker))
	}
	worker()
	for _, wait := range helpers {
		wait()
	}
}

// Start runs work in the background. A panic reaches whoever waits.
func Start(work func()) (wait func()) {
	once := sync.OnceFunc(work) // which panics again for each later caller
	go func() {
		defer func() { _ = recover() }()
		once()
	}()
	return once
}
