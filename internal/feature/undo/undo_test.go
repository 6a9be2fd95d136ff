package undo_test

import (
	"bytes"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

// pair is a person and an assistant on one workspace, and the time at which the assistant may start.
type pair struct {
	person, assistant *apptest.Client
	since             string
}

func newPair(t *testing.T, via apptest.Transport) pair {
	person := apptest.Owner(t, via)
	return pair{person, person.User.ClientWith(via, account.TokenRequest{Name: "assistant"}), time.Now().Format(time.RFC3339Nano)}
}

func (p pair) undoAssistant() model.UndoReport {
	return apptest.Do[model.UndoReport](p.person, "changes_undo", args{"actor": "assistant", "since": p.since})
}

func appendTo(note uuid.UUID, line string) args {
	return args{"id": note, "edits": []args{{"op": "append", "text": line}}}
}

func get(client *apptest.Client, note uuid.UUID) model.Note {
	return client.Note("notes_get", args{"id": note})
}

func TestUndoKeepsOtherPeoplesLaterEdits(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		p := newPair(t, via)
		note := p.person.Note("notes_create", args{"title": "List", "body": "beans\nchard", "tags": []string{"old"}}).ID
		change := p.assistant.Change("notes_update", args{"id": note, "title": "Theirs", "body": "BEANS\nchard\nkale", "tags": []string{"theirs"}})
		p.person.Change("notes_edit", appendTo(note, "leeks"))
		p.person.Change("notes_update", args{"id": note, "title": "Mine", "tags": []string{"theirs", "mine"}})

		report := p.person.Undo(change)
		now := get(p.person, note)
		assert.Equal(t, []any{"Mine", "beans\nchard\nleeks", []string{"old", "mine"}}, []any{now.Title, now.Body, now.Tags})
		require.Len(t, report.Skipped, 1)
		assert.Equal(t, []string{"title"}, report.Skipped[0].Fields)
		assert.Equal(t, []string{"body", "tags"}, report.Undone[0].Fields)

		p.person.Undo(*report.ChangeID)
		assert.Equal(t, "BEANS\nchard\nkale\nleeks", get(p.person, note).Body)
	})
}

func TestUndoLeavesATextThatCollides(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	note := p.person.Note("notes_create", args{"title": "n", "body": "one"}).ID
	p.assistant.Change("notes_edit", appendTo(note, "buy milk"))
	p.person.Change("notes_update", args{"id": note, "body": get(p.person, note).Body + " and eggs"})
	report := p.undoAssistant()
	assert.Equal(t, []any{0, 1}, []any{report.UndoneCount, report.SkippedCount})
	assert.Nil(t, report.ChangeID)
	assert.Equal(t, "one\nbuy milk and eggs", get(p.person, note).Body)
}

func TestWhatIsUndoneIsNotUndoneAgain(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	task := p.person.Task("tasks_create", args{"title": "t", "priority": 1}).ID
	change := p.assistant.Change("tasks_update", args{"id": task, "priority": 3})
	assert.Equal(t, 1, p.undoAssistant().UndoneCount)
	p.person.Change("tasks_update", args{"id": task, "priority": 3})

	assert.Contains(t, p.undoAssistant().Summary, "nothing to undo")
	assert.Zero(t, p.person.Undo(change).UndoneCount)
	assert.Equal(t, 3, p.person.Task("tasks_get", args{"id": task}).Priority)
}

func TestACreationIsKeptIfSomebodyBuiltOnIt(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	create := func() uuid.UUID { return p.assistant.Note("notes_create", args{"title": "n"}).ID }
	untouched, edited, parent, published := create(), create(), create(), create()
	empty, used := p.assistant.NewProject("empty"), p.assistant.NewProject("used")
	p.assistant.Note("notes_create", args{"title": "its own", "project_id": empty})
	p.person.Change("notes_edit", appendTo(edited, "mine"))
	p.person.Note("notes_create", args{"title": "child", "parent_id": parent})
	p.person.Publish(published, nil)
	p.person.Task("tasks_create", args{"title": "mine", "project_id": used})

	var kept []uuid.UUID
	for _, step := range p.undoAssistant().Skipped {
		kept = append(kept, step.ID)
	}
	assert.ElementsMatch(t, []uuid.UUID{edited, parent, published, used}, kept)
	p.person.Refuses(model.ErrorCodeNotFound, "id", "notes_get", args{"id": untouched})
	p.person.Refuses(model.ErrorCodeNotFound, "project_id", "get_project", args{"project_id": empty})
	p.person.Refuses(model.ErrorCodeNotFound, "project_id", "notes_create", args{"title": "n", "project_id": empty})
	assert.Equal(t, "mine", get(p.person, edited).Body)
}

func TestOnlyAChangeNamedByIDMayExposeMore(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.REST)
	p.person.User.Colleague(model.RoleViewer)
	visitor, hidden := p.person.Visitor(), p.person.NewProject("hidden")
	page := func() model.Publication { return p.person.NewPage(args{"title": "n", "body": "words ![[a.png]]"}, nil) }
	file := p.person.Upload(args{"name": "a.png"}, strings.NewReader("picture"))
	down, deleted, locked, expiring := page(), page(), page(), page()
	shared := p.person.Note("notes_create", args{"title": "shared"}).ID
	listed := p.person.NewProject("listed")
	p.person.Change("update_project", args{"project_id": listed, "visibility": "public"})

	changes := []uuid.UUID{
		p.assistant.Change("notes_unpublish", args{"id": down.ID}),
		p.assistant.Change("notes_delete", args{"id": deleted.ID}),
		p.assistant.Change("notes_publish", args{"id": locked.ID, "password": "sesame"}),
		p.assistant.Change("notes_publish", args{"id": expiring.ID, "expires_at": "2099-01-01T00:00"}),
		p.assistant.Change("files_delete", args{"id": file.ID}),
		p.assistant.Change("notes_update", args{"id": shared, "project_id": hidden}),
		p.assistant.Change("update_project", args{"project_id": listed, "visibility": "private"}),
	}
	exposed := func() []bool {
		return []bool{
			visitor.Get(down.URL).Status == http.StatusOK,
			visitor.Get(deleted.URL).Status == http.StatusOK,
			bytes.Contains(visitor.Get(locked.URL).Body, []byte("words")),
			apptest.Do[model.PublicationState](p.person, "notes_publication_get", args{"id": expiring.ID}).Publication.ExpiresAt == nil,
			!p.person.Call("files_get", args{"id": file.ID}).Refused,
			get(p.person, shared).ProjectID == nil,
			apptest.Do[model.Project](p.person, "get_project", args{"project_id": listed}).PublicURL != nil,
		}
	}
	var skipped []uuid.UUID
	for _, step := range p.undoAssistant().Skipped {
		skipped = append(skipped, step.ChangeID)
		assert.Contains(t, *step.Reason, "by its id")
	}
	assert.ElementsMatch(t, changes, skipped)
	assert.NotContains(t, exposed(), true)
	assert.Equal(t, "n", get(p.person, deleted.ID).Title, "the note itself is back")

	for _, change := range changes {
		assert.Empty(t, p.person.Undo(change).Skipped)
	}
	assert.NotContains(t, exposed(), false)
}

func TestUndoByActorShowsVisitorsNothingThatWasTakenFromThem(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	visitor := p.person.Visitor()
	republish := func(page model.Publication, body string) {
		p.assistant.Note("notes_update", args{"id": page.ID, "body": body})
		p.assistant.Publish(page.ID, nil)
	}
	retracted, grown := p.person.NewPage(args{"title": "n", "body": "a secret"}, nil), p.person.NewPage(args{"title": "n", "body": "words"}, nil)
	opened, rotated := p.person.NewPage(args{"title": "n", "body": "words"}, args{"password": "the first"}), p.person.NewPage(args{"title": "n"}, args{"password": "leaked"})
	republish(retracted, "nothing")
	republish(grown, "words\njunk")
	p.assistant.Publish(opened.ID, args{"password": ""})
	p.assistant.Publish(rotated.ID, args{"password": "a new one"})

	var skipped []uuid.UUID
	for _, step := range p.undoAssistant().Skipped {
		skipped = append(skipped, step.ID)
	}
	assert.ElementsMatch(t, []uuid.UUID{retracted.ID, rotated.ID}, skipped)
	assert.NotRegexp(t, "secret|junk", visitor.Read(retracted.URL)+visitor.Read(grown.URL))
	assert.NotContains(t, string(visitor.Get(opened.URL).Body), "words")
	visitor.Unlock(opened.URL, "the first")
	assert.Contains(t, visitor.Read(opened.URL), "words")
}

func TestAFieldIsUndoneOnceThoughAnotherIsSkipped(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	note := p.person.Note("notes_create", args{"title": "n", "body": "a\nbuy milk\nz"}).ID
	change := p.assistant.Change("notes_update", args{"id": note, "title": "theirs", "body": "a\nz"})
	p.person.Change("notes_update", args{"id": note, "title": "mine"})
	p.person.Undo(change)
	p.person.Change("notes_update", args{"id": note, "body": "a\nbuy oat milk\nz"})
	assert.Equal(t, []string{"title"}, p.person.Undo(change).Skipped[0].Fields)
	assert.Equal(t, "a\nbuy oat milk\nz", get(p.person, note).Body)
}

func TestTheReportGivesEachRecordsNetChange(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	folder := p.person.Note("notes_create", args{"title": "folder"}).ID
	p.assistant.Undo(p.assistant.Change("notes_delete", args{"id": folder}))
	p.person.Note("notes_create", args{"title": "child", "parent_id": folder})
	made := p.assistant.Note("notes_create", args{"title": "made"}).ID
	p.assistant.Change("notes_delete", args{"id": p.assistant.Note("notes_create", args{"title": "fleeting"}).ID})
	p.assistant.Change("notes_edit", appendTo(made, "more"))

	report := p.undoAssistant()
	assert.Empty(t, report.Skipped)
	require.Len(t, report.Undone, 1)
	assert.Equal(t, []any{made, model.ChangeActionDeleted}, []any{report.Undone[0].ID, *report.Undone[0].Action})
}

func TestUndoingARenameRewritesALinkWrittenSince(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	note := p.person.Note("notes_create", args{"title": "Old"}).ID
	source := p.person.Note("notes_create", args{"title": "Source", "body": "[[Old]]"}).ID
	p.assistant.Change("notes_update", args{"id": note, "title": "New"})
	p.person.Change("notes_edit", appendTo(source, "see [[New]]"))
	p.undoAssistant()
	after := get(p.person, source)
	assert.Equal(t, []any{"[[Old]]\nsee [[Old]]", &note}, []any{after.Body, after.Links[0].ID})
}

func TestUndoNeverForksASeries(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	first := args{"id": client.Task("tasks_create", args{"title": "t", "repeat": "daily"}).ID}
	undo := client.Undo(client.Change("tasks_complete", first))
	again := client.Change("tasks_complete", first)
	client.Undo(*undo.ChangeID)
	assert.Equal(t, 1, apptest.Do[model.TaskList](client, "tasks_list", args{"status": "planned"}).Count)

	second := client.Task("tasks_get", first).Next.ID
	client.Change("tasks_complete", args{"id": second})
	assert.Equal(t, second, client.Undo(again).Skipped[0].ID)
}

func TestUndoNeedsTheScopesOfWhatItTakesBack(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		p := newPair(t, via)
		note := p.assistant.Note("notes_create", args{"title": "secret"}).ID
		published := p.assistant.Change("notes_publish", args{"id": note})
		task := p.assistant.Change("tasks_create", args{"title": "secret"})
		writer, changes := p.person.User.Client(via, model.ScopeWriteNotes, model.ScopeWriteTasks), p.person.User.Changes()

		for _, undo := range []args{{"id": published}, {"actor": "assistant", "since": p.since}} {
			reply := writer.Call("changes_undo", undo)
			assert.Equal(t, http.StatusForbidden, reply.Status)
			assert.Contains(t, apptest.Refusal(t, reply).Scopes, model.ScopePublishNotes)
		}
		assert.Equal(t, changes, p.person.User.Changes())
		refusal := p.person.User.Client(via, model.ScopeWriteNotes).Refuses(model.ErrorCodeInsufficientScope, "", "changes_undo", args{"id": task})
		assert.Equal(t, []model.Scope{model.ScopeWriteTasks}, refusal.Scopes)
		assert.NotContains(t, string(writer.Call("changes_undo", args{"id": task}).Body), "secret")
	})
}

func TestAnActorIsOneToken(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	twin := p.person.User.ClientWith(apptest.MCP, account.TokenRequest{Name: "assistant"})
	first, second := p.assistant.Task("tasks_create", args{"title": "a"}), twin.Task("tasks_create", args{"title": "b"})
	refusal := p.person.Refuses(model.ErrorCodeInvalidArgument, "actor", "changes_undo", args{"actor": "assistant", "since": p.since})
	p.person.Refuses(model.ErrorCodeNotFound, "actor", "changes_undo", args{"actor": "asistant", "since": p.since})
	p.person.Refuses(model.ErrorCodeInvalidArgument, "since", "changes_undo", args{"actor": "assistant"})
	p.person.Refuses(model.ErrorCodeInvalidArgument, "id", "changes_undo", args{"id": "", "actor": "", "dry_run": false})

	token := apptest.Do[model.ChangeList](p.person, "changes_list", args{"record_id": first.ID}).Changes[0].Actor.TokenID
	assert.Contains(t, refusal.Message, token.String())
	assert.Equal(t, first.ID, apptest.Do[model.UndoReport](p.person, "changes_undo", args{"actor": token, "since": p.since}).Undone[0].ID)
	assert.Equal(t, second.ID, apptest.Do[model.UndoReport](twin, "changes_undo", args{"actor": "me", "since": p.since}).Undone[0].ID)
}

func TestUndoingACompletionKeepsANextTaskThatSomebodyChanged(t *testing.T) {
	t.Parallel()
	p := newPair(t, apptest.MCP)
	task := p.person.Task("tasks_create", args{"title": "t", "repeat": "daily"}).ID
	next := p.assistant.Task("tasks_complete", args{"id": task}).Next.ID
	p.person.Change("tasks_update", args{"id": next, "notes": "mine"})

	assert.Equal(t, next, p.undoAssistant().Skipped[0].ID)
	assert.Equal(t, next, p.person.Task("tasks_complete", args{"id": task}).Next.ID, "and no second one is made")
}

func TestAMoveThatIsUndoneIsUndoneForAllThatWentAlong(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	private, folder := client.NewProject("Private"), client.Note("notes_create", apptest.Args{"title": "Folder"}).ID
	note := client.Note("notes_create", apptest.Args{"title": "Diary", "parent_id": folder}).ID
	moved := client.Change("notes_update", apptest.Args{"id": folder, "project_id": private})
	client.Undo(moved)
	client.Note("notes_update", apptest.Args{"id": note, "project_id": private, "clear": []string{"parent_id"}})
	assert.Zero(t, client.Undo(moved).UndoneCount)
	assert.Equal(t, &private, client.Note("notes_get", apptest.Args{"id": note}).ProjectID)
}

func TestAnImportGoesWholeAfterAMoveOfItWasUndone(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	imported := client.Import(apptest.Vault{"Trips/Porto.md": "![[map.png]]", "Files/map.png": "png"}, nil)
	trips := apptest.Do[model.NoteList](client, "notes_list", apptest.Args{"title": "Trips"}).Notes[0].ID
	client.Undo(client.Change("notes_update", apptest.Args{"id": trips, "project_id": client.NewProject("Private")}))
	assert.Empty(t, client.Undo(*imported.ChangeID).Skipped)
}
