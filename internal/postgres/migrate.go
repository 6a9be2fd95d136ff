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

// schema is how far a database has been migrated, and how far it can be.
type schema struct {
	*goose.Provider
	current, newest int64
}

func (d *Database) withSchema(ctx context.Context, work func(schema) error) (err error) {
	migrations, err := fs.Sub(spec.Migrations, "migrations")
	if err != nil {
		return err
	}
	connections := stdlib.OpenDBFromPool(d.Pool)
	defer connections.Close()
	var s schema
	if s.Provider, err = goose.NewProvider(goose.DialectPostgres, connections, migrations); err != nil {
		return err
	}
	if s.current, s.newest, err = s.GetVersions(ctx); err != nil {
		return fmt.Errorf("read the schema's version (Beryl's login must own the database): %w", err)
	}
	return work(s)
}

func (d *Database) migrate(ctx context.Context) error {
	return d.withSchema(ctx, func(s schema) error {
		if s.current > s.newest {
			return fmt.Errorf("a newer Beryl wrote this database (schema %d; this one knows %d); upgrade Beryl", s.current, s.newest)
		}
		if s.current > 0 && s.current < s.newest {
			if err := d.backUpBeforeMigration(ctx, s.current); err != nil {
				return fmt.Errorf("nothing was migrated, because the backup before it failed: %w", err)
			}
		}
		if err := d.bringUpToDate(ctx, s); err != nil {
			return fmt.Errorf("migrate the database: %w", err)
		}
		return nil
	})
}

// firstWithoutDefinitions is the migration that drops the functions, views and policies of the ones before it.
const firstWithoutDefinitions = 10

func (d *Database) bringUpToDate(ctx context.Context, s schema) error {
	if s.current >= firstWithoutDefinitions && s.current < s.newest {
		if err := pgx.BeginFunc(ctx, d, func(tx pgx.Tx) error { return undefine(ctx, tx) }); err != nil {
			return err
		}
	}
	if _, err := s.Up(ctx); err != nil {
		return err
	}
	return d.define(ctx)
}
