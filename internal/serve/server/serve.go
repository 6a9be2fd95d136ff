package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"beryl/internal/serve/httpx"
)

// Serve gives the requests under way a while to finish once ctx ends.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	const grace = 20 * time.Second
	web := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
	web.BaseContext = func(net.Listener) context.Context { return httpx.Base(ctx) }
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := web.Shutdown(draining); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return web.Close()
}
