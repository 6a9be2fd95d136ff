package note_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestConcurrentAppendsAllLand(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		owner := apptest.Owner(t, via)
		note := owner.Note("notes_create", args{"title": "Log"}).ID
		var (
			clients sync.WaitGroup
			want    []string
		)
		for i := range 16 {
			client, line := owner.Over(via), fmt.Sprint("line ", i)
			want = append(want, line)
			clients.Go(func() { client.Note("notes_edit", args{"id": note, "edits": []args{{"op": "append", "text": line}}}) })
		}
		clients.Wait()
		assert.ElementsMatch(t, want, strings.Split(owner.Note("notes_get", args{"id": note}).Body, "\n"))
	})
}

func TestEditsAreAllOrNothing(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		const body = "---\r\n# a comment\r\nz: [\r\n---\r\n## Plan\r\n### Later\r\nkale\r\n## Done\r\n"
		note := client.Note("notes_create", args{"title": "n", "body": body}).ID
		edits := []args{{"op": "append", "heading": "Later", "text": "#leek", "old_text": "", "key": ""}, {"op": "replace", "old_text": "Kale", "text": "chard"}}

		refusal := client.Refuses(model.ErrorCodeNoMatch, "edits[1].old_text", "notes_edit", args{"id": note, "edits": edits})
		assert.Contains(t, *refusal.Nearest, "kale")
		assert.Equal(t, body, client.Note("notes_get", args{"id": note}).Body)

		edits[1]["old_text"] = "kale"
		edited := client.Note("notes_edit", args{"id": note, "edits": edits})
		assert.Equal(t, []any{strings.Replace(body, "kale", "chard\r\n#leek", 1), 2, []string{"leek"}}, []any{edited.Body, edited.Version, edited.Tags})
	})
}

func TestAnEditCannotPassTheLimitOfANote(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	note := client.Note("notes_create", args{"title": "n", "body": strings.Repeat(" ", 5<<20)}).ID
	client.Refuses(model.ErrorCodeTooLarge, "", "notes_edit", args{"id": note, "edits": []args{{"op": "append", "text": "x"}}})
}

func TestALongNoteComesInPagesOverMCP(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	var body strings.Builder
	for i := range 6 {
		fmt.Fprintf(&body, "## Part %d\n%s\n", i, strings.Repeat("会議 \"quoted\" ", 3200))
	}
	id := client.Note("notes_create", args{"title": "n", "body": body.String()}).ID
	read := func(asked args) (text string) {
		for {
			page := client.Note("notes_get", asked)
			assert.Len(t, page.Outline, 6)
			assert.Less(t, len(page.Body), 40_000)
			if text, asked["cursor"] = text+page.Body, page.NextCursor; page.NextCursor == nil {
				return text
			}
			assert.Contains(t, *page.Partial, "next_cursor as cursor")
		}
	}
	assert.Equal(t, body.String(), read(args{"id": id}))
	assert.Equal(t, body.String()[:body.Len()/6], read(args{"id": id, "section": "Part 0"}))
	assert.Equal(t, body.String(), client.Over(apptest.REST).Note("notes_get", args{"id": id}).Body)

	first := client.Note("notes_get", args{"id": id})
	client.Refuses(model.ErrorCodeConfirmRequired, "body", "notes_update", args{"id": id, "body": first.Body})
	client.Refuses(model.ErrorCodeConfirmRequired, "edits[0].text", "notes_edit", args{"id": id, "edits": []args{{"op": "replace_section", "heading": "Part 0", "text": "x"}}})
	client.Change("notes_edit", args{"id": id, "edits": []args{{"op": "prepend", "text": "x"}}})
	client.Refuses(model.ErrorCodeInvalidArgument, "cursor", "notes_get", args{"id": id, "cursor": first.NextCursor})
	assert.Nil(t, client.Note("notes_update", args{"id": id, "body": "short", "confirm": true}).Partial)
}

func TestNotesAreFound(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		trips := client.Note("notes_create", args{"title": "Trips", "tags": []string{"Away"}})
		nested := client.Note("notes_create", args{"title": "Lisbon", "parent_id": trips.ID, "body": "trams #away/city\n# Food\ncod\n# Sights\n"})
		last := client.Note("notes_create", args{"title": "Lisbon", "body": "---\naliases: Lisboa\n---\ntrams [[Trips]] #awayday"})
		for _, test := range []struct {
			filter args
			want   []string
		}{
			{args{"title": "lisbon"}, []string{"Lisbon", "Trips/Lisbon"}},
			{args{"title": "Lisboa"}, []string{"Lisbon"}},
			{args{"title": "Lis"}, nil},
			{args{"path": "trips/Lisbon.md"}, []string{"Trips/Lisbon"}},
			{args{"path": "/Lisbon"}, []string{"Lisbon"}},
			{args{"parent_id": trips.ID}, []string{"Trips/Lisbon"}},
			{args{"top_level": true}, []string{"Lisbon", "Trips"}},
			{args{"tag": "#AWAY"}, []string{"Trips/Lisbon", "Trips"}},
			{args{"tag": "away", "query": "trams"}, []string{"Trips/Lisbon"}},
			{args{"links_to": trips.ID}, []string{"Lisbon"}},
			{args{"updated_since": nested.UpdatedAt.Format(time.RFC3339Nano), "updated_before": last.UpdatedAt.Format(time.RFC3339Nano)}, []string{"Trips/Lisbon"}},
		} {
			var paths []string
			for _, note := range apptest.Do[model.NoteList](client, "notes_list", test.filter).Notes {
				paths = append(paths, note.Path)
			}
			assert.Equal(t, test.want, paths, "%v", test.filter)
		}
		assert.Equal(t, "# Food\ncod\n", client.Note("notes_get", args{"id": nested.ID, "section": "food"}).Body)
		assert.Len(t, client.Refuses(model.ErrorCodeNoMatch, "section", "notes_get", args{"id": nested.ID, "section": "Drink"}).Outline, 2)
	})
}

func TestACheckboxIsFoundByItsTextWhateverElseHasChanged(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	id := client.Note("notes_create", apptest.Args{"title": "n", "body": "- [ ] Tea\r\n- [/] Water\r\n- [X] Water\r\n- [ ] \r\n"}).ID
	tick := func(box apptest.Args) string {
		box["id"] = id
		return client.Note("notes_tick", box).Body
	}
	client.Note("notes_edit", apptest.Args{"id": id, "edits": []apptest.Args{{"op": "prepend", "text": "- [ ] New"}}})
	tick(apptest.Args{"text": "Tea", "checked": true})
	tick(apptest.Args{"text": "Tea", "checked": true})
	tick(apptest.Args{"text": "Water", "among": 2, "checked": true})
	assert.Equal(t, "- [ ] New\r\n- [x] Tea\r\n- [x] Water\r\n- [ ] Water\r\n- [ ] \r\n", tick(apptest.Args{"text": "Water", "among": 2, "nth": 2, "checked": false}))
	client.Refuses(model.ErrorCodeNoMatch, "text", "notes_tick", apptest.Args{"id": id, "text": "Water", "checked": true})
}
