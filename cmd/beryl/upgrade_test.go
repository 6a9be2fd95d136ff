//go:build unix

package main

import (
	"io/fs"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/postgres/backup"
	"beryl/spec"
)

// asReleased empties a database and gives it what a kept backup holds, at that backup's schema.
func asReleased(t *testing.T, pool *pgxpool.Pool, path string) {
	file, err := backup.Open(path)
	require.NoError(t, err)
	defer file.Close()
	_, err = pool.Exec(t.Context(), `DROP SCHEMA public CASCADE; CREATE SCHEMA public; GRANT USAGE ON SCHEMA public TO PUBLIC`)
	require.NoError(t, err)
	migrations, err := fs.Sub(spec.Migrations, "migrations")
	require.NoError(t, err)
	connections := stdlib.OpenDBFromPool(pool)
	defer connections.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, connections, migrations)
	require.NoError(t, err)
	_, err = provider.UpTo(t.Context(), file.Schema)
	require.NoError(t, err)
	require.NoError(t, file.Load(t.Context(), pool))
}

func TestAnUpgradeEndsWhatARemovedMemberLeftBehind(t *testing.T) {
	for who, leaving := range map[string]string{
		"stayed": "",
		"left":   "DELETE FROM project_members; DELETE FROM workspace_members",
	} {
		t.Run(who, func(t *testing.T) {
			url := apptest.EmptyDatabase(t)
			pool, err := pgxpool.New(t.Context(), url)
			require.NoError(t, err)
			defer pool.Close()
			asReleased(t, pool, "testdata/schema-9.zip")
			_, err = pool.Exec(t.Context(), `UPDATE notes SET project_id = (SELECT id FROM projects) WHERE title = 'Page';
				UPDATE tokens SET workspace_id = (SELECT id FROM workspaces) WHERE name = 'test';`+leaving)
			require.NoError(t, err)

			newInstallation(t).run("member", "list", "--database-url", url)
			var tokenWorks, isOnline bool
			require.NoError(t, pool.QueryRow(t.Context(), `SELECT (SELECT revoked_at IS NULL FROM tokens WHERE name = 'test'),
				EXISTS (SELECT FROM live_pages)`).Scan(&tokenWorks, &isOnline))
			assert.Equal(t, []bool{leaving == "", leaving == ""}, []bool{tokenWorks, isOnline})
		})
	}
}
