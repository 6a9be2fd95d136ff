package postgres

import (
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// sockets are those of the pool's connections. Unlike a connection, a socket can be closed while it is in use.
type sockets struct{ byConn sync.Map }

func (s *sockets) add(conn *pgx.Conn)    { s.byConn.Store(conn, conn.PgConn().Conn()) }
func (s *sockets) remove(conn *pgx.Conn) { s.byConn.Delete(conn) }

func (s *sockets) closeAll() {
	for _, socket := range s.byConn.Range {
		_ = socket.(net.Conn).Close() // it may have failed already
	}
}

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
	err := d.pingBesideThePool(ctx)
	timedOut := errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)
	if !timedOut || d.answers.Load() != answered {
		return nil
	}
	d.sockets.closeAll()
	return err
}

func (d *Database) pingBesideThePool(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	conn, err := pgconn.ConnectConfig(ctx, &d.Config().ConnConfig.Config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Ping(ctx) // a pooler answers the login by itself
}
