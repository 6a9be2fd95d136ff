// Package apptest runs Beryl for tests: on real PostgreSQL, behind real REST and MCP clients, with
// every reply validated against its schema.
//
// A package's tests share one database and keep apart as tenants do, each in its own workspace.
package apptest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"beryl/internal/postgres"
	"beryl/internal/postgres/cluster"
	"beryl/internal/postgres/job"
	"beryl/internal/record/search"
	"beryl/internal/serve/jobs"
)

var shared struct {
	cluster  *cluster.Cluster
	database *postgres.Database
}

// ClusterDir is the data folder that all test runs of this account share, so that only the first
// has to make a cluster or download PostgreSQL. Each installation that is named gets its own.
var ClusterDir = filepath.Join("/tmp", fmt.Sprintf("beryl-test-%d-%x", os.Geteuid(), crc32.ChecksumIEEE([]byte(os.Getenv("BERYL_POSTGRES_DIR")))))

// Main is the TestMain of a package that uses the database.
func Main(m *testing.M) {
	slog.SetLogLoggerLevel(slog.LevelWarn)
	if err := run(context.Background(), m); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, m *testing.M) (err error) {
	if shared.cluster, err = cluster.Open(ctx, cluster.Options{Dir: ClusterDir, Progress: os.Stderr}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.cluster.Close()) }()

	name := uniqueName()
	if err := asSuperuser(ctx, "CREATE DATABASE "+name); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, asSuperuser(ctx, "DROP DATABASE "+name+" (FORCE)")) }()

	if shared.database, err = (postgres.Location{URL: shared.cluster.URL(name) + "&pool_max_conns=16"}).Open(ctx); err != nil {
		return err
	}
	stop := jobs.Start(ctx, shared.database, 0, map[string]job.Worker{})
	m.Run()
	stop()
	return shared.database.Close()
}

// Database returns the package's database, outside row-level security.
func Database() *postgres.Database { return shared.database }

// EmptyDatabase makes a database for one test, with any options of CREATE DATABASE, and returns its URL.
func EmptyDatabase(t testing.TB, options ...string) string {
	t.Helper()
	name := uniqueName()
	require.NoError(t, asSuperuser(t.Context(), "CREATE DATABASE "+name+" "+strings.Join(options, " ")))
	t.Cleanup(func() { require.NoError(t, asSuperuser(context.Background(), "DROP DATABASE "+name+" (FORCE)")) })
	return shared.cluster.URL(name)
}

// Query returns the one value that a statement yields, outside row-level security.
func Query[T any](t testing.TB, sql string, args ...any) (value T) {
	t.Helper()
	require.NoError(t, shared.database.QueryRow(t.Context(), sql, args...).Scan(&value))
	return value
}

func asSuperuser(ctx context.Context, sql string) error {
	conn, err := pgx.Connect(ctx, shared.cluster.URL("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, sql)
	return errors.Join(err, conn.Close(ctx))
}

func uniqueName() string { return "test_" + strings.ToLower(rand.Text()) }

// Settle does at once what upkeep and autovacuum would, after a benchmark has loaded its data.
func Settle(t testing.TB) {
	require.NoError(t, search.Pack(t.Context(), shared.database))
	_, err := shared.database.Exec(t.Context(), "VACUUM ANALYZE")
	require.NoError(t, err)
}
