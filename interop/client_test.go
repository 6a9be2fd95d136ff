//go:build browser

package interop_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// python has the packages in requirements.txt. The Makefile installs them.
const python = "../.build/python/bin/python"

// script is a program that is talked to line by line.
type script struct {
	*exec.Cmd
	t     *testing.T
	lines *bufio.Scanner
	input io.Writer
}

func start(t *testing.T, program string, args ...string) script {
	s := script{Cmd: exec.CommandContext(t.Context(), program, args...), t: t}
	s.Stderr = t.Output()
	output, err := s.StdoutPipe()
	require.NoError(t, err)
	s.input, err = s.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, s.Start())
	t.Cleanup(func() { _ = s.Wait() }) // a test that passes has waited
	s.lines = bufio.NewScanner(output)
	return s
}

// next returns the next line that starts in a certain way.
func (s script) next(prefix string) string {
	s.t.Helper()
	for s.lines.Scan() {
		if strings.HasPrefix(s.lines.Text(), prefix) {
			return s.lines.Text()
		}
	}
	s.t.Fatalf("it ended with no line that starts with %s", prefix)
	return ""
}

// connects sees a client through, with a function that answers its consent page.
func (s script) connects(owner *apptest.Client, name, revision string, consent func(address string) string) {
	t := s.t
	fmt.Fprintln(s.input, consent(s.next("http")))
	assert.Equal(t, revision, s.next(""))
	apptest.Query[bool](t, `UPDATE oauth_access_tokens SET expires_at = now() WHERE token_id IN (SELECT id FROM tokens WHERE workspace_id = $1) RETURNING true`, owner.Workspace)
	fmt.Fprintln(s.input)
	require.NoError(t, s.Wait())
	assert.Equal(t, 2, apptest.Do[model.ChangeList](owner, "changes_list", apptest.Args{"actor": name}).Count)
}

func TestTheTypeScriptClientsConnectAndRefresh(t *testing.T) {
	t.Parallel()
	for generation, revision := range map[string]string{"v1": "2025-11-25", "v2": "2026-07-28"} {
		for path, host := range map[string]string{"/mcp": "127.0.0.1", "": "127.0.0.1", "/mcp/": "localhost"} {
			owner := apptest.Owner(t, apptest.REST)
			client := start(t, "node", "client.ts", generation, strings.Replace(owner.URL, "127.0.0.1", host, 1)+path, "http://localhost:1/back")
			client.connects(owner, "TypeScript "+generation, revision, allowAs(owner))
		}
	}
}

func TestThePythonClientConnectsAndRefreshes(t *testing.T) {
	t.Parallel()
	for mode, revision := range map[string]string{"legacy": "2025-11-25", "auto": "2026-07-28"} {
		owner := apptest.Owner(t, apptest.REST)
		start(t, python, "client.py", mode, owner.URL+"/mcp").connects(owner, "Python "+mode, revision, allowAs(owner))
	}
}

func allowAs(owner *apptest.Client) func(address string) string {
	return func(address string) string { return owner.SignIn().Allow(address).String() }
}

func TestAPersonSignsInAndConsentsInChromium(t *testing.T) {
	t.Parallel()
	owner, tab := apptest.Owner(t, apptest.REST), apptest.NewTab(t)
	owner.SignIn()
	garden := owner.NewProject("Garden")
	back := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Connected") }))
	defer back.Close()

	start(t, "node", "client.ts", "v2", owner.URL+"/mcp", back.URL).connects(owner, "TypeScript v2", "2026-07-28", func(address string) string {
		tab.Open(address)
		tab.Fill("Email", owner.User.Email)
		tab.Fill("Password", apptest.Password+"\r")
		tab.Sees("Connect TypeScript v2?", back.Listener.Addr().String())
		tab.CheckAccessible("consent")
		tab.Press("Garden")
		tab.Type("\r") // on the checkbox
		tab.Sees("Connected")
		return apptest.Evaluate[string](tab, "location.href")
	})
	assert.Equal(t, 2, apptest.Do[model.NoteList](owner, "notes_list", apptest.Args{"project_id": garden}).Count)
	tab.Open(owner.URL + "/settings/devices")
	tab.Sees("TypeScript v2", "In Garden")
}
