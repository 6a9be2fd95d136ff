//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

const asProgram = "RUN_AS_BERYL"

// TestMain lets the test binary stand in for the program, so that the tests drive real processes.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	apptest.Main(m)
}

// installation is the program with an environment, run by one account.
type installation struct {
	t             testing.TB
	program, data string
	env           []string
	account       *syscall.Credential
}

func install(t *testing.T) *installation {
	t.Parallel()
	return newInstallation(t)
}

func newInstallation(t testing.TB) *installation {
	program, err := os.Executable()
	require.NoError(t, err)
	data := filepath.Join(apptest.DataDir(t), "data")
	return &installation{t: t, program: program, data: data, env: []string{
		asProgram + "=1", "BERYL_DATA=" + data, "BERYL_POSTGRES_DIR=" + apptest.ProgramsDir(t), "TZ=Europe/Lisbon", "BERYL_SEMANTIC=off",
		"LC_ALL=xx_XX", "PGHOST=/nowhere", "PGUSER=nobody", "PGOPTIONS=-c default_transaction_read_only=on", // none may matter
	}}
}

func (in *installation) command(args ...string) *exec.Cmd {
	cmd := exec.Command(in.program, args...) //nolint:noctx // the tests end their processes themselves
	cmd.Env, cmd.Dir, cmd.SysProcAttr = in.env, "/", &syscall.SysProcAttr{Credential: in.account}
	return cmd
}

// run returns what a command that must succeed prints on stdout.
func (in *installation) run(args ...string) string {
	in.t.Helper()
	var stderr bytes.Buffer
	cmd := in.command(args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(in.t, err, "%s", &stderr)
	return strings.TrimSuffix(string(stdout), "\n")
}

// fail returns what a command that must fail prints on stderr.
func (in *installation) fail(args ...string) string {
	in.t.Helper()
	stdout, err := in.command(args...).Output()
	var exit *exec.ExitError
	require.ErrorAs(in.t, err, &exit)
	require.Empty(in.t, stdout)
	return string(exit.Stderr)
}

// database connects to the data folder's cluster, which must be running.
func (in *installation) database() *pgxpool.Pool {
	pool, err := pgxpool.New(in.t.Context(), "postgres:///postgres?user=beryl&host="+filepath.Join(in.data, "postgres"))
	require.NoError(in.t, err)
	in.t.Cleanup(pool.Close)
	return pool
}

// running is a serve process.
type running struct {
	*exec.Cmd
	url, greeting string
	// log gives all else that it wrote to stderr, once it has ended.
	log <-chan string
}

func (in *installation) serve(args ...string) *running {
	in.t.Helper()
	return in.launch(args...)()
}

// launch starts serve, and returns a function that waits until it listens.
func (in *installation) launch(args ...string) func() *running {
	server := &running{Cmd: in.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	stderr, written, err := os.Pipe()
	require.NoError(in.t, err)
	server.Stderr = written
	require.NoError(in.t, errors.Join(server.Start(), written.Close()))
	in.t.Cleanup(func() { _ = server.end(syscall.SIGTERM) }) // many tests have ended it

	return func() *running {
		lines, log := bufio.NewReader(stderr), make(chan string, 1)
		for server.url == "" {
			line, err := lines.ReadString('\n')
			server.greeting += line
			require.NoError(in.t, err, server.greeting)
			if address, found := strings.CutPrefix(line, "Beryl is listening on "); found {
				server.url = "http://" + strings.TrimSpace(address)
			}
		}
		go func() {
			defer stderr.Close()
			rest, _ := io.ReadAll(lines)
			log <- string(rest)
		}()
		server.log = log
		return server
	}
}

func (r *running) end(signal syscall.Signal) error {
	if err := r.Process.Signal(signal); err != nil {
		return err
	}
	return r.Wait()
}

type clientConfig struct {
	Type, URL string
	Headers   map[string]string
}

func (in *installation) config() clientConfig {
	text, err := os.ReadFile(filepath.Join(in.data, "mcp.json"))
	require.NoError(in.t, err)
	var file struct{ MCPServers map[string]clientConfig }
	require.NoError(in.t, json.Unmarshal(text, &file))
	return file.MCPServers["beryl"]
}

// owner connects to a server with the headers in mcp.json.
func (in *installation) owner(server *running) *apptest.Client {
	headers := in.config().Headers
	return apptest.NewClient(in.t, apptest.MCP, server.url, strings.TrimPrefix(headers["Authorization"], "Bearer "), headers["X-Aquamarine-Account"])
}
