//go:build browser

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestInABrowserTheFirstStepsLeadToAnAssistant(t *testing.T) {
	s := signedIn(t)
	s.Sees("Connect an assistant", s.assistant.URL+"/mcp", "Sync an Obsidian vault")
	s.assistant.Call("agenda", nil)
	s.Sees("Assistant is connected")
	s.assistant.Note("notes_create", args{"title": "First"})
	s.Sees("Your notes are here")
	s.Press("Hide the first steps")
	s.Lacks("Welcome")
}

func TestInABrowserWhatAnAssistantChangesAppearsByItself(t *testing.T) {
	s := signedIn(t)
	s.Fill("Add a task", "typed"+kb.Home+"half")
	s.assistant.Task("tasks_create", args{"title": "Water", "scheduled_at": apptest.Do[model.Agenda](s.assistant, "agenda", nil).Date})
	s.assistant.NewProject("Orchard")
	s.Sees("Water", "Orchard")
	s.Type(" ")
	s.Until(`document.activeElement.value === "half typed"`)

	trips, note := s.assistant.Note("notes_create", args{"title": "Trips"}).ID, s.assistant.Note("notes_create", args{"title": "Plan"}).ID
	s.assistant.Note("notes_create", args{"title": "Lisbon", "parent_id": trips})
	for _, page := range []string{"", "/edit"} {
		s.visit("/notes/", note, page)
		s.Press("Notes in Trips")
		s.Sees("Lisbon")
		s.assistant.Note("notes_create", args{"title": "Porto" + page, "parent_id": trips})
		s.assistant.Change("notes_update", args{"id": note, "body": "Written for " + page + "."})
		s.Sees("Lisbon", "Porto"+page, "Written for "+page+".")
	}
	s.visit("/notes/", note)
	s.assistant.Change("notes_delete", args{"id": note})
	s.Sees("It may be in the trash")
}

func TestInABrowserTheTreeShowsTheOpenNoteAndTakesADrop(t *testing.T) {
	s := signedIn(t)
	var days []args
	for day := range 100 {
		days = append(days, args{"title": fmt.Sprint("Day ", day+1)})
	}
	s.assistant.Change("notes_batch", args{"create": days})
	note := s.assistant.Note("notes_create", args{"title": "Zoo"}).ID
	s.assistant.Over(apptest.REST).Upload(args{"name": "lion.png", "parent_id": note}, strings.NewReader("x"))
	s.visit("/notes/", note)
	s.Until(`/Day 9\nDay 10\n[^]*Zoo\nlion.png/.test(document.querySelector(".tree").innerText)`)
	s.Press("Show more")
	s.Until(`document.querySelector(".tree").innerText.split("Zoo").length === 2 && !document.querySelector(".more")`)
	s.assistant.Note("notes_create", args{"title": "Yak"})
	s.Sees("Day 100\nYak")

	s.Until(`[["Zoo", "dragstart"], ["Day 2", "drop"], ["Zoo", "dragend"]].map(([title, type]) =>
		[...document.querySelectorAll(".tree a")].find((link) => link.innerText === title).dispatchEvent(new DragEvent(type, {bubbles: true})))`)
	s.Until(`document.querySelector(".crumbs").innerText.includes("Day 2")`)
	assert.Equal(t, "Day 2/Zoo", s.assistant.Note("notes_get", args{"id": note}).Path)
}

func TestInABrowserARefusalIsPlainAndMarksItsField(t *testing.T) {
	s := signedIn(t)
	steps := []args{{"title": "Boil", "duration_minutes": 5}, {"title": "Steep", "duration_minutes": 4}}
	s.visit("/routines/", apptest.Do[model.Routine](s.assistant, "routines_create", args{"title": "Tea", "steps": steps}).ID, "/edit")
	s.Until(`document.querySelectorAll("[name='steps.min_minutes']")[1].value = "9"`)
	s.Press("Save")
	s.Sees("In step 2, the shortest length is more than the length.")
	s.Until(`document.querySelector("[aria-invalid=true]").value === "9"`)
}

func TestInABrowserActivityShowsAnImportAnUndoAndARevokedDevice(t *testing.T) {
	s := signedIn(t)
	s.assistant.Over(apptest.REST).Import(apptest.Vault{"a.md": "one", "b.png": "x"}, nil)
	s.assistant.Note("notes_create", args{"title": "Draft"})
	s.assistant.Revoke()
	s.visit("/activity")
	s.Sees("imported 2 items")
	s.Lacks("image/png")
	s.Fill("Device", "Assistant (revoked)")
	s.Sees("Undo all that this device did")
	s.Press("Undo")
	s.Until(`document.querySelectorAll(".change.undone").length === 1`)
	s.CheckAccessible("an undone change")
	s.Press("Redo")
	s.Until(`!document.querySelector(".change.undone")`)
}

func TestInABrowserAnArchivedProjectsIndexIsClosedAndItIsExported(t *testing.T) {
	s := signedIn(t)
	project, rest := s.assistant.NewProject("Orchard"), s.assistant.Over(apptest.REST)
	index := apptest.Do[model.Project](rest, "update_project", args{"project_id": project, "visibility": "public", "status": "archived"}).PublicURL
	assert.Contains(t, rest.Visitor().Read(*index), "In search engines and indexes")
	s.visit("/projects/", project, "/settings")
	s.Lacks("gives this address up")
	s.Fill("Index of its published notes", "Private")
	s.Sees("gives this address up")
	s.Press("Save the index")
	s.Lacks(*index)
	s.visit("/settings/transfer")
	s.Sees("Orchard", "stay behind")
}
