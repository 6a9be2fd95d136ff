package obsidian_test

import (
	"fmt"
	"maps"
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
	files := vault{"Plan.md": body, "Shop.md": "- [ ] milk", "Templates/Day.md": "- [ ] Review 📅 {{date}}"}
	assert.Equal(t, 5, client.Import(files, nil).Created.Tasks)
	assert.Equal(t, model.Tally{Tasks: 1}, client.Import(files, args{"tasks": true}).Created)

	tasks, page := tasksByTitle(client), noteAt(t, client, "Plan")
	rent := tasks["Pay rent"]
	assert.Equal(t, body, page.Body)
	assert.Equal(t, []any{&page.ID, 2, []string{"task", "home"}, new("2031-01-29"), new("2031-01-31")}, []any{rent.PageID, rent.Priority, rent.Tags, rent.ScheduledAt, rent.DueOn})
	assert.Equal(t, "Find the form 2026-01-01 2026-02-03",
		fmt.Sprint(rent.Subtasks[0].Title, " ", rent.Subtasks[0].CreatedAt.Format(time.DateOnly), " ", rent.Subtasks[0].CompletedAt.Format(time.DateOnly)))
	assert.Equal(t, []any{model.TaskStatusDone, []string{"cancelled"}}, []any{tasks["Dropped"].Status, tasks["Dropped"].Tags})
	assert.Equal(t, "Not understood in its line: 📅 2027-02-30 · 🔁 every blue moon", *client.Task("tasks_get", args{"id": tasks["Odd"].ID}).Warning)
	assert.Equal(t, new("2027-01-08"), tasks["Read then more"].DueOn)
	assert.Zero(t, apptest.Do[model.TaskList](client, "tasks_list", args{"completed_since": "2026-03-01"}).Count, "a line with no date was not done today")

	next := client.Task("tasks_complete", args{"id": rent.ID}).Next
	assert.Equal(t, []string{"2031-03-29", "2031-03-31"}, []string{*next.ScheduledAt, *next.DueOn}, "the rule gives the deadline")
}

func TestAChangedFileChangesItsTasksAndGetsNoLineAdded(t *testing.T) {
	client := owner(t)
	client.Import(vault{"a.md": "- [ ] Water 🔁 every day 📅 2027-01-01"}, nil)
	water, ticked := tasksByTitle(client)["Water"].ID, vault{"a.md": "- [x] Water 🔁 every day 📅 2027-01-01"}
	assert.Equal(t, model.Tally{Notes: 1, Tasks: 1}, client.Import(ticked, nil).Updated)
	assert.Equal(t, []any{model.TaskStatusDone, ticked}, []any{client.Task("tasks_get", args{"id": water}).Status, apptest.Visible(client.Export(nil))})
}

func TestTheVaultsGlobalFilterIsTakenAndAnExportDoublesNoTask(t *testing.T) {
	client, notes := owner(t), vault{"a.md": "- [ ] #todo Call\n- [x] #todo Call\n- [ ] Not one 📅 2031-01-01\n", "Forms/b.md": "- [ ] #todo Fill in"}
	files := maps.Clone(notes)
	files[".obsidian/plugins/obsidian-tasks-plugin/data.json"], files[".obsidian/templates.json"] = `{"globalFilter": "#todo"}`, `{"folder": "Forms"}`
	assert.Equal(t, 2, client.Import(files, nil).Created.Tasks)
	open := apptest.Do[model.TaskList](client, "tasks_list", args{"open": true}).Tasks[0]
	client.Change("tasks_update", args{"id": open.ID, "duration_minutes": 5})

	exported, other := client.Export(nil), apptest.Owner(t, apptest.REST)
	assert.Nil(t, client.Import(exported, nil).ChangeID)
	assert.Equal(t, 2, other.Import(exported, nil).Created.Tasks)
	assert.Equal(t, notes, apptest.Visible(other.Export(nil)))
	copied := apptest.Do[model.TaskList](other, "tasks_list", args{"open": true}).Tasks[0]
	assert.Equal(t, []any{open.Line, 5}, []any{copied.Line, *copied.DurationMinutes})
}
