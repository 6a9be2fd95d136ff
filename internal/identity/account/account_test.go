package account_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func try(t *testing.T, work func(*op.Admin) error) error {
	return op.Administer(t.Context(), apptest.Database(), "test", work)
}

func TestBadUsersAreRefused(t *testing.T) {
	t.Parallel()
	existing := apptest.Start(t).NewUser("UTC")
	for _, bad := range []struct{ email, zone, want string }{
		{"nobody", "UTC", "not an email address"},
		{"Name <name@localhost>", "UTC", "not an email address"},
		{"name@localhost", "Lisbon", "not a time zone"},
		{" T" + existing.Email[1:], "UTC", "already"},
	} {
		assert.ErrorContains(t, try(t, func(admin *op.Admin) error {
			_, err := account.AddUser(t.Context(), admin, bad.email, bad.zone)
			return err
		}), bad.want)
	}
}

func TestATokenReachesNoFurtherThanItsUser(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	user, other := app.NewUser("UTC"), app.NewUser("UTC")
	own, foreign := user.Client(apptest.REST).NewProject("own"), other.Client(apptest.REST).NewProject("foreign")
	third := app.NewUser("UTC")
	user.Join(third.Workspace, model.RoleViewer)

	for want, request := range map[string]account.TokenRequest{
		"not in that workspace": {Workspace: &other.Workspace},
		"not in a project":      {Projects: []uuid.UUID{own, foreign}},
		"share one":             {Workspace: &third.Workspace, Projects: []uuid.UUID{own}},
		"not a scope":           {Scopes: []model.Scope{"notes"}},
		"has passed":            {Expires: new("2001-01-01")},
	} {
		request.Email, request.Name, request.Scopes = user.Email, "test", append(request.Scopes, model.ScopeReadNotes)
		assert.ErrorContains(t, try(t, func(admin *op.Admin) error {
			_, err := account.CreateToken(t.Context(), admin, request)
			return err
		}), want)
	}
}

func TestMembersComeAndGoButAnOwnerStays(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner := app.NewUser("UTC")
	colleague := owner.Colleague(model.RoleEditor)
	client := colleague.Client(apptest.REST)
	project := client.NewProject("theirs")
	set := func(user apptest.User, id uuid.UUID, role model.Role) error {
		return try(t, func(admin *op.Admin) error { return account.SetMember(t.Context(), admin, user.Email, id, role) })
	}
	remove := func(user apptest.User, id uuid.UUID) error {
		return try(t, func(admin *op.Admin) error { return account.RemoveMember(t.Context(), admin, user.Email, id) })
	}

	assert.ErrorContains(t, set(owner, owner.Workspace, model.RoleEditor), "last owner")
	assert.ErrorContains(t, remove(colleague, owner.Workspace), `last owner of "theirs"`)
	assert.ErrorContains(t, set(owner, project, model.RoleGuest), "the roles here are")
	outsider := app.NewUser("UTC").Join(project, model.RoleViewer)
	assert.Equal(t, "guest", apptest.Query[string](t, `SELECT role FROM memberships WHERE email = $1 AND workspace_id = $2 AND project_id IS NULL`, outsider.Email, owner.Workspace))
	assert.ErrorContains(t, set(owner, uuid.New(), model.RoleViewer), "no workspace or project")

	require.NoError(t, set(owner, project, model.RoleOwner))
	require.NoError(t, remove(colleague, owner.Workspace))
	client.Refuses(model.ErrorCodeUnknownWorkspace, "", "get_projects", nil)

	require.NoError(t, set(colleague, owner.Workspace, model.RoleEditor))
	assert.Zero(t, apptest.Do[model.ProjectList](colleague.Client(apptest.REST), "get_projects", nil).Count, "coming back restores no project")
}
