package postgres_test

import (
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/db"
	"beryl/internal/apptest"
	"beryl/spec"
)

// A connection keeps its plans for every workspace, so one that a newcomer has made must suit the largest.
func TestAPlanMadeForANewWorkspaceFollowsTheKey(t *testing.T) {
	ctx, large := t.Context(), apptest.Owner(t, apptest.REST).User.Workspace
	tx, err := apptest.Database().Begin(ctx)
	require.NoError(t, err)
	defer func() { require.NoError(t, tx.Rollback(ctx)) }()
	_, err = tx.Exec(ctx, `
		INSERT INTO notes (workspace_id, id, title, body, tags, text_tags, link_key)
		SELECT $1, gen_random_uuid(), n, '', '{}', '{}', n FROM generate_series(1, 3000) n`, large)
	require.NoError(t, err)
	_, err = tx.Exec(ctx, `ANALYZE notes`)
	require.NoError(t, err)

	plans := map[uuid.UUID]string{large: "", uuid.New(): ""}
	for workspace := range plans {
		require.NoError(t, db.New(tx).ActAs(ctx, db.ActAsParams{Role: apptest.Database().RestrictedRole, WorkspaceID: workspace}))
		rows, _ := tx.Query(ctx, `EXPLAIN SELECT (SELECT count(*) FROM notes), EXISTS (SELECT FROM notes WHERE id = (SELECT gen_random_uuid()))`)
		lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(t, err)
		plans[workspace] = strings.Join(lines, "\n")
	}
	for _, plan := range plans {
		assert.Equal(t, plans[large], plan)
		assert.Contains(t, plan, "notes_pkey")
	}
	assert.NotContains(t, spec.Definitions(), "workspace_id = caller_workspace()", "it needs a sub-select")
}

// It is not parallel, so that the table is still small.
func TestAWriteThatGrowsATableManyTimesOverHasItAnalysed(t *testing.T) {
	const analyses = `SELECT pg_stat_get_analyze_count('tasks'::regclass)`
	before := apptest.Query[int](t, analyses)
	apptest.Owner(t, apptest.REST).Note("notes_create", apptest.Args{"title": "Many", "body": strings.Repeat("- [ ] a #task\n", 1000)})
	assert.Equal(t, before+1, apptest.Query[int](t, analyses))
}
