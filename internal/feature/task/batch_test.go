package task_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestABatchIsOneChangeOrNone(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		old := client.Task("tasks_create", args{"title": "old", "notes": "kept"})
		create := []args{{"title": "a", "due_on": ""}, {"title": "b", "parent_id": old.ID}}
		stranger := apptest.Owner(t, via).Task("tasks_create", args{"title": "theirs"}).ID
		changes := client.User.Changes()
		for _, bad := range []struct {
			code  model.ErrorCode
			field string
			args  args
		}{
			{model.ErrorCodeInvalidArgument, "update[0].due_on", args{"update": []args{{"id": old.ID, "due_on": ""}}}},
			{model.ErrorCodeInvalidArgument, "update[0].notes", args{"update": []args{{"id": old.ID, "title": "x", "notes": ""}}}},
			{model.ErrorCodeInvalidArgument, "update[0]", args{"update": []args{{"id": old.ID, "if_version": 1}}}},
			{model.ErrorCodeVersionConflict, "update[0].if_version", args{"update": []args{{"id": old.ID, "title": "x", "if_version": 7}}}},
			{model.ErrorCodeNotFound, "update[0].parent_id", args{"update": []args{{"id": old.ID, "parent_id": stranger}}}},
			{model.ErrorCodeNotFound, "complete[1].id", args{"complete": []any{old.ID, stranger}}},
		} {
			bad.args["create"] = create
			client.Refuses(bad.code, bad.field, "tasks_batch", bad.args)
		}
		assert.Equal(t, changes, client.User.Changes())

		batch := apptest.Do[model.TaskBatch](client, "tasks_batch", args{"create": create, "update": []args{{"id": old.ID, "priority": 3}}, "complete": []any{old.ID}})
		assert.Equal(t, changes+1, client.User.Changes())
		require.Len(t, batch.Tasks, 4)
		assert.Equal(t, []any{3, model.TaskStatusDone, batch.IDs[1]}, []any{batch.Tasks[2].Priority, batch.Tasks[2].Status, batch.Tasks[2].Subtasks[0].ID})
	})
}

func TestTaskFilters(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Start(t).NewUser("America/Los_Angeles").Client(via)
		parent := client.Task("tasks_create", args{"title": "parent", "due_on": "2097-03-02"}).ID
		made := apptest.Do[model.TaskBatch](client, "tasks_batch", args{"create": []args{
			{"title": "done", "due_on": "2020-01-01"},
			{"title": "late", "due_on": "2020-01-01", "parent_id": parent, "notes": "#home/roof"},
			{"title": "missed", "scheduled_at": "2020-01-01T09:00", "tags": []string{"Home"}},
			{"title": "evening", "scheduled_at": "2097-03-01T23:30"},
		}})
		client.Task("tasks_complete", args{"id": made.IDs[0]})
		for _, test := range []struct {
			filter args
			want   []string
		}{
			{args{"overdue": true}, []string{"late", "missed"}},
			{args{"overdue": false}, []string{"parent", "done", "missed", "evening"}},
			{args{"tag": "home"}, []string{"late", "missed"}},
			{args{"parent_id": parent}, []string{"late"}},
			{args{"from": "2097-03-01", "to": "2097-03-01"}, []string{"evening"}},
			{args{"from": "2097-03-02"}, []string{"parent"}},
			{args{"to": "2020-01-01", "status": "inbox"}, []string{"late"}},
			{args{"completed_since": "2020-01-01"}, []string{"done"}},
			{args{"completed_since": "2097-01-01T00:00"}, nil},
		} {
			var found []string
			for _, task := range apptest.Do[model.TaskList](client, "tasks_list", test.filter).Tasks {
				found = append(found, task.Title)
			}
			assert.ElementsMatch(t, test.want, found, "%v", test.filter)
		}
	})
}
