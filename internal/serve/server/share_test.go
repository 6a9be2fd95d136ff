package server_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/op"
)

func TestCallsThatWaitInSomeWorkspacesLeaveRoomForOthers(t *testing.T) {
	t.Parallel()
	const calls = 20
	app, wire := apptest.StartWired(t, 16)
	holder, err := apptest.Database().Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = holder.Rollback(t.Context()) }()

	var waiting sync.WaitGroup
	blocked := []*apptest.Client{app.NewUser("UTC").Client(apptest.REST), app.NewUser("UTC").Client(apptest.REST)}
	for _, client := range blocked {
		parent, person := client.Note("notes_create", args{"title": "parent"}).ID, client.SignIn()
		for _, lock := range []op.Lock{op.LockNoteTree, op.LockLinkNames} {
			require.NoError(t, lock.Take(t.Context(), db.New(holder), client.User.Workspace))
		}
		waiting.Go(func() { assert.Equal(t, http.StatusOK, person.Post(app.URL+"/do/trash_empty", nil).Status) })
		for range calls - 1 {
			waiting.Go(func() {
				assert.False(t, client.Call("notes_create", args{"title": "child", "parent_id": parent}).Refused)
			})
		}
	}
	require.Eventually(t, func() bool {
		const onLock = `SELECT count(*) FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))`
		return apptest.Query[int32](t, onLock, holder.Conn().PgConn().PID())+wire.Database.Waiting() == 2*calls
	}, time.Minute, 10*time.Millisecond)

	other := app.NewUser("UTC").Client(apptest.REST)
	other.Note("notes_create", args{"title": "elsewhere"})
	other.SignIn().Read(app.URL + "/notes")
	assert.Equal(t, 1, apptest.Do[model.NoteList](blocked[0], "notes_list", nil).Count, "its own reads go on too")

	require.NoError(t, holder.Rollback(t.Context()))
	waiting.Wait()
}

func TestWorkEndsWithItsRequest(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	id := client.Note("notes_create", args{"title": "n"}).ID.String()
	holder, err := apptest.Database().Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = holder.Rollback(t.Context()) }()
	require.NoError(t, op.LockLinkNames.Take(t.Context(), db.New(holder), client.User.Workspace))
	waiting := func() int {
		return apptest.Query[int](t, `SELECT count(*) FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))`, holder.Conn().PgConn().PID())
	}
	const tool = `{"jsonrpc":"2.0","id":1,%s"method":"tools/call","params":{"name":"notes_create","arguments":%s}}`
	child := `{"title":"child","parent_id":"` + id + `"}`
	for body, path := range map[string]string{child: "/api/v1/notes", fmt.Sprintf(tool, "", child): "/mcp", fmt.Sprintf(tool, `"unusual":1,`, child): "/mcp"} {
		ctx, leave := context.WithCancel(t.Context())
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, client.URL+path, strings.NewReader(body))
		require.NoError(t, err)
		go client.HTTP().Do(request) //nolint:errcheck // it gets no reply
		require.Eventually(t, func() bool { return waiting() == 1 }, time.Minute, 10*time.Millisecond)
		leave()
		require.Eventually(t, func() bool { return waiting() == 0 }, 9*time.Second, 10*time.Millisecond, "sooner than a wait for a lock ends: %s", body)
	}
}
