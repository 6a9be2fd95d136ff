package seen_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

// shared is a text that a person and an assistant both write.
type shared struct {
	t                 *testing.T
	person, assistant *apptest.Client
	family, field     string
	id                uuid.UUID
}

func eachText(t *testing.T, first string, test func(t *testing.T, s shared)) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		for family, field := range map[string]string{"notes": "body", "tasks": "notes"} {
			person := apptest.Owner(t, apptest.REST)
			id := apptest.Do[model.Receipt](person, family+"_create", args{"title": "Plan", field: first}).ID
			test(t, shared{t, person, person.User.Client(via), family, field, id})
		}
	})
}

func (s shared) read(by *apptest.Client) string {
	return apptest.Do[args](by, s.family+"_get", args{"id": s.id})[s.field].(string)
}

func (s shared) send(by *apptest.Client, text string) apptest.Reply {
	return by.Call(s.family+"_update", args{"id": s.id, s.field: text})
}

// write returns the text that is stored afterwards.
func (s shared) write(by *apptest.Client, text string) string {
	s.t.Helper()
	apptest.Decode[args](s.t, s.send(by, text))
	return s.read(by.User.Client(apptest.REST))
}

func TestAWriteFromAnOldCopyKeepsWhatWasTypedSince(t *testing.T) {
	eachText(t, "Sow in March.\n\nWater daily.\n", func(t *testing.T, s shared) {
		old := s.read(s.assistant)
		s.write(s.person, "Sow in March. Use the cold frame.\n\nWater daily.\n")
		const both = "Sow in March. Use the cold frame.\n\nWater weekly.\n"
		own := strings.Replace(old, "daily", "weekly", 1)
		assert.Contains(t, *apptest.Decode[model.Receipt](t, s.send(s.assistant, own)).Warning, "merged")
		assert.Equal(t, both, s.read(s.person))
		assert.Equal(t, both, s.write(s.assistant, own), "a retry")
		assert.Equal(t, both+"Mulch.\n", s.write(s.assistant, own+"Mulch.\n"), "it goes on from its own copy")
		assert.Equal(t, "Sow in March. Use the big cold frame.\n", s.write(s.assistant, "Sow in March. Use the big cold frame.\n"), "or from the reply")
	})
}

func TestTheSameWordsChangedTwiceAreRefusedWithTheCurrentText(t *testing.T) {
	eachText(t, "Meet on Monday.", func(t *testing.T, s shared) {
		s.read(s.assistant)
		s.write(s.person, "Meet on Tuesday.")
		for range 2 { // sending it again settles nothing
			reply := s.send(s.assistant, "Meet on Friday.")
			refusal := apptest.Refusal(t, reply)
			assert.Equal(t, []any{model.ErrorCodeVersionConflict, new("Meet on Tuesday."), new(2)}, []any{refusal.Error, refusal.CurrentText, refusal.CurrentVersion})
		}
		assert.Equal(t, "Meet on Tuesday or Friday.", s.write(s.assistant, "Meet on Tuesday or Friday."))

		s.read(s.person)
		s.write(s.person, "Meet on Sunday.")
		apptest.Decode[model.Receipt](t, s.assistant.Call(s.family+"_update", args{"id": s.id, s.field: "Never.", "if_version": 4}))
		assert.Equal(t, "Never.", s.read(s.person))
	})
}

func TestAWriteFromTheCurrentTextOrFromNoneIsTakenWhole(t *testing.T) {
	eachText(t, "One\n", func(t *testing.T, s shared) {
		s.write(s.person, "One\nTwo\n")
		assert.Equal(t, "Unread\n", s.write(s.assistant, "Unread\n"))
		s.write(s.person, s.read(s.person)+"Typed\n")
		s.read(s.assistant)
		assert.Equal(t, "Unread\n", s.write(s.assistant, "Unread\n"), "a deletion")
		s.assistant.Undo(s.send(s.assistant, "Unread\nMore\n").ChangeID)
		assert.Equal(t, "Unread\nMore\n", s.write(s.assistant, "Unread\nMore\n"), "after its own undo")
	})
}

func TestAnUnrelatedWriteIsNoReading(t *testing.T) {
	eachText(t, "One\n", func(t *testing.T, s shared) {
		s.read(s.assistant)
		s.write(s.person, "Typed\nOne\n")
		s.assistant.Change(s.family+"_update", args{"id": s.id, "title": "Renamed"})
		assert.Equal(t, "Typed\nOne\nTwo\n", s.write(s.assistant, "One\nTwo\n"))
	})
}

func TestEveryWayOfGettingATextCounts(t *testing.T) {
	t.Parallel()
	person := apptest.Owner(t, apptest.REST)
	for i, look := range []func(assistant *apptest.Client, id uuid.UUID, title string){
		func(assistant *apptest.Client, id uuid.UUID, _ string) { assistant.Call("fetch", args{"id": id}) },
		func(assistant *apptest.Client, _ uuid.UUID, day string) { assistant.Call("agenda", args{"date": day}) },
		func(assistant *apptest.Client, id uuid.UUID, _ string) {
			assistant.Call("notes_update", args{"id": id, "tags": []string{"a"}})
		},
		func(assistant *apptest.Client, id uuid.UUID, _ string) {
			_, err := assistant.Session().ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "aquamarine://notes/" + id.String()})
			require.NoError(t, err)
		},
	} {
		day := fmt.Sprint("2027-03-1", i)
		s := shared{t, person, person.User.Client(apptest.MCP), "notes", "body", person.Note("notes_create", args{"title": day, "body": "One\n"}).ID}
		look(s.assistant, s.id, day)
		s.write(s.person, "Typed\nOne\n")
		assert.Equal(t, "Typed\nOne\nTwo\n", s.write(s.assistant, "One\nTwo\n"), i)
	}
}

func TestATextThatWasCutToFitHasNotBeenRead(t *testing.T) {
	t.Parallel()
	person, long := apptest.Owner(t, apptest.REST), strings.Repeat("A line of the list.\n", 5000)
	s := shared{t, person, person.User.Client(apptest.MCP), "tasks", "notes", person.Task("tasks_create", args{"title": "t", "notes": long}).ID}
	s.read(s.assistant.Over(apptest.REST))
	s.write(s.person, long+"Typed\n")
	require.NotEmpty(t, s.assistant.Call("tasks_list", nil).Omitted)
	s.write(s.assistant, "Top\n"+long)
	assert.Equal(t, "Top\n"+long+"Typed\n", s.read(s.person))
}

func TestASectionIsReadAndReplacedByItself(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		person := apptest.Owner(t, apptest.REST)
		assistant := person.User.Client(via)
		s := shared{t, person, assistant, "notes", "body", assistant.Note("notes_create", args{"title": "n", "body": "# A\na\n# B\nb\n"}).ID}
		edit := func(edit args) string {
			return assistant.Note("notes_edit", args{"id": s.id, "edits": []args{edit}}).Body
		}

		s.write(person, "# A\ntyped in A\na\n# B\ntyped in B\nb\n")
		assert.Equal(t, "# A\ntyped in A\na\nmore\n# B\ntyped in B\nb\n", edit(args{"op": "replace_section", "heading": "A", "text": "a\nmore"}))
		assistant.Note("notes_get", args{"id": s.id, "section": "A"})
		assert.Equal(t, "# A\nonly\n# B\ntyped in B\nb\n", edit(args{"op": "replace_section", "heading": "A", "text": "only"}))
		edit(args{"op": "append", "text": "end"})
		assert.Equal(t, "# A\nonly\n# B\ntyped in B\nb\nend\nlast\n", s.write(assistant, "# A\nonly\n# B\nb\nend\nlast\n"))
	})
}

func TestALongNoteHasBeenReadOnceAllItsPagesHave(t *testing.T) {
	t.Parallel()
	person, long := apptest.Owner(t, apptest.REST), strings.Repeat("A line of the note.\n", 4000)
	assistant := person.User.Client(apptest.MCP)
	id := assistant.Note("notes_create", args{"title": "n", "body": long}).ID
	rewrite := func() string {
		assistant.Note("notes_update", args{"id": id, "body": "Top\n" + long, "confirm": true})
		return person.Note("notes_get", args{"id": id}).Body
	}
	person.Note("notes_update", args{"id": id, "body": long + "Typed\n"})
	assistant.Note("notes_get", args{"id": id})
	assert.Equal(t, "Top\n"+long+"Typed\n", rewrite())
	for cursor := new(""); cursor != nil; {
		cursor = assistant.Note("notes_get", args{"id": id, "cursor": cursor}).NextCursor
	}
	assert.Equal(t, "Top\n"+long, rewrite())
}

func TestDescriptionsAndStepsAreMergedToo(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		person := apptest.Owner(t, apptest.REST)
		assistant := person.User.Client(via)
		project := apptest.Do[model.ProjectUpdated](assistant, "create_project", args{"name": "p", "description": "One\n"}).ProjectID
		person.Change("update_project", args{"project_id": project, "description": "Typed\nOne\n"})
		apptest.Do[model.ProjectUpdated](assistant, "update_project", args{"project_id": project, "description": "One\nTwo\n"})
		assert.Equal(t, new("Typed\nOne\nTwo\n"), apptest.Do[model.Project](person, "get_project", args{"project_id": project}).Description)

		steps := func(titles ...string) (list []model.Step) {
			for _, title := range titles {
				list = append(list, model.Step{Title: title, DurationMinutes: new(5)})
			}
			return list
		}
		routine := apptest.Do[model.Routine](assistant, "routines_create", args{"title": "r", "steps": steps("Tea")}).ID
		person.Change("routines_update", args{"id": routine, "steps": steps("Wake", "Tea")})
		assert.Equal(t, steps("Wake", "Tea", "Walk"), apptest.Do[model.Routine](assistant, "routines_update", args{"id": routine, "steps": steps("Tea", "Walk")}).Steps)
	})
}

func TestEditsThatTheTokenCouldNotSeeAreKept(t *testing.T) {
	t.Parallel()
	person := apptest.Owner(t, apptest.REST)
	s := shared{t, person, person.User.Colleague(model.RoleEditor).Client(apptest.REST), "notes", "body", person.Note("notes_create", args{"title": "n", "body": "One\n"}).ID}
	s.read(s.assistant)
	person.Change("notes_update", args{"id": s.id, "project_id": person.NewProject("Private")})
	s.write(person, "Typed\nOne\n")
	person.Change("notes_update", args{"id": s.id, "clear": []string{"project_id"}})
	assert.Equal(t, "Typed\nOne\nTwo\n", s.write(s.assistant, "One\nTwo\n"))

	s.assistant.Change("changes_restore", args{"record_id": s.id, "version": 1})
	assert.Equal(t, "One\n", s.read(person))
	assert.Equal(t, http.StatusBadRequest, s.assistant.Call("changes_restore", args{"record_id": s.id, "version": 3}).Status, "a version that was private")
}

func TestAShorterTextIsNoSignThatAReplyWasRead(t *testing.T) {
	eachText(t, "Meet on Monday at the old mill by the river.", func(t *testing.T, s shared) {
		s.read(s.assistant)
		s.write(s.person, "Meet on Tuesday.")
		for range 2 {
			assert.True(t, s.send(s.assistant, "Meet on Friday.").Refused)
		}
	})
}

func TestNorIsADeletionThatBothMade(t *testing.T) {
	eachText(t, "Top\n\nMiddle\n\nA long old section, which both of them delete\n", func(t *testing.T, s shared) {
		s.read(s.assistant)
		s.write(s.person, "Top\nCode 4711\n\nMiddle\n")
		s.assistant.Change(s.family+"_update", args{"id": s.id, "tags": []string{"a"}})
		assert.Equal(t, "Top\nCode 4711\n\nMiddle\n", s.write(s.assistant, "Top\n\nMiddle\n"))
	})
}

func TestACopyWithOtherLineEndsIsMerged(t *testing.T) {
	eachText(t, "one\r\n\r\ntwo\r\n", func(t *testing.T, s shared) {
		s.read(s.assistant)
		s.write(s.person, "ONE\r\n\r\ntwo\r\n")
		assert.Equal(t, "ONE\r\n\r\nTWO\r\n", s.write(s.assistant, "one\n\nTWO\n"))
	})
}

func TestASectionOrAPropertyThatWasNotSeenIsNotReplaced(t *testing.T) {
	t.Parallel()
	person := apptest.Owner(t, apptest.REST)
	assistant := person.User.Client(apptest.MCP)
	id := assistant.Note("notes_create", args{"title": "Plan", "body": "---\ntags: [a]\nn: 1\n---\n"}).ID
	person.Change("notes_update", args{"id": id, "body": "---\ntags: [a, typed]\nn: 1\n---\n# New\ntyped\n"})
	for _, edit := range []args{{"op": "replace_section", "heading": "New", "text": "x"}, {"op": "set_property", "key": "tags", "text": "[a, b]"}} {
		reply := assistant.Call("notes_edit", args{"id": id, "edits": []args{edit}})
		assert.Equal(t, model.ErrorCodeVersionConflict, apptest.Refusal(t, reply).Error)
	}
	edited := assistant.Note("notes_edit", args{"id": id, "edits": []args{{"op": "set_property", "key": "n", "text": "2"}}})
	assert.Equal(t, "---\ntags: [a, typed]\nn: 2\n---\n# New\ntyped\n", edited.Body)
}

func TestAnExportIsAReadingAndHEADIsNone(t *testing.T) {
	t.Parallel()
	person := apptest.Owner(t, apptest.REST)
	s := shared{t, person, person.User.Client(apptest.REST), "notes", "body", person.Note("notes_create", args{"title": "Plan", "body": "a\n\nb\n"}).ID}
	s.assistant.Export(nil)
	s.write(person, "a typed\n\nb\n")
	poll, err := http.NewRequestWithContext(t.Context(), http.MethodHead, person.URL+"/api/v1/notes/"+s.id.String(), nil)
	require.NoError(t, err)
	poll.Header.Set("Authorization", "Bearer "+s.assistant.Token)
	reply, err := http.DefaultClient.Do(poll)
	require.NoError(t, err)
	require.NoError(t, reply.Body.Close())
	require.Equal(t, `"2"`, reply.Header.Get("ETag"))
	assert.Equal(t, "a typed\n\nc\n", s.write(s.assistant, "a\n\nc\n"))
}

func TestAWriteKeepsTheLinksThatItsOwnRenameRewrote(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	bee := client.Note("notes_create", args{"title": "Bee"}).ID
	s := shared{t, client, client, "notes", "body", client.Note("notes_create", args{"title": "A", "body": "[[Bee]]\n\none\n"}).ID}
	client.Change("notes_update", args{"id": bee, "title": "Wasp"})
	assert.Equal(t, "[[Wasp]]\n\ntwo\n", s.write(client, "[[Bee]]\n\ntwo\n"))
	s.read(client)
	client.Change("notes_update", args{"id": bee, "title": "Ant"})
	assert.Equal(t, "[[Hornet]]\n", s.write(client, "[[Hornet]]\n"))
}
