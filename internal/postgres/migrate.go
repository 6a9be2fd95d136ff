package postgres

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"beryl/spec"
)

// oneAtATime keeps processes that start together from preparing the database at once. goose's own
// lock polls and belongs to a session; this one wakes at once and survives a transaction pooler.
func (d *Database) oneAtATime(ctx context.Context, work func() error) error {
	return pgx.BeginFunc(ctx, d, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('beryl: prepare', 0))`); err != nil {
			return err
		}
		return work()
	})
}

func (d *Database) migrate(ctx context.Context) error {
	migrations, err := fs.Sub(spec.Migrations, "migrations")
	if err != nil {
		return err
	}
	connections := stdlib.OpenDBFromPool(d.Pool)
	defer connections.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, connections, migrations)
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the schema's version (Beryl's login must own the database): %w", err)
	}
	if current > newest {
		return fmt.Errorf("a newer Beryl wrote this database (schema %d; this one knows %d); upgrade Beryl", current, newest)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}
