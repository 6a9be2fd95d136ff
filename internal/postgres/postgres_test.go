package postgres_test

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/postgres"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func connectAndClose(ctx context.Context, url string) error {
	database, err := postgres.Location{URL: url}.Open(ctx)
	if err != nil {
		return err
	}
	return database.Close()
}

func exec(t *testing.T, url, sql string) {
	conn, err := pgx.Connect(context.Background(), url)
	require.NoError(t, err)
	defer conn.Close(context.Background())
	_, err = conn.Exec(context.Background(), sql)
	require.NoError(t, err)
}

func TestProcessesCanStartTogether(t *testing.T) {
	t.Parallel()
	url := apptest.EmptyDatabase(t)
	var starts sync.WaitGroup
	for range 4 {
		starts.Go(func() { assert.NoError(t, connectAndClose(t.Context(), url+"&pool_max_conns=1")) })
	}
	starts.Wait()
}

func TestAnUnfitDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	assert.ErrorContains(t, connectAndClose(t.Context(), apptest.EmptyDatabase(t, "ENCODING 'LATIN1' TEMPLATE template0")), "encoding is LATIN1")

	url := apptest.EmptyDatabase(t)
	require.NoError(t, connectAndClose(t.Context(), url))
	exec(t, url, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`)
	assert.ErrorContains(t, connectAndClose(t.Context(), url), "upgrade Beryl")
}

// ordinaryLogin makes a login that owns a database, and returns its name and URL, and a superuser's URL.
func ordinaryLogin(t *testing.T, attributes string) (login, url, superuser string) {
	login, superuser = "login_"+strings.ToLower(rand.Text()), apptest.Database().Config().ConnString()
	superuser, _, _ = strings.Cut(superuser, "&pool_max_conns")
	exec(t, superuser, "CREATE ROLE "+login+" LOGIN "+attributes)
	t.Cleanup(func() { exec(t, superuser, "DROP ROLE IF EXISTS "+login+"_restricted, "+login) })
	return login, strings.Replace(apptest.EmptyDatabase(t, "OWNER", login), "user=beryl", "user="+login, 1), superuser
}

func TestALoginThatMayMakeRolesNeedsNoHelp(t *testing.T) {
	t.Parallel()
	_, url, _ := ordinaryLogin(t, "CREATEROLE")
	assert.NoError(t, connectAndClose(t.Context(), url))
}

func TestAnyOtherLoginIsToldTheSQLToRun(t *testing.T) {
	t.Parallel()
	login, url, superuser := ordinaryLogin(t, "")
	err := connectAndClose(t.Context(), url)
	require.Error(t, err)
	exec(t, superuser, strings.Join(regexp.MustCompile(`(?m)^    .*;$`).FindAllString(err.Error(), -1), "\n"))
	require.NoError(t, connectAndClose(t.Context(), url))

	exec(t, superuser, "ALTER ROLE "+login+"_restricted BYPASSRLS")
	assert.ErrorContains(t, connectAndClose(t.Context(), url), "row-level security does not hold")
}

func TestAnotherVersionsDefinitionsAreReplaced(t *testing.T) {
	t.Parallel()
	url := apptest.EmptyDatabase(t)
	require.NoError(t, connectAndClose(t.Context(), url))
	exec(t, url, `CREATE VIEW retired AS SELECT 1; CREATE VIEW neighbours AS SELECT 1; DROP FUNCTION analyse_keys;
		COMMENT ON VIEW retired IS 'Beryl''s definitions 0'; COMMENT ON VIEW records IS 'Beryl''s definitions 0'`)
	require.NoError(t, connectAndClose(t.Context(), url))
	exec(t, url, `DO $$ BEGIN
		ASSERT to_regclass('retired') IS NULL AND to_regclass('neighbours') IS NOT NULL AND to_regproc('analyse_keys') IS NOT NULL;
	END $$`)
}
