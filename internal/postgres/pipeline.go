package postgres

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/internal/base/optional"
)

// Pipeline is a transaction that saves round trips. A statement that gives no result waits, and goes out
// with the next query or the commit, which reports its failure.
type Pipeline struct {
	conn         *pgxpool.Conn
	waiting      pgx.Batch
	waitingBytes int
	// hasNoBegin is true in the mode ReadEach, where what waits is sent again before every query.
	hasNoBegin bool
	// hasSentMuch is true once a statement has been large. pgx keeps that one's buffers for as long as the connection.
	hasSentMuch bool
}

// Mode is how a transaction begins.
type Mode string

const (
	// Read sees one snapshot.
	Read Mode = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
	// Write locks what it changes.
	Write Mode = "BEGIN ISOLATION LEVEL READ COMMITTED"
	// ReadEach makes each query a transaction of its own, which spares the round trip of a commit.
	// PostgreSQL runs a batch as one transaction, so the settings that are sent with a query hold for it.
	ReadEach Mode = ""
)

// Transact commits if work succeeds.
func (d *Database) Transact(ctx context.Context, mode Mode, work func(*Pipeline) error) error {
	conn, err := d.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release() // which closes one that is still in a transaction
	p := &Pipeline{conn: conn, hasNoBegin: mode == ReadEach}
	if p.hasNoBegin {
		return work(p)
	}
	p.waiting.Queue(string(mode))
	if err = work(p); err == nil {
		var outcome pgconn.CommandTag
		if outcome, err = p.execNow(ctx, "COMMIT"); err == nil && outcome.String() == "ROLLBACK" {
			err = pgx.ErrTxCommitRollback
		}
	}
	if conn.Conn().PgConn().TxStatus() != outsideTransaction {
		_, _ = conn.Exec(ctx, "ROLLBACK")
	}
	if p.hasSentMuch {
		_ = conn.Conn().Close(ctx) // the pool makes another
	}
	return err
}

// Attempt takes back what work has done if that fails, and leaves the transaction usable.
func (p *Pipeline) Attempt(ctx context.Context, work func() error) error {
	if _, err := p.execNow(ctx, "SAVEPOINT attempt"); err != nil {
		return err
	}
	err := work()
	if err == nil {
		if _, err = p.execNow(ctx, "RELEASE attempt"); err == nil {
			return nil
		}
	}
	p.waiting, p.waitingBytes = pgx.Batch{}, 0
	if _, failure := p.conn.Exec(ctx, "ROLLBACK TO attempt; RELEASE attempt"); failure != nil {
		return failure
	}
	return err
}

// Queue is Exec for a small statement.
func (p *Pipeline) Queue(sql string, args ...any) { p.waiting.Queue(sql, args...) }

// Exec implements db.DBTX. It counts no rows, and the arguments must not change afterwards.
func (p *Pipeline) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	const mostBytes, bytesPerStatement, much = 512 << 10, 1 << 10, 2 << 20
	p.waitingBytes += bytesPerStatement
	for _, arg := range args {
		p.waitingBytes += sizeOf(arg)
	}
	if p.waitingBytes > mostBytes {
		p.hasSentMuch = p.hasSentMuch || p.waitingBytes > much
		return p.execNow(ctx, sql, args...)
	}
	p.waiting.Queue(sql, args...)
	return pgconn.CommandTag{}, nil
}

func sizeOf(arg any) int {
	switch text := arg.(type) {
	case []byte:
		return len(text)
	case string:
		return len(text)
	case *string:
		return len(optional.Or("", text))
	default:
		return 0
	}
}

func (p *Pipeline) execNow(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	if p.waiting.Len() == 0 {
		p.waitingBytes = 0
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
	results := p.send(ctx, sql, args)
	rows, err := results.Query()
	if err != nil {
		_ = results.Close()
		return nil, err
	}
	return lastRows{rows, results}, nil
}

// QueryRow implements db.DBTX.
func (p *Pipeline) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	if p.waiting.Len() == 0 {
		return p.conn.Conn().QueryRow(ctx, sql, args...)
	}
	return lastRow{p.send(ctx, sql, args)}
}

// send sends what waits and then a statement, and returns the results from that statement's on.
func (p *Pipeline) send(ctx context.Context, sql string, args []any) pgx.BatchResults {
	var batch pgx.Batch
	if p.hasNoBegin {
		for _, each := range p.waiting.QueuedQueries {
			batch.Queue(each.SQL, each.Arguments...)
		}
	} else {
		batch, p.waiting, p.waitingBytes = p.waiting, pgx.Batch{}, 0
	}
	batch.Queue(sql, args...)
	results := p.conn.SendBatch(ctx, &batch)
	for range batch.Len() - 1 {
		_, _ = results.Exec() // the results keep the first error
	}
	return results
}

// lastRows and lastRow end their batch.
type (
	lastRows struct {
		pgx.Rows
		batch pgx.BatchResults
	}
	lastRow struct{ batch pgx.BatchResults }
)

func (r lastRows) Close() {
	r.Rows.Close()
	_ = r.batch.Close() // a broken connection fails the next statement too
}

func (r lastRow) Scan(into ...any) error {
	return cmp.Or(r.batch.QueryRow().Scan(into...), r.batch.Close())
}
