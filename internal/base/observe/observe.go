// Package observe is the log and the metrics. Neither holds a path, a query, a secret or users' text.
package observe

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"
)

// Request is what is known of one request so far. Those who learn more fill it in.
type Request struct {
	ID string
	// Name is the operation, or else the pattern of the route.
	Name             string
	Token, Workspace uuid.UUID
	// Refusal is the code of the error that was answered, whatever the status.
	Refusal string
}

type requestKey struct{}

// Begin gives a request its id.
func Begin(ctx context.Context) (context.Context, *Request) {
	request := &Request{ID: fmt.Sprintf("%016x", rand.Uint64())}
	return context.WithValue(ctx, requestKey{}, request), request
}

// Of returns a context's request, or outside of one a blank that nobody reads.
func Of(ctx context.Context) *Request {
	if request, found := ctx.Value(requestKey{}).(*Request); found {
		return request
	}
	return new(Request)
}

// End logs and counts a request.
func (r *Request) End(ctx context.Context, status int, took time.Duration) {
	requests.WithLabelValues(r.Name, strconv.Itoa(status), r.Refusal).Inc()
	durations.WithLabelValues(r.Name).Observe(took.Seconds())
	details := []slog.Attr{slog.String("name", r.Name), slog.Int("status", status), slog.Float64("ms", float64(took.Microseconds())/1000)}
	if r.Refusal != "" {
		details = append(details, slog.String("refusal", r.Refusal))
	}
	if r.Token != uuid.Nil {
		details = append(details, slog.String("token_id", r.Token.String()), slog.String("workspace_id", r.Workspace.String()))
	}
	slog.LogAttrs(ctx, slog.LevelInfo, "request", details...)
}

// WithRequestIDs adds to each line the id of the request that it was logged in.
func WithRequestIDs(handler slog.Handler) slog.Handler { return withIDs{handler} }

type withIDs struct{ slog.Handler }

func (h withIDs) Handle(ctx context.Context, line slog.Record) error {
	if id := Of(ctx).ID; id != "" {
		line.AddAttrs(slog.String("request_id", id))
	}
	return h.Handler.Handle(ctx, line)
}

// Cause is an error as the log may have it. PostgreSQL quotes a value that it cannot take.
func Cause(err error) slog.Attr {
	const dataException = "22"
	if server, ok := errors.AsType[*pgconn.PgError](err); ok && strings.HasPrefix(server.Code, dataException) {
		return slog.String("error", fmt.Sprintf("SQLSTATE %s in %s", server.Code, server.Routine))
	}
	return slog.String("error", err.Error())
}
