//go:build browser

package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/apptest"
)

func TestInABrowserCheckboxesAreTurnedOnAndTickedInAList(t *testing.T) {
	s := signedIn(t)
	s.assistant.Over(apptest.REST).Call("settings_checkboxes", args{"mode": "none"})
	plan := s.assistant.Note("notes_create", args{"title": "Plan", "body": "- [ ] milk\n- [ ] Book the van 📅 2031-04-02\n- [ ] Pack #task\n"}).ID
	board := s.assistant.Note("notes_create", args{"title": "Board", "body": "```tasks\nnot done\ngroup by filename\n```\n\n```tasks\nsort by luck\n```"}).ID
	s.visit("/settings/notes")
	s.Until(`document.querySelector("[name=mode]").value = "marked"`)
	s.Press("See what would change")
	s.Sees("This makes 2 tasks")
	s.Press("Go ahead")
	s.Until(`!document.querySelector("dialog[open]") && document.querySelector("[name=mode]").value === "marked"`)

	s.visit("/notes/", board)
	s.Sees(`does not understand: "sort by luck"`)
	s.Press("Done: Pack")
	s.Sees("1 task")
	assert.Contains(t, s.assistant.Note("notes_get", args{"id": plan}).Body, "- [x] Pack #task ✅")
	s.Press("Its line")
	s.Until(`document.querySelector("li.sought")?.innerText.includes("Book the van")`)
	s.Sees("Open tasks")
}

func TestInABrowserDevicesGivesTheCommandThatSyncsAFolder(t *testing.T) {
	s := signedIn(t)
	s.visit("/settings/devices")
	s.Until(`document.querySelector("[name=_for] ~ label input").value = "Laptop"`)
	s.Press("Get the command")
	s.Sees("beryl sync ~/Vault --url " + s.assistant.URL)
}
