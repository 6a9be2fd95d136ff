package argument_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func TestValuesSentAsJSONTextAreDecoded(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		note := client.Note("notes_create", args{"title": "123", "body": `["kept"]`, "tags": `["a","b"]`})
		assert.Equal(t, []string{"a", "b"}, note.Tags)
		assert.Equal(t, "123", note.Title, "text stays text")
		assert.Equal(t, `["kept"]`, note.Body)

		routine := apptest.Do[model.Routine](client, "routines_create",
			args{"title": "r", "steps": []any{`{"title":"one","duration_minutes":"5"}`}})
		assert.Equal(t, []model.Step{{Title: "one", DurationMinutes: new(5)}}, routine.Steps)

		client.Note("notes_create", args{"title": "second"})
		assert.Equal(t, 1, apptest.Do[model.NoteList](client, "notes_list", args{"limit": "1"}).Count)
	})
}

func TestReadsAndCreatesDropPadding(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		task := client.Task("tasks_create", args{
			"title": "t", "notes": "", "priority": "", "due_on": "", "scheduled_at": " ", "duration_minutes": nil,
			"project_id": "", "page_id": nil, "parent_id": "", "tags": []any{"", nil},
		})
		assert.Equal(t, model.TaskStatusInbox, task.Status)
		assert.Empty(t, task.Tags)

		client.Note("notes_create", args{"title": "n"})
		assert.Equal(t, 1, apptest.Do[model.NoteList](client, "notes_list", args{"query": "", "cursor": "", "limit": nil}).Count)
		assert.Equal(t, 1, apptest.Do[model.TaskList](client, "tasks_list", args{"status": "", "date": ""}).Count)
	})
}

func TestBadArgumentsAreRefusedByNameAndChangeNothing(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		note := client.Note("notes_create", args{"title": "Old", "body": "text", "tags": []string{"kept"}})
		task := client.Task("tasks_create", args{"title": "Old", "notes": "text"})
		routine := apptest.Do[model.Routine](client, "routines_create", args{"title": "Old", "steps": []any{args{"title": "s"}}})
		project := apptest.Do[model.ProjectUpdated](client, "create_project", args{"name": "Old", "description": "text"}).ProjectID
		changes := client.User.Changes()

		for _, bad := range []struct {
			operation     string
			args          args
			field, remedy string
		}{
			{"notes_update", args{"id": note.ID, "title": "New", "body": "", "parent_id": "", "tags": []any{}}, "parent_id", `clear: ["parent_id"]`},
			{"notes_update", args{"id": note.ID, "title": "New", "body": ""}, "body", "send it alone"},
			{"notes_update", args{"id": note.ID, "tags": []any{}, "body": " \n"}, "body", "Leave it out"},
			{"notes_update", args{"id": note.ID, "title": " "}, "title", "Leave it out"},
			{"notes_update", args{"id": note.ID, "tags": ""}, "tags", `clear: ["tags"]`},
			{"notes_update", args{"id": note.ID, "tags": []any{""}}, "tags[0]", "Remove it"},
			{"notes_update", args{"id": note.ID, "body": "x", "clear": []any{"body"}}, "body", "one or the other"},
			{"notes_update", args{"id": note.ID, "clear": []any{"title"}}, "clear[0]", "body, parent_id"},
			{"notes_update", args{"id": note.ID, "title": nil}, "", "at least one of"},
			{"notes_create", args{"title": "x", "content": "y"}, "content", "template, title"},
			{"notes_create", args{"body": "y"}, "title", "required"},
			{"notes_create", args{"title": ""}, "title", "Send text"},
			{"notes_create", args{"title": 7}, "title", "Send text"},
			{"notes_create", args{"title": "x", "body": "a\x00b"}, "body", "U+0000"},
			{"notes_create", args{"title": "x", "tags": "a, b"}, "tags", "an array"},
			{"notes_create", args{"title": "x", "tags": []any{"a\x00"}}, "tags[0]", "U+0000"},
			{"notes_list", args{"limit": 201}, "limit", "from 1 to 200"},
			{"notes_list", args{"limit": "many"}, "limit", "from 1 to 200"},
			{"notes_list", args{"limit": 1.5}, "limit", "whole number"},
			{"notes_list", args{"cursor": "nonsense"}, "cursor", "Leave it out"},
			{"notes_list", args{"label": "x"}, "label", "The arguments are"},
			{"search", args{"query": "a\x00"}, "query", "U+0000"},
			{"search", args{"query": "a", "cursor": "!"}, "cursor", "Leave it out"},
			{"tasks_list", args{"status": "open"}, "status", "inbox, planned, done"},
			{"tasks_create", args{"title": "x", "priority": 4}, "priority", "from 0 to 3"},
			{"tasks_create", args{"title": "x", "due_on": "2027-02-30"}, "due_on", "YYYY-MM-DD"},
			{"tasks_create", args{"title": "x", "due_on": "2027-03-01T00:00:00Z"}, "due_on", "YYYY-MM-DD"},
			{"tasks_create", args{"title": "x", "due_on": "0027-03-01"}, "due_on", "YYYY-MM-DD"},
			{"tasks_create", args{"title": "x", "due_on": 20270301}, "due_on", "the number 20270301"},
			{"tasks_create", args{"title": "x", "scheduled_at": "tomorrow"}, "scheduled_at", "ISO 8601"},
			{"tasks_create", args{"title": "x", "duration_minutes": -5}, "duration_minutes", "0 or more"},
			{"tasks_update", args{"id": task.ID, "due_on": ""}, "due_on", `clear: ["due_on"]`},
			{"tasks_update", args{"id": task.ID, "priority": 1, "notes": ""}, "notes", "send it alone"},
			{"routines_create", args{"title": "x", "steps": []any{args{"name": "s"}}}, "steps[0].name", "optional, title"},
			{"routines_update", args{"id": routine.ID, "title": "New", "steps": []any{}}, "steps", "send it alone"},
			{"routines_start", args{"id": routine.ID, "finish_by": "2027-03-01"}, "finish_by", "date and time"},
			{"update_project", args{"project_id": project}, "", "at least one of"},
			{"update_project", args{"project_id": project, "region": ""}, "region", "null to clear"},
			{"update_project", args{"project_id": project, "project_name": "New", "description": ""}, "description", "send it alone"},
			{"notes_update", args{"id": note.ID, "clear": []any{}}, "", "at least one of"},
			{"get_projects", args{"user_id": "x"}, "user_id", "takes none"},
		} {
			refusal := client.Refuses(model.ErrorCodeInvalidArgument, bad.field, bad.operation, bad.args)
			assert.Contains(t, refusal.Message, bad.remedy, "%s %v", bad.operation, bad.args)
		}
		client.Refuses(model.ErrorCodeNotFound, "id", "notes_get", args{"id": "Old"})

		assert.Equal(t, changes, client.User.Changes())
		assert.Equal(t, note, client.Note("notes_get", args{"id": note.ID}))
	})
}

func TestBrokenJSONIsRefusedAndNeverMended(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for body, field := range map[string]string{
		`{"title":"x","body":"\ud83d"}`:    "body",
		`{"title":"x","body":"\udc00 a"}`:  "body",
		"{\"title\":\"caf\xe9\"}":          "title",
		`{"title":"x","title":"y"}`:        "title",
		`{"title":"x","tags":["\ud800"]}`:  "tags.0",
		`{"title":"x","tags":"[\"\ud800"}`: "tags",
	} {
		reply := client.Send(http.MethodPost, "/api/v1/notes", strings.NewReader(body))
		assert.Equal(t, http.StatusBadRequest, reply.Status, body)
		assert.Equal(t, &field, apptest.Refusal(t, reply).Field, body)

		call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"notes_create","arguments":` + body + `}}`
		result := string(client.Send(http.MethodPost, "/mcp", strings.NewReader(call)).Body)
		assert.Contains(t, result, `"isError":true`, body)
		assert.Contains(t, result, field+" is not valid JSON", body)
	}
	for _, body := range []string{`{"title":`, `["x"]`, `{"title":"x"} {}`, `title=x`} {
		assert.Equal(t, http.StatusBadRequest, client.Send(http.MethodPost, "/api/v1/notes", strings.NewReader(body)).Status, body)
	}
	for _, query := range []string{"query=%ff", "query=%zz", "limit=1&limit=2"} {
		assert.Equal(t, http.StatusBadRequest, client.Send(http.MethodGet, "/api/v1/notes?"+query, nil).Status, query)
	}
	assert.Zero(t, apptest.Do[model.NoteList](client, "notes_list", nil).Count)
}
