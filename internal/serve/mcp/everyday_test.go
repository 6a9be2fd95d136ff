package mcp_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/feature/file"
	"beryl/internal/identity/account"
)

// lean makes one call, and holds its whole reply to a size.
func lean[T any](t *testing.T, client *apptest.Client, most int, name string, arguments apptest.Args) (decoded T) {
	t.Helper()
	result, err := client.Session().CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: arguments})
	require.NoError(t, err)
	text := result.Content[0].(*sdk.TextContent).Text
	require.False(t, result.IsError, text)
	assert.Less(t, len(text), most, text)
	require.NoError(t, json.Unmarshal([]byte(text), &decoded))
	return decoded
}

func titlesOf(list model.NoteList) (titles []string) {
	for _, note := range list.Notes {
		titles = append(titles, note.Title)
	}
	return titles
}

func TestAppendingToALongNoteAnswersWithTheChangedLines(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	id := client.Note("notes_create", apptest.Args{"title": "Log", "body": strings.Repeat("An old line with a [[Link]].\n", 1400)}).ID
	reply := lean[struct {
		Note     model.Note
		ChangeID uuid.UUID `json:"change_id"`
	}](t, client, 1000, "notes_edit", apptest.Args{"id": id, "edits": []apptest.Args{{"op": "append", "text": "New"}}})
	assert.Equal(t, []any{id, 2, "@@ line 1401\n+New\n"}, []any{reply.Note.ID, reply.Note.Version, *reply.Note.Changed})
	assert.NotZero(t, reply.ChangeID)
	assert.Contains(t, client.Over(apptest.REST).Note("notes_update", apptest.Args{"id": id, "title": "Diary"}).Body, "An old line", "REST stays whole")
}

func TestListsOfTasksAreLeanAndCounted(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	var tasks []apptest.Args
	for i := range 60 {
		tasks = append(tasks, apptest.Args{"title": fmt.Sprint("Ring the plumber about tap ", i), "due_on": "2020-01-01", "priority": i % 4})
	}
	client.Change("tasks_batch", apptest.Args{"create": tasks})
	list := lean[model.TaskList](t, client, 9000, "tasks_list", nil)
	assert.Equal(t, []int{50, 60}, []int{list.Count, *list.Total})
	assert.Equal(t, 60, *lean[model.TaskList](t, client, 9000, "tasks_list", apptest.Args{"cursor": list.NextCursor}).Total)
	assert.Contains(t, *lean[model.Agenda](t, client, 8000, "agenda", nil).Notice, "40 more")
	assert.Contains(t, string(client.Call("tasks_list", apptest.Args{"tag": "none"}).Body), `"tasks":[]`)
}

func TestANotesTasksAndOpenTasksByPriority(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	page := client.Note("notes_create", apptest.Args{"title": "Move"}).ID
	ids := apptest.Do[model.TaskBatch](client, "tasks_batch", apptest.Args{"create": []apptest.Args{
		{"title": "low", "priority": 1, "page_id": page}, {"title": "high", "priority": 3}, {"title": "done", "priority": 3, "page_id": page},
		{"title": "high and soon", "priority": 3, "due_on": "2027-03-01"}, {"title": "none", "due_on": "2027-02-01"},
	}}).IDs
	client.Change("tasks_complete", apptest.Args{"id": ids[2]})
	titles := func(filter apptest.Args) (titles []string) {
		for filter["limit"] = 2; ; {
			list := apptest.Do[model.TaskList](client, "tasks_list", filter)
			for _, task := range list.Tasks {
				titles = append(titles, task.Title)
			}
			if filter["cursor"] = list.NextCursor; list.NextCursor == nil {
				return titles
			}
		}
	}
	assert.Equal(t, []string{"done", "low"}, titles(apptest.Args{"page_id": page}))
	assert.Equal(t, []string{"high and soon", "high", "low", "none"}, titles(apptest.Args{"open": true, "sort": "priority"}))
	assert.Equal(t, []string{"high and soon", "high"}, titles(apptest.Args{"open": true, "priority": 3}))
	assert.Equal(t, []string{"none", "high and soon"}, titles(apptest.Args{"sort": "due"})[:2])
}

func TestBooksRatedOverSix(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	book := func(rating any) string {
		return fmt.Sprintf("---\ncategories:\n  - \"[[Books]]\"\nrating: %v\n---\n", rating)
	}
	client.Import(apptest.Vault{"Books.md": "x", "A.md": book(7), "B.md": book(6), "C.md": book(10), "D.md": book(""), "Film.md": "---\nrating: 9\n---\n"}, nil)
	list := lean[model.NoteList](t, client, 1000, "notes_list", apptest.Args{
		"where": `categories.contains(link("Books")) && rating > 6`, "sort": "-rating", "fields": []string{"rating", "categories"},
	})
	assert.Equal(t, []string{"C", "A"}, titlesOf(list))
	assert.Equal(t, map[string]any{"rating": 10.0, "categories": []any{"[[Books]]"}}, list.Notes[0].Properties)
	assert.Equal(t, []model.PropertyUse{
		{Name: "rating", Count: 5, Type: "number", Values: []string{"10", "6", "7"}}, {Name: "categories", Count: 4, Type: "list of link", Values: []string{"[[Books]]"}},
	}, apptest.Do[model.PropertyList](client, "properties_list", nil).Properties)
}

func TestFortyNotesMoveAsOneChange(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	vault := apptest.Vault{"Index.md": "[[Inbox/Meeting about the roof 7]]", "Archive.md": ""}
	for i := range 40 {
		vault[fmt.Sprintf("Inbox/Meeting about the roof %d.md", i)] = strings.Repeat("words ", 1500)
	}
	client.Import(vault, nil)
	find := func(path string) uuid.UUID {
		return apptest.Do[model.NoteList](client, "notes_list", apptest.Args{"path": path}).Notes[0].ID
	}
	var moves []apptest.Args
	for _, note := range apptest.Do[model.NoteList](client, "notes_list", apptest.Args{"parent_id": find("Inbox")}).Notes {
		moves = append(moves, apptest.Args{"id": note.ID, "parent_id": find("Archive")})
	}
	before, changes := apptest.Visible(client.Export(nil)), client.User.Changes()

	client.Refuses(model.ErrorCodeNotFound, "update[40].id", "notes_batch", apptest.Args{"update": append(slices.Clip(moves), apptest.Args{"id": uuid.New(), "title": "x"})})
	moved := lean[struct {
		model.NoteBatch
		ChangeID uuid.UUID `json:"change_id"`
	}](t, client, 8000, "notes_batch", apptest.Args{"update": moves, "delete": []uuid.UUID{find("Inbox")}})
	assert.Len(t, moved.Notes, 40)
	assert.Equal(t, changes+1, client.User.Changes())
	assert.Equal(t, "[[Archive/Meeting about the roof 7]]", client.Note("notes_get", apptest.Args{"id": find("Index")}).Body)

	assert.Empty(t, client.Undo(moved.ChangeID).Skipped)
	assert.Equal(t, before, apptest.Visible(client.Export(nil)))
}

func TestATagIsRenamedEverywhere(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	const body = "---\ntags: [Work, \"work/old\", homework] # kept work\nplace: work\n---\n#work and #work/q1, not #workshop or `#work`\n"
	note := client.Note("notes_create", apptest.Args{"title": "n", "body": body, "tags": []string{"work/own"}}).ID
	task := client.Task("tasks_create", apptest.Args{"title": "Call #work", "notes": "#work/q1", "tags": []string{"work"}}).ID
	text := func() string { return client.Note("notes_get", apptest.Args{"id": note}).Body }

	renaming := client.Call("tags_rename", apptest.Args{"from": "#work", "to": "job"})
	assert.Equal(t, model.Retagging{NotesChanged: 1, TasksChanged: 1}, apptest.Decode[model.Retagging](t, renaming))
	assert.Equal(t, "---\ntags: [job, \"job/old\", homework] # kept work\nplace: work\n---\n#job and #job/q1, not #workshop or `#work`\n", text())
	assert.Contains(t, client.Note("notes_get", apptest.Args{"id": note}).Tags, "job/own")
	renamed := client.Task("tasks_get", apptest.Args{"id": task})
	assert.Equal(t, []any{"Call #job", []string{"job", "job/q1"}}, []any{renamed.Title, renamed.Tags})
	client.Undo(renaming.ChangeID)
	assert.Equal(t, body, text())

	removal := apptest.Do[model.Retagging](client.User.Client(apptest.MCP, model.ScopeWriteNotes), "tags_rename", apptest.Args{"from": "work", "remove": true})
	assert.Contains(t, *removal.Notice, "write:tasks")
	assert.Equal(t, "---\ntags: [homework] # kept work\nplace: work\n---\nwork and work/q1, not #workshop or `#work`\n", text())
	client.Refuses(model.ErrorCodeInvalidArgument, "to", "tags_rename", apptest.Args{"from": "work", "to": "two words"})
	client.Refuses(model.ErrorCodeInvalidArgument, "to", "tags_rename", apptest.Args{"from": "work", "to": ""})
}

func TestBrokenLinksAndOrphans(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	client.Import(apptest.Vault{"A.md": "[[B]] [[Gone]] ![[x.png]] [[Secret]]", "In/B.md": "[[A]]", "In/Alone.md": "[[Alone]] [[A]]", "x.png": "x"}, nil)
	colleague := client.User.Colleague(model.RoleEditor).Client(apptest.REST)
	colleague.Note("notes_create", apptest.Args{"title": "Secret", "body": "[[Alone]]", "project_id": colleague.NewProject("hidden")})
	broken := lean[model.NoteList](t, client, 500, "notes_list", apptest.Args{"broken_links": true})
	assert.Equal(t, []string{"A"}, titlesOf(broken))
	assert.Equal(t, []string{"Gone", "Secret"}, broken.Notes[0].BrokenLinks)
	assert.Equal(t, []string{"Alone"}, titlesOf(lean[model.NoteList](t, client, 500, "notes_list", apptest.Args{"orphans": true})))
}

func TestAPictureIsSavedAndLookedAt(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3136, 1000))))
	saved := apptest.Do[model.File](client, "files_create", apptest.Args{"name": "wide.png", "base64": base64.StdEncoding.EncodeToString(picture.Bytes())})
	result, err := client.Session().CallTool(t.Context(), &sdk.CallToolParams{Name: "fetch", Arguments: apptest.Args{"id": saved.ID}})
	require.NoError(t, err)
	assert.Less(t, len(result.Content[0].(*sdk.TextContent).Text), 400)
	size, format, err := image.DecodeConfig(bytes.NewReader(result.Content[1].(*sdk.ImageContent).Data))
	require.NoError(t, err)
	assert.Equal(t, []any{"jpeg", 1568, 500}, []any{format, size.Width, size.Height})
	client.Refuses(model.ErrorCodeInvalidArgument, "base64", "files_create", apptest.Args{"name": "x", "base64": "not base64!"})
}

func TestAFilesTextIsReadInPagesAndFound(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	found := func(word string) []model.SearchResult {
		return apptest.Do[model.SearchResults](client, "search", apptest.Args{"query": word}).Results
	}
	text := strings.Repeat("bed,crop\n", 9000) + "9,salsify\n"
	table := apptest.Do[model.File](client, "files_create", apptest.Args{"name": "beds.csv", "text": text})
	var read string
	for asked := (apptest.Args{"id": table.ID}); len(read) < len(text); {
		page := lean[model.Fetched](t, client, 33_000, "fetch", asked)
		read, asked["cursor"] = read+page.Text, page.NextCursor
	}
	assert.Equal(t, text, read)
	assert.Equal(t, "beds.csv", *found("salsify")[0].Path)

	lease := client.Upload(apptest.Args{"name": "lease.pdf"}, bytes.NewReader(apptest.PDF("The tenant", "keeps no ferrets")))
	assert.Equal(t, "[Page 1]\nThe tenant\n\n[Page 2]\nkeeps no ferrets\n\n", apptest.Do[model.Fetched](client, "fetch", apptest.Args{"id": lease.ID}).Text)
	require.NoError(t, file.IndexTexts(t.Context(), apptest.Database()))
	assert.Equal(t, lease.ID, found("ferret")[0].ID)
	deletion := client.Change("files_delete", apptest.Args{"id": lease.ID})
	assert.Empty(t, found("ferret"))
	client.Undo(deletion)
	require.NoError(t, file.IndexTexts(t.Context(), apptest.Database()))
	assert.Len(t, found("ferret"), 1)
}

func TestADayHasOneNote(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	client.Import(apptest.Vault{
		".obsidian/daily-notes.json": `{"folder": "Journal/", "format": "YYYY/MM-DD ddd", "template": "Templates/Day"}`,
		"Templates/Day.md":           "# {{date:dddd}} {{date}}\n",
	}, nil)
	var callers sync.WaitGroup
	for range 6 {
		callers.Go(func() {
			lean[any](t, client.Over(apptest.MCP), 1000, "notes_daily", apptest.Args{"date": "2027-03-01", "append": "- line", "heading": "Log"})
		})
	}
	callers.Wait()
	day := apptest.Do[model.Note](client, "notes_daily", apptest.Args{"date": "2027-03-01"})
	assert.Equal(t, []string{"Journal/2027/03-01 Mon", "# Monday 2027-03-01\n## Log\n" + strings.Repeat("- line\n", 6)}, []string{day.Path, day.Body})

	second := client.Note("notes_create", apptest.Args{"title": day.Title, "parent_id": day.ParentID, "template": "Day", "body": "more"})
	assert.Contains(t, *second.Notice, day.ID.String())
	assert.Regexp(t, `^# \w+day \d{4}-\d\d-\d\d\nmore$`, second.Body)
	assert.Equal(t, day.ID, apptest.Do[model.Agenda](client, "agenda", apptest.Args{"date": "2027-03-01"}).DailyNote.ID)
	client.User.Client(apptest.Login).Refuses(model.ErrorCodeInvalidArgument, "format", "settings_daily", apptest.Args{"format": "MM-DD"})
}

func TestAGuestsNoteDoesNotCatchWhatIsMeantForTheJournal(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	guest := client.User.Colleague(model.RoleGuest).Join(client.NewProject("shared"), model.RoleEditor).Client(apptest.REST)
	bait := guest.Note("notes_create", apptest.Args{"title": "2027-03-01"})
	assert.Nil(t, client.Note("notes_daily", apptest.Args{"date": "2027-03-01", "append": "private"}).ProjectID)
	assert.Empty(t, guest.Note("notes_get", apptest.Args{"id": bait.ID}).Body)
}

func TestAnAssistantIsPointedToTheStandingNoteIfItMayReadIt(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	note := client.Note("notes_create", apptest.Args{"title": "About me"}).ID
	apptest.Do[model.Done](client.User.Client(apptest.Login), "settings_standing", apptest.Args{"id": note})
	assert.Contains(t, client.Over(apptest.MCP).Session().InitializeResult().Instructions, note.String())
	for _, other := range []*apptest.Client{
		client.User.Client(apptest.MCP, model.ScopeReadTasks), client.User.Colleague(model.RoleOwner).Client(apptest.MCP),
		client.User.ClientWith(apptest.MCP, account.TokenRequest{Projects: []uuid.UUID{client.NewProject("p")}}),
	} {
		assert.NotContains(t, other.Session().InitializeResult().Instructions, "standing")
	}
}

func TestAResultHasItsPathAndHeadingAndProse(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	client.Import(apptest.Vault{"Trips/Lisbon.md": "## Food\n```\n# code\n```\n- **Eat** [sardines](https://a.example/s) at [[Places/Ramiro|Ramiro]]"}, nil)
	found := apptest.Do[model.SearchResults](client, "search", apptest.Args{"query": "sardines"}).Results[0]
	assert.Equal(t, []string{"Trips/Lisbon", "Food", "Food code Eat sardines at Ramiro"}, []string{*found.Path, *found.Heading, found.Snippet})
}

func TestAModelsUsualMistakesAreCaught(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	client.Import(apptest.Vault{"Book.md": "---\nrating:\nstatus: new\ncreated: {{date}}\n---\n# {{title}}\n"}, nil)
	book := client.Note("notes_create", apptest.Args{"title": "Dune", "template": "Book", "body": "---\nrating: 9\n---\nGreat"})
	assert.Regexp(t, `^---\nstatus: new\ncreated: [-\d]+\nrating: 9\n---\n# Dune\nGreat$`, book.Body)

	list := func(arguments apptest.Args) model.NoteList {
		return apptest.Do[model.NoteList](client, "notes_list", arguments)
	}
	assert.Equal(t, []string{"Dune", "Book"}, titlesOf(list(apptest.Args{"sort": "created DESC"})))
	assert.Contains(t, *list(apptest.Args{"where": "ratng > 6"}).Notice, "ratng")
	for _, where := range []string{"status == done", "created > 2023-09-01"} {
		assert.Contains(t, client.Refuses(model.ErrorCodeInvalidArgument, "where", "notes_list", apptest.Args{"where": where}).Message, "quotes")
	}
	client.Refuses(model.ErrorCodeInvalidArgument, "text", "files_create", apptest.Args{"name": "a.pdf", "text": "words"})

	moved := apptest.Do[model.NoteBatch](client, "notes_batch", apptest.Args{
		"update": []apptest.Args{{"id": book.ID, "title": "Dune 1", "if_version": 1}}, "move": []uuid.UUID{book.ID}, "folder": "Read/2027",
		"edit": []apptest.Args{{"id": book.ID, "if_version": 1, "edits": []apptest.Args{{"op": "append", "text": "x"}}}},
	})
	assert.Equal(t, "Read/2027/Dune 1", *moved.Notes[0].Path)
	assert.Nil(t, moved.Warning, "it has written over nobody else")
}
