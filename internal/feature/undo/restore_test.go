package undo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestAVersionIsRestoredWhereUndoWouldRefuse(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		id := client.Note("notes_create", args{"title": "Plan", "body": "Sow in March", "tags": []string{"a"}}).ID
		linking := client.Note("notes_create", args{"title": "Index", "body": "[[Plan]]"}).ID
		first := client.Change("notes_update", args{"id": id, "body": "Sow in April"})
		project := client.NewProject("Garden")
		client.Change("notes_update", args{"id": id, "title": "Scheme", "body": "Sow in May", "tags": []string{"b"}})
		client.Change("notes_update", args{"id": id, "project_id": project})
		require.Equal(t, 1, client.Undo(first).SkippedCount)

		restoring := client.Call("changes_restore", args{"record_id": id, "version": 1})
		assert.Equal(t, []string{"body", "tags", "title"}, apptest.Decode[model.Restoration](t, restoring).Fields)
		note := client.Note("notes_get", args{"id": id})
		assert.Equal(t, []any{"Plan", "Sow in March", []string{"a"}, &project}, []any{note.Title, note.Body, note.Tags, note.ProjectID})
		assert.Equal(t, "[[Plan]]", client.Note("notes_get", args{"id": linking}).Body)
		assert.Zero(t, client.Call("changes_restore", args{"record_id": id, "version": 1}).ChangeID)

		client.Undo(restoring.ChangeID)
		assert.Equal(t, "Sow in May", client.Note("notes_get", args{"id": id}).Body)
		client.Refuses(model.ErrorCodeInvalidArgument, "version", "changes_restore", args{"record_id": id, "version": 99})
	})
}

func TestARestoredTaskStaysDoneAndTakesItsOwnScope(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	id := client.Task("tasks_create", args{"title": "t", "notes": "first", "due_on": "2027-03-01"}).ID
	client.Change("tasks_update", args{"id": id, "notes": "second", "clear": []string{"due_on"}})
	client.Change("tasks_complete", args{"id": id})
	restore := args{"record_id": id, "version": 1}
	client.User.Client(apptest.REST, model.ScopeWriteNotes, model.ScopeReadTasks).Refuses(model.ErrorCodeInsufficientScope, "", "changes_restore", restore)
	client.Change("changes_restore", restore)
	task := client.Task("tasks_get", args{"id": id})
	assert.Equal(t, []any{"first", new("2027-03-01"), model.TaskStatusDone}, []any{task.Notes, task.DueOn, task.Status})
}
