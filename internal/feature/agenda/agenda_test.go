package agenda_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func titles(tasks []model.Task) (all []string) {
	for _, task := range tasks {
		all = append(all, task.Title)
	}
	return all
}

func TestADaysAgenda(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Start(t).NewUser("America/Los_Angeles").Client(via)
		shelved := client.NewProject("shelved")
		workshop := client.Task("tasks_create", args{"title": "workshop", "scheduled_at": "2027-03-01T09:00", "duration_minutes": 120}).ID
		made := apptest.Do[model.TaskBatch](client, "tasks_batch", args{"create": []args{
			{"title": "done", "scheduled_at": "2027-03-01T09:00"},
			{"title": "shelved", "due_on": "2027-03-01", "project_id": shelved},
			{"title": "late", "due_on": "2027-02-01"},
			{"title": "missed", "scheduled_at": "2027-02-28T23:30", "duration_minutes": 30, "priority": 2},
			{"title": "overnight", "scheduled_at": "2027-02-28T23:30", "duration_minutes": 60},
			{"title": "part of it", "scheduled_at": "2027-03-01T09:15", "due_on": "2027-03-01", "parent_id": workshop},
			{"title": "call", "scheduled_at": "2027-03-01T10:30", "duration_minutes": 60},
			{"title": "right after", "scheduled_at": "2027-03-01T11:30"},
			{"title": "all day", "scheduled_at": "2027-03-01"},
			{"title": "evening", "scheduled_at": "2027-03-01T23:30:00-08:00"},
			{"title": "tomorrow", "scheduled_at": "2027-03-02T00:00"},
		}})
		client.Task("tasks_complete", args{"id": made.IDs[0]})
		client.Over(apptest.REST).Change("update_project", args{"project_id": shelved, "status": "archived"})
		client.Note("notes_create", args{"title": "2027-03-01", "body": "dear diary", "parent_id": client.Note("notes_create", args{"title": "Daily"}).ID})
		client.Change("routines_start", args{"id": apptest.Do[model.Routine](client, "routines_create", args{"title": "Morning"}).ID})

		day := apptest.Do[model.Agenda](client, "agenda", args{"date": "2027-03-01"})
		assert.Equal(t, []string{"America/Los_Angeles", "Monday", "dear diary", "Morning"}, []string{day.Timezone, day.Weekday, day.DailyNote.Body, day.Runs[0].Title})
		assert.Equal(t, []string{"missed", "late"}, titles(day.Overdue))
		assert.Equal(t, []string{"part of it"}, titles(day.Due))
		assert.Equal(t, []string{"overnight", "workshop", "part of it", "call", "right after", "evening", "all day"}, titles(day.Scheduled))
		require.Len(t, day.Clashes, 1)
		assert.Equal(t, []any{[]string{"workshop", "call"}, 30 * time.Minute}, []any{day.Clashes[0].Titles, day.Clashes[0].To.Sub(day.Clashes[0].From)})

		today := apptest.Do[model.Agenda](client, "agenda", nil)
		assert.Equal(t, today.Now.Format(time.DateOnly), today.Date)

		notes := apptest.Do[model.Agenda](client.User.Client(via, model.ScopeReadNotes), "agenda", args{"date": "2027-03-01"})
		assert.Zero(t, len(notes.Overdue)+len(notes.Due)+len(notes.Scheduled)+len(notes.Clashes)+len(notes.Runs))
		assert.Contains(t, *notes.Notice, "cannot read tasks")
		assert.Nil(t, apptest.Do[model.Agenda](client.User.Client(via, model.ScopeReadTasks), "agenda", args{"date": "2027-03-01"}).DailyNote)
	})
}

func TestARepeatThatHasNoTaskYetStillTakesItsTime(t *testing.T) {
	t.Parallel()
	client := apptest.Start(t).NewUser("Asia/Tokyo").Client(apptest.MCP)
	standup := client.Task("tasks_create", args{"title": "standup", "scheduled_at": "2097-03-04T09:00", "duration_minutes": 30, "repeat": "every weekday"})
	client.Task("tasks_create", args{"title": "dentist", "scheduled_at": "2097-03-08T09:15"})
	on := func(date string) model.Agenda { return apptest.Do[model.Agenda](client, "agenda", args{"date": date}) }

	friday := on("2097-03-08")
	assert.Equal(t, []model.Occurrence{{OpenTaskID: standup.ID, Title: "standup", ScheduledAt: new("2097-03-08T09:00:00+09:00"), DurationMinutes: new(30)}}, friday.Repeats)
	assert.Equal(t, []string{"standup", "dentist"}, friday.Clashes[0].Titles)
	assert.Empty(t, slices.Concat(on("2097-03-01").Repeats, on("2097-03-04").Repeats, on("2097-03-09").Repeats))
}
