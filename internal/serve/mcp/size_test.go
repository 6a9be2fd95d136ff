package mcp_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestTheListOfToolsIsSmall(t *testing.T) {
	t.Parallel()
	tools := post(t, apptest.Owner(t, apptest.MCP), `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).Result["tools"].([]any)
	for _, listed := range tools {
		delete(listed.(apptest.Args), "outputSchema")
	}
	encoded, err := json.Marshal(tools)
	require.NoError(t, err)
	t.Logf("%d tools in %d bytes", len(tools), len(encoded))
	assert.LessOrEqual(t, len(tools), 48)
	assert.LessOrEqual(t, len(encoded), 34_000)
}

// Fifty thousand bytes are 25,000 tokens at two bytes each, which is fewer than ids and JSON take.
func TestNoReplyIsTooLongForAModel(t *testing.T) {
	t.Parallel()
	type args = apptest.Args
	client := apptest.Owner(t, apptest.MCP)
	rest, title, text := client.Over(apptest.REST), strings.Repeat("会", 490), strings.Repeat("garden \"word\"\n", 15_000)
	var body strings.Builder
	tags, steps, subtasks := make([]string, 200), make([]args, 200), make([]args, 100)
	for i := range 2000 {
		fmt.Fprintf(&body, "## Heading %d\n[[a note that is missing %[1]d]]\n", i)
		tags[i%200], steps[i%200] = fmt.Sprint(title[:300], i), args{"title": title, "duration_minutes": 1}
	}
	note := rest.Note("notes_create", args{"title": "Hub", "body": body.String(), "tags": tags}).ID
	task := rest.Task("tasks_create", args{"title": title, "notes": text, "scheduled_at": "2020-01-01"}).ID
	for i := range subtasks {
		subtasks[i] = args{"title": title, "notes": text[:2000], "parent_id": task, "due_on": "2020-01-01"}
	}
	routine := apptest.Do[model.Routine](rest, "routines_create", args{"title": title, "steps": steps}).ID
	for range 22 {
		rest.NewPage(args{"title": title, "body": "garden [[Hub]]", "tags": tags[:30]}, nil)
		rest.Change("routines_create", args{"title": title, "steps": steps[:30]})
		rest.Change("create_project", args{"name": "garden", "description": text[:10_000]})
	}

	for _, call := range []struct {
		name string
		args args
	}{
		{"tasks_batch", args{"create": subtasks}}, {"tasks_get", args{"id": task}}, {"tasks_list", nil}, {"tasks_complete", args{"id": task}},
		{"notes_get", args{"id": note}}, {"notes_get", args{"id": note, "section": "missing"}}, {"notes_list", nil},
		{"notes_publication_get", args{"id": note}}, {"notes_publish", args{"id": note}}, {"publications_list", nil},
		{"routines_start", args{"id": routine}}, {"routines_get", args{"id": routine}}, {"routines_list", nil},
		{"agenda", nil}, {"search", args{"query": "garden"}}, {"search_project", args{"query": "garden"}}, {"changes_list", nil},
		{"changes_undo", args{"actor": "me", "since": "2020-01-01", "dry_run": true}},
	} {
		assert.Less(t, len(client.Call(call.name, call.args).Body), 51_000, call.name)
	}

	seen, cursor := 0, new("")
	for cursor != nil {
		page := apptest.Do[model.RoutineList](client, "routines_list", args{"cursor": cursor})
		seen, cursor = seen+len(page.Routines), page.NextCursor
	}
	assert.Equal(t, 23, seen, "a shorter page skips nothing")

	cut := client.Call("tasks_get", args{"id": task})
	assert.Contains(t, cut.Omitted, "task.notes")
	client.Refuses(model.ErrorCodeInvalidArgument, "notes", "tasks_update", args{"id": task, "notes": apptest.Decode[model.Task](t, cut).Notes + " and more"})
	assert.Equal(t, text, rest.Task("tasks_get", args{"id": task}).Notes)
}
