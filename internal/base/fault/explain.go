package fault

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"

	"beryl/gen/model"
	"beryl/internal/base/observe"
)

// Explain returns what to tell the caller of any error. An unexpected one goes only to the log.
func Explain(ctx context.Context, err error) model.Error {
	request := observe.Of(ctx)
	known, isKnown := errors.AsType[*Error](err)
	if !isKnown {
		known = cmp.Or(outage(err), New(model.ErrorCodeInternal, "Beryl failed on its side. Try again; its log has the cause under %s.", request.ID))
		if ctx.Err() == nil { // otherwise the caller has left, which is no fault of ours
			slog.LogAttrs(ctx, slog.LevelError, "a call failed", slog.String("answer", known.Reply.Message), observe.Cause(err))
		}
	}
	request.Refusal = string(known.Reply.Error)
	reply := known.Reply
	if reword, isSet := ctx.Value(wordingKey{}).(func(model.Error) string); isSet {
		reply.Message = reword(reply)
	}
	return reply
}

type wordingKey struct{}

// WithWording has Explain take its messages from a function.
func WithWording(ctx context.Context, reword func(model.Error) string) context.Context {
	return context.WithValue(ctx, wordingKey{}, reword)
}

// Unavailable is the answer for what may well work if it is tried again.
func Unavailable(reason string) *Error {
	refusal := New(model.ErrorCodeUnavailable, "%s Try again in a moment.", reason)
	refusal.Reply.RetryAfter = new(1)
	return refusal
}

// Panicked turns what recover returned into an error for the log.
func Panicked(cause any) error { return fmt.Errorf("panic: %v\n%s", cause, debug.Stack()) }

// outage returns nil for an error that is Beryl's own fault.
func outage(err error) *Error {
	server, _ := errors.AsType[*pgconn.PgError](err)
	is := func(codes ...string) bool {
		return server != nil && slices.ContainsFunc(codes, func(code string) bool { return strings.HasPrefix(server.Code, code) })
	}
	const diskFull, lockTimeout, readOnly, connection, resources, operator = "53100", "55P03", "25006", "08", "53", "57"
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	switch {
	case is(diskFull), errors.Is(err, syscall.ENOSPC):
		return Unavailable("Beryl's disk is full, so nothing was stored.")
	case is(lockTimeout):
		return Unavailable("A long change, such as an import, holds what this call needs.")
	case is(readOnly, connection, resources, operator), connecting, network,
		errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), errors.Is(err, pgconn.ErrConnClosed):
		return Unavailable("Beryl's database is not available.")
	case errors.Is(err, context.DeadlineExceeded):
		return Unavailable("Beryl's database is not answering in time.")
	case errors.Is(err, context.Canceled): // the queue for connections is full, unless the caller has left
		return Unavailable("Beryl has more calls than it can take.")
	}
	return nil
}
