package task_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestANewTimeIsForOneOccurrenceOrForAll(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	for applyTo, want := range map[string][]any{
		"one": {new(true), "every monday at 9:30", "2031-01-13T09:30:00Z"},
		"all": {(*bool)(nil), "every tuesday at 8:00", "2031-01-14T08:00:00Z"},
	} {
		task := client.Task("tasks_create", args{"title": "Bins", "repeat": "every monday at 9:30", "scheduled_at": "2031-01-06T09:30"})
		task = client.Task("tasks_update", args{"id": task.ID, "scheduled_at": "2031-01-07T08:00", "apply_to": applyTo})
		assert.Equal(t, want, []any{task.Moved, *task.Repeat, *client.Task("tasks_complete", args{"id": task.ID}).Next.ScheduledAt})
	}
}

func TestANewRuleMovesTheOpenTask(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	task := client.Task("tasks_create", args{"title": "Bins", "repeat": "every monday at 9:30", "scheduled_at": "2031-01-06T09:30"})
	for _, step := range [][2]string{
		{"every monday at 10:30", "2031-01-06T10:30:00Z"}, {"every thursday", "2031-01-09T10:30:00Z"}, {"every friday starting 2031-02-01", "2031-02-07T10:30:00Z"},
	} {
		assert.Equal(t, step[1], *client.Task("tasks_update", args{"id": task.ID, "repeat": step[0]}).ScheduledAt, step[0])
	}
}

func TestALateTaskLeavesTodaysOccurrence(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	task := client.Task("tasks_create", args{"title": "Stretch", "repeat": "daily", "scheduled_at": "2020-01-01"})
	promised := apptest.Do[model.Agenda](client, "agenda", nil).Repeats[0]
	assert.Equal(t, promised.ScheduledAt, client.Task("tasks_complete", args{"id": task.ID}).Next.ScheduledAt)
}

func TestATaskOfTwoDaysIsOnBoth(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	client.Task("tasks_create", args{"title": "Fair", "scheduled_at": "2031-01-06", "duration_minutes": 2 * 24 * 60})
	for day, want := range map[string][3]int{"2031-01-05": {0, 0, 0}, "2031-01-06": {1, 1, 0}, "2031-01-07": {1, 1, 0}, "2031-01-08": {0, 0, 1}} {
		agenda := apptest.Do[model.Agenda](client, "agenda", args{"date": day})
		assert.Equal(t, want, [3]int{apptest.Do[model.TaskList](client, "tasks_list", args{"date": day}).Count, len(agenda.Scheduled), len(agenda.Overdue)}, day)
	}
}

func TestATagInATitleIsATag(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	task := client.Task("tasks_create", args{"title": "Mow #garden before #12"})
	assert.Equal(t, []string{"garden"}, task.Tags)
	assert.Equal(t, 1, apptest.Do[model.TaskList](client, "tasks_list", args{"tag": "garden"}).Count)
	assert.Empty(t, client.Task("tasks_update", args{"id": task.ID, "title": "Mow"}).Tags)
}
