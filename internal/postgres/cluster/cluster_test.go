//go:build unix

package cluster_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/postgres/cluster"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func options(t *testing.T) cluster.Options {
	t.Parallel()
	return cluster.Options{Dir: apptest.DataDir(t), Installations: []string{apptest.ProgramsDir(t)}, Progress: io.Discard}
}

func open(t *testing.T, with cluster.Options) *cluster.Cluster {
	opened, err := cluster.Open(t.Context(), with)
	require.NoError(t, err)
	t.Cleanup(func() { _ = opened.Close() }) // most tests have closed it
	return opened
}

func query(t *testing.T, c *cluster.Cluster, sql string) (value string) {
	config, err := pgx.ParseConfig(c.URL("postgres"))
	require.NoError(t, err)
	config.DialFunc = c.Dial
	conn, err := pgx.ConnectConfig(t.Context(), config)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	require.NoError(t, conn.QueryRow(t.Context(), sql).Scan(&value))
	return value
}

func TestTheServerIsPrivateAndDurable(t *testing.T) {
	with := options(t)
	with.Dir = filepath.Join(with.Dir, `a "name", with spaces`)
	c := open(t, with)
	assert.Equal(t, `on||UTF8|C`, query(t, c, `SELECT concat_ws('|', current_setting('fsync'), current_setting('listen_addresses'),
		current_setting('server_encoding'), (SELECT datcollate FROM pg_database WHERE datname = current_database()))`))

	folder, err := os.Stat(filepath.Join(with.Dir, "postgres"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), folder.Mode().Perm())
	assert.NotZero(t, folder.Sys().(*syscall.Stat_t).Uid)
}

func TestTheLastToCloseStopsTheServer(t *testing.T) {
	with := options(t)
	with.Dir = filepath.Join(with.Dir, strings.Repeat("too long for a socket ", 6))
	first, second := open(t, with), open(t, with)
	socketDir := strings.Trim(query(t, first, "SHOW unix_socket_directories"), `"`)
	started := query(t, first, "SELECT pg_postmaster_start_time()::text")

	require.NoError(t, first.Close())
	assert.Equal(t, started, query(t, second, "SELECT pg_postmaster_start_time()::text"))
	require.NoError(t, second.Close())
	assert.NoFileExists(t, filepath.Join(with.Dir, "postgres", "postmaster.pid"))
	assert.NoDirExists(t, socketDir)
}

func TestAKilledServerComesBack(t *testing.T) {
	with := options(t)
	c := open(t, with)
	committed := query(t, c, "SELECT lo_create(0)::text")
	apptest.KillPostgres(t, with.Dir)
	assert.Equal(t, committed, query(t, c, "SELECT oid::text FROM pg_largeobject_metadata"))
}

// After a reboot, and above all in a container, another process may have the pid of the last server.
func TestAReusedPidDoesNotBlockTheStart(t *testing.T) {
	with := options(t)
	require.NoError(t, open(t, with).Close())
	alive := strconv.Itoa(apptest.PostgresPID(t, apptest.ClusterDir))
	require.NoError(t, os.WriteFile(filepath.Join(with.Dir, "server.lock"), []byte(alive), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(with.Dir, "postgres", "postmaster.pid"), []byte(alive+"\n"), 0o600))
	assert.Equal(t, "on", query(t, open(t, with), "SHOW fsync"))
}

func TestProgramsAreDownloadedOnlyIfNoneFit(t *testing.T) {
	with := options(t)
	var asked []embedded.PostgresVersion
	offline := errors.New("offline")
	with.Installations = []string{t.TempDir()}
	with.Download = embedded.ProviderFunc(func(ctx context.Context, request embedded.BinaryRequest) (*embedded.Installation, error) {
		if asked = append(asked, request.Version); len(asked) > 1 {
			return nil, offline
		}
		return embedded.LocalProvider(filepath.Dir(apptest.ProgramsDir(t))).Acquire(ctx, request)
	})
	c := open(t, with)
	major := query(t, c, "SELECT (current_setting('server_version_num')::int / 10000)::text")
	require.NoError(t, c.Close())

	with.Installations = []string{apptest.ProgramsDir(t)}
	require.NoError(t, open(t, with).Close())
	assert.Equal(t, []embedded.PostgresVersion{embedded.V18}, asked)

	other := map[bool]string{true: "17", false: "16"}[major == "16"]
	require.NoError(t, os.WriteFile(filepath.Join(with.Dir, "postgres", "PG_VERSION"), []byte(other+"\n"), 0o600))
	_, err := cluster.Open(t.Context(), with)
	require.ErrorIs(t, err, offline)
	assert.ErrorContains(t, err, "install PostgreSQL "+other)
	assert.True(t, strings.HasPrefix(string(asked[1]), other+"."), "a cluster gets its own major version")
}

func TestAFolderOutOfReachGetsAClearMessage(t *testing.T) {
	with := options(t)
	closed := filepath.Join(with.Dir, "closed")
	require.NoError(t, os.Mkdir(closed, 0o600))
	with.Dir = filepath.Join(closed, "beryl")
	_, err := cluster.Open(t.Context(), with)
	assert.ErrorContains(t, err, with.Dir)
	assert.ErrorContains(t, err, "--data")
}

func TestAFolderWithOtherFilesKeepsItsMode(t *testing.T) {
	with := options(t)
	require.NoError(t, os.WriteFile(filepath.Join(with.Dir, "diary.txt"), nil, 0o644))
	require.NoError(t, os.Chmod(with.Dir, 0o700))
	if c, err := cluster.Open(t.Context(), with); os.Geteuid() == 0 {
		assert.ErrorContains(t, err, "a folder of its own")
	} else {
		require.NoError(t, err)
		require.NoError(t, c.Close())
	}
	folder, err := os.Stat(with.Dir)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), folder.Mode().Perm())
}

func TestADownloadThatDoesNotRunSaysWhatToInstall(t *testing.T) {
	with, download := options(t), apptest.DataDir(t)
	require.NoError(t, os.Mkdir(filepath.Join(download, "bin"), 0o755))
	for _, name := range []string{"initdb", "postgres"} {
		require.NoError(t, os.WriteFile(filepath.Join(download, "bin", name), []byte("#!/bin/sh\necho 'GLIBC_2.36 not found' >&2; exit 1\n"), 0o755))
	}
	with.Installations = []string{filepath.Join(download, "bin")}
	with.Download = embedded.ProviderFunc(func(context.Context, embedded.BinaryRequest) (*embedded.Installation, error) {
		return &embedded.Installation{Dir: download}, nil
	})
	_, err := cluster.Open(t.Context(), with)
	assert.ErrorContains(t, err, "sudo apt install postgresql-18")
	assert.ErrorContains(t, err, "GLIBC_2.36 not found")
	assert.NoDirExists(t, filepath.Join(with.Dir, "postgres"))
}
