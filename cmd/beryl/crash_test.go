//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// writers make notes at whichever server is up, and keep those that it acknowledges.
type writers struct {
	url          atomic.Pointer[string]
	lock         sync.Mutex
	acknowledged []model.Note
	stop         func()
}

func (w *writers) count() int {
	w.lock.Lock()
	defer w.lock.Unlock()
	return len(w.acknowledged)
}

// write makes a note with a word of its own, and then adds another.
func (w *writers) write(ctx context.Context, token string, n int) {
	if note := w.post(ctx, token, "", fmt.Sprintf(`{"title": "Entry", "body": "[[Log]] %s"}`, apptest.RareWord(2*n))); note != nil {
		w.post(ctx, token, "/"+note.ID.String()+"/edit", fmt.Sprintf(`{"edits": [{"op": "append", "text": %q}]}`, apptest.RareWord(2*n+1)))
	}
}

func (w *writers) post(ctx context.Context, token, path, body string) *model.Note {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, *w.url.Load()+"/api/v1/notes"+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		defer response.Body.Close()
	}
	var note model.Note
	if err != nil || response.StatusCode > http.StatusCreated || json.NewDecoder(response.Body).Decode(&note) != nil {
		time.Sleep(10 * time.Millisecond)
		return nil
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	w.acknowledged = append(w.acknowledged, note)
	return &note
}

func startWriters(t *testing.T, url, token string) *writers {
	w := &writers{}
	w.url.Store(&url)
	ctx, stop := context.WithCancel(t.Context())
	var all sync.WaitGroup
	var sent atomic.Int64
	for range 4 {
		all.Go(func() {
			for ctx.Err() == nil {
				w.write(ctx, token, int(sent.Add(1)))
			}
		})
	}
	w.stop = func() { stop(); all.Wait() }
	return w
}

// goOn waits for some more writes to be acknowledged.
func (w *writers) goOn(t *testing.T) {
	before := w.count()
	require.Eventually(t, func() bool { return w.count() > before+16 }, time.Minute, time.Millisecond)
}

func (w *writers) stopAndCheck(t *testing.T, client *apptest.Client) {
	w.stop()
	for _, note := range w.acknowledged {
		stored, words := client.Note("notes_get", args{"id": note.ID}), strings.Fields(note.Body)
		require.Contains(t, stored.Body, note.Body)
		require.Len(t, stored.Links, 1)
		require.Equal(t, stored.Version, apptest.Do[model.ChangeList](client, "changes_list", args{"record_id": note.ID}).Count)
		require.Equal(t, note.ID, apptest.Do[model.SearchResults](client, "search", args{"query": words[len(words)-1]}).Results[0].ID)
	}
}

// survives has crash strike twenty times while writes are under way. crash returns the server that is up afterwards.
func survives(t *testing.T, in *installation, crash func(*running) *running) {
	server := in.serve("--rate-limit", "0")
	w := startWriters(t, server.url, in.owner(server).Token)
	for range 20 {
		w.goOn(t)
		server = crash(server)
		w.url.Store(&server.url)
	}
	w.goOn(t)
	w.stopAndCheck(t, in.owner(server).Over(apptest.REST))
	assertWhole(t, in.database())
}

// assertWhole holds the notes, their history and the search index against each other.
func assertWhole(t *testing.T, pool *pgxpool.Pool) {
	var counts []int
	require.NoError(t, pool.QueryRow(t.Context(), `SELECT ARRAY[(SELECT count(*) FROM notes), (SELECT count(*) FROM search_documents),
		(SELECT coalesce(sum(records), 0) FROM search_shelves) + (SELECT coalesce(sum(records), 0) FROM search_updates),
		(SELECT count(*) FROM change_records WHERE kind = 'note') - (SELECT sum(version - 1) FROM notes)]::integer[]`).Scan(&counts))
	assert.Greater(t, counts[0], 9)
	assert.Len(t, slices.Compact(slices.Clone(counts)), 1, "%v", counts)
}

func TestKillingBerylLosesNoAcknowledgedWrite(t *testing.T) {
	in := install(t)
	survives(t, in, func(server *running) *running {
		require.Error(t, server.end(syscall.SIGKILL))
		return in.serve("--rate-limit", "0")
	})
}

func TestKillingPostgresLosesNoAcknowledgedWrite(t *testing.T) {
	in := install(t)
	var only *running
	survives(t, in, func(server *running) *running {
		apptest.KillPostgres(t, in.data)
		only = server
		return server
	})
	require.NoError(t, only.end(syscall.SIGTERM))
	assert.Contains(t, <-only.log, "PostgreSQL has stopped")
}

func TestTerminationLetsACallFinish(t *testing.T) {
	in := install(t)
	server := in.serve()
	client, pool := in.owner(server).Over(apptest.REST), in.database()
	note := client.Note("notes_create", args{"title": "n"})
	blocker, err := pool.Begin(t.Context())
	require.NoError(t, err)
	_, err = blocker.Exec(t.Context(), `SELECT FROM notes FOR UPDATE`)
	require.NoError(t, err)

	replies := make(chan apptest.Reply, 1)
	go func() { replies <- client.Call("notes_update", args{"id": note.ID, "body": "in time"}) }()
	require.Eventually(t, func() (waits bool) {
		return pool.QueryRow(t.Context(), `SELECT bool_or(NOT granted) FROM pg_locks`).Scan(&waits) == nil && waits
	}, time.Minute, time.Millisecond)
	require.NoError(t, server.Process.Signal(syscall.SIGTERM))
	require.Eventually(t, func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(server.url, "http://"))
		return err != nil || conn.Close() != nil
	}, time.Minute, time.Millisecond)

	require.NoError(t, blocker.Rollback(t.Context()))
	assert.Equal(t, "in time", apptest.Decode[model.Note](t, <-replies).Body)
	assert.NoError(t, server.Wait())
}
