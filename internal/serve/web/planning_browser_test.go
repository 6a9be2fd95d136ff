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
	s.Focus("Start")
	assert.Nil(t, apptest.Do[model.RoutineList](s.assistant, "routines_list", nil).Routines[0].RunningRunID)
}
