package postgres

import (
	"context"
	"errors"
	"os"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

// answers is a tracer that counts the statements which have succeeded, alone or in a batch.
type answers struct{ atomic.Int64 }

func (a *answers) count(err error) {
	if err == nil {
		a.Add(1)
	}
}

func (a *answers) TraceQueryEnd(_ context.Context, _ *pgx.Conn, query pgx.TraceQueryEndData) {
	a.count(query.Err)
}

func (a *answers) TraceBatchQuery(_ context.Context, _ *pgx.Conn, query pgx.TraceBatchQueryData) {
	a.count(query.Err)
}

func (*answers) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	return ctx
}

func (*answers) TraceBatchStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceBatchStartData) context.Context {
	return ctx
}

func (*answers) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData) {}

// HangUpIfSilent fails the transactions that wait on a server which has stopped answering. They have no
// deadline of their own, since an import's statements may rightly take long.
func (d *Database) HangUpIfSilent(ctx context.Context) error {
	briefly, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if d.Ping(briefly) == nil {
		return nil
	}
	// The pool may only be busy. A refusal is an answer too, and so is any statement that succeeds meanwhile.
	answered := d.answers.Load()
	err := d.besideThePool(ctx, func(ctx context.Context, conn *pgx.Conn) error { return conn.Ping(ctx) }) // a pooler answers the login by itself
	timedOut := errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)
	if !timedOut || d.answers.Load() != answered {
		return nil
	}
	for each := range d.sockets.all {
		_ = each.Close() // it may have failed already
	}
	return err
}

func (d *Database) besideThePool(ctx context.Context, use func(context.Context, *pgx.Conn) error) error {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, d.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return use(ctx, conn)
}

// HangUpOnLost ends each connection that has waited so long for an answer which the server is not working on.
// It ends the server's side too, which frees that one's locks.
func (d *Database) HangUpOnLost(ctx context.Context, patience time.Duration) (err error) {
	for each := range d.sockets.all {
		since := each.waitingSince.Load()
		if d.isPooled || since == 0 || time.Since(time.Unix(0, since)) < patience {
			continue
		}
		err = errors.Join(err, d.besideThePool(ctx, func(ctx context.Context, conn *pgx.Conn) error {
			var isWorking bool
			err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE pid = $1
				AND (state = 'active' AND wait_event_type IS DISTINCT FROM 'Client' OR state <> 'active' AND state_change > now() - $2::interval))`, each.process, patience/2).Scan(&isWorking)
			if err != nil || isWorking || each.waitingSince.Load() != since {
				return err
			}
			_ = each.Close()
			// After a failover the id may be another's. That one would have started later than this wait.
			_, err = conn.Exec(ctx, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND usename = session_user AND backend_start < now() - $2::interval`,
				each.process, time.Since(time.Unix(0, since)))
			return err
		}))
	}
	return err
}
