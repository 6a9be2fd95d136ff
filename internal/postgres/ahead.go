package postgres

import (
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"beryl/gen/db"
)

// lead is how a read stands to its transaction.
type lead int

const (
	inStep lead = iota
	mayGoAhead
	wentAhead
	neededMore
)

// Ahead is for the first query of a read that often needs no other. It runs under the statements that wait, with no
// transaction to begin and end. If another does follow, the read starts over in one, so that it still sees one snapshot.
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
	return a.lead == mayGoAhead && strings.Contains(sql, "row_security_active(")
}

func (a ahead) sendAlone(ctx context.Context, sql string, args []any) pgx.BatchResults {
	a.lead = wentAhead
	var batch pgx.Batch // which PostgreSQL runs as one transaction
	for _, each := range a.waiting.QueuedQueries[1:] {
		batch.Queue(each.SQL, each.Arguments...)
	}
	return a.sendAfter(ctx, batch, sql, args)
}

var errStartOver = errors.New("the read starts over in a transaction")

// startOver is the results of a query that comes after one that went ahead.
type startOver struct{ pgx.BatchResults }

func (startOver) Exec() (pgconn.CommandTag, error) { return pgconn.CommandTag{}, errStartOver }
func (startOver) Query() (pgx.Rows, error)         { return nil, errStartOver }
func (s startOver) QueryRow() pgx.Row              { return s }
func (startOver) Scan(...any) error                { return errStartOver }
func (startOver) Close() error                     { return nil }
