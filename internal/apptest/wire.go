package apptest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/stretchr/testify/require"

	"beryl/internal/postgres"
	"beryl/internal/serve/server"
)

// Wire stands between a server and PostgreSQL, and breaks when it is told to.
type Wire struct {
	// Database is the server's.
	Database *postgres.Database

	countdown   atomic.Int64
	frozen      sync.RWMutex
	losesCommit atomic.Bool
	lock        sync.Mutex
	isCut       bool
	open        []net.Conn
}

// StartWired is Start for a server whose so many connections go through a Wire.
func StartWired(t *testing.T, connections int) (*App, *Wire) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	wire, config := &Wire{}, shared.database.Config().ConnConfig
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go wire.carry(t.Context(), client)
		}
	}()
	url := fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable&pool_max_conns=%d", config.User, listener.Addr(), config.Database, connections)
	wire.Database, err = postgres.Location{URL: url}.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, errors.Join(listener.Close(), wire.Database.Close())) })
	return startOn(t, wire.Database, server.Options{}), wire
}

// FailStatement has PostgreSQL fail the nth statement from now.
func (w *Wire) FailStatement(n int) { w.countdown.Store(int64(n)) }

// HasFailed reports whether that statement came. If not, it will not be failed any more.
func (w *Wire) HasFailed() bool { return w.countdown.Swap(0) <= 0 }

// Cut ends every connection, and each new one until mend is called.
func (w *Wire) Cut() (mend func()) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.isCut = true
	for _, conn := range w.open {
		_ = conn.Close()
	}
	return func() {
		w.lock.Lock()
		defer w.lock.Unlock()
		w.isCut = false
	}
}

// Freeze lets nothing through, and closes nothing, until thaw is called.
func (w *Wire) Freeze() (thaw func()) {
	w.frozen.Lock()
	return w.frozen.Unlock
}

// LoseCommit has the connection that next commits go silent for good, just before it would.
func (w *Wire) LoseCommit() { w.losesCommit.Store(true) }

func (w *Wire) admits(client net.Conn) bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.open = append(w.open, client)
	return !w.isCut
}

func (w *Wire) carry(ctx context.Context, client net.Conn) {
	defer client.Close()
	database, err := shared.cluster.Dial(ctx, "", "")
	if err != nil {
		return
	}
	defer database.Close()
	if !w.admits(client) {
		return
	}
	go func() {
		_, _ = io.Copy(client, database)
		_ = client.Close()
	}()
	from := pgproto3.NewBackend(client, nil)
	for message, err := from.ReceiveStartupMessage(); err == nil; message, err = from.Receive() {
		encoded, _ := w.spoil(message).Encode(nil) // it has just been decoded
		if bytes.Contains(encoded, []byte("COMMIT\x00")) && w.losesCommit.Swap(false) {
			<-ctx.Done()
			return
		}
		w.frozen.RLock()
		_, _ = database.Write(encoded)
		w.frozen.RUnlock()
	}
}

func (w *Wire) spoil(message pgproto3.FrontendMessage) pgproto3.FrontendMessage {
	switch sent := message.(type) {
	case *pgproto3.Execute:
		if w.countdown.Add(-1) == 0 {
			return &pgproto3.Execute{Portal: "failed on purpose"}
		}
	case *pgproto3.Query:
		if sent.String != "-- ping" && w.countdown.Add(-1) == 0 {
			return &pgproto3.Query{String: "failed on purpose"}
		}
	}
	return message
}
