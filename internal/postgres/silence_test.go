//go:build unix

package postgres_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/postgres"
)

func TestAFullPoolerThatAnswersIsNotHungUpOn(t *testing.T) {
	t.Parallel()
	database, err := postgres.Location{URL: apptest.Pooled(t, apptest.EmptyDatabase(t))}.Open(t.Context())
	require.NoError(t, err)
	defer database.Close()

	var begun, ended sync.WaitGroup
	var checked atomic.Bool
	begun.Add(apptest.PoolerSize)
	for range apptest.PoolerSize {
		ended.Go(func() {
			hasBegun := sync.OnceFunc(begun.Done)
			assert.NoError(t, database.Transact(t.Context(), postgres.Write, func(tx *postgres.Pipeline) (err error) {
				for err == nil && !checked.Load() {
					err = dawdle(t.Context(), tx)
					hasBegun()
				}
				return err
			}))
		})
	}
	begun.Wait()
	assert.NoError(t, database.HangUpIfSilent(t.Context()))
	checked.Store(true)
	ended.Wait()
}

// dawdle sends a batch, as most of a write's statements are.
func dawdle(ctx context.Context, tx *postgres.Pipeline) error {
	tx.Queue("SELECT")
	return tx.QueryRow(ctx, "SELECT FROM pg_sleep(0.1)").Scan()
}
