package postgres_test

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/record/search"
)

func names(t *testing.T, query string, args ...any) []string {
	return apptest.Query[[]string](t, "SELECT ARRAY("+query+")", args...)
}

const publicRelations = `SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace`

func TestOnlyAccountsAreOutsideRowLevelSecurity(t *testing.T) {
	t.Parallel()
	open := names(t, publicRelations+` AND relkind = 'r' AND NOT relrowsecurity`)
	assert.ElementsMatch(t, []string{"goose_db_version", "users", "workspaces", "workspace_members", "tokens", "invitations", "password_guesses", "served", "search_analyser", "search_vectors", "rebuilds", "jobs", "channels",
		"oauth_clients", "oauth_codes", "oauth_grants", "oauth_access_tokens", "oauth_refresh_tokens"}, open)
	assert.Empty(t, names(t, publicRelations+` AND relname = ANY ($1) AND has_table_privilege($2, oid, 'SELECT, INSERT, UPDATE, DELETE')`,
		open, apptest.Database().RestrictedRole))
	assert.Empty(t, names(t, publicRelations+` AND relkind = 'v' AND reloptions IS DISTINCT FROM '{security_invoker=true}'`))
	assert.ElementsMatch(t, []string{"create_project", "file_is_public", "has_other_readers", "analyse_keys", "versions_of", "file_users"},
		names(t, `SELECT proname::text FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND prosecdef`))
	assert.Empty(t, names(t, `SELECT proname::text FROM pg_proc WHERE prosecdef AND has_function_privilege('public', oid, 'EXECUTE')`))
}

func TestWorkspaceLeadsEveryTenantKey(t *testing.T) {
	t.Parallel()
	assert.Empty(t, names(t, `
		SELECT conname::text FROM pg_constraint c JOIN pg_class t ON t.oid = c.conrelid
		JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = c.conkey[1]
		WHERE t.relrowsecurity AND c.contype IN ('p', 'u', 'f') AND a.attname <> 'workspace_id'
		  AND c.confrelid NOT IN ('users'::regclass, 'tokens'::regclass)`))
}

// sees reports whether row-level security shows a user any of some rows.
func sees(t *testing.T, user apptest.User, rows string) (found bool) {
	require.NoError(t, pgx.BeginFunc(t.Context(), apptest.Database(), func(tx pgx.Tx) error {
		account, err := db.New(tx).GetUser(t.Context(), user.Email)
		require.NoError(t, err)
		require.NoError(t, db.New(tx).ActAs(t.Context(),
			db.ActAsParams{Role: apptest.Database().RestrictedRole, WorkspaceID: user.Workspace, UserID: account.ID}))
		return tx.QueryRow(t.Context(), "SELECT EXISTS (SELECT FROM "+rows+")").Scan(&found)
	}))
	return found
}

func TestAMoveThatEditsShowsNeitherAudienceTheOthersText(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	project, colleague := client.NewProject("private"), client.User.Colleague(model.RoleOwner)
	note := client.Note("notes_create", apptest.Args{"title": "secret", "project_id": project})
	client.Note("notes_update", apptest.Args{"id": note.ID, "title": "open", "clear": []string{"project_id"}})
	client.Note("notes_update", apptest.Args{"id": note.ID, "body": "shared"})
	assert.True(t, sees(t, colleague, "change_records WHERE fields::text LIKE '%shared%'"))
	assert.False(t, sees(t, colleague, "change_records WHERE fields::text LIKE '%secret%'"))

	client.Note("notes_update", apptest.Args{"id": note.ID, "title": "secret again", "project_id": project})
	assert.False(t, sees(t, colleague, "change_records"), "a hidden record has no history")
	assert.True(t, sees(t, client.User, "change_records WHERE fields::text LIKE '%secret again%'"))
}

// The API's own checks are left out here: the database alone must hide a project.
func TestNoTableShowsAProjectToANonMember(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	project := client.NewProject("private")
	client.NewPage(apptest.Args{"title": "n", "body": "---\naliases: a\n---\n[[n]]", "project_id": project}, nil)
	client.Task("tasks_create", apptest.Args{"title": "t", "project_id": project})
	client.Upload(apptest.Args{"name": "f", "project_id": project}, strings.NewReader("x"))
	client.Import(apptest.Vault{"a.md": "", ".obsidian/daily-notes.json": "{}"}, apptest.Args{"project_id": project})
	client.Call("settings_checkboxes", apptest.Args{"mode": "all"})
	client.Note("notes_create", apptest.Args{"title": "c", "body": "- [ ] c", "project_id": project})
	standing := client.Note("notes_create", apptest.Args{"title": "s", "project_id": project})
	apptest.Do[model.Done](client.User.Client(apptest.Login), "settings_standing", apptest.Args{"id": standing.ID})
	routine := apptest.Do[model.Routine](client, "routines_create", apptest.Args{"title": "r", "project_id": project})
	apptest.Do[model.Run](client, "routines_start", apptest.Args{"id": routine.ID})

	colleague := client.User.Colleague(model.RoleOwner)
	assert.False(t, sees(t, colleague, "search_updates"))
	require.NoError(t, search.Pack(t.Context(), apptest.Database()))
	for _, table := range names(t, publicRelations+` AND relrowsecurity AND relname NOT IN ('domains', 'checkbox_settings', 'idempotent_writes', 'search_updates')`) {
		assert.False(t, sees(t, colleague, table), table)
		assert.True(t, sees(t, client.User, table), "%s, for a member", table)
	}
}
