package postgres

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/gen/db"
)

// Pipeline is a transaction that saves round trips. A statement that is put off goes out with the next
// one that is not, in order, and its failure is reported as that one's.
type Pipeline struct {
	conn    *pgxpool.Conn
	waiting pgx.Batch
	lead    lead
}

// The ways in which a transaction begins. A read sees one snapshot; a write locks what it changes.
const (
	ToRead  = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
	ToWrite = "BEGIN ISOLATION LEVEL READ COMMITTED"
)

// Transact commits if work succeeds.
func (d *Database) Transact(ctx context.Context, begin string, work func(*Pipeline) error) error {
	conn, err := d.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release() // which closes one that is still in a transaction
	p := &Pipeline{conn: conn}
	if begin == ToRead {
		p.lead = mayGoAhead
	}
	p.waiting.Queue(begin)
	if err = work(p); p.lead == neededMore {
		p = &Pipeline{conn: conn}
		p.waiting.Queue(begin)
		err = work(p)
	}
	if err == nil && p.lead != wentAhead {
		var outcome pgconn.CommandTag
		if outcome, err = p.Exec(ctx, "COMMIT"); err == nil && outcome.String() == "ROLLBACK" {
			err = pgx.ErrTxCommitRollback
		}
	}
	if conn.Conn().PgConn().TxStatus() != outsideTransaction {
		_, _ = conn.Exec(ctx, "ROLLBACK")
	}
	return err
}

// Attempt takes back what work has done if that fails, and leaves the transaction usable.
func (p *Pipeline) Attempt(ctx context.Context, work func() error) error {
	if _, err := p.Exec(ctx, "SAVEPOINT attempt"); err != nil {
		return err
	}
	err := work()
	if err == nil {
		if _, err = p.Exec(ctx, "RELEASE attempt"); err == nil {
			return nil
		}
	}
	p.waiting = pgx.Batch{}
	if _, failure := p.conn.Exec(ctx, "ROLLBACK TO attempt; RELEASE attempt"); failure != nil {
		return failure
	}
	return err
}

// Later is for statements that give no result. Exec on it only puts them off.
func (p *Pipeline) Later() db.DBTX { return later{p} }

type later struct{ *Pipeline }

func (l later) Exec(_ context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	l.waiting.Queue(sql, args...)
	return pgconn.CommandTag{}, nil
}

// send returns the results from the given statement's on.
func (p *Pipeline) send(ctx context.Context, sql string, args []any) pgx.BatchResults {
	if p.lead == wentAhead || p.lead == neededMore {
		p.lead = neededMore
		return startOver{}
	}
	batch := p.waiting
	p.waiting, p.lead = pgx.Batch{}, inStep
	return p.sendAfter(ctx, batch, sql, args)
}

func (p *Pipeline) sendAfter(ctx context.Context, batch pgx.Batch, sql string, args []any) pgx.BatchResults {
	batch.Queue(sql, args...)
	results := p.conn.SendBatch(ctx, &batch)
	for range batch.Len() - 1 {
		_, _ = results.Exec() // the results keep the first error
	}
	return results
}

// Exec implements db.DBTX.
func (p *Pipeline) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	if p.waiting.Len() == 0 {
		return p.conn.Exec(ctx, sql, args...)
	}
	results := p.send(ctx, sql, args)
	tag, err := results.Exec()
	return tag, cmp.Or(err, results.Close())
}

// Query implements db.DBTX.
func (p *Pipeline) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	if p.waiting.Len() == 0 {
		return p.conn.Conn().Query(ctx, sql, args...)
	}
	return rowsOf(p.send(ctx, sql, args))
}

// QueryRow implements db.DBTX.
func (p *Pipeline) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	if p.waiting.Len() == 0 {
		return p.conn.Conn().QueryRow(ctx, sql, args...)
	}
	return lastRow{p.send(ctx, sql, args)}
}

// lastRows and lastRow end their batch.
type (
	lastRows struct {
		pgx.Rows
		batch pgx.BatchResults
	}
	lastRow struct{ batch pgx.BatchResults }
)

func rowsOf(batch pgx.BatchResults) (pgx.Rows, error) {
	rows, err := batch.Query()
	if err != nil {
		_ = batch.Close()
		return nil, err
	}
	return lastRows{rows, batch}, nil
}

func (r lastRows) Close() {
	r.Rows.Close()
	_ = r.batch.Close() // a broken connection fails the next statement too
}

func (r lastRow) Scan(into ...any) error {
	return cmp.Or(r.batch.QueryRow().Scan(into...), r.batch.Close())
}
