//go:build unix

package main

import (
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestTheBridgeServesAClientThatOnlyStartsPrograms(t *testing.T) {
	in, client := install(t), apptest.Owner(t, apptest.REST)
	assert.Contains(t, in.fail("mcp"), "BERYL_TOKEN")
	in.env = append(in.env, "BERYL_TOKEN="+client.User.Client(apptest.MCP, model.ScopeReadNotes, model.ScopeWriteNotes).Token)

	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: in.command("mcp", "--url", client.URL)}, nil)
	require.NoError(t, err)
	_, err = session.CallTool(t.Context(), &sdk.CallToolParams{Name: "tasks_list"})
	assert.ErrorContains(t, err, "read:tasks")
	_, err = session.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "aquamarine://notes/é"})
	assert.ErrorContains(t, err, "not found")
	body := strings.Repeat("line\n", 100_000)
	_, err = session.CallTool(t.Context(), &sdk.CallToolParams{Name: "notes_create", Arguments: args{"title": "long", "body": body}})
	require.NoError(t, err)
	require.NoError(t, session.Close())
	assert.Equal(t, body, client.Note("notes_get", args{"id": apptest.Do[model.NoteList](client, "notes_list", nil).Notes[0].ID}).Body)

	older := in.command("mcp", "--url", client.URL+"/mcp")
	older.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}

not JSON
{"jsonrpc":"2.0","id":"b","method":"ping"}`)
	out, err := older.Output()
	require.NoError(t, err)
	assert.Regexp(t, `^.*"2025-06-18".*\n.*-32700.*\n.*"id":"b","result":\{\}.*\n$`, string(out))
}
