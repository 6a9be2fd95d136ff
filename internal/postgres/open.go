// Package postgres opens Beryl's database and brings it up to date.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/internal/postgres/cluster"
)

const (
	oldestVersion  = 15
	connectTimeout = 10 * time.Second
	// Migrating takes two connections; more lets reads go on while writes wait for the disk.
	fewestConnections = 2
	clusterPoolSize   = 16
)

// Database is a migrated database.
type Database struct {
	*pgxpool.Pool
	// RestrictedRole is the role that row-level security applies to.
	RestrictedRole string

	cluster *cluster.Cluster
}

// Connect opens the database at a URL.
func Connect(ctx context.Context, url string) (*Database, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	return open(ctx, config, nil)
}

// Embed opens the database of a private cluster, and starts that if need be.
func Embed(ctx context.Context, options cluster.Options) (*Database, error) {
	private, err := cluster.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	config, err := pgxpool.ParseConfig(private.URL("postgres"))
	if err != nil {
		return nil, errors.Join(err, private.Close())
	}
	config.MaxConns = clusterPoolSize
	config.ConnConfig.DialFunc = private.Dial
	database, err := open(ctx, config, private)
	if err != nil {
		return nil, errors.Join(err, private.Close())
	}
	return database, nil
}

func open(ctx context.Context, config *pgxpool.Config, private *cluster.Cluster) (*Database, error) {
	config.MaxConns = max(config.MaxConns, fewestConnections)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	database := &Database{Pool: pool, cluster: private}
	if err := database.prepare(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	return database, nil
}

func (d *Database) prepare(ctx context.Context) error {
	var (
		version        int
		encoding, user string
	)
	err := d.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000,
		current_setting('server_encoding'), current_user`).Scan(&version, &encoding, &user)
	switch {
	case err != nil:
		return fmt.Errorf("reach PostgreSQL: %w", err)
	case version < oldestVersion:
		return fmt.Errorf("this is PostgreSQL %d; Beryl needs %d or later", version, oldestVersion)
	case encoding != "UTF8":
		return fmt.Errorf("the database's encoding is %s; create one with ENCODING 'UTF8' TEMPLATE template0", encoding)
	}
	// Roles span a server, so each login gets its own: two installations then share nothing.
	d.RestrictedRole = user + "_restricted"

	return d.oneAtATime(ctx, func() error {
		if err := d.migrate(ctx); err != nil {
			return err
		}
		return d.prepareRestrictedRole(ctx, user)
	})
}

// Close ends the connections, and stops a private cluster that no other process uses.
func (d *Database) Close() error {
	d.Pool.Close()
	if d.cluster == nil {
		return nil
	}
	return d.cluster.Close()
}
