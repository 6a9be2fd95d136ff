package op

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"beryl/gen/db"
)

// noRole is PostgreSQL's name for the login's own role.
const noRole = "none"

// asRole sends statements in a call's transaction under one role, and switches to that first if need be.
type asRole struct {
	call *Call
	role string
}

func (a asRole) enter() db.DBTX {
	if a.call.role != a.role {
		a.call.role = a.role
		a.call.tx.Queue(`SELECT set_config('role', $1, true)`, a.role)
	}
	return a.call.tx
}

func (a asRole) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	return a.enter().Exec(ctx, sql, args...)
}

func (a asRole) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return a.enter().Query(ctx, sql, args...)
}

func (a asRole) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return a.enter().QueryRow(ctx, sql, args...)
}
