// Package mcp serves the operations as MCP tools and resources, one message for each POST.
//
// Beryl keeps no session and sends nothing unasked, so a request is answered by a table of methods. The
// SDK's server, which sets up a session for each, takes twice the time. Its client and the protocol's
// conformance suite test this one.
package mcp

import (
	"context"
	"errors"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/serve/httpx"
)

// Path is where the endpoint lives.
const Path = "/mcp"

// request is a JSON-RPC request from a known caller.
type request struct {
	message
	service *op.Service
	caller  *op.Caller
}

// New returns the endpoint's handler.
func New(service *op.Service) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			httpx.RefuseMethod(w, r, http.MethodPost)
		} else if err := serve(service, w, r); err != nil {
			httpx.WriteError(w, r, err)
		}
	})
}

// serve returns the refusals that the contract wants as an HTTP status.
func serve(service *op.Service, w http.ResponseWriter, r *http.Request) error {
	caller, err := httpx.Authenticate(service, r, Path)
	if err != nil {
		return err
	}
	body, err := httpx.ReadBody(w, r, limit.Request)
	if err != nil {
		return err
	}
	sent, refused := readMessage(body)
	if refused == nil {
		refused = sent.checkHeaders(r.Header)
	}
	switch {
	case refused != nil:
		httpx.WriteEncoded(w, http.StatusBadRequest, errorReply(sent.ID, refused))
	case !sent.isRequest():
		w.WriteHeader(http.StatusAccepted)
	default:
		return request{sent, service, caller}.answer(r.Context(), w)
	}
	return nil
}

func (r request) answer(ctx context.Context, w http.ResponseWriter) error {
	result, err := r.dispatch(ctx)
	switch {
	case fault.Is(err, model.ErrorCodeInsufficientScope):
		return err
	case err != nil:
		refused := protocolError(ctx, err)
		httpx.WriteEncoded(w, r.statusOf(refused), errorReply(r.ID, refused))
	case r.Method == methodListen:
		r.writeSubscription(w)
	default:
		httpx.WriteEncoded(w, http.StatusOK, r.reply(result, nil))
	}
	return nil
}

// protocolError carries the one error shape where a result cannot be marked isError.
func protocolError(ctx context.Context, err error) *jsonrpc.Error {
	if refused, isRPCError := errors.AsType[*jsonrpc.Error](err); isRPCError {
		return refused
	}
	reply := fault.Explain(ctx, err)
	return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: reply.Message, Data: httpx.Encode(reply)}
}
