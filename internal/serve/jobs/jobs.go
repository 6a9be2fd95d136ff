// Package jobs does the work that no request asks for. Any number of processes may do it.
package jobs

import (
	"context"
	"sync"
	"time"

	"beryl/internal/base/observe"
	"beryl/internal/feature/file"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/op"
	"beryl/internal/op/guess"
	"beryl/internal/postgres"
	"beryl/internal/record/search"
)

type chore struct {
	name     string
	interval time.Duration
	do       func(context.Context, *postgres.Database) error
}

// Start does each chore soon and then at its interval, until stop returns. A private cluster keeps so many daily backups.
func Start(ctx context.Context, database *postgres.Database, backups int) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	for _, each := range []chore{
		{"pack the search index", time.Second, search.PackAndRest},
		{"read the text of new files", time.Second, file.IndexTexts},
		{"get an answer from the database", 2 * time.Second, func(ctx context.Context, database *postgres.Database) error {
			return database.HangUpIfSilent(ctx)
		}},
		{"forget old idempotency keys", 10 * time.Minute, op.ForgetOldKeys},
		{"forget what ended tokens have read", time.Hour, op.ForgetSightings},
		{"forget old guesses at passwords", 10 * time.Minute, guess.ForgetOld},
		{"forget expired OAuth clients and tokens", 10 * time.Minute, oauthgrant.ForgetExpired},
		{"take the daily backup", time.Hour, func(ctx context.Context, database *postgres.Database) error {
			return database.BackUpDaily(ctx, backups)
		}},
	} {
		workers.Go(func() { each.repeat(ctx, database) })
	}
	return func() { cancel(); workers.Wait() }
}

func (c chore) repeat(ctx context.Context, database *postgres.Database) {
	for wait := min(c.interval, 3*time.Second); ; wait = c.interval {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if err := c.do(ctx, database); ctx.Err() == nil {
			observe.Chore(ctx, c.name, err)
		}
	}
}

// Settle does at once, after a large import, what the chores and autovacuum would do in time.
func Settle(ctx context.Context, database *postgres.Database) error {
	if err := search.Pack(ctx, database); err != nil {
		return err
	}
	return database.Analyse(ctx)
}
