package task_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestCompletingARepeatingTaskMakesTheNextOneOnce(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		user := apptest.Start(t).NewUser("Australia/Sydney")
		client := user.Client(via)
		// The clocks go forward on this night.
		task := client.Task("tasks_create", args{"title": "Pills", "scheduled_at": "2097-10-05T09:00", "due_on": "2097-10-07", "repeat": "daily", "tags": []string{"health"}})
		subtask := client.Task("tasks_create", args{"title": "Water", "parent_id": task.ID})
		client.Task("tasks_complete", args{"id": subtask.ID})

		var retries sync.WaitGroup
		colleague := user.Colleague(model.RoleEditor)
		for range 4 {
			elsewhere := colleague.Client(via)
			retries.Go(func() { elsewhere.Task("tasks_complete", args{"id": task.ID}) })
		}
		retries.Wait()

		open := apptest.Do[model.TaskList](client, "tasks_list", args{"status": "planned"}).Tasks
		require.Len(t, open, 1)
		next := open[0]
		assert.Equal(t, []string{"2097-10-05T09:00:00+10:00", "2097-10-06T09:00:00+11:00", "2097-10-08", "daily", "FREQ=DAILY"},
			[]string{*task.ScheduledAt, *next.ScheduledAt, *next.DueOn, *next.Repeat, *next.RepeatRule})
		assert.Equal(t, []any{task.Tags, "Water", model.TaskStatusInbox}, []any{next.Tags, next.Subtasks[0].Title, next.Subtasks[0].Status})
		assert.Equal(t, next.ID, client.Task("tasks_get", args{"id": task.ID}).Next.ID)
	})
}

func TestReopeningTakesBackOnlyAnUntouchedNextOne(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	task := args{"id": client.Task("tasks_create", args{"title": "t", "repeat": "weekly"}).ID}
	untouched := client.Task("tasks_complete", task).Next.ID
	assert.Nil(t, client.Task("tasks_reopen", task).Next)
	client.Refuses(model.ErrorCodeNotFound, "id", "tasks_get", args{"id": untouched})

	touched := client.Task("tasks_complete", task).Next.ID
	client.Task("tasks_create", args{"title": "mine", "parent_id": touched})
	assert.Equal(t, touched, client.Task("tasks_reopen", task).Next.ID)
	assert.Equal(t, touched, client.Task("tasks_complete", task).Next.ID)
}

func TestReschedulingOneOccurrenceKeepsTheSeries(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	after := func(create, update args) *model.NextTask {
		create["title"] = "t"
		update["id"] = client.Task("tasks_create", create).ID
		client.Task("tasks_update", update)
		return client.Task("tasks_complete", args{"id": update["id"]}).Next
	}
	weekly := func() args { return args{"scheduled_at": "2097-03-04T09:30", "repeat": "every week"} }
	assert.Equal(t, "2097-03-11T09:30:00Z", *after(weekly(), args{"scheduled_at": "2097-03-06T15:00"}).ScheduledAt)
	assert.Equal(t, "2097-03-11T09:30:00Z", *after(weekly(), args{"clear": []string{"scheduled_at"}}).ScheduledAt)
	assert.Equal(t, "2097-03-13T15:00:00Z", *after(weekly(), args{"scheduled_at": "2097-03-06T15:00", "repeat": "every week"}).ScheduledAt)
	assert.Nil(t, after(weekly(), args{"clear": []string{"repeat"}}))

	rent := after(args{"due_on": "2097-01-31", "repeat": "monthly"}, args{"priority": 1})
	assert.Equal(t, []*string{nil, new("2097-02-28")}, []*string{rent.ScheduledAt, rent.DueOn})
}
