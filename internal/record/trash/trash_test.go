package trash_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/record/trash"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func count(client *apptest.Client, list string, filter args) int {
	return apptest.Do[struct{ Count int }](client, list, filter).Count
}

func empty(t *testing.T, user apptest.User) (erased int) {
	require.NoError(t, op.Administer(t.Context(), apptest.Database(), "test", func(admin *op.Admin) error {
		member, err := account.Standing(t.Context(), admin, user.Email, &user.Workspace)
		require.NoError(t, err)
		emptied, err := trash.Empty(t.Context(), admin, member)
		erased = emptied.Erased
		return err
	}))
	return erased
}

func TestADeletedNoteIsGoneUntilItIsRestored(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		project := client.NewProject("p")
		top := client.Note("notes_create", args{"title": "Trips", "body": "zebra #away", "project_id": project})
		child := client.Note("notes_create", args{"title": "Lisbon", "body": "zebra [[Diary]] ![[map.png]]", "parent_id": top.ID})
		earlier := client.Note("notes_create", args{"title": "deleted first", "parent_id": top.ID})
		client.Upload(args{"name": "map.png", "parent_id": child.ID}, strings.NewReader("picture"))
		diary := client.Note("notes_create", args{"title": "Diary", "body": "[[Lisbon]]"})
		task := client.Task("tasks_create", args{"title": "pack", "page_id": child.ID})
		first := client.Change("notes_delete", args{"id": earlier.ID})

		deletion := apptest.Do[model.Deletion](client, "notes_delete", args{"id": top.ID})
		assert.Equal(t, 3, deletion.Trashed)
		client.Refuses(model.ErrorCodeNotFound, "id", "notes_get", args{"id": child.ID})
		client.Refuses(model.ErrorCodeNotFound, "parent_id", "notes_create", args{"title": "n", "parent_id": top.ID})
		left := client.Note("notes_get", args{"id": diary.ID})
		assert.Equal(t, []model.Link{{Target: "Lisbon"}}, left.Links)
		assert.Empty(t, left.Backlinks)
		assert.Nil(t, client.Task("tasks_get", args{"id": task.ID}).PageID)
		assert.Zero(t, count(client, "search", args{"query": "zebra"})+count(client, "notes_list", args{"tag": "away"}))
		assert.Zero(t, apptest.Do[model.ProjectSummary](client, "get_project", args{"project_id": project}).StorageBytes)
		listed := apptest.Do[model.TrashList](client, "trash_list", nil).Records
		require.Len(t, listed, 2)
		assert.Equal(t, []uuid.UUID{top.ID, deletion.ChangeID}, []uuid.UUID{listed[0].ID, listed[0].ChangeID})
		assert.Contains(t, *client.Undo(first).Skipped[0].Reason, "parent is in the trash")

		assert.Equal(t, 3, client.Undo(deletion.ChangeID).UndoneCount)
		assert.Equal(t, diary.Links, client.Note("notes_get", args{"id": diary.ID}).Links)
		assert.Equal(t, &child.ID, client.Task("tasks_get", args{"id": task.ID}).PageID)
		assert.Equal(t, 2, count(client, "search", args{"query": "zebra"}))
		client.Refuses(model.ErrorCodeNotFound, "id", "notes_get", args{"id": earlier.ID})
	})
}

func TestARecordComesBackToItsOwnAudience(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	project := client.NewProject("private")
	parent := client.Task("tasks_create", args{"title": "parent", "project_id": project})
	child := client.Task("tasks_create", args{"title": "child", "parent_id": parent.ID})
	deletion := client.Change("tasks_delete", args{"id": child.ID})
	client.Change("tasks_update", args{"id": parent.ID, "clear": []string{"project_id"}})

	client.Undo(deletion)
	restored := client.Task("tasks_get", args{"id": child.ID})
	assert.Equal(t, []*uuid.UUID{nil, &project}, []*uuid.UUID{restored.ParentID, restored.ProjectID})
}

func TestDeletingAPublishedNoteFollowsTheRulesOfUnpublishing(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		folder := client.Note("notes_create", args{"title": "Folder"})
		page := client.NewPage(args{"title": "Page", "parent_id": folder.ID}, nil)
		client.NewPage(args{"title": "Sibling", "body": "[[Page]]", "parent_id": folder.ID}, nil)
		outside := client.NewPage(args{"title": "Outside", "body": "[[Page]]"}, nil)

		reply := client.User.Client(via, model.ScopeWriteNotes).Call("notes_delete", args{"id": folder.ID, "confirm_takedown": true})
		assert.Equal(t, http.StatusForbidden, reply.Status)
		assert.Equal(t, []model.Scope{model.ScopeWriteNotes, model.ScopePublishNotes}, apptest.Refusal(t, reply).Scopes)
		linked := client.Refuses(model.ErrorCodeStillLinked, "", "notes_delete", args{"id": folder.ID}).LinkedFrom
		require.Len(t, linked, 1)
		assert.Equal(t, outside.ID, linked[0].ID)
		client.Visitor().Read(page.URL)

		client.Change("notes_delete", args{"id": folder.ID, "confirm_takedown": true})
		assert.Equal(t, http.StatusNotFound, client.Visitor().Get(page.URL).Status)
	})
}

func TestEmptyingTheTrashLeavesNoTrace(t *testing.T) {
	t.Parallel()
	const secret = "zqerasedqz"
	client := apptest.Owner(t, apptest.REST)
	colleague := client.User.Colleague(model.RoleEditor)
	theirs := colleague.Client(apptest.REST)
	elsewhere := theirs.NewProject("where it began")
	note := theirs.Note("notes_create", args{"title": secret, "body": secret + " [[" + secret + "]]", "project_id": elsewhere}).ID
	theirs.Change("notes_update", args{"id": note, "clear": []string{"project_id"}})
	page := client.Publish(note, args{"slug": "s" + uuid.NewString()})
	client.Upload(args{"name": secret, "parent_id": note}, strings.NewReader(secret))
	client.Send(http.MethodPatch, "/api/v1/notes/"+note.String(), strings.NewReader(`{"tags": ["`+secret+`"]}`), "Idempotency-Key", "k")
	task := client.Task("tasks_create", args{"title": secret, "notes": secret}).ID
	kept := client.Task("tasks_create", args{"title": "kept", "page_id": note}).ID
	routine := apptest.Do[model.Routine](client, "routines_create", args{"title": secret, "steps": []args{{"title": secret}}}).ID
	client.Change("routines_start", args{"id": routine})
	project := client.Change("create_project", args{"name": secret})
	client.Undo(project)
	deletion := client.Change("notes_delete", args{"id": note})
	client.Change("tasks_delete", args{"id": task})
	client.Change("routines_delete", args{"id": routine})

	assert.Zero(t, empty(t, colleague), "they own none of it")
	assert.Equal(t, 5, empty(t, client.User))
	for _, table := range apptest.Query[[]string](t, `SELECT ARRAY(SELECT relname::text FROM pg_class WHERE relrowsecurity)`) {
		found := apptest.Query[int](t, `SELECT count(*) FROM `+table+` t WHERE t::text LIKE ANY (ARRAY['%' || $1::text || '%', '%' || encode(convert_to($1::text, 'UTF8'), 'hex') || '%'])`, secret)
		assert.Zero(t, found, table)
	}
	client.Refuses(model.ErrorCodeNotFound, "id", "changes_undo", args{"id": deletion})
	assert.Equal(t, "kept", client.Task("tasks_get", args{"id": kept}).Title)
	other := client.Note("notes_create", args{"title": "n"}).ID
	client.Refuses(model.ErrorCodeSlugTaken, "slug", "notes_publish", args{"id": other, "slug": page.Slug})
}
