//go:build unix

package main

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// digests has one for each table's rows, and each sequence's value.
func digests(t *testing.T, pool *pgxpool.Pool) map[string]string {
	rows, _ := pool.Query(t.Context(), `SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`)
	tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	found := map[string]string{}
	for _, table := range append(tables, "(SELECT sequencename, last_value FROM pg_sequences)", "(SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f')") {
		var digest string
		require.NoError(t, pool.QueryRow(t.Context(), `SELECT count(*) || ' ' || coalesce(md5(string_agg(t::text, '' ORDER BY t::text COLLATE "C")), '') FROM `+table+` t`).Scan(&digest))
		found[table] = digest
	}
	return found
}

func restored(t *testing.T, in *installation, file string) (url string, pool *pgxpool.Pool) {
	url = apptest.EmptyDatabase(t)
	in.run("restore", file, "--database-url", url)
	pool, err := pgxpool.New(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	return url, pool
}

func TestABackupUnderWritesIsOfOneMoment(t *testing.T) {
	in, file := install(t), filepath.Join(t.TempDir(), "backup.zip")
	server := in.serve()
	client := in.owner(server).Over(apptest.REST)
	log := client.Note("notes_create", args{"title": "Log"})
	ctx, stop := context.WithCancel(t.Context())
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for ctx.Err() == nil {
				assert.False(t, client.Call("notes_create", args{"title": "Entry", "body": "[[Log]] word", "parent_id": log.ID}).Refused)
				assert.False(t, client.Call("notes_edit", args{"id": log.ID, "edits": []args{{"op": "append", "text": "line"}}}).Refused)
			}
		})
	}
	for client.Note("notes_get", args{"id": log.ID}).Version < 10 {
		in.run("backup", file)
	}
	in.run("backup", file)
	stop()
	writers.Wait()

	_, pool := restored(t, in, file)
	assertWhole(t, pool)
	var entries, links int
	require.NoError(t, pool.QueryRow(t.Context(), `SELECT (SELECT count(*) FROM notes WHERE title = 'Entry'), (SELECT count(*) FROM links)`).Scan(&entries, &links))
	assert.Equal(t, entries, links)
}

func TestEveryTableAgreesAfterARestore(t *testing.T) {
	in, file := install(t), filepath.Join(t.TempDir(), "backup.zip")
	server := in.serve()
	client := in.owner(server).Over(apptest.REST)
	client.Import(apptest.Vault{"F/a.md": "\\.\n\\N\t[[b.png]] bakery\r\n- [ ] t 🔁 every day 📅 2031-01-01", "b.png": "\x00\xff"}, args{"tasks": true, "project_id": client.NewProject("p")})
	source := in.database()
	require.Eventually(t, func() bool { return strings.HasPrefix(digests(t, source)["search_updates"], "0") }, time.Minute, 50*time.Millisecond)
	in.run("backup", file)
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), info.Mode())

	url, pool := restored(t, in, file)
	before, after := digests(t, source), digests(t, pool)
	assert.NotEqual(t, before["served"], after["served"], "the feed's readers must start again")
	after["served"] = before["served"]
	assert.Equal(t, before, after)
	assert.Contains(t, in.fail("restore", file), "not empty")

	back, fresh := filepath.Join(t.TempDir(), "back.zip"), newInstallation(t)
	in.run("backup", back, "--database-url", url)
	fresh.run("restore", back)
	moved := in.owner(fresh.serve())
	moved.Note("notes_create", args{"title": "bakeries"})
	assert.Len(t, apptest.Do[model.SearchResults](moved, "search", args{"query": "bakery"}).Results, 2)
}

func TestASpoiltBackupIsRefusedWithNothingChanged(t *testing.T) {
	in, file := install(t), filepath.Join(t.TempDir(), "backup.zip")
	in.run("user", "add", "a@localhost")
	in.run("backup", file)
	whole, err := os.ReadFile(file)
	require.NoError(t, err)
	flipped := slices.Clone(whole)
	flipped[bytes.Index(whole, []byte("tables/users.copy"))+50] ^= 1

	fresh := newInstallation(t)
	for _, spoilt := range [][]byte{whole[:len(whole)-1], whole[:len(whole)/2], flipped, []byte("my notes")} {
		require.NoError(t, os.WriteFile(file, spoilt, 0o600))
		assert.Contains(t, fresh.fail("restore", file), "nothing was restored")
		assert.NoDirExists(t, fresh.data)
	}
	assert.Contains(t, in.fail("backup", file), "is not a backup")
}

func TestTheDataFolderIsBackedUpDailyAndBeforeAMigration(t *testing.T) {
	in := install(t)
	backups := func(series string) []string {
		found, err := filepath.Glob(filepath.Join(in.data, "backups", series+"-*.zip"))
		require.NoError(t, err)
		return found
	}
	server := in.serve()
	require.Eventually(t, func() bool { return len(backups("daily")) == 1 }, time.Minute, 50*time.Millisecond)
	assert.Empty(t, backups("before-migration"))

	asReleased(t, in.database(), "testdata/schema-9.zip")
	in.run("member", "list")
	require.NoError(t, server.end(syscall.SIGTERM))
	require.Len(t, backups("before-migration"), 1)

	_, older := restored(t, in, backups("before-migration")[0])
	found := digests(t, older)
	assert.Regexp(t, "^1 ", found["users"])
	assert.Contains(t, found, "sightings")
}
