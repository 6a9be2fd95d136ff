// Package jobs does the work that no request asks for. Any number of processes may do it.
package jobs

import (
	"context"
	"errors"
	"sync"
	"time"

	"beryl/internal/base/observe"
	"beryl/internal/feature/file"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/op"
	"beryl/internal/op/guess"
	"beryl/internal/postgres"
	"beryl/internal/postgres/job"
	"beryl/internal/record/search"
)

type chore struct {
	name     string
	interval time.Duration
	do       func(context.Context, *postgres.Database) error
}

// Start adds the chores to some workers, and has them all work until stop returns. A private cluster keeps so many daily backups.
func Start(ctx context.Context, database *postgres.Database, backups int, workers map[string]job.Worker) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	// Each process does these for itself. The first two take their work from tables that writes fill anyway.
	for _, each := range []chore{
		{"pack the search index", time.Second, search.PackAndRest},
		{"read the text of new files", time.Second, file.IndexTexts},
		{"get an answer from the database", 2 * time.Second, func(ctx context.Context, database *postgres.Database) error {
			const patience = 15 * time.Second
			return errors.Join(database.HangUpIfSilent(ctx), database.HangUpOnLost(ctx, patience))
		}},
	} {
		running.Go(func() { each.repeat(ctx, database) })
	}
	for _, each := range []chore{
		{"forget old idempotency keys", 10 * time.Minute, op.ForgetOldKeys},
		{"forget what ended tokens have read", time.Hour, op.ForgetSightings},
		{"forget old guesses at passwords", 10 * time.Minute, guess.ForgetOld},
		{"forget expired OAuth clients and tokens", 10 * time.Minute, oauthgrant.ForgetExpired},
		{"take the daily backup", time.Hour, func(ctx context.Context, database *postgres.Database) error {
			return database.BackUpDaily(ctx, backups)
		}},
	} {
		workers[each.name] = func(ctx context.Context, _ job.Job) (time.Time, error) {
			return time.Now().Add(each.interval), each.do(ctx, database)
		}
		observe.Chore(ctx, "plan the chores", job.Plan(ctx, database, each.name, time.Now().Add(firstWait)))
	}
	running.Go(func() { job.Work(ctx, database, workers) })
	return func() { cancel(); running.Wait() }
}

// firstWait lets a start be over first.
const firstWait = 3 * time.Second

func (c chore) repeat(ctx context.Context, database *postgres.Database) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(c.interval):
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
