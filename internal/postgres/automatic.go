package postgres

import (
	"context"
	"fmt"
	"time"

	"beryl/internal/postgres/backup"
)

// The backups that a private cluster keeps by itself. Whoever runs another server sees to its backups.

// BackUpDaily takes today's backup unless there is one, and keeps so many.
func (d *Database) BackUpDaily(ctx context.Context, keep int) error {
	if d.cluster == nil || keep == 0 {
		return nil
	}
	return d.backUp(ctx, backup.Series{Prefix: "daily-", Keep: keep}, time.Now().Format(time.DateOnly))
}

// backUpBeforeMigration takes one a day for a schema, so that a migration which keeps failing pushes no backup out.
func (d *Database) backUpBeforeMigration(ctx context.Context, schema int64) error {
	if d.cluster == nil {
		return nil
	}
	return d.backUp(ctx, backup.Series{Prefix: "before-migration-", Keep: 3}, fmt.Sprintf("%05d-%s", schema, time.Now().Format(time.DateOnly)))
}

// backUp takes turns with the other processes on the data folder.
func (d *Database) backUp(ctx context.Context, series backup.Series, date string) error {
	return d.cluster.WithBackups(ctx, func(dir string, free func() (int64, error)) error {
		series.Dir, series.Free = dir, free
		return series.Add(ctx, d.Pool, date)
	})
}
