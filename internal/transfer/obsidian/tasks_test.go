package obsidian_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func tasksByTitle(client *apptest.Client) map[string]model.Task {
	found := map[string]model.Task{}
	for _, task := range apptest.Do[model.TaskList](client, "tasks_list", nil).Tasks {
		found[task.Title] = task
	}
	return found
}

func TestCheckboxLinesBecomeTasks(t *testing.T) {
	client := owner(t)
	body := strings.Join([]string{
		"- [ ] #task Pay rent ⏫ 🔁 every month on the 31st ⏳ 2031-01-29 📅 2031-01-31 #home ^abc",
		"    1. [x] Find the form ➕ 2026-01-01 ✅ 2026-02-03",
		"> * [-] Dropped 🛫 2027-01-01 🆔 a1",
		"", "- [/] Odd 📅 2027-02-30 🔁 every blue moon",
		"- [ ] Read 📅 2027-01-08 then more",
		"- [ ]", "```", "- [ ] code", "```",
	}, "\r\n")
	assert.Zero(t, client.Import(vault{"Plan.md": body}, nil).Created.Tasks)
	report := client.Import(vault{"Plan.md": body}, args{"tasks": true})
	assert.Equal(t, model.Tally{Tasks: 5}, report.Created)
	assert.Equal(t, []string{"kept Plan.md:5"}, remarks(report))

	tasks, page := tasksByTitle(client), noteAt(t, client, "Plan")
	rent := tasks["Pay rent"]
	assert.Equal(t, body, page.Body)
	assert.Equal(t, []any{&page.ID, 2, []string{"task", "home"}, new("2031-01-29"), new("2031-01-31")}, []any{rent.PageID, rent.Priority, rent.Tags, rent.ScheduledAt, rent.DueOn})
	assert.Equal(t, "Find the form 2026-01-01 2026-02-03",
		fmt.Sprint(rent.Subtasks[0].Title, " ", rent.Subtasks[0].CreatedAt.Format(time.DateOnly), " ", rent.Subtasks[0].CompletedAt.Format(time.DateOnly)))
	assert.Equal(t, []any{model.TaskStatusDone, []string{"cancelled"}, "🆔 a1\n\nStart: 2027-01-01"}, []any{tasks["Dropped"].Status, tasks["Dropped"].Tags, tasks["Dropped"].Notes})
	assert.Equal(t, "Status: `[/]`\n\nNot understood: 📅 2027-02-30\n\nRepeats: every blue moon", tasks["Odd"].Notes)
	assert.Equal(t, new("2027-01-08"), tasks["Read then more"].DueOn)
	assert.Zero(t, apptest.Do[model.TaskList](client, "tasks_list", args{"completed_since": "2026-03-01"}).Count, "a line with no date was not done today")

	next := client.Task("tasks_complete", args{"id": rent.ID}).Next
	assert.Equal(t, []string{"2031-03-29", "2031-03-31"}, []string{*next.ScheduledAt, *next.DueOn}, "the rule gives the deadline")
}

func TestATickedLineCompletesItsTaskUnlessThatWasEdited(t *testing.T) {
	client := owner(t)
	client.Import(vault{"a.md": "- [ ] Water 📅 2027-01-01\n- [ ] Edited"}, args{"tasks": true})
	before := tasksByTitle(client)
	client.Task("tasks_update", args{"id": before["Edited"].ID, "priority": 3})

	report := client.Import(vault{"a.md": "- [ ] Water 📅 2027-01-02\n- [x] Water 📅 2027-01-01\n- [x] Edited"}, args{"tasks": true})
	assert.Equal(t, []model.Tally{{Tasks: 1}, {Notes: 1, Tasks: 1}}, []model.Tally{report.Created, report.Updated})
	assert.Equal(t, []string{"conflict a.md:3"}, remarks(report))
	assert.Equal(t, model.TaskStatusDone, client.Task("tasks_get", args{"id": before["Water"].ID}).Status)
}

func TestNamesakesKeepTheirOwnTasks(t *testing.T) {
	client := owner(t)
	client.Import(vault{"a.md": "- [ ] Call 📅 2031-01-01"}, args{"tasks": true})
	client.Task("tasks_complete", args{"id": tasksByTitle(client)["Call"].ID})
	report := client.Import(vault{"a.md": "- [ ] Call 📅 2031-01-01\n- [ ] Call 📅 2031-02-01"}, args{"tasks": true})
	assert.Empty(t, remarks(report))
	assert.Equal(t, "2031-02-01", *apptest.Do[model.TaskList](client, "tasks_list", args{"status": "inbox"}).Tasks[0].DueOn)
}
