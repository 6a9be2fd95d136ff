//go:build unix

package main

import (
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

var keepBackup = flag.Bool("keep-backup", false, "add a backup of this version to testdata")

var releasedVault = apptest.Vault{
	"Garden/Plan.md": "---\naliases: [Beds]\n---\n![[map.png]] Bakeries #spring\r\n- [ ] Water 🔁 every month 📅 2031-01-31",
	"Garden/map.png": "\x89PNG", "Index.md": "[[Beds]]",
}

// storeOneOfEach makes the backup that TestEveryReleasedBackupOpens reads.
func storeOneOfEach(t *testing.T, in *installation) {
	client := in.connect(in.serve())
	client.Import(releasedVault, args{"tasks": true, "project_id": client.NewProject("Home")})
	client.Visitor().Post(in.run("user", "link", "owner@localhost"),
		url.Values{"email": {"owner@localhost"}, "password": {apptest.Password}, "timezone": {"Europe/Lisbon"}})
	page := client.NewPage(args{"title": "Page", "body": "Public words"}, args{"slug": "page", "password": "open sesame"})
	client.Note("notes_update", args{"id": page.ID, "body": "Later words"})
	client.Change("tasks_delete", args{"id": client.Task("tasks_create", args{"title": "Deleted"}).ID})
	routine := apptest.Do[model.Routine](client, "routines_create", args{"title": "Morning", "steps": []args{{"title": "Tea", "duration_minutes": 5}}})
	client.Change("routines_start", args{"id": routine.ID})

	var schema int
	require.NoError(t, in.database().QueryRow(t.Context(), `SELECT max(version_id) FROM goose_db_version`).Scan(&schema))
	file, err := filepath.Abs(fmt.Sprintf("testdata/schema-%d.zip", schema))
	require.NoError(t, err)
	if _, err := os.Stat(file); err != nil { // one that is there has been released
		in.run("backup", file)
	}
}

// connect makes a token with every scope for the first user.
func (in *installation) connect(server *running) *apptest.Client {
	scopes := strings.ReplaceAll(strings.Trim(fmt.Sprint(model.Scopes), "[]"), " ", ",")
	return apptest.NewClient(in.t, apptest.REST, server.url, in.run("token", "create", "--user", "owner@localhost", "--name", "test", "--scopes", scopes), "")
}

func TestEveryReleasedBackupOpens(t *testing.T) {
	if *keepBackup {
		storeOneOfEach(t, newInstallation(t))
	}
	files, err := filepath.Glob("testdata/schema-*.zip")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			in := install(t)
			file, err := filepath.Abs(file)
			require.NoError(t, err)
			in.run("restore", file)
			holdsOneOfEach(t, in.connect(in.serve()))
		})
	}
}

func holdsOneOfEach(t *testing.T, client *apptest.Client) {
	home := apptest.Do[model.ProjectList](client, "get_projects", nil).Projects[0]
	assert.Equal(t, releasedVault, apptest.Visible(client.Export(args{"project_id": home.ProjectID})))
	assert.Nil(t, client.Import(releasedVault, args{"tasks": true, "project_id": home.ProjectID}).ChangeID)
	plan := client.Note("notes_get", args{"id": apptest.Do[model.SearchResults](client, "search", args{"query": "bakery"}).Results[0].ID})
	assert.Equal(t, []any{"Index", "map.png", []string{"spring"}}, []any{plan.Backlinks[0].Title, *plan.Links[0].Title, plan.Tags})

	water := apptest.Do[model.TaskList](client, "tasks_list", nil).Tasks[0]
	assert.Equal(t, &plan.ID, water.PageID)
	assert.NotNil(t, client.Task("tasks_complete", args{"id": water.ID}).Next)
	assert.Equal(t, "Tea", apptest.Do[model.RoutineList](client, "routines_list", nil).Routines[0].Steps[0].Title)

	undo := func(operation string) model.UndoStep {
		return client.Undo(apptest.Do[model.ChangeList](client, "changes_list", args{"operation": operation}).Changes[0].ID).Undone[0]
	}
	assert.Equal(t, "Public words", client.Note("notes_get", args{"id": undo("notes_update").ID}).Body)
	assert.Equal(t, "Deleted", client.Task("tasks_get", args{"id": undo("tasks_delete").ID}).Title)

	person := client.Visitor()
	person.Unlock(client.URL+"/p/page", "open sesame")
	assert.Contains(t, person.Read(client.URL+"/p/page"), "Public words")
	person.Post(client.URL+"/login", url.Values{"email": {"owner@localhost"}, "password": {apptest.Password}})
	assert.Contains(t, person.Read(client.URL+"/routines"), "Morning")
}
