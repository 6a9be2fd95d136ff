//go:build unix

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/op"
)

var lastRelease = flag.String("last-release", "", "the path of the last release's program; make test-upgrade builds it")

// past is what the last release has stored.
type past struct {
	token   string
	changes []uuid.UUID
	// states has what could be read before each change, and after the last.
	states []string
}

func stateOf(client *apptest.Client) string {
	var state strings.Builder
	notes := apptest.Do[model.NoteList](client, "notes_list", args{"limit": 200}).Notes
	slices.SortFunc(notes, func(a, b model.NoteSummary) int { return op.CompareIDs(a.ID, b.ID) })
	for _, listed := range notes {
		note := client.Note("notes_get", args{"id": listed.ID})
		links, _ := json.Marshal([]any{note.Links, note.Backlinks, note.ProjectID})
		fmt.Fprintf(&state, "%s %q %v %s\n", note.Path, note.Body, note.Tags, links)
	}
	for _, task := range apptest.Do[model.TaskList](client, "tasks_list", args{"limit": 200}).Tasks {
		fmt.Fprintln(&state, task.ID, task.Title, task.Status)
	}
	for _, result := range apptest.Do[model.SearchResults](client, "search", args{"query": "bakery"}).Results {
		fmt.Fprintln(&state, "found", result.ID)
	}
	return state.String()
}

// live makes changes that depend on how links were stored.
func live(in *installation, server *running) (p past) {
	client := in.connect(server)
	p.token, p.states = client.Token, []string{stateOf(client)}
	did := func(change uuid.UUID) {
		p.changes, p.states = append(p.changes, change), append(p.states, stateOf(client))
	}
	do := func(name string, arguments args) uuid.UUID {
		reply := client.Call(name, arguments)
		did(reply.ChangeID)
		return apptest.Decode[model.Receipt](in.t, reply).ID
	}
	did(*client.Import(releasedVault, args{"tasks": true}).ChangeID)
	folder := do("notes_create", args{"title": "Trips"})
	lisbon := do("notes_create", args{"title": "Lisbon", "parent_id": folder, "body": "[[./Porto]] [[Plan]] ![[map.png]]"})
	holder := do("notes_create", args{"title": "Holder", "body": "[[Lisbon]] [[Trips/Lisbon#Food|eat]] [[Later]] #tag"})
	porto := do("notes_create", args{"title": "Porto", "parent_id": folder, "body": "[[Beds]]"})
	do("notes_update", args{"id": lisbon, "title": "Lisboa"})
	do("notes_create", args{"title": "Lisbon", "body": "Another"})
	do("notes_update", args{"id": folder, "title": "Journeys"})
	do("notes_update", args{"id": porto, "clear": []string{"parent_id"}})
	do("notes_update", args{"id": holder, "body": "[[Later]] alone"})
	do("notes_create", args{"title": "Later", "body": "[[Holder]]"})
	do("notes_delete", args{"id": folder})
	do("tasks_complete", args{"id": apptest.Do[model.TaskList](client, "tasks_list", nil).Tasks[0].ID})
	return p
}

func (p past) checkUndoneInTurn(t *testing.T, server *running) {
	client := apptest.NewClient(t, apptest.REST, server.url, p.token, "")
	require.Equal(t, p.states[len(p.changes)], stateOf(client))
	for i, change := range slices.Backward(p.changes) {
		require.Empty(t, client.Undo(change).Skipped, "change %d", i)
		require.Equal(t, p.states[i], stateOf(client), "before change %d", i)
	}
}

func TestWhatTheLastReleaseStoredOpensAndCanBeUndone(t *testing.T) {
	if *lastRelease == "" {
		t.Skip("make test-upgrade runs it")
	}
	upgraded, restored, file := install(t), newInstallation(t), filepath.Join(t.TempDir(), "backup.zip")
	old := *upgraded
	old.program = *lastRelease
	server := old.serve()
	stored := live(&old, server)
	old.run("backup", file)
	require.NoError(t, server.end(syscall.SIGTERM))

	stored.checkUndoneInTurn(t, upgraded.serve())
	restored.run("restore", file)
	stored.checkUndoneInTurn(t, restored.serve())
}
