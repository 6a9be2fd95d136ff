package search_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/record/search"
)

func pack(t *testing.T) { require.NoError(t, search.Pack(t.Context(), apptest.Database())) }

// everyPage returns the ids of all results of a search or a list, in order.
func everyPage(client *apptest.Client, name, query string) (ids []uuid.UUID) {
	for asked := (args{"query": query, "limit": 200}); ; {
		page := apptest.Do[struct {
			Results, Notes []struct{ ID uuid.UUID }
			NextCursor     *string `json:"next_cursor"`
		}](client, name, asked)
		for _, found := range slices.Concat(page.Results, page.Notes) {
			ids = append(ids, found.ID)
		}
		if page.NextCursor == nil {
			return ids
		}
		asked["cursor"] = *page.NextCursor
	}
}

func TestTheIndexFollowsAnySequenceOfWrites(t *testing.T) {
	t.Parallel()
	client, random := apptest.Owner(t, apptest.REST), rand.New(rand.NewPCG(1, 2))
	vocabulary, project := strings.Fields("alpha bravo charlie delta echo"), client.NewProject("p")
	narrowed := client.User.ClientWith(apptest.REST, account.TokenRequest{Projects: []uuid.UUID{project}})
	notes, ids := map[uuid.UUID]model.Note{}, []uuid.UUID{}
	for range 60 {
		words := []string{"text"}
		for range random.IntN(6) {
			words = append(words, vocabulary[random.IntN(len(vocabulary))])
		}
		write := args{"title": "n", "body": strings.Join(words, " "), "project_id": project}
		if len(ids) < 4 {
			note := client.Note("notes_create", write)
			notes[note.ID], ids = note, append(ids, note.ID)
		} else if id := ids[random.IntN(len(ids))]; random.IntN(8) == 0 {
			client.Change("notes_delete", args{"id": id})
			delete(notes, id)
			ids = slices.DeleteFunc(ids, func(other uuid.UUID) bool { return other == id })
		} else {
			if write["id"] = id; random.IntN(2) == 0 {
				write["project_id"], write["clear"] = nil, []string{"project_id"}
			}
			notes[id] = client.Note("notes_update", write)
		}

		phrase := vocabulary[random.IntN(len(vocabulary))] + " " + vocabulary[random.IntN(len(vocabulary))]
		for reader, sought := range map[*apptest.Client]string{client: phrase, narrowed: phrase[:4]} {
			var want []uuid.UUID
			for id, note := range notes {
				if strings.Contains(note.Body, sought) && (reader == client || note.ProjectID != nil) {
					want = append(want, id)
				}
			}
			if reader == client {
				sought = `"` + sought + `"`
			}
			require.ElementsMatch(t, want, everyPage(reader, "search", sought), sought)
		}
		if random.IntN(3) == 0 {
			before := everyPage(client, "search", phrase)
			pack(t)
			require.Equal(t, before, everyPage(client, "search", phrase), "packing changes no result")
		}
	}
}

func TestNoMatchIsLostAmongMany(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	project := client.NewProject("small")
	both := client.Note("notes_create", args{"title": "n", "body": "left right " + strings.Repeat("filler ", 500), "project_id": project}).ID
	var (
		writers sync.WaitGroup
		notes   [1100]uuid.UUID
	)
	for writer := range 4 {
		writers.Go(func() {
			for i := writer; i < len(notes); i += 4 {
				notes[i] = client.Note("notes_create", args{"title": "n", "body": "filler " + []string{"left left", "right right"}[i%2]}).ID
			}
		})
	}
	writers.Wait()
	pack(t)
	assert.Greater(t, apptest.Query[int](t, `SELECT count(*) FROM search_blocks WHERE workspace_id = $1 AND term = 'filler'`, client.User.Workspace), 3)
	for _, edited := range []int{0, 500, 1099} { // in the first block, a middle one and the last
		client.Change("notes_update", args{"id": notes[edited], "body": "nothing"})
	}
	pack(t)

	assert.Equal(t, both, everyPage(client, "search", "right left")[0])
	assert.Equal(t, []uuid.UUID{both}, everyPage(client, "notes_list", "right left"))
	assert.Equal(t, []uuid.UUID{both}, everyPage(client.User.ClientWith(apptest.REST, account.TokenRequest{Projects: []uuid.UUID{project}}), "search", "filler"))
	inOrder := everyPage(client, "notes_list", "filler")
	assert.Equal(t, slices.DeleteFunc(everyPage(client, "notes_list", ""), func(id uuid.UUID) bool { return id == notes[0] || id == notes[500] || id == notes[1099] }), inOrder)
	assert.ElementsMatch(t, inOrder, everyPage(client, "search", "filler"))
}

// These two run alone, since the first needs the packer held off and the second clears every workspace's index.

func TestAnEditStoresOnlyTheTermsThatChanged(t *testing.T) {
	client, body := apptest.Owner(t, apptest.REST), apptest.NewLanguage(1).Sentence(3000)
	note := client.Note("notes_create", args{"title": "n", "body": body}).ID
	pack(t)
	require.NoError(t, op.Administer(t.Context(), apptest.Database(), "test", func(admin *op.Admin) error {
		require.NoError(t, op.LockSearchIndex.Take(t.Context(), admin.DB, client.User.Workspace))
		client.Change("notes_update", args{"id": note, "body": "novel " + body})
		assert.Less(t, apptest.Query[int](t, `SELECT sum(length(lost) + length(gained)) FROM search_updates WHERE workspace_id = $1`, client.User.Workspace), 20)
		assert.Equal(t, []uuid.UUID{note}, everyPage(client, "search", "novel"))
		return nil
	}))
}

func TestAnotherAnalysersIndexIsRebuilt(t *testing.T) {
	client := apptest.Owner(t, apptest.REST)
	project := apptest.Do[model.Project](client, "create_project", args{"name": "Kiwi", "description": "kiwi farm"}).ProjectID
	client.Note("notes_create", args{"title": "n", "body": "---\naliases: Kiwi\n---\n#fruit", "project_id": project})
	client.Task("tasks_create", args{"title": "t", "notes": "kiwi", "tags": []string{"kiwi"}})
	client.Change("routines_create", args{"title": "r", "steps": []args{{"title": "peel"}, {"title": "the kiwi"}}})
	client.Change("tasks_delete", args{"id": client.Task("tasks_create", args{"title": "kiwi"}).ID})
	stored := func() []string {
		return apptest.Query[[]string](t, `SELECT ARRAY(SELECT concat(record_id, project_id, length, terms) FROM search_documents WHERE workspace_id = $1 ORDER BY record_id)`, client.User.Workspace)
	}
	documents, results, rebuilds := stored(), everyPage(client, "search", "kiwi"), 0
	require.Len(t, results, 4)

	_, err := apptest.Database().Exec(t.Context(), `UPDATE search_analyser SET fingerprint = 'another'; DELETE FROM search_blocks; DELETE FROM search_updates`)
	require.NoError(t, err)
	for range 2 {
		require.NoError(t, search.RebuildIfStale(t.Context(), apptest.Database(), func() { rebuilds++ }))
	}
	assert.Equal(t, []any{1, documents, results}, []any{rebuilds, stored(), everyPage(client, "search", "kiwi")})
}
