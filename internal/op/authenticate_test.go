package op_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/serve/server"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestTheWorkspaceHeaderIsNeededOnlyToChoose(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		app := apptest.Start(t)
		user, friend := app.NewUser("UTC"), app.NewUser("UTC")
		friend.Client(via).Note("notes_create", apptest.Args{"title": "the friend's"})
		wide, scoped := user.Client(via).Token, user.ClientWith(via, account.TokenRequest{Workspace: &user.Workspace}).Token
		with := func(token, workspace string) *apptest.Client {
			return apptest.NewClient(t, via, app.URL, token, workspace)
		}
		notes := func(client *apptest.Client) int { return apptest.Do[model.NoteList](client, "notes_list", nil).Count }

		assert.Zero(t, notes(with(wide, "")))
		notMember := with(wide, friend.Workspace.String()).Refuses(model.ErrorCodeUnknownWorkspace, "", "notes_list", nil)
		assert.Equal(t, notMember, with(wide, uuid.NewString()).Refuses(model.ErrorCodeUnknownWorkspace, "", "notes_list", nil))

		user.Join(friend.Workspace, model.RoleViewer)
		refusal := with(wide, "").Refuses(model.ErrorCodeWorkspaceRequired, "", "notes_list", nil)
		assert.Contains(t, refusal.Message, "X-Aquamarine-Account")
		assert.Equal(t, []model.Workspace{{ID: user.Workspace, Name: strings.TrimSuffix(user.Email, "@localhost") + "'s workspace"}, {ID: friend.Workspace, Name: strings.TrimSuffix(friend.Email, "@localhost") + "'s workspace"}}, refusal.Workspaces)
		assert.Equal(t, 1, notes(with(wide, friend.Workspace.String())))

		assert.Zero(t, notes(with(scoped, "")))
		assert.Len(t, with(scoped, friend.Workspace.String()).Refuses(model.ErrorCodeUnknownWorkspace, "", "notes_list", nil).Workspaces, 1)
	})
}

func TestATokenEndsAtOnce(t *testing.T) {
	t.Parallel()
	user := apptest.Start(t).NewUser("UTC")
	revoked, expiring := user.Client(apptest.MCP), user.ClientWith(apptest.MCP, account.TokenRequest{Expires: new("2999-01-01")})
	for _, client := range []*apptest.Client{revoked, expiring} {
		assert.False(t, client.Call("notes_list", nil).Refused)
	}
	revoked.Revoke()
	apptest.Query[bool](t, `UPDATE tokens SET expires_at = now() WHERE secret_hash = $1 RETURNING true`, secret.Hash(expiring.Token))
	for _, client := range []*apptest.Client{revoked, expiring} {
		client.Refuses(model.ErrorCodeUnauthorized, "", "notes_list", nil)
	}
}

func TestEachTokenHasItsOwnRateLimit(t *testing.T) {
	t.Parallel()
	user := apptest.StartWith(t, server.Options{CallsPerMinute: 2}).NewUser("UTC")
	busy := user.Client(apptest.REST)
	for range 2 {
		assert.False(t, busy.Call("notes_list", nil).Refused)
	}
	for _, via := range []apptest.Transport{apptest.REST, apptest.MCP} {
		reply := busy.Over(via).Call("notes_list", nil)
		assert.Equal(t, http.StatusTooManyRequests, reply.Status)
		assert.NotEmpty(t, reply.Header.Get("Retry-After"))
		assert.Equal(t, new(2), apptest.Refusal(t, reply).Limit)
	}
	assert.False(t, user.Client(apptest.REST).Call("notes_list", nil).Refused)
}
