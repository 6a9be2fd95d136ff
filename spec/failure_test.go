package spec_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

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
		before := client.User.Contents()
		client.Key = "one key"
		for n := 1; ; n++ {
			wire.FailStatement(n)
			reply := client.Call(e.ID, e.in(t, project))
			if !wire.HasFailed() {
				require.False(t, reply.Refused, "%s", reply.Body)
				require.Greater(t, n, 5)
				require.NotEqual(t, before, client.User.Contents())
				return
			}
			require.GreaterOrEqual(t, reply.Status, http.StatusInternalServerError, "statement %d: %s", n, reply.Body)
			require.Equal(t, before, client.User.Contents(), "statement %d", n)
		}
	})
}
