// Package postgres opens Beryl's database and brings it up to date.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/multitracer"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/internal/postgres/backup"
	"beryl/internal/postgres/cluster"
)

const (
	oldestVersion  = 15
	connectTimeout = 10 * time.Second
	// Migrating takes two connections; more lets reads go on while writes wait for the disk.
	fewestConnections = 2
	usualConnections  = 16
)

// Database is a migrated database.
type Database struct {
	*pgxpool.Pool
	// RestrictedRole is the role that row-level security applies to.
	RestrictedRole string

	queue   queue
	shares  shares
	answers answers
	sockets sockets
	// isPooled is true behind a pooler such as PgBouncer.
	isPooled bool
	login    string
	cluster  *cluster.Cluster
}

// Location is a database at a URL, or else that of a private cluster.
type Location struct {
	URL     string
	Cluster cluster.Options
}

// Open starts the cluster if need be, and brings the database up to date.
func (l Location) Open(ctx context.Context) (*Database, error) {
	database, err := l.reach(ctx)
	if err != nil {
		return nil, err
	}
	if err := database.oneAtATime(ctx, func() error { return database.prepare(ctx) }); err != nil {
		return nil, errors.Join(err, database.Close())
	}
	return database, nil
}

// reach opens the database as it is.
func (l Location) reach(ctx context.Context) (d *Database, err error) {
	d = &Database{}
	if l.URL == "" {
		if d.cluster, err = cluster.Open(ctx, l.Cluster); err != nil {
			return nil, err
		}
		l.URL = d.cluster.URL("postgres")
	}
	if err = d.connect(ctx, l.URL); err == nil {
		err = d.checkServer(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Database) connect(ctx context.Context, url string) error {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return fmt.Errorf("read the database URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = usualConnections
	}
	config.MaxConns, config.ConnConfig.Tracer = max(config.MaxConns, fewestConnections), multitracer.New(&d.queue, &d.answers)
	d.shares.free, d.shares.lanes = int(config.MaxConns), map[Lane]*share{}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		d.sockets.add(conn)
		return RegisterTypes(ctx, conn)
	}
	config.BeforeClose = d.sockets.remove
	keepsPrepared := true
	if d.cluster != nil {
		config.ConnConfig.DialFunc = d.cluster.Dial
	} else if d.isPooled, keepsPrepared, err = findPooler(ctx, config.ConnConfig); err != nil {
		return fmt.Errorf("reach PostgreSQL: %w", err)
	}
	config.ConnConfig.DialFunc = watched(config.ConnConfig.DialFunc)
	// Behind a pooler the next transaction may get another server process, with other statements and settings.
	if !d.isPooled {
		config.ConnConfig.RuntimeParams["search_path"] = "public"
	} else if !keepsPrepared && !strings.Contains(url, "default_query_exec_mode") {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	d.Pool, err = pgxpool.NewWithConfig(ctx, config)
	return err
}

// findPooler knows a pooler by the process id that it greets a client with, which it makes up.
// One that keeps prepared statements gives them names of its own.
func findPooler(ctx context.Context, config *pgx.ConnConfig) (isPooled, keepsPrepared bool, err error) {
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, false, err
	}
	defer conn.Close(ctx)
	var process uint32
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		const name = "beryl_probe"
		if _, err := tx.Prepare(ctx, name, `SELECT pg_backend_pid(), NOT EXISTS (SELECT FROM pg_prepared_statements WHERE name = '`+name+`')`); err != nil {
			return err
		}
		return cmp.Or(tx.QueryRow(ctx, name).Scan(&process, &keepsPrepared), conn.Deallocate(ctx, name))
	})
	return process != conn.PgConn().PID(), keepsPrepared, err
}

func (d *Database) checkServer(ctx context.Context) error {
	var (
		version                int
		encoding, schema, name string
	)
	err := d.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000,
		current_setting('server_encoding'), coalesce(current_schema(), ''), current_database(), current_user`).
		Scan(&version, &encoding, &schema, &name, &d.login)
	switch {
	case err != nil:
		return fmt.Errorf("reach PostgreSQL: %w", err)
	case version < oldestVersion:
		return fmt.Errorf("this is PostgreSQL %d; Beryl needs %d or later", version, oldestVersion)
	case encoding != "UTF8":
		return fmt.Errorf("the database's encoding is %s; create one with ENCODING 'UTF8' TEMPLATE template0", encoding)
	case schema != "public":
		return fmt.Errorf("this login must be able to use the schema public, and find it first. A pooler keeps Beryl from seeing to the latter, "+
			"so behind one run this, and restart the pooler:\n\n    ALTER ROLE %s IN DATABASE %s SET search_path = public;",
			pgx.Identifier{d.login}.Sanitize(), pgx.Identifier{name}.Sanitize())
	}
	// Roles span a server, so each login gets its own: two installations then share nothing.
	d.RestrictedRole = d.login + "_restricted"
	return nil
}

func (d *Database) prepare(ctx context.Context) error {
	if err := d.migrate(ctx); err != nil {
		return err
	}
	return d.prepareRestrictedRole(ctx)
}

// Analyse gives the planner figures for the tables as they are now.
func (d *Database) Analyse(ctx context.Context) error { return backup.Analyse(ctx, d.Pool) }

// Close ends the connections, and stops a private cluster that no other process uses.
func (d *Database) Close() error {
	if d.Pool != nil {
		d.Pool.Close()
	}
	if d.cluster == nil {
		return nil
	}
	return d.cluster.Close()
}
