// Package upkeep does the work that no request asks for. None of it changes an answer, and any number of processes may do it.
package upkeep

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"beryl/internal/grant"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/search"
)

var chores = []struct {
	name     string
	interval time.Duration
	do       func(context.Context, *postgres.Database) error
}{
	{"pack the search index", time.Second, search.Pack},
	{"forget old idempotency keys", 10 * time.Minute, op.ForgetOldKeys},
	{"forget expired OAuth clients and tokens", 10 * time.Minute, grant.ForgetExpired},
}

// Start does each chore at its interval, until stop returns.
func Start(ctx context.Context, database *postgres.Database) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	for _, chore := range chores {
		workers.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case <-time.After(chore.interval):
				}
				if err := chore.do(ctx, database); err != nil && ctx.Err() == nil {
					slog.WarnContext(ctx, "could not "+chore.name, "error", err)
				}
			}
		})
	}
	return func() { cancel(); workers.Wait() }
}
