package parallel

import (
	"context"
	"sync"
)

// Batches has the callers who come with one key while work for it runs share the next run. So each gets the
// result of a run that began after they asked, and one who comes alone waits for nothing. The zero value is ready.
type Batches[In, Out any] struct {
	mutex  sync.Mutex
	newest map[string]*batch[In, Out]
}

// Callers beyond batchSize run alone, so that an overload reaches whatever limits the work.
const batchSize = 16

type batch[In, Out any] struct {
	inputs   []In
	hasBegun bool
	done     chan struct{}
	out      Out
	err      error
}

// Do adds an input to the key's next batch. run must end by itself, since it goes on if a caller leaves.
func (b *Batches[In, Out]) Do(ctx context.Context, key string, in In, run func(context.Context, []In) (Out, error)) (Out, error) {
	own, earlier := b.join(key, in)
	switch {
	case own == nil:
		return run(ctx, []In{in})
	case own == earlier:
		<-own.done
		return own.out, own.err
	case earlier != nil:
		<-earlier.done
	}
	b.mutex.Lock()
	own.hasBegun = true
	b.mutex.Unlock()
	defer b.end(key, own)
	own.out, own.err = run(context.WithoutCancel(ctx), own.inputs)
	return own.out, own.err
}

// join returns the batch that an input is in, and the one that was the newest before. own is nil if the batch is full.
func (b *Batches[In, Out]) join(key string, in In) (own, earlier *batch[In, Out]) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.newest == nil {
		b.newest = map[string]*batch[In, Out]{}
	}
	if earlier = b.newest[key]; earlier == nil || earlier.hasBegun {
		b.newest[key] = &batch[In, Out]{done: make(chan struct{})}
	} else if len(earlier.inputs) == batchSize {
		return nil, earlier
	}
	own = b.newest[key]
	own.inputs = append(own.inputs, in)
	return own, earlier
}

func (b *Batches[In, Out]) end(key string, own *batch[In, Out]) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.newest[key] == own {
		delete(b.newest, key)
	}
	close(own.done)
}
