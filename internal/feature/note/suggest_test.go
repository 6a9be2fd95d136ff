package note_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestASuggestedLinkLeadsToWhatWasChosen(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	create := func(title string, parent *uuid.UUID, body string) uuid.UUID {
		return client.Note("notes_create", args{"title": title, "parent_id": parent, "body": body}).ID
	}
	work := create("Work", nil, "")
	create("C", nil, "")
	create("Plan", nil, "")
	wanted := map[string]uuid.UUID{
		"C# b": create("C# basics", nil, ""), "q&a |": create("Q&A | March", nil, ""),
		"work/pl": create("Plan", &work, "# Aims\n## Costs: [all]"), "K": create("Kitchen", nil, "---\naliases: [Galley]\n---\n"), "100%": create("100% [done]", nil, ""),
		"wor": work, "beds": client.Upload(args{"name": "beds.png"}, strings.NewReader("x")).ID,
	}
	wanted["gall"], wanted["Work/Plan#cos"] = wanted["K"], wanted["work/pl"]
	for typed, id := range wanted {
		from := create("From", nil, "")
		found := apptest.Do[model.Suggestions](client, "notes_suggest", args{"query": typed, "from_id": from}).Suggestions
		require.NotEmpty(t, found, typed)
		links := client.Note("notes_update", args{"id": from, "body": found[0].Link}).Links
		require.Len(t, links, 1, found[0].Link)
		assert.Equal(t, []any{id, &id}, []any{found[0].ID, links[0].ID}, "%s gave %s", typed, found[0].Link)
	}
}

func TestATitleThatEndsInMdHasALinkOfItsOwn(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.Change("notes_batch", args{"create": []args{{"title": "Readme.md"}, {"title": "Readme"}}})
	found := apptest.Do[model.Suggestions](client, "notes_suggest", args{"query": "readme.m"}).Suggestions
	require.Len(t, found, 2)
	for _, each := range found {
		assert.Equal(t, &each.ID, client.Note("notes_create", args{"title": "From", "body": each.Link}).Links[0].ID, each.Link)
	}
}

func TestTheTreeHasNumbersInTheirOrder(t *testing.T) {
	t.Parallel()
	client, want := apptest.Owner(t, apptest.REST), []string{"2026-12-31", "2027-01-02", "day 2", "Day 10", "Day 011", "TCP/IP", "Trips"}
	for _, title := range slices.Backward(want) {
		client.Change("notes_create", args{"title": title})
	}
	for i, note := range apptest.Do[model.NoteTree](client, "notes_tree", nil).Notes {
		assert.Equal(t, want[i], note.Title)
	}
}

func TestACanvasFollowsARenameAndItsUndo(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	trips := client.Note("notes_create", args{"title": "Trips"}).ID
	lisbon := client.Note("notes_create", args{"title": "Lisbon", "parent_id": trips}).ID
	const layout = "{\n\t\"nodes\":[{\"type\":\"file\", \"file\": %q},{\"file\":%q},{\"text\":\"Trips/Lisbon.md\"},{\"file\":\"Trips abroad.md\"}]\n}"
	client.Upload(args{"name": "Map.canvas"}, strings.NewReader(fmt.Sprintf(layout, "Trips/Lisbon.md", "Trips/tram.png")))
	linking := client.Note("notes_create", args{"title": "Index", "body": "[[Map.canvas]]"}).ID
	shows := func(note, picture string) {
		t.Helper()
		canvas := client.Note("notes_get", args{"id": linking}).Links[0].ID
		assert.Equal(t, fmt.Appendf(nil, layout, note, picture), client.Call("files_download", args{"id": canvas}).Body)
	}
	namesake := client.Note("notes_create", args{"title": "Lisbon", "folder": "Trips", "project_id": client.NewProject("Other")})
	client.Change("notes_update", args{"id": namesake.ID, "title": "Elsewhere"})
	shows("Trips/Lisbon.md", "Trips/tram.png")
	client.Change("notes_update", args{"id": lisbon, "title": "Lisboa: 2027"})
	shows("Trips/Lisboa 2027.md", "Trips/tram.png")
	renamed := client.Change("notes_update", args{"id": trips, "title": "Travel"})
	shows("Travel/Lisboa 2027.md", "Travel/tram.png")
	client.Change("changes_undo", args{"id": renamed})
	shows("Trips/Lisboa 2027.md", "Trips/tram.png")
}
