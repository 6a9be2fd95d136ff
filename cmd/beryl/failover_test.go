//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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

// replicas are a primary and its synchronous standby, set up as docs/operating.md says.
type replicas struct {
	t             *testing.T
	dir, programs string
	// account is nil unless the tests run as root, which PostgreSQL refuses.
	account *syscall.Credential
}

func startReplicas(t *testing.T) replicas {
	r := replicas{t: t, dir: apptest.DataDir(t), programs: apptest.ProgramsDir(t)}
	if nobody := 65534; os.Geteuid() == 0 {
		r.account = &syscall.Credential{Uid: uint32(nobody), Gid: uint32(nobody)}
		require.NoError(t, os.Chown(r.dir, nobody, nobody))
	}
	start := func(name, port string) {
		r.run("pg_ctl", "start", "-D", name, "-l", name+".log", "-o", "-h '' -k "+r.dir+" -p "+port)
		t.Cleanup(func() { _ = r.command("pg_ctl", "stop", "-D", name, "-m", "immediate").Run() }) // it may have been killed
	}
	r.run("initdb", "-D", "primary", "-U", "beryl", "-E", "UTF8", "--locale", "C", "--no-sync")
	start("primary", "1")
	r.run("pg_basebackup", "-h", r.dir, "-p", "1", "-U", "beryl", "-D", "standby", "-R", "-c", "fast", "--no-sync")
	start("standby", "2")
	conn, err := pgx.Connect(t.Context(), r.url())
	require.NoError(t, err)
	defer conn.Close(t.Context())
	for _, statement := range []string{`ALTER SYSTEM SET synchronous_standby_names = '*'`, `SELECT pg_reload_conf()`} {
		_, err = conn.Exec(t.Context(), statement)
		require.NoError(t, err)
	}
	return r
}

func (r replicas) url() string {
	return fmt.Sprintf("postgres:///postgres?user=beryl&host=%s,%[1]s&port=1,2&target_session_attrs=read-write&connect_timeout=2", r.dir)
}

func (r replicas) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(r.programs, program), args...) //nolint:noctx // it also runs in cleanups
	cmd.Dir, cmd.SysProcAttr = r.dir, &syscall.SysProcAttr{Credential: r.account}
	return cmd
}

func (r replicas) run(program string, args ...string) {
	out, err := r.command(program, args...).CombinedOutput()
	require.NoError(r.t, err, "%s", out)
}

// failOver ends the primary's processes at once, as a crash does.
func (r replicas) failOver() {
	r.run("pg_ctl", "stop", "-D", "primary", "-m", "immediate")
	r.run("pg_ctl", "promote", "-D", "standby")
}

func TestAFailoverLosesNoAcknowledgedWriteAndSyncGoesOn(t *testing.T) {
	in, servers, folder := install(t), startReplicas(t), t.TempDir()
	in.env = append(slices.DeleteFunc(in.env, func(setting string) bool { return strings.HasPrefix(setting, "PGOPTIONS=") }), "BERYL_RATE_LIMIT=0")
	front := pair(t, in, servers.url())
	client := in.owner(front).Over(apptest.REST)
	watcher := in.command("sync", folder, "--url", front.url)
	watcher.Env = append(watcher.Env, "BERYL_TOKEN="+client.Token)
	require.NoError(t, watcher.Start())
	defer func() { _ = (&running{Cmd: watcher}).end(syscall.SIGTERM) }()

	w := startWriters(t, front.url, client.Token)
	w.goOn(t)
	servers.failOver()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "From disk.md"), []byte("meanwhile"), 0o600))
	w.goOn(t)
	w.stopAndCheck(t, client)

	client.Note("notes_create", args{"title": "From Beryl"})
	assert.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(folder, "From Beryl.md"))
		return err == nil && apptest.Do[model.NoteList](client, "notes_list", args{"title": "From disk"}).Count == 1
	}, time.Minute, 100*time.Millisecond)
	pool, err := pgxpool.New(t.Context(), servers.url())
	require.NoError(t, err)
	defer pool.Close()
	assertWhole(t, pool)
}
