package search

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/internal/postgres"
)

// Pack gives each workspace a batch in turn until none has a full one left.
func Pack(ctx context.Context, database *postgres.Database) error {
	_, err := packEach(ctx, database, largeBatch)
	return err
}

// backlogRead is set when a search in this process has had to read many updates.
var backlogRead atomic.Bool

// manyUpdates is more than people write in a second, and about what doubles the time of a search.
const manyUpdates = 100

// PackAndRest is Pack for the background. The more updates a batch has, the less each costs, so
// while they pour in it lets them gather for a few seconds, unless that slows a search down.
func PackAndRest(ctx context.Context, database *postgres.Database) error {
	const longestRest, glance = 2 * time.Second, 50 * time.Millisecond
	packed, err := packEach(ctx, database, smallBatch)
	backlogRead.Store(false)
	for rested := time.Duration(0); packed >= manyUpdates && rested < longestRest && !backlogRead.Load() && ctx.Err() == nil; rested += glance {
		time.Sleep(glance)
	}
	return err
}

func packEach(ctx context.Context, database *postgres.Database, batchBytes int) (packed int, err error) {
	for again := true; again && err == nil; {
		var workspaces []uuid.UUID
		workspaces, err = db.New(database).ListUnpackedWorkspaces(ctx)
		again = false
		for _, workspace := range workspaces {
			err = errors.Join(err, pgx.BeginFunc(ctx, database, func(tx pgx.Tx) error {
				taken, more, err := pack(ctx, db.New(tx), workspace, batchBytes)
				packed, again = packed+taken, again || more
				return err
			}))
		}
	}
	return packed, err
}
