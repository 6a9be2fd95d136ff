package postgres

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// How many may wait for a connection, and for how long. Past either, a call is shed.
const (
	longestQueue = 256
	longestWait  = 5 * time.Second
)

// queue bounds the wait for a connection. A tracer is the one hook that every use of the pool passes.
type queue struct{ waiting atomic.Int32 }

type leaveKey struct{}

func (q *queue) TraceAcquireStart(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireStartData) context.Context {
	ctx, leave := context.WithTimeout(ctx, longestWait)
	if q.waiting.Add(1) > longestQueue {
		leave()
	}
	return context.WithValue(ctx, leaveKey{}, leave)
}

func (q *queue) TraceAcquireEnd(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireEndData) {
	q.waiting.Add(-1)
	ctx.Value(leaveKey{}).(context.CancelFunc)()
}

func (*queue) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	return ctx
}

func (*queue) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

// Waiting counts those who wait for a connection.
func (d *Database) Waiting() int32 { return d.queue.waiting.Load() }

// Promptly bounds a query that takes no time unless the database has stopped answering.
func Promptly(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, longestWait)
}
