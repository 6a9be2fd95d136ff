//go:build browser

package web_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestInABrowserADayIsPlanned(t *testing.T) {
	s := signedIn(t)
	tomorrow := time.Now().UTC().AddDate(0, 0, 1).Format(time.DateOnly)
	s.Type("qcall the bank tomorrow 3pm #home")
	s.Sees("Tomorrow 15:00", "#home")
	s.Type("\r")
	s.Sees("Added for tomorrow 15:00")
	task := apptest.Do[model.TaskList](s.assistant, "tasks_list", args{"date": tomorrow, "tag": "home"}).Tasks[0]
	assert.Equal(t, "call the bank", task.Title)

	s.Press("The day after")
	s.Until(`document.querySelector(".timeline .block")?.offsetTop > 300`)
	s.Press("Reschedule: call the bank")
	s.Press("Today")
	s.Sees("Nothing is planned")
	s.visit("/")
	s.Sees("call the bank", "15:00")
	s.Fill("Add a task", "half a thought")
	s.Press("Done: call the bank")
	s.Lacks("call the bank")
	s.Until(`document.querySelector(".quick [name=line]").value === "half a thought"`)
	s.Press("Undo")
	s.Sees("call the bank")

	s.Press("call the bank")
	s.Fill("Add a task", "find the number\r")
	s.Press("Done: find the number")
	s.Sees("Completed")
	s.Fill("Notes", "About the gate")
	s.assistant.Task("tasks_update", args{"id": task.ID, "priority": 3})
	s.Press("Done: find the number")
	s.Sees("Reopened")
	s.Press("Undo")
	s.Sees("Undone")
	s.Fill("Day", "")
	s.Fill("Time", "")
	s.Fill("Tags, besides those in the text", "home, phone")
	s.Press("Tasks")
	s.Sees("call the bank", "1/1")
	task = s.assistant.Task("tasks_get", args{"id": task.ID})
	assert.Equal(t, []any{"About the gate", model.TaskStatusInbox, []string{"home", "phone"}, 3, model.TaskStatusDone},
		[]any{task.Notes, task.Status, task.Tags, task.Priority, task.Subtasks[0].Status}, "and the assistant's edit stands")

	s.Fill("Tag", "work\r")
	s.Sees("No task matches")
}

func TestInABrowserQuickAddGivesWordsBack(t *testing.T) {
	s := signedIn(t)
	s.visit("/tasks")
	s.Fill("Add a task", "write the report monthly p1")
	s.Sees("every month", "High")
	s.Press("Keep “monthly” in the title")
	s.Lacks("every month")
	s.Type("\r")
	s.Sees("Added to the inbox")
	task := apptest.Do[model.TaskList](s.assistant, "tasks_list", nil).Tasks[0]
	assert.Equal(t, []any{"write the report monthly", 3, (*string)(nil)}, []any{task.Title, task.Priority, task.Repeat})

	s.Fill("Add a task", "pay by feb 30")
	s.Sees("“by feb 30” stays in the title")
	s.Fill("Add a task", "pay monthly")
	s.Sees("every month")
}

func TestInABrowserARepeatMovesOneOrAll(t *testing.T) {
	s := signedIn(t)
	task := s.assistant.Task("tasks_create", args{"title": "Vitamins", "repeat": "every weekday", "scheduled_at": "2031-01-02"})
	s.visit("/tasks/", task.ID)
	s.Fill("Time", "08:00")
	s.Sees("This one or all?", "for this one only")
	s.Press("All")
	s.Lacks("for this one only")
	assert.Equal(t, "2031-01-03T08:00:00Z", *s.assistant.Task("tasks_complete", args{"id": task.ID}).Next.ScheduledAt)

	undated := s.assistant.Task("tasks_create", args{"title": "Read [the guide](https://example.org/a_(b))"})
	s.visit("/tasks/", undated.ID)
	s.Until(`document.querySelector("h1").innerText === "Read the guide" && document.querySelector("a[href='https://example.org/a_(b)']") !== null`)
	s.Fill("Time", "23:59")
	s.Sees("for today 23:59")
}

func TestInABrowserTodayTellsWhatIsLateAndWhatIsDone(t *testing.T) {
	s := signedIn(t)
	s.Type("qwater\r")
	s.Press("Done: water")
	s.Sees("All done")
	parent := s.assistant.Task("tasks_create", args{"title": "Move house"})
	for range 11 {
		s.assistant.Task("tasks_create", args{"title": "Pack", "parent_id": parent.ID, "due_on": "2020-01-01"})
	}
	s.visit("/")
	s.Sees("Move house", "More are overdue")
	s.Press("Tasks")
	s.Until(`document.querySelectorAll(".tick").length === 11`)
}

func TestInABrowserQuickAddKeepsUpOnASlowNetwork(t *testing.T) {
	s := signedIn(t)
	s.visit("/tasks")
	s.SetNetwork(slow)
	s.Fill("Add a task", "first\rsecond\rthird\rhalf")
	s.Until(`document.querySelectorAll(".tick").length === 3 && document.querySelector(".quick [name=line]").value === "half"`)
	assert.Equal(t, 3, apptest.Do[model.TaskList](s.assistant, "tasks_list", nil).Count)
}

func TestInABrowserATasksEditsSaveThemselves(t *testing.T) {
	s := signedIn(t)
	task := s.assistant.Task("tasks_create", args{"title": "Gate", "notes": "hinges\n\nlatch"})
	s.visit("/tasks/", task.ID)
	s.Sees("Saved")
	s.Fill("Repeat", "whenever\r")
	s.Sees("cannot be read", "Not saved")
	s.Lacks("Saved")
	s.Fill("Repeat", "\r")
	s.Sees("Saved")
	s.SetNetwork(slow)
	s.Fill("Title", "Mend the gate")
	s.Fill("Priority", "High")
	s.Fill("Notes", "oil the hinges\r\rlatch")
	s.assistant.Task("tasks_update", args{"id": task.ID, "notes": "hinges\n\nlatch\n\npaint"})
	s.Fill("Minutes", "25")
	s.Press("Today")
	s.Sees("Nothing is planned")
	task = s.assistant.Task("tasks_get", args{"id": task.ID})
	assert.Equal(t, []any{"Mend the gate", "oil the hinges\n\nlatch\n\npaint", new(25)}, []any{task.Title, task.Notes, task.DurationMinutes})
	assert.NotZero(t, task.Priority)
}

func TestInABrowserARoutineIsWrittenAndRun(t *testing.T) {
	s := signedIn(t)
	s.Press("Routines")
	s.Press("New routine")
	s.Fill("Title", "Morning\r")
	s.Fill("Step", "Stretch\t10")
	s.Press("Add a step")
	s.Type("Coffee\t5")
	s.Press("Move down")
	s.Press("Save")
	s.Sees("2 steps · 15 min")

	finish := time.Now().UTC().Add(time.Hour).Format("15:04")
	s.Fill("Finish by (optional)", finish)
	s.Press("Start")
	s.Sees("step 1 of 2", "to finish by "+finish)
	s.Until(`document.querySelector(".run h2").innerText === "Coffee" && /^4:\d\d$/.test(document.querySelector("[role=timer]").innerText)`)
	s.Press("Done")
	s.Sees("step 2 of 2")
	s.Press("Skip")
	s.Sees("Last run", "Finished after 0 min: 1 of 2 steps done, 1 skipped")
	s.Fill("Finish by (optional)", time.Now().UTC().Add(-time.Minute).Format("15:04"))
	s.Press("Start")
	s.Sees("has passed")
	s.Focus("Start")
	assert.Nil(t, apptest.Do[model.RoutineList](s.assistant, "routines_list", nil).Routines[0].RunningRunID)
}
