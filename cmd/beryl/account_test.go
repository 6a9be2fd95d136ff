//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestAccountsAreManagedWithOrWithoutTheServer(t *testing.T) {
	const first, second = "first@localhost", "second@localhost"
	in := install(t)
	assert.Contains(t, in.fail("member", "list"), "holds no Beryl data")
	workspace := in.run("user", "add", first, "--timezone", "Asia/Tokyo")
	require.NoError(t, uuid.Validate(workspace), "the id is printed alone")
	token := in.run("token", "create", "--user", first, "--name", "laptop", "--scopes", "read:notes,write:notes,write:projects")
	assert.Regexp(t, `^beryl_\w{26}$`, token)
	assert.False(t, in.postgresRuns())

	server := in.serve()
	assert.NoFileExists(t, in.data+"/mcp.json", "the database was not empty")
	client := apptest.NewClient(t, apptest.MCP, server.url, token, "")
	project := client.NewProject("Shared\x1b[2J").String()
	note := client.Note("notes_create", args{"title": "n", "project_id": project})
	assert.Equal(t, "+09:00", note.CreatedAt.Format("-07:00"))

	in.run("user", "add", second)
	in.run("user", "set", second, "--timezone", "Asia/Kolkata")
	in.run("member", "add", second, workspace, "--role", "editor")
	in.run("member", "add", second, project)
	assert.Regexp(t, project+` +project +second@localhost +viewer +"Shared\\x1b\[2J"`, in.run("member", "list", "--user", second))

	guest := apptest.NewClient(t, apptest.MCP, server.url,
		in.run("token", "create", "--user", second, "--name", "guest", "--scopes", "read:notes", "--project", project, "--expires", "2999-01-01"), "")
	assert.Equal(t, "+05:30", guest.Note("notes_get", args{"id": note.ID}).CreatedAt.Format("-07:00"))
	in.run("member", "remove", second, project)
	guest.Refuses(model.ErrorCodeNotFound, "id", "notes_get", args{"id": note.ID})

	listed := strings.Split(in.run("token", "list", "--user", first), "\n")
	in.run("token", "revoke", strings.Fields(listed[1])[0])
	client.Refuses(model.ErrorCodeUnauthorized, "", "notes_list", nil)

	create := []string{"token", "create", "--name", "x", "--scopes", "read:notes", "--user"}
	assert.Contains(t, in.fail(append(create, "nobody@localhost")...), "no user nobody@localhost")
	// An unset shell variable must not widen a token.
	assert.Contains(t, in.fail(append(create, first, "--project", "")...), "--project")
	assert.Contains(t, in.fail(append(create, first, "--workspace", "")...), "--workspace")
	assert.Contains(t, in.fail(append(create, first, "--expires", "")...), "expiry")
}

func TestAPersonManagesFeedsAndEmptiesTheTrash(t *testing.T) {
	const user = "owner@localhost"
	in := install(t)
	server := in.serve()
	client := in.owner(server)
	task := client.Task("tasks_create", args{"title": "Sow beans", "scheduled_at": "2027-03-01"})

	address := in.run("calendar", "create", "--user", user)
	assert.Contains(t, client.Visitor().Read(address), "SUMMARY:Sow beans")
	feed := strings.Fields(strings.Split(in.run("calendar", "list", "--user", user), "\n")[1])[0]
	assert.NotContains(t, in.run("token", "list", "--user", user), feed)
	assert.Regexp(t, `^https://beryl\.example/welcome/`, in.run("user", "link", user, "--base-url", "https://Beryl.example:443/"))
	in.run("calendar", "revoke", feed)
	assert.True(t, client.Visitor().Get(address).Refused)

	deletion := client.Change("tasks_delete", args{"id": task.ID})
	assert.Equal(t, "1", in.run("trash", "empty", "--user", user))
	client.Refuses(model.ErrorCodeNotFound, "id", "changes_undo", args{"id": deletion})
}
