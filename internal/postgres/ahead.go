package postgres

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
)

// Ahead is for the first query of a read that seldom needs more. It runs under the statements that
// wait, but in a moment of its own, so that no transaction has to begin and end unless more follows.
func (p *Pipeline) Ahead() db.DBTX { return ahead{p} }

type ahead struct{ *Pipeline }

func (a ahead) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	if !a.mayGo(sql) {
		return a.Pipeline.QueryRow(ctx, sql, args...)
	}
	return lastRow{a.sendAlone(ctx, sql, args)}
}

func (a ahead) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	if !a.mayGo(sql) {
		return a.Pipeline.Query(ctx, sql, args...)
	}
	return rowsOf(a.sendAlone(ctx, sql, args))
}

// mayGo takes only a query that makes sure of the role itself, since no BEGIN ties it to the statement that sets that.
func (a ahead) mayGo(sql string) bool {
	return !a.begun && a.waiting.QueuedQueries[0].SQL == ToRead && strings.Contains(sql, "row_security_active(")
}

func (a ahead) sendAlone(ctx context.Context, sql string, args []any) pgx.BatchResults {
	var batch pgx.Batch // which PostgreSQL runs as one transaction
	for _, each := range a.waiting.QueuedQueries[1:] {
		batch.Queue(each.SQL, each.Arguments...)
	}
	return a.sendAfter(ctx, batch, sql, args)
}
