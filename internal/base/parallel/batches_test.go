package parallel_test

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/internal/base/parallel"
)

func TestEachCallerIsInABatchThatBeganAfterTheyAsked(t *testing.T) {
	var (
		batches parallel.Batches[int, []int]
		runs    atomic.Int64
		callers sync.WaitGroup
	)
	for n := range 200 {
		callers.Go(func() {
			together, err := batches.Do(t.Context(), "key", n, func(_ context.Context, inputs []int) ([]int, error) {
				defer time.Sleep(time.Millisecond)
				runs.Add(1)
				return slices.Clone(inputs), nil
			})
			assert.NoError(t, err)
			assert.Contains(t, together, n)
		})
	}
	callers.Wait()
	assert.Less(t, runs.Load(), int64(200))
}
