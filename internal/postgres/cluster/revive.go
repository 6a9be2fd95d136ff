//go:build unix

package cluster

import (
	"context"
	"log/slog"
	"net"
	"syscall"
	"time"
)

// revivalPause keeps every call from launching a server that cannot start.
const revivalPause = time.Second

type failedRevival struct {
	at    time.Time
	cause error
}

// Dial connects to the server, and first brings it back if it has died.
func (c *Cluster) Dial(ctx context.Context, _, _ string) (net.Conn, error) {
	if conn, err := c.dial(ctx); err == nil {
		return conn, nil
	}
	control, err := waitForLock(ctx, c.path(controlLock), syscall.LOCK_EX)
	if err != nil {
		return nil, err
	}
	defer control.Close()
	if c.closed.Load() {
		return nil, net.ErrClosed
	}
	if conn, err := c.dial(ctx); err == nil { // whoever had the lock saw to it
		return conn, nil
	}
	if last := c.revival.Load(); last != nil && time.Since(last.at) < revivalPause {
		return nil, last.cause
	}
	slog.WarnContext(ctx, "PostgreSQL has stopped; waiting for it to start again", "log", c.path(logFile))
	if err := c.ensureRunning(ctx); err != nil {
		if ctx.Err() == nil {
			c.revival.Store(&failedRevival{at: time.Now(), cause: err})
		}
		return nil, err
	}
	return c.dial(ctx)
}
