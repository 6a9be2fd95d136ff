package web_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// world has a record of each kind, whose every text is the same.
type world struct {
	*apptest.Client
	project, note, task, routine uuid.UUID
}

func fill(client *apptest.Client, text string) world {
	w := world{Client: client, project: apptest.Do[model.ProjectUpdated](client, "create_project", args{"name": text, "description": text}).ProjectID}
	today := time.Now().UTC().Format(time.DateOnly)
	body := "---\nsource: '" + text + "'\n---\n# Plan\n\n`" + text + "` [[Missing]] #tag\n\n- [ ] one\n\n> [!tip] Tip\n\n| a |\n|-|\n| b |\n\n```go\nfunc f() {} // c\n```\n" +
		"```base\nviews: [{type: table, name: All, order: [file.name, source], groupBy: {property: source}}]\n```\n"
	w.note = client.Note("notes_create", args{"title": text, "body": body, "project_id": w.project, "tags": []string{text}}).ID
	client.Note("notes_create", args{"title": today, "body": text + " [[" + text + "]]", "parent_id": w.note})
	client.Note("notes_edit", args{"id": w.note, "edits": []args{{"op": "replace", "old_text": "one", "text": "two"}}})
	client.Publish(w.note, nil)
	client.Upload(args{"name": "a.txt", "project_id": w.project}, strings.NewReader(text))
	client.Change("notes_delete", args{"id": client.Note("notes_create", args{"title": text, "project_id": w.project}).ID})
	task := args{"title": text, "notes": text, "project_id": w.project, "page_id": w.note, "scheduled_at": today + "T09:00", "due_on": today, "priority": 3, "repeat": "every day"}
	w.task = client.Task("tasks_create", task).ID
	client.Task("tasks_create", args{"title": text, "parent_id": w.task, "scheduled_at": today + "T09:00", "duration_minutes": 90})
	client.Task("tasks_complete", args{"id": client.Task("tasks_create", args{"title": text, "project_id": w.project}).ID})
	steps := []args{{"title": text, "duration_minutes": 5}, {"title": text, "optional": true}}
	w.routine = apptest.Do[model.Routine](client, "routines_create", args{"title": text, "steps": steps, "project_id": w.project}).ID
	client.Change("routines_start", args{"id": w.routine})
	return w
}

var lists = []string{
	"/", "/?date=2031-02-03", "/tasks", "/tasks?status=planned", "/tasks?status=done", "/notes", "/notes/new?title=Missing", "/tags", "/files", "/trash",
	"/search?query=plan", "/routines", "/projects", "/published", "/activity",
	"/settings/devices", "/settings/profile", "/settings/notes", "/settings/reminders", "/capture", "/settings/members", "/settings/calendar", "/settings/transfer", "/reference",
}

func (w world) records() []string {
	note, routine, project := "/notes/"+w.note.String(), "/routines/"+w.routine.String(), "/projects/"+w.project.String()
	return []string{
		note, note + "/edit", note + "/history", note + "/publish", note + "/preview",
		"/bases/" + w.note.String() + "?source=" + url.QueryEscape("views: [{type: cards, order: [file.name, source]}]"),
		"/tasks/" + w.task.String(), routine, routine + "/edit", project, project + "/settings",
	}
}

func TestUsersTextStaysTextOnEveryScreen(t *testing.T) {
	t.Parallel()
	const markup = `"></textarea></script><zq a=b>`
	w := fill(apptest.Start(t).NewUser("UTC").ClientWith(apptest.REST, account.TokenRequest{Name: markup}), markup)
	person := w.SignIn()
	person.Post(w.URL+"/do/workspace_rename", url.Values{"name": {markup}})
	for _, path := range slices.Concat(lists, w.records(), []string{"/search/quick?query=" + url.QueryEscape(markup), "/notes?tag=" + url.QueryEscape(markup)}) {
		page := person.Read(w.URL + path)
		assert.NotContains(t, page, "<zq", path)
		assert.Contains(t, page, "&lt;zq", path)
		policy := person.Get(w.URL + path).Header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'", path)
		assert.NotRegexp(t, `(default|script|style)-src [^;]*unsafe`, policy, path)
	}
}

func TestNoScreenShowsAHiddenProject(t *testing.T) {
	t.Parallel()
	const secret = "zqsecretqz"
	w := fill(apptest.Owner(t, apptest.REST), secret)
	for _, stranger := range []*apptest.Client{w.User.Colleague(model.RoleOwner).Client(apptest.REST), apptest.Owner(t, apptest.REST)} {
		person := stranger.SignIn()
		for _, path := range lists {
			assert.NotContains(t, person.Read(w.URL+path), secret, path)
		}
		for _, path := range w.records() {
			reply := person.Get(w.URL + path)
			assert.Equal(t, http.StatusNotFound, reply.Status, path)
			assert.NotContains(t, string(reply.Body), secret, path)
		}
		for _, path := range slices.Concat(lists, w.records()) {
			assert.Equal(t, http.StatusSeeOther, w.Visitor().Get(w.URL+path).Status, path)
		}
	}
}

func TestAViewerSeesEveryScreen(t *testing.T) {
	t.Parallel()
	w := fill(apptest.Owner(t, apptest.REST), "shared")
	person := w.User.Colleague(model.RoleViewer).Join(w.project, model.RoleViewer).Client(apptest.REST).SignIn()
	for _, path := range slices.Concat(lists, w.records()) {
		reply := person.Get(w.URL + path)
		assert.False(t, reply.Refused, path)
		assert.NotContains(t, string(reply.Body), `hx-post="/do/notes`, path)
	}
}

func TestALinkFindsItsRecordInAnotherWorkspace(t *testing.T) {
	t.Parallel()
	w := fill(apptest.Owner(t, apptest.REST), "theirs")
	guest := apptest.Owner(t, apptest.REST)
	guest.User.Join(w.User.Workspace, model.RoleEditor).Join(w.project, model.RoleEditor)
	person := guest.SignIn()
	assert.NotContains(t, person.Read(w.URL+"/notes"), "theirs")
	assert.Contains(t, person.Read(w.URL+w.records()[0]), "theirs")
	assert.Contains(t, person.Read(w.URL+"/notes"), "theirs")

	person.Post(w.URL+"/do/notes_create", url.Values{"title": {"mine"}}, op.WorkspaceHeader, guest.Workspace)
	assert.Equal(t, 1, apptest.Do[model.NoteList](guest, "notes_list", nil).Count, "a page that was open before keeps to its own workspace")
}

func TestANoteLoadsNoPictureFromElsewhere(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	note := client.Note("notes_create", args{"title": "n", "body": `![chart](https://a.example/x.png) <img src="//a.example/y.png">`})
	page := client.SignIn().Read(client.URL + "/notes/" + note.ID.String())
	assert.Contains(t, page, `<a href="https://a.example/x.png">chart</a>`)
	assert.NotRegexp(t, `src="[^"]*a\.example`, page)
}

func TestANoteThatCannotBeRenderedIsShownAsItIs(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	note := client.Note("notes_create", args{"title": "n", "body": "%% a %% b %% <c>"})
	assert.Contains(t, client.SignIn().Read(client.URL+"/notes/"+note.ID.String()), "%% a %% b %% &lt;c&gt;")
}

func TestBadInputGetsARefusal(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	person := client.SignIn()
	for _, path := range []string{"/?date=soon", "/tasks?status=x", "/tasks?cursor=x", "/notes/x", "/notes?project_id=x", "/search?query=%00", "/search?query=%ff", "/x"} {
		assert.Contains(t, []int{http.StatusBadRequest, http.StatusNotFound}, person.Get(client.URL+path).Status, path)
	}
	for _, path := range []string{
		"/do/notes_get", "/do/files_upload", "/do/tasks_update", "/do/tasks_quick_add", "/do/member_add", "/do/token_create", "/undo", "/workspace",
	} {
		status := person.Post(client.URL+path, url.Values{"id": {"x"}, "clear.x": {"y"}}).Status
		assert.True(t, status >= http.StatusBadRequest && status < http.StatusInternalServerError, "%s: %d", path, status)
	}
}

func TestRestoringOneRecordLeavesTheRestOfItsChange(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	kept, assistant := owner.Note("notes_create", args{"title": "kept", "body": "mine"}), owner.User.Client(apptest.REST)
	assistant.Note("notes_update", args{"id": kept.ID, "body": "theirs"})
	wanted := assistant.Note("notes_create", args{"title": "wanted"})
	assistant.Note("notes_create", args{"title": "inside", "parent_id": wanted.ID})
	assistant.Upload(args{"name": "f", "parent_id": wanted.ID}, strings.NewReader("x"))
	assistant.Note("notes_create", args{"title": "unwanted"})
	undone := assistant.Change("changes_undo", args{"actor": "me", "since": "2000-01-01"})

	reply := owner.SignIn().Post(owner.URL+"/undo", url.Values{"id": {undone.String()}, "record_id": {wanted.ID.String()}})
	assert.Contains(t, string(reply.Body), "3 items")
	assert.Equal(t, "mine", owner.Note("notes_get", args{"id": kept.ID}).Body)
	assert.Equal(t, "unwanted", *apptest.Do[model.TrashList](owner, "trash_list", nil).Records[0].Title)
}

func TestATaskAtTheEdgeOfTheCalendarIsShown(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	owner.Task("tasks_create", args{"title": "ancient", "scheduled_at": "1900-01-01T00:00:00+14:00"})
	assert.Contains(t, owner.SignIn().Read(owner.URL), "31 Dec 1899")
}

func TestANotesProjectAndItsParentFollowEachOther(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	person, garden, folder := owner.SignIn(), owner.NewProject("Garden"), owner.Note("notes_create", args{"title": "folder"}).ID
	id := owner.Note("notes_create", args{"title": "n", "parent_id": folder}).ID
	file := func(name string, value uuid.UUID) []*uuid.UUID {
		person.Post(owner.URL+"/notes/"+id.String()+"/file", url.Values{name: {value.String()}})
		note := owner.Note("notes_get", args{"id": id})
		return []*uuid.UUID{note.ProjectID, note.ParentID}
	}
	assert.Equal(t, []*uuid.UUID{&garden, nil}, file("project_id", garden))
	assert.Equal(t, []*uuid.UUID{nil, &folder}, file("parent_id", folder))

	person.Post(owner.URL+"/do/tasks_quick_add", url.Values{"line": {"dig #garden #heavy"}})
	assert.Equal(t, []string{"heavy"}, apptest.Do[model.TaskList](owner, "tasks_list", args{"project_id": garden}).Tasks[0].Tags)
}
