package activity_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func list(client *apptest.Client, filter args) []model.Change {
	return apptest.Do[model.ChangeList](client, "changes_list", filter).Changes
}

func operations(client *apptest.Client, filter args) (names []string) {
	for _, change := range list(client, filter) {
		names = append(names, change.Operation)
	}
	return names
}

func TestAChangeSaysWhoDidWhat(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		user := apptest.Start(t).NewUser("Asia/Tokyo")
		client := user.ClientWith(via, account.TokenRequest{Name: "laptop"})
		note := client.Note("notes_create", args{"title": "Old", "body": "one\nthe cat sat\nthree"}).ID
		id := client.Change("notes_update", args{"id": note, "title": "New", "body": "one\nthe dog sat\nthree\nfour"})

		change := list(client, nil)[0]
		assert.Equal(t, []any{id, "notes_update", user.Email, "laptop"}, []any{change.ID, change.Operation, *change.Actor.User, *change.Actor.Token})
		assert.Equal(t, "+09:00", change.At.Format("Z07:00"))
		assert.Equal(t, []model.ChangedRecord{{
			Type: model.KindNote, ID: note, Title: new("New"), Action: model.ChangeActionUpdated, Version: 2, Fields: []model.FieldChange{
				{Field: "body", Diff: new("@@ line 2\n-the cat sat\n-three\n+the dog sat\n+three\n+four\n")},
				{Field: "title", From: "Old", To: "New"},
			},
		}}, change.Records)
	})
}

func TestChangesAreFiltered(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	colleague := client.User.Colleague(model.RoleEditor).ClientWith(apptest.MCP, account.TokenRequest{Name: "theirs"})
	note := client.Note("notes_create", args{"title": "n"}).ID
	colleague.Change("tasks_create", args{"title": "t"})
	colleague.Change("notes_delete", args{"id": note})
	middle := list(client, nil)[1]

	for _, test := range []struct {
		filter args
		want   string
	}{
		{args{"record_id": note}, "notes_delete notes_create"},
		{args{"actor": "theirs"}, "notes_delete tasks_create"},
		{args{"actor": colleague.User.Email}, "notes_delete tasks_create"},
		{args{"actor": middle.Actor.TokenID, "record_id": note}, "notes_delete"},
		{args{"actor": "me"}, "notes_create"},
		{args{"since": middle.At}, "notes_delete tasks_create"},
		{args{"until": middle.At}, "notes_create"},
		{args{"operation": "notes_delete"}, "notes_delete"},
		{args{"id": middle.ID}, "tasks_create"},
		{args{"cursor": apptest.Do[model.ChangeList](client, "changes_list", args{"limit": 2}).NextCursor}, "notes_create"},
	} {
		assert.Equal(t, strings.Fields(test.want), operations(client, test.filter), "%v", test.filter)
	}
}

func TestHistoryShowsOnlyWhatTheTokenCanRead(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	hidden := client.Note("notes_create", args{"title": "secret", "body": "secret"}).ID
	task := client.Task("tasks_create", args{"title": "t", "page_id": hidden}).ID
	moved := client.Change("notes_update", args{"id": hidden, "project_id": client.NewProject("secret")})

	tasksOnly := client.User.Client(apptest.MCP, model.ScopeReadTasks)
	colleague := client.User.Colleague(model.RoleOwner).Client(apptest.MCP)
	for _, reader := range []*apptest.Client{tasksOnly, colleague} {
		assert.Equal(t, []string{"tasks_create"}, operations(reader, nil))
		reader.Refuses(model.ErrorCodeNotFound, "record_id", "changes_list", args{"record_id": hidden})
		reader.Refuses(model.ErrorCodeNotFound, "id", "changes_list", args{"id": moved})
	}
	assert.NotContains(t, string(colleague.Call("changes_list", args{"record_id": task}).Body), hidden.String())
}

func TestALongDiffIsWholeOnlyByID(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	id := client.Change("notes_create", args{"title": "n", "body": strings.Repeat("a line\n", 10_000) + "the end"})
	short, whole := *list(client, nil)[0].Records[0].Fields[0].Diff, *list(client, args{"id": id})[0].Records[0].Fields[0].Diff
	assert.Less(t, len(short), 3000)
	assert.Contains(t, short, "list this change by its id")
	assert.True(t, strings.HasSuffix(whole, "+a line\n+the end\n"))
}
