//go:build unix

package postgres_test

import (
	"archive/zip"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/postgres"
)

func list(t *testing.T, url, query string) (values []string) {
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	require.NoError(t, conn.QueryRow(t.Context(), "SELECT ARRAY("+query+" ORDER BY 1)").Scan(&values))
	return values
}

// sharedDatabase is set up as Supabase does it, and holds another program's objects, one with the name of a function of Beryl's.
func sharedDatabase(t *testing.T) (url, otherRole string) {
	otherRole, _, _ = ordinaryLogin(t, "")
	_, url, _ = ordinaryLogin(t, "CREATEROLE")
	for _, objects := range []string{"TABLES", "SEQUENCES", "FUNCTIONS"} {
		exec(t, url, "ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON "+objects+" TO PUBLIC, "+otherRole)
	}
	exec(t, url, `CREATE TABLE theirs (id serial PRIMARY KEY, parent integer REFERENCES theirs); INSERT INTO theirs DEFAULT VALUES;
		ALTER TABLE theirs ENABLE ROW LEVEL SECURITY;
		CREATE FUNCTION create_project(name text) RETURNS text LANGUAGE sql SECURITY DEFINER AS $$ SELECT name $$`)
	return url, otherRole
}

func TestBerylClosesItsOwnObjectsAndTouchesNoOthers(t *testing.T) {
	t.Parallel()
	const theirs = `SELECT relacl::text FROM pg_class WHERE relname LIKE 'theirs%' AND relacl IS NOT NULL
		UNION ALL SELECT proacl::text FROM pg_proc WHERE oid = 'create_project(text)'::regprocedure
		UNION ALL SELECT oid::text FROM pg_constraint WHERE conrelid = 'theirs'::regclass UNION ALL SELECT count(*)::text FROM theirs`
	file := filepath.Join(t.TempDir(), "backup.zip")
	for _, begin := range []func(url string) error{
		func(url string) error {
			require.NoError(t, connectAndClose(t.Context(), url))
			return postgres.Location{URL: url}.Backup(t.Context(), file)
		},
		func(url string) error { return postgres.Location{URL: url}.Restore(t.Context(), file) },
	} {
		url, other := sharedDatabase(t)
		before := list(t, url, theirs)
		require.NoError(t, begin(url))
		assert.Equal(t, before, list(t, url, theirs))
		assert.Equal(t, []string{"create_project(text)", "theirs", "theirs_id_seq"}, list(t, url, `
			SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'v', 'S')
			   AND has_table_privilege('`+other+`', oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE')
			UNION ALL SELECT oid::regprocedure::text FROM pg_proc
			WHERE pronamespace = 'public'::regnamespace AND has_function_privilege('`+other+`', oid, 'EXECUTE')`))
	}

	backup, err := zip.OpenReader(file)
	require.NoError(t, err)
	defer backup.Close()
	for _, each := range backup.File {
		assert.NotContains(t, each.Name, "theirs")
	}
}

func TestASchemaNamedAfterTheLoginIsLeftAlone(t *testing.T) {
	t.Parallel()
	login, url, _ := ordinaryLogin(t, "CREATEROLE")
	exec(t, url, "CREATE SCHEMA "+login+"; CREATE TABLE users ()")
	require.NoError(t, connectAndClose(t.Context(), url))
	assert.Equal(t, []string{"users"}, list(t, url, `SELECT tablename::text FROM pg_tables WHERE schemaname = current_user`))
}

func TestBehindAPoolerSuchASchemaGetsTheSQLToRun(t *testing.T) {
	t.Parallel()
	url := apptest.EmptyDatabase(t)
	exec(t, url, "CREATE SCHEMA AUTHORIZATION CURRENT_USER")
	assert.ErrorContains(t, connectAndClose(t.Context(), apptest.Pooled(t, url)), "SET search_path = public;")
}
