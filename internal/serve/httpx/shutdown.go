package httpx

import (
	"cmp"
	"context"
)

type runningKey struct{}

// Base returns the context of a server's requests. It does not end with running, so that they can finish.
func Base(running context.Context) context.Context {
	return context.WithValue(context.Background(), runningKey{}, running)
}

// OnShutdown lets a request that only waits end at once. It is as context.AfterFunc.
func OnShutdown(request context.Context, end func()) (stop func() bool) {
	running, _ := request.Value(runningKey{}).(context.Context)
	return context.AfterFunc(cmp.Or(running, request), end)
}
