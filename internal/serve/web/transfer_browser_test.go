//go:build browser

package web_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestInABrowserAVaultIsPreviewedImportedAndUndone(t *testing.T) {
	s := signedIn(t)
	choose := func(form int, name string, content []byte) {
		apptest.Evaluate[bool](s.Tab, fmt.Sprintf(`{
			const chosen = new DataTransfer();
			chosen.items.add(new File([Uint8Array.from(atob(%q), (byte) => byte.charCodeAt(0))], %q));
			document.querySelectorAll("[type=file]")[%d].files = chosen.files;
			true }`, base64.StdEncoding.EncodeToString(content), name, form))
	}
	s.visit("/settings/transfer")
	assert.NotContains(t, apptest.Evaluate[string](s.Tab, "document.body.innerText"), "Undo")
	choose(0, "vault.zip", []byte("not a zip"))
	s.Press("Import")
	s.Sees("nor a zip")

	files := apptest.Vault{"Plan.md": "- [ ] Dig"}
	choose(0, "vault.zip", apptest.Zip(t, apptest.Vault{"Plan.md": files["Plan.md"], ".<b>/a": ""}))
	s.Press("Make a task of every checkbox, even without a date")
	s.Press("Preview")
	s.Sees("It would create 1 note, 1 task.", ".<b> (skipped)")
	s.Press("Import")
	s.Sees("Created 1 note, 1 task.")
	s.CheckAccessible("an import's report")
	assert.Equal(t, files, apptest.Visible(s.assistant.Export(nil)))
	assert.Equal(t, "application/zip", apptest.Evaluate[string](s.Tab,
		`fetch(document.querySelector("form[action$=export]").action + "?project_id=").then((reply) => reply.headers.get("Content-Type"))`))
	s.Press("Undo the import")
	s.Sees("Undone")
	assert.Empty(t, apptest.Visible(s.assistant.Export(nil)))

	s.visit("/settings/transfer")
	choose(1, "Shed.csv", []byte("TYPE,CONTENT\ntask,Paint"))
	apptest.Evaluate[bool](s.Tab, `document.querySelector("[data-imports$=todoist]").requestSubmit(); true`)
	s.Sees("Created 1 task, 1 project.")
	assert.Equal(t, "Shed", apptest.Do[model.ProjectSummaryList](s.assistant, "get_projects", nil).Projects[0].Name)
}
