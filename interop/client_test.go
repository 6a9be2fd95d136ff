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

// script is a Node.js program that is talked to line by line.
type script struct {
	*exec.Cmd
	t     *testing.T
	lines *bufio.Scanner
	input io.Writer
}

func node(t *testing.T, args ...string) script {
	s := script{Cmd: exec.CommandContext(t.Context(), "node", args...), t: t}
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

// connects runs a TypeScript client, with a function that answers its consent page.
func connects(t *testing.T, owner *apptest.Client, generation, server, redirect, revision string, consent func(address string) string) {
	client := node(t, "client.ts", generation, server, redirect)
	fmt.Fprintln(client.input, consent(client.next("http")))
	assert.Equal(t, revision, client.next(""))
	apptest.Query[bool](t, `UPDATE oauth_access_tokens SET expires_at = now() WHERE token_id IN (SELECT id FROM tokens WHERE workspace_id = $1) RETURNING true`, owner.Workspace)
	fmt.Fprintln(client.input)
	require.NoError(t, client.Wait())
	assert.Equal(t, 2, apptest.Do[model.ChangeList](owner, "changes_list", apptest.Args{"actor": "TypeScript " + generation}).Count)
}

func TestTheTypeScriptClientsConnectAndRefresh(t *testing.T) {
	t.Parallel()
	for generation, revision := range map[string]string{"v1": "2025-11-25", "v2": "2026-07-28"} {
		for path, host := range map[string]string{"/mcp": "127.0.0.1", "": "127.0.0.1", "/mcp/": "localhost"} {
			owner := apptest.Owner(t, apptest.REST)
			connects(t, owner, generation, strings.Replace(owner.URL, "127.0.0.1", host, 1)+path, "http://localhost:1/back", revision, func(address string) string { return owner.SignIn().Allow(address).String() })
		}
	}
}

func TestAPersonSignsInAndConsentsInChromium(t *testing.T) {
	t.Parallel()
	owner, tab := apptest.Owner(t, apptest.REST), apptest.NewTab(t)
	owner.SignIn()
	garden := owner.NewProject("Garden")
	back := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Connected") }))
	defer back.Close()

	connects(t, owner, "v2", owner.URL+"/mcp", back.URL, "2026-07-28", func(address string) string {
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
