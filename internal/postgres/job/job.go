// Package job is a durable queue in PostgreSQL. A job is done at least once, and by one process at a time.
package job

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"beryl/gen/db"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/postgres"
)

// Job is one that this process has taken.
type Job = db.ClaimJobsRow

// Worker does the jobs of one kind. It returns when the job is due again, or zero if it is finished.
// After an error it is tried again, ever later.
type Worker func(context.Context, Job) (again time.Time, err error)

// ErrLater has a job tried again, and is not logged.
var ErrLater = errors.New("it is to be tried again")

const (
	// lease is how long after a kill another process takes a job over.
	lease = 15 * time.Second
	// glance is how often the queue is looked at. That is one step into an index, however many jobs wait.
	glance = 500 * time.Millisecond
	atOnce = 16
)

// Plan sets the time of a kind's one job.
func Plan(ctx context.Context, database *postgres.Database, kind string, at time.Time) error {
	return db.New(database).PutJob(ctx, db.PutJobParams{Kind: kind, Args: []byte("{}"), RunAt: at})
}

// Work does the jobs that are due until ctx ends, and returns once those under way have stopped.
func Work(ctx context.Context, database *postgres.Database, workers map[string]Worker) {
	queries, finished := db.New(database), make(chan struct{}, atOnce)
	kinds := slices.Collect(maps.Keys(workers))
	var running sync.WaitGroup
	defer running.Wait()
	for free, ticks := atOnce, time.Tick(glance); ; {
		if free > 0 {
			jobs, err := queries.ClaimJobs(ctx, int(lease.Seconds()), kinds, free)
			if free -= len(jobs); ctx.Err() == nil {
				observe.Chore(ctx, "look for jobs", err)
			}
			for _, each := range jobs {
				running.Go(func() {
					do(ctx, queries, each, workers[each.Kind])
					finished <- struct{}{}
				})
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		case <-finished: // it may have added others
			free++
		}
		for ; len(finished) > 0; free++ {
			<-finished
		}
	}
}

func do(ctx context.Context, queries *db.Queries, job Job, worker Worker) {
	next := db.PutOffJobParams{Kind: job.Kind, Key: job.Key, Lease: job.Lease, NextLease: job.Lease, Since: job.Since, Attempts: job.Attempts}
	working, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for renewed, ticks := next, time.Tick(lease/3); ; {
			select {
			case <-working.Done():
				return
			case now := <-ticks:
				renewed.RunAt = now.Add(lease)
				_ = queries.PutOffJob(ctx, renewed) // at worst it is done twice
			}
		}
	})
	again, failure := safely(working, job, worker)
	stop()
	renewing.Wait()
	const longestPause, patience = 10 * time.Minute, 5 * time.Second
	isStopping := ctx.Err() != nil
	if next.NextLease, next.RunAt = nil, again; failure == nil {
		next.Since, next.Attempts = job.Now, 0
	} else {
		next.RunAt = time.Now().Add(min(time.Second<<min(job.Attempts, 20), longestPause))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	var err error
	if next.RunAt.IsZero() {
		err = queries.EndJob(ctx, job.Kind, job.Key, job.Lease)
	} else {
		err = queries.PutOffJob(ctx, next)
	}
	if !isStopping && !errors.Is(failure, ErrLater) {
		observe.Chore(ctx, job.Kind, errors.Join(failure, err))
	}
}

func safely(ctx context.Context, job Job, worker Worker) (again time.Time, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.Panicked(cause)
		}
	}()
	return worker(ctx, job)
}
