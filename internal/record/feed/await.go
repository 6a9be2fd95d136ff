package feed

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"beryl/internal/op"
	"beryl/internal/op/paging"
)

const lookInterval = 150 * time.Millisecond

// Watcher wakes the readers who wait for a change. It looks into the database, with one query for them all and none
// while nobody waits. So it sees what any process writes, also behind a pooler that carries no notifications.
type Watcher struct {
	service *op.Service

	mutex     sync.Mutex
	waiting   map[*waiter]struct{}
	isLooking bool
}

type waiter struct {
	workspace uuid.UUID
	number    int64
	wake      func()
}

// NewWatcher makes a Watcher.
func NewWatcher(service *op.Service) *Watcher {
	return &Watcher{service: service, waiting: map[*waiter]struct{}{}}
}

// Await returns once the feed may have more than it had at a cursor, or ctx has ended.
func (w *Watcher) Await(ctx context.Context, caller *op.Caller, at string) {
	var from cursor
	if paging.Decode(at, &from) != nil {
		return
	}
	woken, wake := context.WithCancel(ctx)
	defer wake()
	reader, lasting := &waiter{caller.WorkspaceID, from.Number, wake}, context.WithoutCancel(ctx)
	if w.look(lasting, []*waiter{reader}); woken.Err() != nil {
		return
	}

	w.mutex.Lock()
	if w.waiting[reader] = struct{}{}; !w.isLooking {
		w.isLooking = true
		go w.keepLooking(lasting)
	}
	w.mutex.Unlock()

	<-woken.Done()
	w.mutex.Lock()
	delete(w.waiting, reader)
	w.mutex.Unlock()
}

func (w *Watcher) keepLooking(ctx context.Context) {
	for range time.Tick(lookInterval) {
		w.mutex.Lock()
		readers := slices.Collect(maps.Keys(w.waiting))
		w.isLooking = len(readers) > 0
		w.mutex.Unlock()
		if len(readers) == 0 {
			return
		}
		w.look(ctx, readers)
	}
}

// look wakes everybody if the database fails, so that each meets the failure in their own call.
func (w *Watcher) look(ctx context.Context, readers []*waiter) {
	ends := map[uuid.UUID]int64{}
	for _, reader := range readers {
		ends[reader.workspace] = 0
	}
	found, err := w.service.Privileged().ListFeedEnds(ctx, slices.Collect(maps.Keys(ends)))
	for _, end := range found {
		ends[end.WorkspaceID] = end.Number
	}
	for _, reader := range readers {
		if err != nil || ends[reader.workspace] != reader.number {
			reader.wake()
		}
	}
}
