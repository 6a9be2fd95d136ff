package task_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func listed(client *apptest.Client, filter args) (titles []string) {
	for _, task := range apptest.Do[model.TaskList](client, "tasks_list", filter).Tasks {
		titles = append(titles, task.Title)
	}
	return titles
}

func TestStatusFollowsFromScheduleAndCompletion(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		id := client.Task("tasks_create", args{"title": "t", "due_on": "2027-03-01"}).ID
		expect := func(status model.TaskStatus, task model.Task) {
			t.Helper()
			assert.Equal(t, status, task.Status)
			assert.Equal(t, status == model.TaskStatusDone, task.CompletedAt != nil)
			for _, filter := range []model.TaskStatus{model.TaskStatusInbox, model.TaskStatusPlanned, model.TaskStatusDone} {
				assert.Equal(t, filter == status, listed(client, args{"status": filter}) != nil, filter)
			}
		}
		expect(model.TaskStatusInbox, client.Task("tasks_reopen", args{"id": id}))
		expect(model.TaskStatusPlanned, client.Task("tasks_update", args{"id": id, "scheduled_at": "2027-03-01"}))
		done := client.Task("tasks_complete", args{"id": id})
		expect(model.TaskStatusDone, done)
		assert.Equal(t, done, client.Task("tasks_complete", args{"id": id}), "completing twice changes nothing")
		expect(model.TaskStatusPlanned, client.Task("tasks_reopen", args{"id": id}))
		expect(model.TaskStatusInbox, client.Task("tasks_update", args{"id": id, "clear": []string{"scheduled_at"}}))
	})
}

func TestAnUpdateKeepsEveryOtherField(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		project := client.NewProject("p")
		task := client.Task("tasks_create", args{
			"title": "t", "notes": "see #inline", "priority": 3, "due_on": "2027-03-15", "scheduled_at": "2027-03-01T09:30:00Z",
			"duration_minutes": 20, "tags": []string{"own"}, "page_id": client.Note("notes_create", args{"title": "n"}).ID,
			"parent_id": client.Task("tasks_create", args{"title": "parent", "project_id": project}).ID,
		})
		assert.Equal(t, []string{"own", "inline"}, task.Tags)

		renamed := client.Task("tasks_update", args{"id": task.ID, "title": "x"})
		task.Title, task.Version, task.UpdatedAt = "x", 2, renamed.UpdatedAt
		assert.Equal(t, task, renamed)

		bare := client.Task("tasks_update", args{"id": task.ID, "priority": 0, "clear": []string{
			"notes", "due_on", "scheduled_at", "duration_minutes", "project_id", "page_id", "parent_id", "tags",
		}})
		assert.Equal(t, model.Task{
			ID: task.ID, Title: "x", Status: model.TaskStatusInbox, Tags: []string{}, Subtasks: []model.Task{},
			Version: 3, CreatedAt: task.CreatedAt, UpdatedAt: bare.UpdatedAt,
		}, bare)
	})
}

func TestDaysAreInTheUsersZone(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		app := apptest.Start(t)
		user := app.NewUser("America/Los_Angeles")
		client, abroad := user.Client(via), user.Colleague(model.RoleEditor)
		app.Administer(func(admin *op.Admin) error {
			return account.SetTimezone(t.Context(), admin, abroad.Email, "Pacific/Kiritimati")
		})
		reader := abroad.Client(via)

		late := client.Task("tasks_create", args{"title": "late", "scheduled_at": "2027-03-02T07:30:00Z", "due_on": "2027-03-01"})
		allDay := client.Task("tasks_create", args{"title": "all day", "scheduled_at": "2027-03-01"})
		next := client.Task("tasks_create", args{"title": "next", "scheduled_at": "2027-03-02T00:00"})
		assert.Equal(t, "2027-03-01T23:30:00-08:00", *late.ScheduledAt)
		assert.Equal(t, "2027-03-02T00:00:00-08:00", *next.ScheduledAt)
		assert.Contains(t, []string{"-08:00", "-07:00"}, late.CreatedAt.Format("-07:00"))
		assert.Equal(t, []string{"all day", "late"}, listed(client, args{"date": "2027-03-01"}))
		assert.Equal(t, []string{"next"}, listed(client, args{"date": "2027-03-02"}))

		seen := reader.Task("tasks_get", args{"id": late.ID})
		assert.Equal(t, "2027-03-02T21:30:00+14:00", *seen.ScheduledAt)
		assert.Equal(t, "2027-03-01", *seen.DueOn)
		assert.Equal(t, "2027-03-01", *reader.Task("tasks_get", args{"id": allDay.ID}).ScheduledAt)
		assert.Equal(t, []string{"all day"}, listed(reader, args{"date": "2027-03-01"}))
	})
}

func TestSubtasksComeInsideTheirParent(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	top := client.Task("tasks_create", args{"title": "top"})
	first := client.Task("tasks_create", args{"title": "first", "parent_id": top.ID})
	second := client.Task("tasks_create", args{"title": "second", "parent_id": top.ID})
	first.Subtasks = []model.Task{client.Task("tasks_create", args{"title": "deep", "parent_id": first.ID})}
	client.Task("tasks_create", args{"title": "newer"})

	assert.Equal(t, "top", *first.ParentTitle)
	first.ParentTitle, second.ParentTitle, first.Subtasks[0].ParentTitle = nil, nil, nil // under it, that goes without saying
	assert.Equal(t, []model.Task{first, second}, client.Task("tasks_complete", args{"id": top.ID}).Subtasks)
	page := apptest.Do[model.TaskList](client, "tasks_list", args{"limit": 1})
	require.NotNil(t, page.NextCursor)
	assert.Equal(t, []string{"top"}, listed(client, args{"cursor": *page.NextCursor}))
}

func TestAHiddenPageShowsAsNoneAndIsKept(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	page := client.Note("notes_create", args{"title": "n", "project_id": client.NewProject("private")})
	task := client.Task("tasks_create", args{"title": "t", "page_id": page.ID})

	colleague := client.User.Colleague(model.RoleEditor).Client(apptest.MCP)
	assert.Nil(t, colleague.Task("tasks_update", args{"id": task.ID, "title": "x"}).PageID)
	assert.Equal(t, &page.ID, client.Task("tasks_get", args{"id": task.ID}).PageID)
}
