package spec_test

import (
	"net/http"
	"sync"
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
		client.Key = "one key"
		failEachStatement(t, wire, client.User, func() apptest.Reply { return client.Call(e.ID, e.in(t, project)) })
	})
}

func TestNorDoesAWriteThatNeedsALogin(t *testing.T) {
	eachLoginExample(t, func(t *testing.T, e example) {
		if !e.Writes || e.ID == "domain_verify" {
			t.Skip("a read changes nothing, and this server has no DNS")
		}
		app, wire := apptest.StartWired(t, 2)
		h := newHousehold(t, app, new(sync.Map))
		args := h.arguments(t, e)
		failEachStatement(t, wire, h.owner.User, func() apptest.Reply { return h.owner.Call(e.ID, args) })
	})
}

// failEachStatement repeats a write with its first statement failed, then its second, and so on until it goes through.
func failEachStatement(t *testing.T, wire *apptest.Wire, user apptest.User, write func() apptest.Reply) {
	before := user.Contents()
	for n := 1; ; n++ {
		wire.FailStatement(n)
		reply := write()
		if !wire.HasFailed() {
			require.False(t, reply.Refused, "%s", reply.Body)
			require.Greater(t, n, 1)
			require.NotEqual(t, before, user.Contents())
			return
		}
		require.GreaterOrEqual(t, reply.Status, http.StatusInternalServerError, "statement %d: %s", n, reply.Body)
		require.Equal(t, before, user.Contents(), "statement %d", n)
	}
}
