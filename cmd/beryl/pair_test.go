//go:build unix

package main

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// pair serves one database from two processes, behind an address that sends requests to each in turn.
func pair(t *testing.T, in *installation, database string) *running {
	var servers [2]*running
	var turn atomic.Int64
	front := apptest.Proxy(t, func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", strings.TrimPrefix(servers[turn.Add(1)%2].url, "http://")
	})
	in.env = append(in.env, "BERYL_DATABASE_URL="+database, "BERYL_BASE_URL="+front)
	one, other := in.launch(), in.launch()
	servers = [2]*running{one(), other()}
	return &running{url: front}
}

func TestTwoProcessesAreOneService(t *testing.T) {
	for _, way := range []string{"direct", "through PgBouncer"} {
		t.Run(way, func(t *testing.T) {
			in, database := install(t), apptest.EmptyDatabase(t)
			pool, err := pgxpool.New(t.Context(), database)
			require.NoError(t, err)
			t.Cleanup(pool.Close)
			if way != "direct" {
				database = apptest.Pooled(t, database)
				in.env = slices.DeleteFunc(in.env, func(setting string) bool { return strings.HasPrefix(setting, "PGOPTIONS=") })
			}
			front := pair(t, in, database)
			client := in.owner(front).Over(apptest.REST)

			readsSeeWrites(t, client)
			keysHold(t, client)
			oauthHolds(t, in, client)
			client.Undo(*client.Import(apptest.Vault{"F/a.md": "[[b.png]]", "b.png": "x"}, nil).ChangeID)
			in.run("backup", filepath.Join(t.TempDir(), "backup.zip"))

			require.Eventually(t, func() bool { return strings.HasPrefix(digests(t, pool)["search_updates"], "0") }, time.Minute, 50*time.Millisecond)
			var packed, users int
			require.NoError(t, pool.QueryRow(t.Context(), `SELECT sum(records), (SELECT count(*) FROM users) FROM search_shelves`).Scan(&packed, &users))
			assert.Equal(t, []int{apptest.Do[model.NoteList](client, "notes_list", nil).Count, 1}, []int{packed, users}, "the packing and the first run happen once")

			in.run("token", "revoke", regexp.MustCompile(`(\S+) +mcp\.json`).FindStringSubmatch(in.run("token", "list", "--user", "owner@localhost"))[1])
			for range 2 {
				client.Refuses(model.ErrorCodeUnauthorized, "", "notes_list", nil)
			}
		})
	}
}

func TestTwoProcessesOnADataFolderTakeOneDailyBackup(t *testing.T) {
	in := install(t)
	one, other := in.launch("--metrics-listen", "127.0.0.1:0"), in.launch("--metrics-listen", "127.0.0.1:0")
	servers := []*running{one(), other()}
	require.Eventually(t, func() bool {
		return strings.Contains(servers[0].metrics(t)+servers[1].metrics(t), `beryl_chores_total{failed="false",name="take the daily backup"} 1`)
	}, time.Minute, 50*time.Millisecond)
	backups, err := filepath.Glob(filepath.Join(in.data, "backups", "daily-*"))
	require.NoError(t, err)
	assert.Len(t, backups, 1)
}

func readsSeeWrites(t *testing.T, client *apptest.Client) {
	tools := client.Over(apptest.MCP)
	for n := range 10 {
		note := tools.Note("notes_create", args{"title": "n", "body": apptest.RareWord(n)})
		assert.Equal(t, note.ID, apptest.Do[model.SearchResults](client, "search", args{"query": apptest.RareWord(n)}).Results[0].ID)
		client.Note("notes_update", args{"id": note.ID, "title": "renamed"})
		assert.Equal(t, "renamed", tools.Note("notes_get", args{"id": note.ID}).Title)
	}
}

func keysHold(t *testing.T, client *apptest.Client) {
	keyed := client.Over(apptest.REST)
	keyed.Key = "one key"
	var retries sync.WaitGroup
	for range 8 {
		retries.Go(func() { assert.False(t, keyed.Call("notes_create", args{"title": "once"}).Refused) })
	}
	retries.Wait()
	assert.Equal(t, 1, apptest.Do[model.NoteList](client, "notes_list", args{"title": "once"}).Count)
}

func oauthHolds(t *testing.T, in *installation, client *apptest.Client) {
	person := client.Visitor()
	person.Post(in.run("user", "link", "owner@localhost"), url.Values{"email": {"owner@localhost"}, "password": {apptest.Password}, "timezone": {"UTC"}})
	registered := apptest.Decode[map[string]any](t, client.Send(http.MethodPost, "/oauth/register", strings.NewReader(`{"redirect_uris": ["http://localhost:1/cb"]}`)))
	config := oauth2.Config{
		ClientID: registered["client_id"].(string),
		Endpoint: oauth2.Endpoint{AuthURL: client.URL + "/oauth/authorize", TokenURL: client.URL + "/oauth/token", AuthStyle: oauth2.AuthStyleInParams},
	}
	verifier := oauth2.GenerateVerifier()
	code := person.Allow(config.AuthCodeURL("state", oauth2.S256ChallengeOption(verifier))).Query().Get("code")
	first, err := config.Exchange(t.Context(), code, oauth2.VerifierOption(verifier))
	require.NoError(t, err)
	second, err := config.TokenSource(t.Context(), &oauth2.Token{RefreshToken: first.RefreshToken}).Token()
	require.NoError(t, err)
	statuses := func() (both []int) {
		for range 2 {
			ping := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`)
			both = append(both, apptest.NewClient(t, apptest.REST, client.URL, second.AccessToken, "").Send(http.MethodPost, "/mcp", ping).Status)
		}
		return both
	}
	assert.Equal(t, []int{http.StatusOK, http.StatusOK}, statuses())
	_, err = config.Exchange(t.Context(), code, oauth2.VerifierOption(verifier))
	assert.ErrorContains(t, err, "used already")
	assert.Equal(t, []int{http.StatusUnauthorized, http.StatusUnauthorized}, statuses())
}
