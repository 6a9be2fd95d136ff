//go:build unix

package apptest

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// DataDir returns an empty folder that, unlike t.TempDir, PostgreSQL's account can reach.
func DataDir(t testing.TB) string {
	dir, err := os.MkdirTemp("/tmp", "beryl-data-") //nolint:usetesting // see above
	require.NoError(t, err)
	require.NoError(t, os.Chmod(dir, 0o711))
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

// ProgramsDir is the folder of the PostgreSQL programs that the tests' own cluster runs on.
func ProgramsDir(t testing.TB) string {
	return Query[string](t, `SELECT setting FROM pg_config WHERE name = 'BINDIR'`)
}

// PostgresPID is the process id of the server in a data folder.
func PostgresPID(t testing.TB, dataDir string) (pid int) {
	content, err := os.ReadFile(filepath.Join(dataDir, "postgres", "postmaster.pid"))
	require.NoError(t, err)
	_, err = fmt.Sscan(string(content), &pid)
	require.NoError(t, err)
	return pid
}

// KillPostgres ends the server in a data folder as kill -9 does, and waits until it takes no connections or has a successor.
func KillPostgres(t testing.TB, dataDir string) {
	killed := PostgresPID(t, dataDir)
	require.NoError(t, syscall.Kill(killed, syscall.SIGKILL))
	require.Eventually(t, func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "unix", filepath.Join(dataDir, "postgres", ".s.PGSQL.5432"))
		pidFile, _ := os.ReadFile(filepath.Join(dataDir, "postgres", "postmaster.pid"))
		return err != nil || conn.Close() != nil || !strings.HasPrefix(string(pidFile), fmt.Sprintln(killed))
	}, time.Minute, 10*time.Millisecond)
}
