package publish_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func state(client *apptest.Client, note uuid.UUID) model.PublicationState {
	return apptest.Do[model.PublicationState](client, "notes_publication_get", args{"id": note})
}

func TestAPageIsASnapshot(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		visitor, note := client.Visitor(), client.Note("notes_create", args{"title": "First", "body": "one #old"})
		assert.Nil(t, state(client, note.ID).Publication)

		page := client.Publish(note.ID, args{"display": `{"dates":false}`, "expires_at": "2999-01-01T00:00"})
		assert.Regexp(t, "^"+client.URL+"/p/[a-z2-7]{16}$", page.URL)
		assert.Equal(t, model.Display{Title: true, Tags: true, Toc: true, Backlinks: true}, page.Display)
		assert.Equal(t, page, client.Publish(note.ID, nil), "publishing the same text again changes nothing")
		published := visitor.Read(page.URL)

		client.Note("notes_update", args{"id": note.ID, "title": "Second", "body": "two #new", "tags": []string{"own"}})
		assert.Equal(t, published, visitor.Read(page.URL))
		assert.True(t, state(client, note.ID).Publication.Outdated)

		apptest.Do[model.Publication](client.Over(apptest.REST), "notes_publication_update", args{"id": note.ID, "display": args{"toc": false}})
		assert.Equal(t, published, visitor.Read(page.URL), "settings change without the text")

		again := client.Publish(note.ID, nil)
		page.Display.Toc, page.Version, page.PublishedAt = false, 3, again.PublishedAt
		assert.Equal(t, page, again)
		for _, shown := range []string{"Second", "two", "#new", "#own"} {
			assert.Contains(t, visitor.Read(page.URL), shown)
		}
	})
}

func TestBrokenLinksStopTheCallUntilConfirmed(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		private, expired := client.Note("notes_create", args{"title": "Private note"}).ID, client.NewPage(args{"title": "Expired"}, nil).ID
		client.Expire(expired)
		client.NewPage(args{"title": "Live"}, nil)
		client.NewPage(args{"title": "Locked"}, args{"password": "open sesame"})
		client.Upload(args{"name": "a.png"}, strings.NewReader("x"))
		note := client.Note("notes_create", args{"title": "Self", "body": "---\nup: \"[[In frontmatter]]\"\n---\n" +
			"![[Private note]] [[Missing]] [[missing|again]] [x](Expired.md) [[Live]] ![[Locked]] [[Self]] [[#Top]] ![[a.png]] %%[[Commented]]%% `[[Code]]`"})

		want := []model.BrokenLink{
			{Target: new("Private note"), ID: &private, Reason: model.BrokenReasonUnpublished},
			{Target: new("Missing"), Reason: model.BrokenReasonMissing},
			{Target: new("Expired.md"), ID: &expired, Reason: model.BrokenReasonExpired},
		}
		assert.Equal(t, want, client.Refuses(model.ErrorCodeBrokenLinks, "", "notes_publish", args{"id": note.ID, "confirm": false}).BrokenLinks)
		assert.Equal(t, model.PublicationState{BrokenLinks: want}, state(client, note.ID))
		assert.Equal(t, want, apptest.Do[model.PublicationState](client, "notes_publish", args{"id": note.ID, "confirm": true}).BrokenLinks)

		blind := client.User.Client(via, model.ScopePublishNotes).Refuses(model.ErrorCodeBrokenLinks, "", "notes_publish", args{"id": note.ID})
		assert.Equal(t, model.BrokenLink{Reason: model.BrokenReasonMissing}, blind.BrokenLinks[1], "no text without read:notes")
	})
}

func TestEveryLinkThatIsShownResolves(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	other, file := client.NewPage(args{"title": "Other"}, nil), client.Upload(args{"name": "a.png"}, strings.NewReader("x"))
	for _, body := range []string{
		"<!-- c --> ![[a.png]] [[Other]]", "![x][r] [y][o]\n\n[r]: a.png\n[o]: ./Other.md",
		"%%\n```\n%%\n[[Other]] <img src='a.png'>", "| a | b |\n|-|-|\n| $5 | [[Other]] ![[a.png]] US$ |",
	} {
		page := client.NewPage(args{"title": "n", "body": body}, args{"confirm": false})
		assert.Regexp(t, "(?s)"+other.Slug+".*"+file.ID.String()+"|"+file.ID.String()+".*"+other.Slug, client.Visitor().Read(page.URL), body)
	}
}

func TestAnUnclosedCommentIsPointedOut(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	note := client.Note("notes_create", args{"title": "n", "body": "Intro\nGrowth was 100%% then.\n\nThe rest"})
	assert.Contains(t, client.Refuses(model.ErrorCodeUnclearComment, "", "notes_publish", args{"id": note.ID}).Message, "Growth was")
	blind := client.User.Client(apptest.MCP, model.ScopePublishNotes)
	assert.NotContains(t, blind.Refuses(model.ErrorCodeUnclearComment, "", "notes_publish", args{"id": note.ID}).Message, "Growth")

	confirmed := apptest.Do[model.PublicationState](client, "notes_publish", args{"id": note.ID, "confirm": true})
	assert.Contains(t, *confirmed.Warning, "never closed")
	assert.NotContains(t, client.Visitor().Read(confirmed.Publication.URL), "The rest")

	client.Note("notes_update", args{"id": note.ID, "body": note.Body + " %%private%%"})
	client.Refuses(model.ErrorCodeUnclearComment, "", "notes_publish", args{"id": note.ID, "confirm": true})
}

func TestALinkWorksWhileItsTargetIsLive(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		visitor, target := client.Visitor(), client.Note("notes_create", args{"title": "Target", "body": "embedded words"}).ID
		source := client.NewPage(args{"title": "Source", "body": "[[Target|go]]\n\n![[Target]]"}, nil)
		assert.NotContains(t, visitor.Read(source.URL), ">go</a>")

		// The link is fixed by id, whatever has the name now.
		client.Note("notes_update", args{"id": target, "title": "Renamed"})
		client.NewPage(args{"title": "Target", "body": "an impostor"}, nil)
		page := client.Publish(target, nil)
		assert.Contains(t, visitor.Read(source.URL), `<a href="/p/`+page.Slug+`">go</a>`)
		assert.Contains(t, visitor.Read(source.URL), "embedded words")

		client.Publish(target, args{"password": "open sesame"})
		visitor.Unlock(page.URL, "open sesame")
		assert.Contains(t, visitor.Read(source.URL), ` href="/p/`+page.Slug+`">Target</a>`)
		assert.NotContains(t, visitor.Read(source.URL), "embedded words")

		refusal := client.Refuses(model.ErrorCodeStillLinked, "", "notes_unpublish", args{"id": target})
		assert.Equal(t, []model.LinkingPage{{ID: source.ID, URL: source.URL, Title: new("Source")}}, refusal.LinkedFrom)
		visitor.Read(page.URL)

		assert.Nil(t, apptest.Do[model.PublicationState](client, "notes_unpublish", args{"id": target, "confirm_takedown": true}).Publication)
		assert.Nil(t, state(client, target).Publication)
		assert.Equal(t, http.StatusNotFound, visitor.Get(page.URL).Status)
		assert.NotContains(t, visitor.Read(source.URL), page.Slug)

		back := client.Publish(target, nil)
		assert.Equal(t, []any{page.URL, true}, []any{back.URL, back.PasswordProtected})
	})
}

func TestHiddenNotesAndOthersFilesStayOut(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.MCP)
	hidden, viewed := owner.NewProject("hidden"), owner.NewProject("viewed")
	colleague := owner.User.Colleague(model.RoleEditor).Join(viewed, model.RoleViewer).Client(apptest.MCP)
	note := colleague.Note("notes_create", args{"title": "Theirs", "body": "[[Hidden]] ![[hidden.png]] ![[viewed.png]]"})
	secret := owner.NewPage(args{"title": "Hidden", "body": "[[Theirs]]", "project_id": hidden}, nil)
	owner.Upload(args{"name": "hidden.png", "project_id": hidden}, strings.NewReader("x"))
	file := owner.Upload(args{"name": "viewed.png", "project_id": viewed}, strings.NewReader("x"))

	assert.Equal(t, []model.BrokenLink{
		{Target: new("Hidden"), Reason: model.BrokenReasonMissing},
		{Target: new("hidden.png"), Reason: model.BrokenReasonMissing},
		{Target: new("viewed.png"), ID: &file.ID, Reason: model.BrokenReasonNotAllowed},
	}, state(colleague, note.ID).BrokenLinks)
	page := colleague.Publish(note.ID, nil)
	assert.NotRegexp(t, secret.Slug+"|/files/", owner.Visitor().Read(page.URL))
	assert.False(t, colleague.Call("notes_unpublish", args{"id": note.ID}).Refused, "a hidden page that links here is not mentioned")
}

func TestWhatIsPublicIsListed(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.Upload(args{"name": "a.png"}, strings.NewReader("x"))
	older := client.NewPage(args{"title": "Older", "body": "![[a.png]] [[A.PNG]]"}, nil)
	client.Expire(client.NewPage(args{"title": "Expired"}, nil).ID)
	client.Call("notes_unpublish", args{"id": client.NewPage(args{"title": "Down"}, nil).ID})
	client.NewPage(args{"title": "Newer"}, nil)
	client.Note("notes_update", args{"id": older.ID, "title": "Private rename"})
	client.NewProject("private")
	project := apptest.Do[model.Project](client, "update_project", args{"project_id": client.NewProject("open"), "visibility": "unlisted"})

	first := apptest.Do[model.PublicList](client.Over(apptest.MCP), "publications_list", args{"limit": 1})
	assert.Equal(t, []model.PublicProject{{ProjectID: project.ProjectID, Name: "open", Visibility: "unlisted", URL: *project.PublicURL}}, first.Projects)
	rest := apptest.Do[model.PublicList](client, "publications_list", args{"cursor": *first.NextCursor}).Publications
	require.Len(t, rest, 1)
	assert.Equal(t, []any{"Older", older.URL, []string{"a.png"}, true}, []any{rest[0].Title, rest[0].URL, rest[0].Files, rest[0].Outdated})
	assert.Empty(t, apptest.Do[model.PublicList](client.User.Client(apptest.MCP, model.ScopeReadNotes), "publications_list", nil).Projects)
}

func TestChangingWhatIsPublicTakesThePublishScope(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	writer := owner.User.Client(apptest.REST, model.ScopeWriteNotes, model.ScopeWriteProjects)
	project, file := owner.NewProject("p"), owner.Upload(args{"name": "a.png"}, strings.NewReader("x"))
	folder := owner.Note("notes_create", args{"title": "folder"})
	owner.NewPage(args{"title": "n", "body": "![[a.png]]", "parent_id": folder.ID}, args{"display": args{"indexable": true}})

	for _, call := range []struct {
		operation string
		args      args
	}{
		{"update_project", args{"project_id": project, "visibility": "public"}},
		{"update_project", args{"project_id": project, "project_name": "shown on the index"}},
		{"notes_update", args{"id": folder.ID, "project_id": project}},
		{"notes_update", args{"id": folder.ID, "clear": []string{"project_id"}}},
		{"update_project", args{"project_id": project, "visibility": "private"}},
		{"files_delete", args{"id": file.ID}},
	} {
		assert.Contains(t, writer.Refuses(model.ErrorCodeInsufficientScope, "", call.operation, call.args).Scopes, model.ScopePublishNotes)
		require.False(t, owner.Call(call.operation, call.args).Refused)
	}
}

func TestANotePastTheLimitsIsRefusedAndItsPageStays(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	page := client.NewPage(args{"title": "n", "body": "small"}, nil)
	for body, code := range map[string]model.ErrorCode{
		strings.Repeat("[", 5<<20): model.ErrorCodeTooLarge, strings.Repeat("[", 200_001): model.ErrorCodeLimitExceeded,
	} {
		client.Note("notes_update", args{"id": page.ID, "body": body, "confirm": true})
		refusal := client.Refuses(code, "", "notes_publish", args{"id": page.ID, "confirm": true})
		assert.Equal(t, &refusal.Message, state(client, page.ID).Warning)
	}
	assert.Contains(t, client.Visitor().Read(page.URL), "small")
}
