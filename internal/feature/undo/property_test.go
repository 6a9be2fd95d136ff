package undo_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

// world makes random writes of every kind. Many are refused, which is part of the test.
type world struct {
	*rand.Rand
	t      *testing.T
	client *apptest.Client
	ids    map[string][]any
	// changes are those made so far, in order.
	changes []uuid.UUID
}

func pick[T any](w *world, choices ...T) T { return choices[w.IntN(len(choices))] }

func (w *world) id(kind string) any {
	if len(w.ids[kind]) == 0 {
		return nil
	}
	return pick(w, w.ids[kind]...)
}

func (w *world) title() string { return pick(w, "A", "B", "C", "a", "Plan é", "Index") }

// aliasOf gives no two notes one alias. Undo does not promise which of them a link would go back to.
func (w *world) aliasOf(note any) string {
	return fmt.Sprint("No. ", slices.Index(w.ids["notes_create"], note))
}

func (w *world) text() (text string) {
	for range w.IntN(6) {
		text += pick(w, "# H\n", "## Later\r\n", "word ", "\n", "[["+w.title()+"]] ", "[["+w.title()+"/"+w.title()+"|x]]\n", "[x](../A.md)", "[["+w.aliasOf(w.id("notes_create"))+"]]", "![[f.png]]", "#tag ", "会議")
	}
	return text
}

// some keeps a few of the optional arguments.
func (w *world) some(required, optional args) args {
	for _, name := range slices.Sorted(maps.Keys(optional)) {
		if w.IntN(len(optional)) < 2 {
			required[name] = optional[name]
		}
	}
	return required
}

func (w *world) call() (name string, arguments args) {
	note, task, routine, project := w.id("notes_create"), w.id("tasks_create"), w.id("routines_create"), w.id("create_project")
	noteFields := args{"title": w.title(), "body": w.text(), "parent_id": w.id("notes_create"), "project_id": project, "tags": []string{w.title()}}
	taskFields := args{
		"title": w.title(), "notes": w.text(), "parent_id": w.id("tasks_create"), "project_id": project, "page_id": note, "priority": w.IntN(4),
		"due_on": "2031-03-01", "scheduled_at": pick(w, "2031-02-01", "2031-02-02T09:30"), "repeat": pick(w, "daily", "every month when done"),
	}
	steps := []args{{"title": w.title(), "duration_minutes": 5}, {"title": "last"}}
	settings := args{"password": pick(w, "", "sesame"), "slug": "s" + uuid.NewString(), "expires_at": "2099-01-01T00:00", "display": args{"indexable": w.IntN(2) == 0}}
	calls := []struct {
		weight int
		name   string
		args   args
	}{
		{8, "notes_create", w.some(args{"title": w.title(), "body": w.text()}, noteFields)},
		{10, "notes_update", w.some(args{"id": note}, noteFields)},
		{2, "notes_update", args{"id": note, "clear": []string{pick(w, "parent_id", "project_id", "body", "tags")}}},
		{4, "notes_edit", args{"id": note, "edits": []args{{"op": pick(w, "append", "prepend"), "text": w.text()}, {"op": "set_property", "key": "aliases", "text": w.aliasOf(note)}}}},
		{2, "notes_delete", args{"id": note, "confirm_takedown": true}},
		{3, "notes_publish", w.some(args{"id": note, "confirm": true}, settings)},
		{1, "notes_publication_update", w.some(args{"id": note}, settings)},
		{1, "notes_unpublish", args{"id": note, "confirm_takedown": true}},
		{2, "files_upload", w.some(args{"name": "f.png"}, args{"parent_id": note, "project_id": project})},
		{1, "files_delete", args{"id": w.id("files_upload")}},
		{5, "tasks_create", w.some(args{"title": w.title(), "repeat": pick[any](w, nil, "weekly")}, taskFields)},
		{4, "tasks_update", w.some(args{"id": task}, taskFields)},
		{1, "tasks_update", args{"id": task, "clear": []string{pick(w, "parent_id", "project_id", "repeat", "scheduled_at")}}},
		{1, "tasks_batch", args{"create": []args{{"title": "b"}}, "update": []args{{"id": task, "priority": 2}}, "complete": []any{task}}},
		{5, pick(w, "tasks_complete", "tasks_complete", "tasks_reopen", "tasks_delete"), args{"id": task}},
		{2, "routines_create", w.some(args{"title": w.title()}, args{"steps": steps, "project_id": project})},
		{1, "routines_update", w.some(args{"id": routine}, args{"title": w.title(), "steps": steps[:1], "project_id": project})},
		{5, pick(w, "routines_start", "routines_start", "routines_advance", "routines_advance", "routines_delete"), args{"id": routine}},
		{2, "create_project", args{"name": w.title()}},
		{2, "update_project", w.some(args{"project_id": project}, args{
			"project_name": w.title(), "description": w.text(), "region": "north",
			"status": pick(w, "active", "active", "archived"), "visibility": pick(w, "private", "public"),
		})},
		{2, "changes_undo", args{"id": w.id("changes")}},
	}
	var lots []int
	for i, each := range calls {
		lots = append(lots, slices.Repeat([]int{i}, each.weight)...)
	}
	chosen := calls[pick(w, lots...)]
	return chosen.name, chosen.args
}

func (w *world) write(count int) {
	for len(w.changes) < count {
		name, arguments := w.call()
		reply := w.client.Call(name, arguments)
		require.Less(w.t, reply.Status, http.StatusInternalServerError, "%s %v", name, arguments)
		if reply.ChangeID == uuid.Nil {
			continue
		}
		record := apptest.Decode[args](w.t, reply)
		id := record["id"]
		if name == "create_project" {
			id = record["project_id"]
		}
		w.changes, w.ids[name], w.ids["changes"] = append(w.changes, reply.ChangeID), append(w.ids[name], id), append(w.ids["changes"], reply.ChangeID)
		w.t.Logf("%s %s made %v in %s", name, must(json.Marshal(arguments)), id, reply.ChangeID)
	}
}

var counters = regexp.MustCompile(`"(version|updated_at|outdated|now|starts_at|ends_at)":("[^"]*"|\w+)`)

// A link that several notes answer to may come back to any of them, once two undos have taken them away and back.
var countersAndLinks = regexp.MustCompile(counters.String() + `|"(back)?links":\[[^\]]*\]`)

// state is all that a caller can read, but for what only counts changes or tells the time.
func (w *world) state() []string { return w.stateWithout(counters) }

func (w *world) stateWithout(ignored *regexp.Regexp) (lines []string) {
	read := func(name string, arguments args) args {
		reply := w.client.Call(name, arguments)
		lines = append(lines, regexp.MustCompile(`},{|}]}|\[{`).Split(ignored.ReplaceAllString(string(reply.Body), ""), -1)...)
		return apptest.Decode[args](w.t, reply)
	}
	for _, note := range read("notes_list", args{"limit": 200})["notes"].([]any) {
		read("notes_get", args{"id": note.(args)["id"]})
	}
	for _, page := range read("publications_list", args{"limit": 200})["publications"].([]any) {
		lines = append(lines, apptest.Query[string](w.t, `SELECT concat(body, tags, password_hash) FROM publications WHERE note_id = $1`, page.(args)["id"]))
	}
	for _, name := range []string{"tasks_list", "routines_list", "files_list"} {
		read(name, args{"limit": 200})
	}
	read("get_projects", nil)
	read("agenda", nil)
	read("notes_list", args{"tag": "tag"})
	ordered := len(lines)
	read("search", args{"query": "a b c plan index word h later", "limit": 200})
	slices.Sort(lines[ordered:]) // of equal results, one that has been restored counts as the newer
	return lines
}

var seeds = flag.Uint64("seeds", 4, "how many random worlds each property is tried on")

func eachWorld(t *testing.T, test func(w *world, start []string, since time.Time)) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := &world{Rand: rand.New(rand.NewPCG(seed, 4)), t: t, client: apptest.Owner(t, apptest.REST), ids: map[string][]any{}}
			w.write(20)
			start := w.state()
			w.client, w.changes, w.ids["changes"] = w.client.User.ClientWith(apptest.REST, account.TokenRequest{Name: "assistant"}), nil, nil
			since := time.Now()
			w.write(40)
			test(w, start, since)
		})
	}
}

func TestWritesUndoneInTurnGiveBackTheStart(t *testing.T) {
	eachWorld(t, func(w *world, start []string, _ time.Time) {
		for _, change := range slices.Backward(w.changes) {
			require.Equal(w.t, "[]", string(must(json.Marshal(w.client.Undo(change).Skipped))))
		}
		assert.Equal(w.t, start, w.state())
	})
}

func TestAnActorsWritesUndoneAtOnceGiveBackTheStart(t *testing.T) {
	eachWorld(t, func(w *world, start []string, since time.Time) {
		end, endWithoutLinks := w.state(), w.stateWithout(countersAndLinks)
		w.client = w.client.User.Client(apptest.REST)
		everything := args{"actor": "assistant", "since": since.Format(time.RFC3339Nano), "dry_run": true}
		rehearsal := apptest.Do[model.UndoReport](w.client, "changes_undo", everything)
		require.Equal(w.t, end, w.state(), "a dry run")

		delete(everything, "dry_run")
		report := apptest.Do[model.UndoReport](w.client, "changes_undo", everything)
		assert.Equal(w.t, []any{rehearsal.Undone, rehearsal.Skipped}, []any{report.Undone, report.Skipped})
		if report.SkippedCount == 0 {
			assert.Equal(w.t, start, w.state())
		} else {
			assert.Contains(w.t, string(must(json.Marshal(report.Skipped))), "undo this change by its id", "only exposure stands in the way")
		}
		require.Empty(w.t, w.client.Undo(*report.ChangeID).Skipped)
		assert.Equal(w.t, endWithoutLinks, w.stateWithout(countersAndLinks), "the undo, undone")
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
