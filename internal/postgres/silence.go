package postgres

import (
	"context"
	"errors"
	"net"
	"sync"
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

// HangUpIfSilent fails the transactions that wait on a server which has stopped answering. They have no
// deadline of their own, since an import's statements may rightly take long.
func (d *Database) HangUpIfSilent(ctx context.Context) error {
	briefly, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if d.Ping(briefly) == nil {
		return nil
	}
	// The pool may only be busy, so a connection beside it decides. A refusal is an answer too.
	patiently, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	conn, err := pgconn.ConnectConfig(patiently, &d.Config().ConnConfig.Config)
	if err == nil {
		return conn.Close(ctx)
	} else if !errors.Is(patiently.Err(), context.DeadlineExceeded) {
		return nil
	}
	d.sockets.closeAll()
	return err
}
