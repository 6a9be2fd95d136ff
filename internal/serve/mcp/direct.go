package mcp

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/tool"
	"beryl/internal/base/observe"
	"beryl/internal/op"
)

// The SDK sets up a session for each request and encodes a result three times over, which is a third of the
// cost of a small call. So a tool call that is in good order is answered here. Anything else is the SDK's to judge.

const newestRevision = "2026-07-28"

var (
	olderRevisions = []string{"", "2025-06-18", "2025-11-25"}
	plainID        = regexp.MustCompile(`^(\d{1,15}|"[\w .:-]*")$`)
)

type plainCall struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Method  string         `json:"method"`
	Params  struct {
		Name      string         `json:"name"`
		Arguments jsontext.Value `json:"arguments"`
		Meta      jsontext.Value `json:"_meta"`
	} `json:"params"`

	revision string
}

// readPlainCall returns nil for a message that is anything else.
func readPlainCall(header http.Header, body []byte) *plainCall {
	var call plainCall
	var meta struct {
		Revision     string                  `json:"io.modelcontextprotocol/protocolVersion"`
		Capabilities *sdk.ClientCapabilities `json:"io.modelcontextprotocol/clientCapabilities"`
		Client       sdk.Implementation      `json:"io.modelcontextprotocol/clientInfo"`
	}
	switch {
	case json.Unmarshal(body, &call, json.RejectUnknownMembers(true)) != nil, call.Params.Meta != nil && json.Unmarshal(call.Params.Meta, &meta) != nil:
		return nil
	case call.JSONRPC != "2.0", call.Method != "tools/call", !plainID.Match(call.ID), tool.ByName[call.Params.Name].Operation == nil:
		return nil
	}
	call.revision = header.Get("Mcp-Protocol-Version")
	isOlder := slices.Contains(olderRevisions, call.revision) && meta.Revision == ""
	isNewest := call.revision == newestRevision && meta.Revision == newestRevision && meta.Capabilities != nil &&
		header.Get("Mcp-Method") == call.Method && header.Get("Mcp-Name") == call.Params.Name
	if !isOlder && !isNewest {
		return nil
	}
	return &call
}

var newestFields = fmt.Sprintf(`,"resultType":"complete","_meta":{"io.modelcontextprotocol/serverInfo":%s}`, encode(implementation))

func (e endpoint) answerDirectly(w http.ResponseWriter, r *http.Request, caller *op.Caller, call *plainCall) error {
	observe.Of(r.Context()).Name = "mcp " + call.Params.Name
	result, isError, lacksScope := runTool(r.Context(), e.service, *caller, tool.ByName[call.Params.Name], call.Params.Arguments)
	if lacksScope != nil {
		return lacksScope
	}
	reply := fmt.Appendf(make([]byte, 0, 512+3*len(result)), `{"jsonrpc":"2.0","id":%s,"result":{"content":[{"type":"text","text":`, []byte(call.ID))
	reply, _ = jsontext.AppendQuote(reply, result) // it is valid UTF-8, being JSON
	if isError {
		reply = append(reply, `}],"isError":true`...)
	} else {
		reply = append(append(reply, `}],"structuredContent":`...), result...)
	}
	if call.revision == newestRevision {
		reply = append(reply, newestFields...)
	}
	reply = append(reply, "}}"...)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(reply)))
	_, _ = w.Write(reply) // fails only if the client has left
	return nil
}
