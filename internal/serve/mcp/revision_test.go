package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

func TestHeadersMustAgreeWithTheBody(t *testing.T) {
	t.Parallel()
	const stateless, older = "2026-07-28", "2025-11-25"
	client := apptest.Owner(t, apptest.REST)
	for _, each := range []struct {
		inHeader, inBody, method, name, tool string
		status, code                         int
	}{
		{"", "", "", "", "tasks_list", http.StatusOK, 0},
		{older, "", "other", "other", "tasks_list", http.StatusOK, 0},
		{older, "", "", "", "none", http.StatusOK, jsonrpc.CodeInvalidParams},
		{stateless, stateless, "tools/call", "tasks_list", "tasks_list", http.StatusOK, 0},
		{stateless, stateless, "tools/call", "=?base64?dGFza3NfbGlzdA==?=", "tasks_list", http.StatusOK, 0},
		{stateless, stateless, "tools/call", "none", "none", http.StatusBadRequest, jsonrpc.CodeInvalidParams},
		{stateless, stateless, "tools/call", "notes_list", "tasks_list", http.StatusBadRequest, sdk.CodeHeaderMismatch},
		{stateless, stateless, "tools/list", "tasks_list", "tasks_list", http.StatusBadRequest, sdk.CodeHeaderMismatch},
		{older, stateless, "tools/call", "tasks_list", "tasks_list", http.StatusBadRequest, sdk.CodeHeaderMismatch},
		{stateless, "", "tools/call", "tasks_list", "tasks_list", http.StatusBadRequest, jsonrpc.CodeInvalidParams},
		{"2099-01-01", "2099-01-01", "tools/call", "tasks_list", "tasks_list", http.StatusBadRequest, sdk.CodeUnsupportedProtocolVersion},
	} {
		body := fmt.Sprintf(`{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":%q,"_meta":{%q:%q,%q:{}}}}`,
			each.tool, sdk.MetaKeyProtocolVersion, each.inBody, sdk.MetaKeyClientCapabilities)
		reply := client.Send(http.MethodPost, "/mcp", strings.NewReader(body), "Mcp-Protocol-Version", each.inHeader, "Mcp-Method", each.method, "Mcp-Name", each.name)
		var answer struct {
			ID    string
			Error struct{ Code int }
		}
		require.NoError(t, json.Unmarshal(reply.Body, &answer))
		assert.Equal(t, []any{each.status, each.code, "a"}, []any{reply.Status, answer.Error.Code, answer.ID}, "%+v", each)
	}
}
