package obsidian_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestAFolderThatLeftTheProjectIsMadeAgainOnce(t *testing.T) {
	client := owner(t)
	into, files := args{"project_id": client.NewProject("p")}, vault{"F.md": "text", "F/a.md": "a"}
	client.Import(files, into)
	client.Note("notes_update", args{"id": noteAt(t, client, "F").ID, "clear": []string{"project_id"}})
	for n := range 3 {
		files[fmt.Sprintf("F/new %d.md", n)] = "x"
		client.Import(files, into)
	}
	assert.Equal(t, 1+3, apptest.Do[model.NoteList](client, "notes_list", into).Count)
}

func TestARelativeLinkStartsFromWhereItsNoteWasPut(t *testing.T) {
	client := owner(t)
	files := vault{"F/S/a.md": "a", "k.md": "k"}
	client.Import(files, nil)
	folder := noteAt(t, client, "F/S").ID
	client.Note("notes_update", args{"id": folder, "project_id": client.NewProject("p"), "clear": []string{"parent_id"}})
	client.Change("notes_delete", args{"id": folder})

	files["F/S/w.md"] = "[[./Later]]"
	client.Import(files, nil)
	later := client.Note("notes_create", args{"title": "Later", "body": "x", "parent_id": noteAt(t, client, "S/w").ParentID})
	assert.Equal(t, &later.ID, noteAt(t, client, "S/w").Links[0].ID)
}

func TestANoteBesideAFolderTakesItsNewFiles(t *testing.T) {
	client := owner(t)
	into, files := args{"project_id": client.NewProject("p")}, vault{"F/a.md": "a", "k.md": "k", "l.md": "l"}
	client.Import(files, into)
	client.Note("notes_update", args{"id": noteAt(t, client, "F").ID, "title": "Mine", "body": "mine"})
	files["F.md"] = "theirs"
	client.Import(files, into)
	files["F/b.md"] = "b"
	client.Import(files, into)
	assert.Equal(t, "b", noteAt(t, client, "F/b").Body)
}
