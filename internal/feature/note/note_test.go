package note_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func TestABodyComesBackByteForByte(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		for _, body := range []string{
			"\ufeff---\r\n# comment\r\nz: 1\r\na:   2\r\n---\r\ntext  \r\n",
			"---\ndate: {{date}}\n  : [ invalid\n---\n",
			"---\naliases: [\"\\0\"]\nx: \"[[a\\0]]\"\n---\n[a](b%00c) [d](%ff) [e](&#0;)",
			"e\u0301 <script>alert(1)</script> '; DROP TABLE notes; -- \\u0000 \u2028 😀",
			" \n",
		} {
			created := client.Note("notes_create", args{"title": "Same title", "body": body})
			assert.Equal(t, body, client.Note("notes_get", args{"id": created.ID}).Body)
		}
		assert.Equal(t, 5, apptest.Do[model.NoteList](client, "notes_list", nil).Count, "a title may be used again")
	})
}

func TestTagsAreTheNotesOwnAndThoseInItsText(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	body := "---\ntags: [front]\n---\n#inline #OWN `#code`"
	note := client.Note("notes_create", args{"title": "n", "body": body, "tags": []string{"#own", "Own", "two words"}})
	assert.Equal(t, []string{"own", "two words", "front", "inline"}, note.Tags)

	note = client.Note("notes_update", args{"id": note.ID, "tags": []string{}})
	assert.Equal(t, []string{"front", "inline", "OWN"}, note.Tags)
	assert.Equal(t, body, note.Body)

	note = client.Note("notes_update", args{"id": note.ID, "body": "#new", "tags": []string{"mine"}})
	assert.Equal(t, []string{"mine", "new"}, apptest.Do[model.NoteList](client, "notes_list", nil).Notes[0].Tags)
	assert.Equal(t, 3, note.Version)
}

func TestAnUpdateChangesOnlyWhatItNames(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		parent := client.Note("notes_create", args{"title": "Parent", "body": "old"})
		child := client.Note("notes_create", args{"title": "Child", "body": "text", "parent_id": parent.ID, "tags": []string{"a"}})
		assert.Equal(t, "Parent/Child", child.Path)

		client.Note("notes_update", args{"id": parent.ID, "body": "new"})
		assert.Equal(t, child, client.Note("notes_get", args{"id": child.ID}))
		assert.Equal(t, child, client.Note("notes_update", args{"id": child.ID, "title": "Child", "body": nil}), "no change, no new version")

		renamed := client.Note("notes_update", args{"id": child.ID, "title": "Kid", "parent_id": nil})
		child.Title, child.Path, child.Version, child.UpdatedAt = "Kid", "Parent/Kid", 2, renamed.UpdatedAt
		assert.Equal(t, child, renamed)

		assert.Empty(t, client.Note("notes_update", args{"id": parent.ID, "body": ""}).Body, "a blank body alone is meant")
		cleared := client.Note("notes_update", args{"id": child.ID, "clear": []string{"body", "parent_id", "tags"}})
		assert.Equal(t, []any{"", "Kid", []string{}}, []any{cleared.Body, cleared.Path, cleared.Tags})
	})
}

func titles(list model.NoteList) (titles []string) {
	for _, note := range list.Notes {
		titles = append(titles, note.Title)
	}
	return titles
}

func TestListsAreNewestFirstAndPaged(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		oldest := client.Note("notes_create", args{"title": "n0", "body": "only here"})
		for i := 1; i < 52; i++ {
			client.Note("notes_create", args{"title": fmt.Sprint("n", i)})
		}
		client.Note("notes_update", args{"id": oldest.ID, "body": "edited"})

		first := apptest.Do[model.NoteList](client, "notes_list", nil)
		require.Equal(t, 50, first.Count)
		assert.Equal(t, "n51", first.Notes[0].Title)
		assert.NotContains(t, string(client.Call("notes_list", args{"limit": 200}).Body), "edited")

		client.Note("notes_create", args{"title": "late"})
		last := apptest.Do[model.NoteList](client, "notes_list", args{"cursor": *first.NextCursor, "limit": 2})
		assert.Equal(t, []string{"n1", "n0"}, titles(last))
		assert.Nil(t, last.NextCursor)

		client.Refuses(model.ErrorCodeInvalidArgument, "cursor", "notes_list", args{"cursor": *first.NextCursor, "order": "updated"})
		client.Refuses(model.ErrorCodeInvalidArgument, "cursor", "tasks_list", args{"cursor": *first.NextCursor})

		changed := apptest.Do[model.NoteList](client, "notes_list", args{"order": "updated", "limit": 2})
		assert.Equal(t, []string{"late", "n0"}, titles(changed))
		changed = apptest.Do[model.NoteList](client, "notes_list", args{"order": "updated", "limit": 1, "cursor": *changed.NextCursor})
		assert.Equal(t, []string{"n51"}, titles(changed))
	})
}

func TestAListsFiltersNarrowIt(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	project := client.NewProject("p")
	client.Note("notes_create", args{"title": "Red", "body": "apples"})
	client.Note("notes_create", args{"title": "Green", "body": "apples", "project_id": project})
	client.Note("notes_create", args{"title": "Both", "body": "a red apple"})
	list := func(filter args) []string { return titles(apptest.Do[model.NoteList](client, "notes_list", filter)) }

	assert.Equal(t, []string{"Both", "Red"}, list(args{"query": "RED apple"}))
	assert.Equal(t, []string{"Green"}, list(args{"query": "apples", "project_id": project}))
	assert.Empty(t, list(args{"query": "pears"}))
	assert.Empty(t, list(args{"query": "%"}))
}

func TestANoteAndItsLinksAreOfOneMoment(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	id := client.Note("notes_create", apptest.Args{"title": "n", "body": "[[0]]"}).ID
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		for i := range 100 {
			client.Call("notes_update", apptest.Args{"id": id, "body": fmt.Sprintf("[[%d]]", i)})
		}
	})
	for range 200 {
		note := client.Note("notes_get", apptest.Args{"id": id})
		require.Equal(t, note.Body, "[["+note.Links[0].Target+"]]")
	}
}
