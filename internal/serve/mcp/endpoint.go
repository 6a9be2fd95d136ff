// Package mcp serves the operations as MCP tools and resources, one message for each POST.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/limit"
	"beryl/gen/tool"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op"
	"beryl/internal/serve/httpx"
)

// Path is where the endpoint lives.
const Path = "/mcp"

type endpoint struct {
	service  *op.Service
	protocol http.Handler
}

// New returns the endpoint's handler.
func New(service *op.Service) http.Handler {
	server := newServer(service)
	return endpoint{service, sdk.NewStreamableHTTPHandler(
		func(*http.Request) *sdk.Server { return server },
		&sdk.StreamableHTTPOptions{
			Stateless: true, JSONResponse: true,
			// Both are checked before the SDK sees a request. Its own host check would refuse a reverse proxy.
			DisableLocalhostProtection: true, MaxRequestBodyBytes: -1,
		},
	)}
}

// exchange is what the endpoint and the SDK's handlers tell each other about one request.
type exchange struct {
	caller *op.Caller
	// request ends when the client leaves.
	request context.Context
	// lacksScope is the refusal of a call that turned out to need a scope that its tool does not name.
	lacksScope atomic.Pointer[fault.Error]
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func callerOf(ctx context.Context) *op.Caller { return exchangeOf(ctx).caller }

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		httpx.RefuseMethod(w, r, http.MethodPost)
	} else if err := e.serve(w, r); err != nil {
		httpx.WriteError(w, r, err)
	}
}

func (e endpoint) serve(w http.ResponseWriter, r *http.Request) error {
	caller, err := httpx.Authenticate(e.service, r, Path)
	if err != nil {
		return err
	}
	body, err := httpx.ReadBody(w, r, limit.Request)
	if err != nil {
		return err
	}
	if call := readPlainCall(r.Header, body); call != nil {
		return e.answerDirectly(w, r, caller, call)
	}
	message, malformed := peek(body)
	if malformed != nil {
		refuse(w, http.StatusBadRequest, nil, malformed)
		return nil
	}
	// The contract wants a missing scope refused by HTTP status. op checks it again in any case.
	if operation := message.operation(); operation != nil {
		observe.Of(r.Context()).Name = "mcp " + operation.ID
		if err := caller.CheckScopes(operation); err != nil {
			return err
		}
	}

	r = r.Clone(context.WithValue(r.Context(), exchangeKey{}, &exchange{caller: caller, request: r.Context()}))
	r.Body = io.NopCloser(bytes.NewReader(body))
	// The SDK insists that clients accept a stream, but replies are always JSON.
	r.Header.Set("Accept", "application/json, text/event-stream")
	r.Header.Set("Content-Type", "application/json") // it is, whatever curl calls it
	e.protocol.ServeHTTP(&refusals{ResponseWriter: w, request: r, id: message.ID}, r)
	return nil
}

// message is as much of a JSON-RPC message as is needed before the SDK sees it.
type message struct {
	ID     json.RawMessage
	Method string
	Params struct {
		Name, URI string
		Meta      struct {
			Version string `json:"io.modelcontextprotocol/protocolVersion"`
		} `json:"_meta"`
	}
}

func peek(body []byte) (message, *jsonrpc.Error) {
	var peeked message
	if !json.Valid(body) {
		return peeked, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "The body is not valid JSON."}
	}
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return peeked, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "Send one JSON-RPC message in each request, not a batch."}
	}
	_ = json.Unmarshal(body, &peeked) // the SDK reports fields of the wrong type
	return peeked, nil
}

// operation returns what the message would run, if anything.
func (m message) operation() *op.Operation {
	switch m.Method {
	case "tools/call":
		return tool.ByName[m.Params.Name].Operation
	case "resources/read":
		operation, _ := resourceAt(m.Params.URI)
		return operation
	default:
		return nil
	}
}
