package mcp

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"beryl/internal/serve/httpx"
)

func refuse(w http.ResponseWriter, status int, id json.RawMessage, refusal *jsonrpc.Error) {
	httpx.WriteJSON(w, status, errorReply(id, refusal))
}

func errorReply(id json.RawMessage, refusal *jsonrpc.Error) json.RawMessage {
	return encode(map[string]any{"jsonrpc": "2.0", "id": id, "error": refusal})
}

// refusals turns the refusals that the SDK writes with http.Error into JSON-RPC errors, and a tool's
// lack of a scope into the contract's HTTP 403.
type refusals struct {
	http.ResponseWriter
	request *http.Request
	id      json.RawMessage
	refused int // the status that is held back until the text comes
}

func (w *refusals) WriteHeader(status int) {
	switch {
	case status >= http.StatusBadRequest && strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain"):
		w.refused = status
	case exchangeOf(w.request.Context()).lacksScope.Load() == nil:
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *refusals) Write(body []byte) (int, error) {
	if lack := exchangeOf(w.request.Context()).lacksScope.Load(); lack != nil {
		httpx.WriteError(w.ResponseWriter, w.request, lack)
		return len(body), nil
	} else if w.refused == 0 {
		return w.ResponseWriter.Write(body)
	}
	refusal := &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: string(bytes.TrimSpace(body))}
	if strings.HasPrefix(refusal.Message, "JSON RPC not handled") && w.id != nil {
		// Older clients take any other status for a broken connection.
		w.refused, refusal.Code = http.StatusOK, jsonrpc.CodeMethodNotFound
	}
	refuse(w.ResponseWriter, w.refused, w.id, refusal)
	return len(body), nil
}

func (w *refusals) Unwrap() http.ResponseWriter { return w.ResponseWriter }
