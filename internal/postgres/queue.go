package postgres

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/internal/base/observe"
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

// TraceQueryStart bounds a request's statements outside a transaction. Each is a small lookup or a BEGIN,
// so one that takes long means that the database has stopped answering.
func (*queue) TraceQueryStart(ctx context.Context, conn *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	if conn.PgConn().TxStatus() != outsideTransaction || observe.Of(ctx).ID == "" {
		return ctx
	}
	ctx, leave := context.WithTimeout(ctx, longestWait)
	return context.WithValue(ctx, leaveKey{}, leave)
}

func (*queue) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryEndData) {
	if leave, bounded := ctx.Value(leaveKey{}).(context.CancelFunc); bounded {
		leave()
	}
}

const outsideTransaction = 'I'

// Waiting counts those who wait for a connection.
func (d *Database) Waiting() int32 { return d.queue.waiting.Load() + d.shares.waiting() }
