package postgres

import (
	"context"
	"crypto/tls"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// socket knows how long it has been waiting for the server. Unlike a connection, it can be closed while it is in use.
type socket struct {
	net.Conn
	// waitingSince is in Unix nanoseconds, or 0.
	waitingSince atomic.Int64
}

func (s *socket) Read(into []byte) (int, error) {
	s.waitingSince.Store(time.Now().UnixNano())
	defer s.waitingSince.Store(0)
	return s.Conn.Read(into)
}

func (s *socket) Write(content []byte) (int, error) {
	s.waitingSince.Store(time.Now().UnixNano())
	defer s.waitingSince.Store(0)
	return s.Conn.Write(content)
}

func watched(dial pgconn.DialFunc) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if tcp, isTCP := conn.(*net.TCPConn); isTCP {
			// Behind a pooler this is all that ends a single silent connection.
			_ = tcp.SetKeepAliveConfig(net.KeepAliveConfig{Enable: true, Idle: 10 * time.Second, Interval: 5 * time.Second, Count: 3}) // not every system has all of it
		} else if err != nil {
			return nil, err
		}
		return &socket{Conn: conn}, nil
	}
}

// sockets are those of the pool's connections.
type sockets struct{ byConn sync.Map }

// served is a socket and the server's process at its other end.
type served struct {
	*socket
	process uint32
}

func (s *sockets) add(conn *pgx.Conn) {
	under := conn.PgConn().Conn()
	if secured, isTLS := under.(*tls.Conn); isTLS {
		under = secured.NetConn()
	}
	s.byConn.Store(conn, served{under.(*socket), conn.PgConn().PID()})
}

func (s *sockets) remove(conn *pgx.Conn) { s.byConn.Delete(conn) }

func (s *sockets) all(yield func(served) bool) {
	s.byConn.Range(func(_, each any) bool { return yield(each.(served)) })
}
