package obsidian_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func TestNewTasksStayInTheProjectThatTheirNoteLeft(t *testing.T) {
	client := owner(t)
	project := client.NewProject("p")
	into, files := args{"project_id": project, "tasks": true}, vault{"n.md": "- [ ] one\n- [ ] moved\n"}
	client.Import(files, into)
	client.Note("notes_update", args{"id": noteAt(t, client, "n").ID, "clear": []string{"project_id"}})
	moved := apptest.Do[model.TaskList](client, "tasks_list", nil).Tasks[0]
	require.Equal(t, "moved", moved.Title)
	client.Task("tasks_update", args{"id": moved.ID, "clear": []string{"project_id"}})

	files["n.md"] += "  - [ ] new below\n- [ ] new\n"
	assert.Equal(t, 2, client.Import(files, into).Created.Tasks)
	assert.Equal(t, 3, apptest.Do[model.TaskList](client, "tasks_list", args{"project_id": project}).Count)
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
