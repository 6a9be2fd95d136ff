package op_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

func TestAStaleWriteIsRefused(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		colleague := client.User.Colleague(model.RoleEditor).ClientWith(via, account.TokenRequest{Name: "phone"})
		for _, family := range []string{"notes", "tasks", "routines"} {
			id := apptest.Do[model.Receipt](client, family+"_create", apptest.Args{"title": "first"}).ID
			update := func(by *apptest.Client, title string, version any) apptest.Reply {
				return by.Call(family+"_update", apptest.Args{"id": id, "title": title, "if_version": version})
			}
			assert.Nil(t, apptest.Decode[model.Receipt](t, update(colleague, "theirs", 1)).Warning)
			refusal := apptest.Refusal(t, update(client, "stale", 1))
			assert.Equal(t, []any{model.ErrorCodeVersionConflict, new(2)}, []any{refusal.Error, refusal.CurrentVersion})

			blind := update(client, "blind", nil)
			warning := *apptest.Decode[model.Receipt](t, blind).Warning
			assert.Contains(t, warning, colleague.User.Email+` (token "phone")`)
			assert.Contains(t, warning, "changes_undo with id "+blind.ChangeID.String())
			client.Undo(blind.ChangeID)
			assert.Equal(t, "theirs", apptest.Do[model.NoteSummary](client, family+"_get", apptest.Args{"id": id}).Title)
			assert.Nil(t, apptest.Decode[model.Receipt](t, update(client, "over my own", nil)).Warning)
		}
	})
}

func TestETagAndIfMatch(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	path := "/api/v1/notes/" + client.Note("notes_create", apptest.Args{"title": "n", "body": "text"}).ID.String()
	patch := func(body, tag string) apptest.Reply {
		return client.Send(http.MethodPatch, path, strings.NewReader(body), "If-Match", tag)
	}
	tag := client.Send(http.MethodGet, path, nil).Header.Get("ETag")
	assert.Equal(t, `"2"`, patch(`{"body": ""}`, tag).Header.Get("ETag"))
	assert.Equal(t, http.StatusPreconditionFailed, patch(`{"title": "stale"}`, tag).Status)
	assert.Equal(t, http.StatusPreconditionFailed, client.Send(http.MethodDelete, path, nil, "If-Match", tag).Status)
	assert.Equal(t, http.StatusOK, patch(`{"title": "a"}`, `W/"2"`).Status)
	assert.Equal(t, http.StatusOK, patch(`{"title": "b"}`, "*").Status)
	assert.Equal(t, http.StatusBadRequest, patch(`{"title": "c"}`, "yesterday").Status)
	assert.Equal(t, http.StatusBadRequest, patch(`{"title": "c", "if_version": 4}`, `"3"`).Status)
	assert.Equal(t, http.StatusBadRequest, client.Send(http.MethodPost, path+"/unpublish", nil, "If-Match", `"4"`).Status)
}

func TestAWriteWithAKeyIsDoneOnce(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	post := func(by *apptest.Client, path, body, key string) apptest.Reply {
		return by.Send(http.MethodPost, path, strings.NewReader(body), "Idempotency-Key", key)
	}
	for path, body := range map[string]string{
		"/api/v1/tasks":            `{"title": "once"}`,
		"/api/v1/files?name=a.txt": "content",
		"/mcp":                     `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "notes_create", "arguments": {"title": "once"}}}`,
	} {
		changes, replies := client.User.Changes(), make([]apptest.Reply, 8)
		var retries sync.WaitGroup
		for i := range replies {
			retries.Go(func() { replies[i] = post(client, path, body, path) })
		}
		retries.Wait()
		assert.Equal(t, changes+1, client.User.Changes(), path)
		timeless := func(reply apptest.Reply) string { return strings.Split(string(reply.Body), "timestamp")[0] }
		for _, reply := range replies {
			assert.False(t, reply.Refused)
			assert.Equal(t, []any{replies[0].Status, replies[0].ChangeID, timeless(replies[0])}, []any{reply.Status, reply.ChangeID, timeless(reply)})
		}
	}
	assert.Equal(t, http.StatusUnprocessableEntity, post(client, "/api/v1/tasks", `{"title": "other"}`, "/api/v1/tasks").Status)
	assert.Equal(t, http.StatusUnprocessableEntity, post(client, "/api/v1/files?name=a.txt", "CONTENT", "/api/v1/files?name=a.txt").Status)
	assert.False(t, post(client.User.Client(apptest.REST), "/api/v1/tasks", `{"title": "other"}`, "/api/v1/tasks").Refused, "a key is one token's")

	assert.True(t, post(client, "/api/v1/tasks", `{"title": "t", "repeat": "never"}`, "failed").Refused)
	assert.False(t, post(client, "/api/v1/tasks", `{"title": "t"}`, "failed").Refused, "a refusal leaves its key free")

	apptest.Query[bool](t, `UPDATE idempotent_writes SET created_at = created_at - interval '25 hours' WHERE workspace_id = $1 RETURNING true`, client.User.Workspace)
	assert.False(t, post(client, "/api/v1/tasks", `{"title": "a day later"}`, "failed").Refused)
	assert.Equal(t, 1, apptest.Query[int](t, `SELECT count(*) FROM idempotent_writes WHERE workspace_id = $1`, client.User.Workspace))
}
