package meaning_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/op/meaning"
	"beryl/internal/serve/embedding"
	"beryl/internal/serve/server"
)

// The tests share a database and each has a worker, so they run one at a time.
func TestMain(m *testing.M) { apptest.Main(m) }

func found(client *apptest.Client, query string) (titles []string) {
	for _, result := range apptest.Do[model.SearchResults](client, "search", apptest.Args{"query": query}).Results {
		titles = append(titles, result.Title)
	}
	return titles
}

var home = apptest.Vault{
	"Shop terms.md": "## Shipping\nParcels leave the warehouse on Mondays.\n## Refund policy\nPurchases are reimbursed within thirty days of the order.",
	"Dog.md":        "Rex needs his rabies vaccination at the vet in spring.", "Cat.md": "The kitten is due for her shots at the animal clinic.",
	"Loaf.md": "Knead the dough and bake it for forty minutes.", "Квартира.md": "Оплатить счёт за свет и воду.",
}

func withHome(app *apptest.App) *apptest.Client {
	client := app.NewUser("UTC").Client(apptest.MCP)
	client.Import(home, nil)
	client.AwaitMeaning()
	return client
}

func TestVectorsMatchTheReferences(t *testing.T) {
	loaded := apptest.Model(t)
	// The first numbers that the Python package sentence-transformers gives. Rounding to 16 bits moves them a little.
	for text, want := range map[string][]float32{
		"Can I get my money back?":                        {-0.05283, 0.04011, -0.02578, -0.00310, -0.02725, -0.00339, 0.05669, -0.04474},
		"Café naïve — 東京, C++ & unbelievably_long 3.14 🙂": {0.01883, 0.03448, 0.08119, -0.01427, -0.01129, -0.01037, 0.00303, -0.01024},
		strings.Repeat("The tide comes in. ", 80):         {-0.07205, 0.00061, 0.01160, -0.05640, -0.09409, -0.02880, -0.02586, 0.00386},
	} {
		vectors, err := loaded.Embed(t.Context(), []string{text})
		require.NoError(t, err)
		assert.InDeltaSlice(t, want, vectors[0][:len(want)], 0.0005, "%.40s", text)
	}
}

func TestAQuestionFindsANoteThatHasNoneOfItsWords(t *testing.T) {
	client := withHome(apptest.StartWithModel(t))
	best := apptest.Do[model.SearchResults](client, "search", apptest.Args{"query": "Can I get my money back?"}).Results[0]
	assert.Equal(t, []string{"Shop terms", "Refund policy"}, []string{best.Title, *best.Heading})
	assert.Contains(t, best.Snippet, "reimbursed")

	assert.Equal(t, []string{"Cat"}, found(client, "immunization for a pet -rabies"))
	assert.Equal(t, []string{"Dog"}, found(client, `pet immunization "in spring"`))
	assert.Equal(t, []string{"Квартира"}, found(client, "счёт за газ"))
	for _, nonsense := range []string{"xqzvw plmkt ghrrb", "volcanic geology of the moon", "погода завтра утром", "wife"} {
		assert.Empty(t, found(client, nonsense), nonsense)
	}
	client.Task("tasks_create", apptest.Args{"title": "Can I get my money back?"})
	assert.Equal(t, "Can I get my money back?", found(client, "Can I get my money back?")[0], "a title comes first, and at once")

	client.Note("notes_create", apptest.Args{"title": "Comprar luces"})
	assert.Contains(t, found(client, "luz"), "Comprar luces", "the model's words do not stand in the way of another language's")

	dog := apptest.Do[model.NoteList](client, "notes_list", apptest.Args{"title": "Dog"}).Notes[0].ID
	assert.Equal(t, "Cat", apptest.Do[model.SearchResults](client, "notes_related", apptest.Args{"id": dog}).Results[0].Title)
	assert.Regexp(t, `(?s)Related.*Cat`, client.SignIn().Read(client.URL+"/notes/"+dog.String()+"/backlinks"))
}

func TestWhatIsHiddenChangesNoResult(t *testing.T) {
	owner := withHome(apptest.StartWithModel(t))
	colleague, project := owner.User.Colleague(model.RoleOwner).Client(apptest.REST), owner.NewProject("hidden")
	answer := func() string {
		return string(colleague.Call("search", apptest.Args{"query": "when is the pet immunization"}).Body)
	}
	before := answer()
	for range 120 {
		owner.Change("notes_create", apptest.Args{"title": "Pet immunization", "project_id": project})
	}
	assert.Equal(t, before, answer())
	moved := owner.Note("notes_create", apptest.Args{"title": "Puppy vaccines"}).ID
	owner.AwaitMeaning()
	assert.Contains(t, answer(), "Puppy")
	owner.Change("notes_update", apptest.Args{"id": moved, "project_id": project})
	assert.Equal(t, before, answer())
}

func TestAnotherModelRebuildsAndIsSentOnlyWhatChanges(t *testing.T) {
	loaded := apptest.Model(t)
	var sent atomic.Pointer[[]string]
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked struct{ Input []string }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&asked))
		assert.Equal(t, "/v1/embeddings Bearer key", r.URL.Path+" "+r.Header.Get("Authorization"))
		if sent.Store(&asked.Input); strings.Contains(asked.Input[0], "Refused") {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		vectors, _ := loaded.Embed(r.Context(), asked.Input)
		var data []any
		for i, vector := range vectors {
			data = append(data, apptest.Args{"index": i, "embedding": vector})
		}
		assert.NoError(t, json.NewEncoder(w).Encode(apptest.Args{"data": data}))
	}))
	defer endpoint.Close()

	first, stop := meaning.Start(t.Context(), apptest.Database(), func(context.Context, func(string)) (meaning.Model, error) { return loaded, nil })
	before := withHome(apptest.StartWith(t, server.Options{Meaning: first}))
	stop()
	app := apptest.StartWithSource(t, embedding.Remote{URL: endpoint.URL + "/v1", Model: "other", Key: "key"}.Source)
	client := apptest.NewClient(t, apptest.REST, app.URL, before.Token, before.Workspace)
	require.Eventually(t, func() bool {
		return apptest.Query[int](t, `SELECT count(*) FROM search_documents WHERE changed_at IS NOT NULL`) == 0
	}, time.Minute, 20*time.Millisecond)
	assert.Equal(t, "Shop terms", found(client, "Can I get my money back?")[0])

	terms := apptest.Do[model.NoteList](client, "notes_list", apptest.Args{"title": "Shop terms"}).Notes[0].ID
	client.Change("notes_edit", apptest.Args{"id": terms, "edits": []apptest.Args{{"op": "replace", "old_text": "Mondays", "text": "Fridays"}}})
	client.AwaitMeaning()
	assert.Equal(t, []string{"Shop terms: Shipping Parcels leave the warehouse on Fridays."}, *sent.Load())

	client.Change("notes_create", apptest.Args{"title": "Refused"})
	client.AwaitMeaning()

	endpoint.Close()
	assert.Equal(t, []string{"Loaf"}, found(client, "knead some soft dough"), "words still find")
}

func TestADownloadWithAnotherChecksumIsNotKept(t *testing.T) {
	hub, folder := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) })), t.TempDir()
	defer hub.Close()
	index, stop := meaning.Start(t.Context(), apptest.Database(), embedding.Downloaded(hub.URL, folder))
	defer stop()
	require.Eventually(t, func() bool { return strings.Contains(index.Absence(), "could not be loaded") }, time.Minute, 10*time.Millisecond)
	assert.Empty(t, apptest.ReadVault(t, os.DirFS(folder)))

	client := apptest.StartWith(t, server.Options{Meaning: index}).NewUser("UTC").Client(apptest.REST)
	client.Import(home, nil)
	assert.Equal(t, []string{"Loaf"}, found(client, "dough"))
	assert.Contains(t, client.SignIn().Read(client.URL+"/search?query=dough"), "by words alone")
}
