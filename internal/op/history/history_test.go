package history_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/secret"
	"beryl/internal/op/history"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func entriesOf(t *testing.T, record uuid.UUID) []history.Entry {
	return apptest.Query[[]history.Entry](t, `SELECT jsonb_agg(r ORDER BY version) FROM change_records r WHERE record_id = $1`, record)
}

func apply(t *testing.T, text string, edits []history.Edit) string {
	for _, edit := range slices.Backward(edits) {
		require.Equal(t, edit.Old, text[edit.At:edit.At+len(edit.Old)])
		require.True(t, utf8.ValidString(edit.Old) && utf8.ValidString(edit.New), "an edit splits a character")
		text = text[:edit.At] + edit.New + text[edit.At+len(edit.Old):]
	}
	return text
}

func TestAWriteRecordsWhoChangedWhichFields(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	colleague := client.User.Colleague(model.RoleEditor).Client(apptest.REST)
	long := strings.Repeat("a long line ", 10_000)
	note := client.Note("notes_create", args{"title": "Old", "body": long + "cat" + long, "tags": []string{"kept"}})
	colleague.Note("notes_update", args{"id": note.ID, "title": "New", "body": long + "dog" + long, "tags": []string{"kept"}})

	entries := entriesOf(t, note.ID)
	require.Len(t, entries, 2)
	assert.Equal(t, history.Entry{Position: 1, Kind: model.KindNote, RecordID: note.ID, Version: 2, Fields: map[string]history.Change{
		"title": {From: "Old", To: "New"},
		"body":  {Edits: []history.Edit{{At: len(long), Old: "cat", New: "dog", Line: 1, Lead: "…" + long[len(long)-80:], Tail: long[:80] + "…"}}},
	}}, entries[1])

	assert.Equal(t, []string{"notes_update", colleague.User.Email}, apptest.Query[[]string](t, `
		SELECT ARRAY[c.operation, u.email] FROM change_records r
		JOIN changes c ON c.id = r.change_id JOIN users u ON u.id = c.user_id JOIN tokens k ON k.id = c.token_id
		WHERE r.record_id = $1 AND r.version = 2 AND k.secret_hash = $2`, note.ID, secret.Hash(colleague.Token)))
}

func TestAMoveLeavesEarlierHistoryBehind(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	project := client.NewProject("p")
	parent := client.Task("tasks_create", args{"title": "parent", "project_id": project})
	child := client.Task("tasks_create", args{"title": "child", "parent_id": parent.ID})
	client.Task("tasks_update", args{"id": parent.ID, "clear": []string{"project_id"}})

	entries := entriesOf(t, child.ID)
	assert.Equal(t, []*uuid.UUID{&project, nil}, []*uuid.UUID{entries[0].ProjectID, entries[1].ProjectID})
	assert.Equal(t, map[string]history.Change{"project_id": {From: project.String()}}, entries[1].Fields)
}

func TestHistoryHoldsNoToken(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	recorded := apptest.Query[string](t, `SELECT fields::text FROM change_records WHERE workspace_id = $1 AND kind = 'token'`, client.User.Workspace)
	assert.Contains(t, recorded, "read:notes")
	assert.NotContains(t, recorded, client.Token)
	assert.NotContains(t, recorded, "hash")
}

func TestAWriteFailsIfItsHistoryCannotBeKept(t *testing.T) {
	client := apptest.Owner(t, apptest.MCP)
	_, err := apptest.Database().Exec(t.Context(),
		`ALTER TABLE change_records ADD CHECK (fields -> 'title' ->> 'to' <> 'unrecordable') NOT VALID`)
	require.NoError(t, err)

	refusal := client.Refuses(model.ErrorCodeInternal, "", "notes_create", args{"title": "unrecordable"})
	assert.NotContains(t, refusal.Message, "change_records")
	assert.Zero(t, apptest.Do[model.NoteList](client, "notes_list", nil).Count)
}

func TestConcurrentEditsLeaveAnUnbrokenHistory(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	note := client.Note("notes_create", args{"title": "n"})
	var edits sync.WaitGroup
	for i := range 16 {
		edits.Go(func() { client.Note("notes_update", args{"id": note.ID, "body": strings.Repeat("line [[n]]\n", i+1)}) })
	}
	edits.Wait()

	text := ""
	for i, entry := range entriesOf(t, note.ID) {
		require.Equal(t, i+1, entry.Version)
		text = apply(t, text, entry.Fields["body"].Edits)
	}
	final := client.Note("notes_get", args{"id": note.ID})
	assert.Equal(t, []any{17, text}, []any{final.Version, final.Body})
}

func TestADeltaTurnsOneTextIntoTheOther(t *testing.T) {
	t.Parallel()
	random, pieces := rand.New(rand.NewPCG(3, 4)), []string{"a", "b", "é", "è", "会", "😀", "😁", "\n", "\n", "\r\n", " "}
	text := func() (built string) {
		for range random.IntN(30) {
			built += pieces[random.IntN(len(pieces))]
		}
		return built
	}
	for range 2000 {
		common := text()
		before, after := text()+common+text(), text()+common+text()
		stored, err := json.Marshal(history.Diff(history.Fields{"body": new(history.Text(before))}, history.Fields{"body": new(history.Text(after))}))
		require.NoError(t, err)
		var changes map[string]history.Change
		require.NoError(t, json.Unmarshal(stored, &changes))
		require.Equal(t, after, apply(t, before, changes["body"].Edits))
	}
}

// appendLines returns the bytes of history that some one-line appends to a 200 KB note add, before compression.
func appendLines(t testing.TB, client *apptest.Client, count int) int {
	note := client.Note("notes_create", args{"title": "n", "body": strings.Repeat("a line of a long note, forty bytes long\n", 5000)})
	for i := range count {
		client.Change("notes_edit", args{"id": note.ID, "edits": []args{{"op": "append", "text": fmt.Sprint("- entry ", i)}}})
	}
	return apptest.Query[int](t, `SELECT sum(length(r::text) + length(c::text)) FROM change_records r JOIN changes c ON c.id = r.change_id
		WHERE r.record_id = $1 AND r.version > 1`, note.ID)
}

func TestHistoryGrowsWithTheEdits(t *testing.T) {
	t.Parallel()
	const appends, mostForThousand = 40, 1 << 20
	assert.Less(t, appendLines(t, apptest.Owner(t, apptest.REST), appends), mostForThousand*appends/1000)
}

func BenchmarkThousandAppends(b *testing.B) {
	client := apptest.Owner(b, apptest.REST)
	size := func() int {
		return apptest.Query[int](b, `SELECT pg_total_relation_size('changes') + pg_total_relation_size('change_records')`)
	}
	for b.Loop() {
		before := size()
		appendLines(b, client, 1000)
		b.ReportMetric(float64(size()-before), "history-bytes")
	}
}
