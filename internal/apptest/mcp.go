package apptest

import (
	"encoding/json"
	"net/http"

	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"beryl/gen/tool"
	"beryl/internal/serve/mcp"
)

// Session returns the official Go client, connected.
func (c *Client) Session() *sdk.ClientSession {
	c.t.Helper()
	session, err := c.connect()
	require.NoError(c.t, err)
	return session
}

func (c *Client) connect() (*sdk.ClientSession, error) {
	c.connecting.Lock()
	defer c.connecting.Unlock()
	if c.session != nil {
		return c.session, nil
	}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "apptest"}, nil).Connect(c.t.Context(),
		&sdk.StreamableClientTransport{Endpoint: c.URL + mcp.Path, HTTPClient: c.HTTP(), DisableStandaloneSSE: true}, nil)
	if err == nil {
		c.session = session
		c.t.Cleanup(func() { _ = session.Close() })
	}
	return session, err
}

func (c *Client) callTool(name string, args Args) Reply {
	c.t.Helper()
	c.lastRefusal.Store(nil)
	var result *sdk.CallToolResult
	session, err := c.connect()
	if err == nil {
		result, err = session.CallTool(c.t.Context(), &sdk.CallToolParams{Name: name, Arguments: args})
	}
	if refusal := c.lastRefusal.Load(); err != nil && refusal != nil {
		c.connecting.Lock()
		defer c.connecting.Unlock()
		c.session = nil // the SDK gives up on a session after an HTTP refusal
		return *refusal
	}
	require.NoError(c.t, err)

	reply := Reply{Status: http.StatusOK, Body: []byte(result.Content[0].(*sdk.TextContent).Text), Refused: result.IsError}
	var notes struct {
		ChangeID uuid.UUID `json:"change_id"`
		Omitted  string
	}
	require.NoError(c.t, json.Unmarshal(reply.Body, &notes))
	reply.ChangeID, reply.Omitted = notes.ChangeID, notes.Omitted
	if key := tool.ByName[name].Key; key != "" && !reply.Refused {
		var envelope map[string]json.RawMessage
		require.NoError(c.t, json.Unmarshal(reply.Body, &envelope))
		reply.Body = envelope[key]
	}
	return reply
}
