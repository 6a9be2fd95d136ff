//go:build unix

package apptest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// PoolerSize is how many transactions Pooled lets run at once.
const PoolerSize = 5

// Pooled starts PgBouncer in transaction mode in front of a database of the tests' cluster, and returns the URL to use in its place.
func Pooled(t *testing.T, url string) string {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("PgBouncer is not installed")
	}
	database, err := pgx.ParseConfig(url)
	require.NoError(t, err)
	dir := DataDir(t)
	settings := filepath.Join(dir, "pgbouncer.ini")
	require.NoError(t, os.WriteFile(settings, fmt.Appendf(nil, "[databases]\npooled = host=%s dbname=%s user=%s\n"+
		"[pgbouncer]\nunix_socket_dir = %s\nauth_type = any\npool_mode = transaction\ndefault_pool_size = %d\nserver_round_robin = 1\n",
		database.Host, database.Database, database.User, dir, PoolerSize), 0o644))

	pooler := exec.Command(program, settings)                                 //nolint:noctx // it must outlast the servers, which end in their cleanups
	if info, err := os.Stat(database.Host); err == nil && os.Geteuid() == 0 { // only the cluster's account reaches its socket
		owner := info.Sys().(*syscall.Stat_t)
		pooler.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
		require.NoError(t, os.Chown(dir, int(owner.Uid), int(owner.Gid)))
	}
	require.NoError(t, pooler.Start())
	t.Cleanup(func() {
		_ = pooler.Process.Kill()
		_ = pooler.Wait()
	})
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(dir, ".s.PGSQL.6432"))
		return err == nil
	}, time.Minute, 10*time.Millisecond)
	return "postgres:///pooled?user=" + database.User + "&port=6432&host=" + dir
}
