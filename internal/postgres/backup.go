package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"beryl/gen/db"
	"beryl/internal/postgres/backup"
)

// Backup writes the database to a file without migrating it, so a server of an earlier version can go on.
func (l Location) Backup(ctx context.Context, path string) error {
	database, err := l.reach(ctx)
	if err != nil {
		return err
	}
	return errors.Join(backup.Write(ctx, database.Pool, path), database.Close())
}

// Restore loads a backup into a database that has no user, and migrates it. It reads the whole file
// first, so one that is spoilt changes nothing.
func (l Location) Restore(ctx context.Context, path string) error {
	file, err := backup.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	database, err := l.reach(ctx)
	if err != nil {
		return err
	}
	return errors.Join(database.oneAtATime(ctx, func() error { return database.restore(ctx, file) }), database.Close())
}

func (d *Database) restore(ctx context.Context, file *backup.File) error {
	if err := backup.CheckEmpty(ctx, d.Pool); err != nil {
		return err
	}
	err := d.withSchema(ctx, func(s schema) error {
		switch {
		case file.Schema > s.newest:
			return fmt.Errorf("a newer Beryl wrote this backup (schema %d; this one knows %d); upgrade Beryl", file.Schema, s.newest)
		case file.Schema < s.current:
			return errors.New("this database has the tables of a later version than the backup; restore into a new one")
		}
		if _, err := s.UpTo(ctx, file.Schema); err != nil {
			return err
		}
		// The tables are closed to other roles before anything is in them.
		if err := d.setUpRestrictedRole(ctx); err != nil {
			return err
		}
		if err := file.Load(ctx, d.Pool); err != nil {
			return err
		}
		s.current = file.Schema
		if err := d.bringUpToDate(ctx, s); err != nil {
			return err
		}
		return db.New(d).RenewFeedEpoch(ctx)
	})
	if err != nil {
		return err
	}
	return cmp.Or(d.prepareRestrictedRole(ctx), d.Analyse(ctx))
}
