package file_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// pasted returns a note and the picture that was pasted into it.
func pasted(client *apptest.Client, place args) (note, picture uuid.UUID) {
	place["title"] = "First"
	note = client.Note("notes_create", place).ID
	picture = client.Upload(args{"name": "shot.png", "parent_id": note}, noise(1)).ID
	client.Change("notes_update", args{"id": note, "body": "![[shot.png]]"})
	return note, picture
}

func emptyTrash(t *testing.T, client *apptest.Client) string {
	reply := client.SignIn().Post(client.URL+"/do/trash_empty", nil)
	require.False(t, reply.Refused, "%s", reply.Body)
	return string(reply.Body)
}

func parentOf(client *apptest.Client, file uuid.UUID) *uuid.UUID {
	return apptest.Do[model.File](client, "files_get", args{"id": file}).ParentID
}

func TestAFileThatAnotherNoteUsesOutlivesItsOwn(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	first, picture := pasted(client, args{})
	unused := client.Upload(args{"name": "unused.png", "parent_id": first}, noise(1)).ID
	second := client.Note("notes_create", args{"title": "Second", "body": "![[shot.png]]"}).ID

	deletion := apptest.Do[model.Deletion](client, "notes_delete", args{"id": first})
	assert.Equal(t, []any{2, new(1), &second}, []any{deletion.Trashed, deletion.FilesKept, parentOf(client, picture)})
	redo := client.Undo(deletion.ChangeID)
	assert.Equal(t, []any{0, &first, &first}, []any{redo.SkippedCount, parentOf(client, picture), parentOf(client, unused)})

	assert.Zero(t, client.Undo(*redo.ChangeID).SkippedCount)
	assert.Contains(t, emptyTrash(t, client), "Erased 2 records")
	assert.Equal(t, &picture, client.Note("notes_get", args{"id": second}).Links[0].ID)
}

func TestItAlsoStaysForANoteThatTheCallerCannotSee(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	first, picture := pasted(client, args{})
	client.Change("notes_create", args{"title": "Private", "body": "![[shot.png]]", "project_id": client.NewProject("Mine")})
	client.User.Colleague(model.RoleEditor).Client(apptest.REST).Change("notes_delete", args{"id": first})
	assert.Nil(t, parentOf(client, picture))
}

func TestAFileThatIsUsedOnlyOnceItIsInTheTrashIsNotErased(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	first, picture := pasted(client, args{"project_id": client.NewProject("Trip")})
	project := client.Note("notes_get", args{"id": first}).ProjectID
	client.Change("notes_delete", args{"id": first})
	second := client.Note("notes_create", args{"title": "Second", "body": "![[shot.png]]", "project_id": project}).ID

	assert.Contains(t, emptyTrash(t, client), "Notes still use 1 file")
	left := apptest.Do[model.TrashList](client, "trash_list", nil).Records
	require.Len(t, left, 1)
	client.Change("changes_undo", args{"id": left[0].ChangeID, "record_id": picture})
	assert.Equal(t, &picture, client.Note("notes_get", args{"id": second}).Links[0].ID)

	client.Change("files_delete", args{"id": picture})
	client.Upload(args{"name": "shot.png", "parent_id": second}, noise(2))
	assert.NotContains(t, emptyTrash(t, client), "still use", "another file has taken its place")
	assert.Zero(t, apptest.Do[model.TrashList](client, "trash_list", nil).Count)
}

func TestUndoingAnImportKeepsAFileThatALaterNoteUses(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	imported := client.Import(apptest.Vault{"A.md": "![[used.png]] ![[own.png]]", "used.png": "1", "own.png": "2"}, nil)
	later := client.Note("notes_create", args{"title": "Later", "body": "![[used.png]]"})
	report := client.Undo(*imported.ChangeID)
	assert.Equal(t, []any{2, 1}, []any{report.UndoneCount, report.SkippedCount})
	assert.Equal(t, later.Links, client.Note("notes_get", args{"id": later.ID}).Links)
}
