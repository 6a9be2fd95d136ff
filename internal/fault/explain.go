package fault

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"beryl/gen/model"
)

// Explain returns what to tell the caller of any error. An unexpected one goes only to the log.
func Explain(ctx context.Context, err error) model.Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Reply
	}
	if ctx.Err() == nil { // otherwise the caller has left, which is no fault of ours
		slog.ErrorContext(ctx, "a call failed", "error", err)
	}
	if isOutage(err) {
		return Unavailable().Reply
	}
	return New(model.ErrorCodeInternal, "Beryl failed on its side. Try again; the server's log has the cause.").Reply
}

// Unavailable is the answer while the database cannot be used.
func Unavailable() *Error {
	return New(model.ErrorCodeUnavailable, "Beryl's database is not available. Try again in a moment.")
}

// Panicked turns what recover returned into an error for the log.
func Panicked(cause any) error { return fmt.Errorf("panic: %v\n%s", cause, debug.Stack()) }

func isOutage(err error) bool {
	if server, ok := errors.AsType[*pgconn.PgError](err); ok {
		const insufficientResources, operatorIntervention = "53", "57"
		return strings.HasPrefix(server.Code, insufficientResources) || strings.HasPrefix(server.Code, operatorIntervention)
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || errors.Is(err, io.ErrUnexpectedEOF)
}
