package server_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

type args = apptest.Args

func isUnavailable(t *testing.T, reply apptest.Reply, reason string) {
	t.Helper()
	assert.Equal(t, []any{http.StatusServiceUnavailable, "1"}, []any{reply.Status, reply.Header.Get("Retry-After")})
	assert.Contains(t, string(reply.Body), reason)
}

func recovers(t *testing.T, client *apptest.Client) {
	t.Helper()
	require.Eventually(t, func() bool { return !client.Call("notes_create", args{"title": "after"}).Refused }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, http.StatusOK, client.Send(http.MethodGet, "/readyz", nil).Status)
}

func TestWhileTheDatabaseIsAwayCallsAreRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	app, wire := apptest.StartWired(t, 4)
	client := app.NewUser("UTC").Client(apptest.REST)
	person := client.SignIn()

	mend := wire.Cut()
	for range 5 { // past the connections that were open
		isUnavailable(t, client.Call("notes_create", args{"title": "n"}), "database is not available")
	}
	isUnavailable(t, client.Send(http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`)), "database is not available")
	isUnavailable(t, client.Send(http.MethodGet, "/readyz", nil), "database is not available")
	assert.Equal(t, http.StatusOK, client.Send(http.MethodGet, "/healthz", nil).Status)
	isUnavailable(t, person.Get(app.URL+"/notes"), "database is not available")
	isUnavailable(t, person.Get(app.URL+"/p/any"), "cannot be shown just now")
	mend()
	recovers(t, client)

	thaw := wire.Freeze()
	var calls sync.WaitGroup
	calls.Go(func() { assert.Equal(t, http.StatusServiceUnavailable, person.Get(app.URL+"/p/any").Status) })
	calls.Go(func() { isUnavailable(t, client.Call("notes_list", nil), "not answering") })
	calls.Wait()
	thaw()
	recovers(t, client)
}

func TestATransactionIsCutOffOnlyIfTheDatabaseIsSilent(t *testing.T) {
	t.Parallel()
	app, wire := apptest.StartWired(t, 2)
	client, other := app.NewUser("UTC").Client(apptest.REST), app.NewUser("UTC").Client(apptest.REST) // one alone cannot fill the pool
	notes := []uuid.UUID{client.Note("notes_create", args{"title": "n"}).ID, other.Note("notes_create", args{"title": "n"}).ID}
	holder, err := apptest.Database().Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = holder.Rollback(t.Context()) }()
	_, err = holder.Exec(t.Context(), `SELECT FROM notes WHERE id = ANY ($1) FOR UPDATE`, notes)
	require.NoError(t, err)

	replies := make(chan apptest.Reply, len(notes))
	for i, caller := range []*apptest.Client{client, other} {
		go func() { replies <- caller.Call("notes_update", args{"id": notes[i], "tags": []string{"changed"}}) }()
	}
	require.Eventually(t, func() bool {
		const waiting = `SELECT count(*) FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))`
		return apptest.Query[int](t, waiting, holder.Conn().PgConn().PID()) == len(notes)
	}, time.Minute, 10*time.Millisecond)
	require.NoError(t, wire.Database.HangUpIfSilent(t.Context()))
	assert.Empty(t, replies, "a full pool is no silence")

	thaw := wire.Freeze()
	require.NoError(t, holder.Rollback(t.Context()))
	require.Error(t, wire.Database.HangUpIfSilent(t.Context()))
	for range notes {
		isUnavailable(t, <-replies, "database is not available")
	}
	thaw()
	recovers(t, client)
	assert.Zero(t, apptest.Do[model.NoteList](client, "notes_list", args{"tag": "changed"}).Count)
}

func TestOneSilentConnectionIsEndedAndFreesItsLocks(t *testing.T) {
	t.Parallel()
	app, wire := apptest.StartWired(t, 4)
	client := app.NewUser("UTC").Client(apptest.REST)
	note := client.Note("notes_create", args{"title": "n"}).ID
	wire.Database.Reset() // a new connection sends its COMMIT as text
	wire.LoseCommit()
	replies := make(chan apptest.Reply, 1)
	go func() { replies <- client.Call("notes_update", args{"id": note, "body": "lost"}) }()
	require.Eventually(t, func() bool {
		return assert.NoError(t, wire.Database.HangUpOnLost(t.Context(), time.Second)) && len(replies) > 0
	}, time.Minute, 100*time.Millisecond)
	isUnavailable(t, <-replies, "database is not available")
	assert.Equal(t, 2, client.Note("notes_update", args{"id": note, "body": "kept"}).Version)

	slow := make(chan error, 1)
	go func() { _, err := wire.Database.Exec(t.Context(), `SELECT pg_sleep(1.5)`); slow <- err }()
	require.Eventually(t, func() bool { return wire.Database.HangUpOnLost(t.Context(), time.Second) == nil && len(slow) > 0 }, time.Minute, 100*time.Millisecond)
	assert.NoError(t, <-slow, "a slow statement is no silence")
}

// A test cannot fill a disk, so a trigger raises what PostgreSQL does then.
func TestAFullDiskRefusesWritesAndNotReads(t *testing.T) {
	client := apptest.Owner(t, apptest.REST)
	_, err := apptest.Database().Exec(t.Context(), `
		CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
		CREATE TRIGGER no_space BEFORE INSERT ON change_records EXECUTE FUNCTION no_space()`)
	require.NoError(t, err)
	isUnavailable(t, client.Call("notes_create", args{"title": "n"}), "disk is full")
	assert.Zero(t, apptest.Do[model.NoteList](client, "notes_list", nil).Count)

	_, err = apptest.Database().Exec(t.Context(), `DROP FUNCTION no_space CASCADE`)
	require.NoError(t, err)
	recovers(t, client)
}

func TestOverloadIsShed(t *testing.T) {
	t.Parallel()
	const calls = 400
	app, wire := apptest.StartWired(t, 2)
	client := app.NewUser("UTC").Client(apptest.REST)
	var held []*pgxpool.Conn
	for range 2 {
		conn, err := wire.Database.Acquire(t.Context())
		require.NoError(t, err)
		held = append(held, conn)
	}
	replies := make(chan apptest.Reply, calls)
	for range calls {
		go func() { replies <- client.Call("notes_list", nil) }()
	}
	isUnavailable(t, <-replies, "more calls than it can take")
	for _, conn := range held {
		conn.Release()
	}
	served := 0
	for range calls - 1 {
		if reply := <-replies; reply.Refused {
			isUnavailable(t, reply, "")
		} else {
			served++
		}
	}
	assert.Positive(t, served, "those that were waiting go on")
	recovers(t, client)
}
