package spec_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestAWriteChangesNothingWhicheverStatementFails(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, via apptest.Transport) {
		if !e.Writes || via != apptest.REST {
			t.Skip("a read changes nothing, and MCP runs the same statements")
		}
		app, wire := apptest.StartWired(t, 2)
		client := app.NewUser("UTC").Client(via)
		project := fill(client, "marker")
		e.prepare(t, client, project)
		client.Key = "one key"
		failEachStatement(t, wire, client.User, func() apptest.Reply { return client.Call(e.ID, e.in(t, project)) })
	})
}

func TestNorDoesAWriteThatTakesALogin(t *testing.T) {
	t.Parallel()
	app, wire := apptest.StartWired(t, 2)
	client := app.NewUser("UTC").Client(apptest.REST)
	project, colleague, person := fill(client, "marker"), client.User.Colleague(model.RoleViewer), client.SignIn()
	person.Read(app.URL + "/")
	token := apptest.Do[model.ChangeList](client, "changes_list", nil).Changes[0].Actor.TokenID
	for _, write := range []struct {
		path string
		form url.Values
	}{
		{"/settings/devices", url.Values{"name": {"Phone"}, "scope": {"read:notes"}, "expires": {"never"}}},
		{"/settings/invite", url.Values{"role": {"editor"}}},
		{"/members/set", url.Values{"group": {project.project.String()}, "email": {colleague.Email}, "role": {"editor"}}},
		{"/members/remove", url.Values{"group": {client.Workspace}, "email": {colleague.Email}}},
		{"/domains/add", url.Values{"host": {"failing.example"}}},
		{"/trash/empty", nil},
		{"/settings/revoke", url.Values{"id": {token.String()}}},
	} {
		t.Log(write.path)
		failEachStatement(t, wire, client.User, func() apptest.Reply { return person.Post(app.URL+write.path, write.form) })
	}
}

// failEachStatement repeats a write with its first statement failed, then its second, and so on until it goes through.
func failEachStatement(t *testing.T, wire *apptest.Wire, user apptest.User, write func() apptest.Reply) {
	before := user.Contents()
	for n := 1; ; n++ {
		wire.FailStatement(n)
		reply := write()
		if !wire.HasFailed() {
			require.False(t, reply.Refused, "%s", reply.Body)
			require.Greater(t, n, 5)
			require.NotEqual(t, before, user.Contents())
			return
		}
		require.GreaterOrEqual(t, reply.Status, http.StatusInternalServerError, "statement %d: %s", n, reply.Body)
		require.Equal(t, before, user.Contents(), "statement %d", n)
	}
}
