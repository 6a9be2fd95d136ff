package task_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// lined is a note with checkboxes, and a client that changes it and its tasks.
type lined struct {
	*apptest.Client
	id uuid.UUID
}

func withLines(t testing.TB, body string) lined {
	client := apptest.Owner(t, apptest.REST)
	return lined{client, client.Note("notes_create", apptest.Args{"title": "Plan", "body": body}).ID}
}

func (n lined) body() string { return n.Note("notes_get", apptest.Args{"id": n.id}).Body }

func (n lined) write(body string) uuid.UUID {
	return n.Change("notes_update", apptest.Args{"id": n.id, "body": body, "if_version": n.Note("notes_get", apptest.Args{"id": n.id}).Version})
}

// tasks are the note's, oldest first.
func (n lined) tasks() []model.Task {
	tasks := apptest.Do[model.TaskList](n.Client, "tasks_list", apptest.Args{"page_id": n.id, "limit": 200}).Tasks
	slices.Reverse(tasks)
	return tasks
}

func (n lined) task(id uuid.UUID) model.Task { return n.Task("tasks_get", apptest.Args{"id": id}) }

func today() string { return time.Now().UTC().Format(time.DateOnly) }

func TestALineAndItsTaskChangeTogetherAndOneUndoTakesBothBack(t *testing.T) {
	const body = "Intro\r\n- [/] Book the van 🔽 📅 2031-04-02 ^van\r\n\t- [ ] milk\r\n\t\t- [ ] Find the card #task\r\n"
	n := withLines(t, body)
	van, card := n.tasks()[0], n.tasks()[1]
	assert.Equal(t, []any{"Book the van", "2031-04-02", van.ID}, []any{van.Title, *van.DueOn, *card.ParentID})
	assert.Len(t, apptest.Do[model.Agenda](n.Client, "agenda", apptest.Args{"date": "2031-04-02"}).Due, 1)

	tasksOnly := n.User.Client(apptest.MCP, model.ScopeReadTasks, model.ScopeWriteTasks)
	for _, each := range []struct {
		operation string
		args      apptest.Args
		old, new  string
	}{
		{"tasks_complete", apptest.Args{}, "[/] Book the van 🔽 📅 2031-04-02", "[x] Book the van 🔽 📅 2031-04-02 ✅ " + today()},
		{"tasks_update", apptest.Args{"title": "Hire it #trip", "priority": 3}, "Book the van 🔽", "Hire it #trip 🔺"},
		{"tasks_update", apptest.Args{"scheduled_at": "2031-04-01T09:00", "duration_minutes": 5}, "📅", "⏳ 2031-04-01 📅"},
		{"tasks_update", apptest.Args{"repeat": "every wed at 9", "due_on": "2031-04-02"}, "📅", "🔁 every week on Wednesday ⏳ *"},
		{"tasks_delete", apptest.Args{}, body, "Intro\r\n- Book the van 🔽 📅 2031-04-02 ^van\r\n\t- [ ] milk\r\n"},
	} {
		each.args["id"] = van.ID
		change := tasksOnly.Change(each.operation, each.args)
		want, _, _ := strings.Cut(strings.Replace(body, each.old, each.new, 1), "*")
		assert.Equal(t, want, n.body()[:min(len(want), len(n.body()))])
		report := tasksOnly.Undo(change)
		assert.NotContains(t, string(tasksOnly.Call("changes_list", nil).Body), "Intro")
		assert.Equal(t, []any{body, 0, van.Title, van.Line, 1}, []any{n.body(), report.SkippedCount, n.task(van.ID).Title, n.task(van.ID).Line, len(n.task(van.ID).Subtasks)})
	}
	tasksOnly.Refuses(model.ErrorCodeInvalidArgument, "title", "tasks_update", apptest.Args{"id": van.ID, "title": "Hide %% the rest"})
	tasksOnly.Refuses(model.ErrorCodeInvalidArgument, "parent_id", "tasks_update", apptest.Args{"id": card.ID, "clear": []string{"parent_id"}})
	tasksOnly.Change("tasks_create", apptest.Args{"title": "No line", "parent_id": van.ID, "page_id": n.id, "due_on": "2031-01-01"})
	assert.Equal(t, body, n.body())
}

func TestATaskOutlivesEditsToItsLine(t *testing.T) {
	n := withLines(t, "- [ ] Call ⏳ 2031-01-01\n- [ ] Call ⏳ 2031-01-01\n- [ ] Pay the rent ⏫\n")
	first, second, rent := n.tasks()[0].ID, n.tasks()[1].ID, n.tasks()[2].ID
	n.Change("tasks_update", apptest.Args{"id": second, "scheduled_at": "2031-01-01T09:30", "notes": "Ask for Ann"})
	step := n.Task("tasks_create", apptest.Args{"title": "No line", "parent_id": rent}).ID

	n.write("- [x] Pay all the rent ⏫\n- [ ] Call ⏳ 2031-01-01\n  - [ ] Call ⏳ 2031-01-03\n")
	assert.Equal(t, []any{"Pay all the rent", model.TaskStatusDone}, []any{n.task(rent).Title, n.task(rent).Status})
	assert.Equal(t, []any{first, "2031-01-03T09:30:00Z"}, []any{*n.task(second).ParentID, *n.task(second).ScheduledAt})

	whole := n.body()
	removal := n.write("Nothing\n")
	assert.Empty(t, n.tasks())
	n.Refuses(model.ErrorCodeNotFound, "id", "tasks_get", apptest.Args{"id": step})
	n.Undo(removal)
	n.write("Nothing again\n")
	n.write(whole)
	project := n.NewProject("Home")
	n.Change("notes_update", apptest.Args{"id": n.id, "project_id": project})
	n.Undo(n.Change("notes_delete", apptest.Args{"id": n.id}))
	for _, id := range []uuid.UUID{first, second, rent, step} {
		assert.Equal(t, project, *n.task(id).ProjectID)
	}
	assert.Equal(t, []any{"Ask for Ann", 3, whole}, []any{n.task(second).Notes, len(n.tasks()), n.body()})

	n.Change("tasks_update", apptest.Args{"id": rent, "priority": 0})
	assert.Equal(t, "[x] Pay all the rent #task", *n.task(rent).Line, "so that it stays a task")
	removal = n.write("Text")
	n.Change("changes_undo", apptest.Args{"id": removal, "record_id": rent})
	assert.Equal(t, "Text\n- [x] Pay all the rent #task\n", n.body(), "from the trash")
}

func TestARepeatGetsItsNextLineAsThePluginWritesIt(t *testing.T) {
	const open, next = "1. [ ] Bins 🔁 every week 🛫 2020-01-01 📅 2020-01-03", "1. [ ] Bins 🔁 every week 🛫 2020-01-08 📅 2020-01-10\n"
	done := strings.Replace(open, "[ ]", "[x]", 1)
	for want, tick := range map[string]func(lined, uuid.UUID) uuid.UUID{
		next + done + " ✅ " + today(): func(n lined, id uuid.UUID) uuid.UUID { return n.Change("tasks_complete", apptest.Args{"id": id}) },
		next + done:                   func(n lined, _ uuid.UUID) uuid.UUID { return n.write(done) },
		next + done + " ✅ 2020-01-02": func(n lined, _ uuid.UUID) uuid.UUID { return n.write(next + done + " ✅ 2020-01-02") },
	} {
		n := withLines(t, open)
		id := n.tasks()[0].ID
		n.Change("tasks_update", apptest.Args{"id": id, "duration_minutes": 5})
		change := tick(n, id)
		following := n.task(n.task(id).Next.ID)
		assert.Equal(t, []any{want, "2020-01-10", 5, 2}, []any{n.body(), *following.DueOn, *following.DurationMinutes, len(n.tasks())})
		redo := n.Undo(change).ChangeID
		assert.Equal(t, []any{open, 1, model.TaskStatusInbox}, []any{n.body(), len(n.tasks()), n.task(id).Status})
		n.Undo(*redo)
		assert.Equal(t, []any{want, following.ID}, []any{n.body(), n.task(id).Next.ID})
	}
}

func TestRemovingALineLeavesTheRestOfItsList(t *testing.T) {
	n := withLines(t, "To do:\n1. [ ] a ⏫\n2. [ ] b ⏫\n")
	n.Change("tasks_delete", apptest.Args{"id": n.tasks()[0].ID})
	assert.Equal(t, []any{"To do:\n\n2. [ ] b ⏫\n", 1}, []any{n.body(), len(n.tasks())})
}

func TestATasksChangeLeavesCommentsAndOtherLinesAsTheyRead(t *testing.T) {
	for _, each := range []struct {
		body, operation string
		args            apptest.Args
		want            string
	}{
		{"- [ ] a ⏫ <!-- private\nmore -->", "tasks_delete", apptest.Args{}, "- a ⏫ <!-- private\nmore -->"},
		{"- [ ] a #b #c ⏫", "tasks_update", apptest.Args{"tags": []string{"c", "d"}}, "- [ ] a #c #d ⏫"},
		{"- [ ] a 🔁 every day %% b\n%%", "tasks_complete", apptest.Args{}, "- [ ] a 🔁 every day\n- [x] a 🔁 every day ✅ " + today() + " %% b\n%%"},
	} {
		n := withLines(t, each.body)
		each.args["id"] = n.tasks()[0].ID
		n.Change(each.operation, each.args)
		assert.Equal(t, each.want, n.body())
	}
	const other = "\n- [ ] a 🔁 every week 📅 2031-01-04"
	n := withLines(t, "- [ ] a 🔁 every week 📅 2031-01-01"+other)
	n.write("- [-] a 🔁 every week 📅 2031-01-01" + other)
	assert.Equal(t, "- [ ] a 🔁 every week 📅 2031-01-08\n- [-] a 🔁 every week 📅 2031-01-01"+other, n.body())
}

func TestAnOwnerChoosesWhichCheckboxesAreTasks(t *testing.T) {
	n := withLines(t, "- [ ] milk\n- [ ] van 📅 2031-01-01\n- [ ] rent #todo\n")
	choose := func(args apptest.Args) model.CheckboxOutcome {
		return apptest.Do[model.CheckboxOutcome](n.Client, "settings_checkboxes", args)
	}
	van := n.tasks()[0].ID
	assert.Equal(t, model.CheckboxOutcome{DryRun: true, Created: 2}, choose(apptest.Args{"mode": "all", "dry_run": true}))
	assert.Equal(t, model.CheckboxOutcome{Created: 1, Trashed: 1}, choose(apptest.Args{"mode": "tagged", "tag": "#todo"}))
	assert.Equal(t, model.CheckboxOutcome{Trashed: 1}, choose(apptest.Args{"mode": "none"}))
	n.Change("tasks_create", apptest.Args{"title": "milk", "page_id": n.id, "priority": 1})
	assert.Equal(t, model.CheckboxOutcome{Created: 2, Adopted: 1}, choose(apptest.Args{"mode": "all"}))
	assert.Equal(t, []any{"van", "- [ ] milk 🔼\n- [ ] van 📅 2031-01-01\n- [ ] rent #todo\n"}, []any{n.task(van).Title, n.body()})

	folder := n.Note("notes_create", apptest.Args{"title": "Lists"}).ID
	n.Change("notes_update", apptest.Args{"id": n.id, "parent_id": folder})
	rename := n.Change("notes_update", apptest.Args{"id": folder, "title": "Templates"})
	assert.Empty(t, n.tasks())
	n.Undo(rename)
	assert.Len(t, n.tasks(), 3)
	n.User.Colleague(model.RoleEditor).Client(apptest.REST).Refuses(model.ErrorCodeForbidden, "", "settings_checkboxes", apptest.Args{"mode": "none"})
}

func TestATasksBlockIsALiveList(t *testing.T) {
	n := withLines(t, "## Trip\n- [ ] van 📅 2031-01-01\n- [x] tent #task\n\n```tasks\nnot done\ngroup by heading\n```\n```tasks\ndue whenever\n```\n")
	n.Change("tasks_create", apptest.Args{"title": "No line"})
	hidden := n.User.Colleague(model.RoleEditor).Client(apptest.REST)
	hidden.Change("notes_create", apptest.Args{"title": "Theirs", "body": "- [ ] secret ⏫", "project_id": hidden.NewProject("Theirs")})
	found := apptest.Do[model.TaskGroups](n.Client, "tasks_query", apptest.Args{"id": n.id, "source": "not done\ngroup by heading"})
	assert.Equal(t, []any{2, []string{"Trip"}, "van", "No line"}, []any{found.Total, found.Groups[0].Names, found.Groups[0].Tasks[0].Title, found.Groups[1].Tasks[0].Title})
	assert.Regexp(t, `(?s)Done: van.*2 tasks.*not understand: &#34;due whenever.*Open tasks.*Done: van`, n.SignIn().Read(n.URL+"/notes/"+n.id.String()))
}

func BenchmarkSavingManyLines(b *testing.B) {
	for _, mode := range []string{"none", "marked"} {
		b.Run(mode, func(b *testing.B) {
			var body strings.Builder
			for i := range 500 {
				fmt.Fprintf(&body, "- [ ] Call supplier %d about the order 📅 2031-01-%02d\n", i, i%28+1)
			}
			n, marks := withLines(b, body.String()), []string{"[ ]", "[x]"}
			n.Call("settings_checkboxes", apptest.Args{"mode": mode})
			for i := 1; b.Loop(); i++ {
				text := strings.Replace(body.String(), "[ ] Call supplier 250", marks[i%2]+" Call supplier 250", 1)
				sent, _ := json.Marshal(apptest.Args{"body": text, "if_version": i})
				require.Equal(b, http.StatusOK, n.Send(http.MethodPatch, "/api/v1/notes/"+n.id.String(), bytes.NewReader(sent)).Status)
			}
		})
	}
}
