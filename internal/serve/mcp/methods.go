package mcp

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/serve/httpx"
)

// method answers one kind of request, with a JSON object.
type method struct {
	answer func(request, context.Context) ([]byte, error)
	// A method is in every revision, unless one of these says otherwise.
	onlyStateless, onlyOlder bool
	// namesOne is true if the request is about one tool, prompt or resource.
	namesOne bool
}

const methodListen = "subscriptions/listen"

var methods = map[string]method{
	"initialize":               {answer: request.initialize, onlyOlder: true},
	"ping":                     {answer: request.acknowledge, onlyOlder: true},
	"logging/setLevel":         {answer: request.acknowledge, onlyOlder: true},
	"server/discover":          {answer: request.discover, onlyStateless: true},
	methodListen:               {answer: request.listen, onlyStateless: true},
	"tools/list":               {answer: request.listTools},
	"tools/call":               {answer: request.callTool, namesOne: true},
	"resources/list":           {answer: request.listResources},
	"resources/templates/list": {answer: request.listTemplates},
	"resources/read":           {answer: request.readResource, namesOne: true},
	"prompts/list":             {answer: request.listPrompts},
	"prompts/get":              {answer: request.getPrompt, namesOne: true},
	"completion/complete":      {answer: request.complete},
	"skills/list":              {answer: request.listSkills},
	"skills/get":               {answer: request.getSkill},
}

func (r request) dispatch(ctx context.Context) ([]byte, error) {
	found, exists := methods[r.Method]
	switch {
	case !exists, found.onlyOlder && r.isStateless(), found.onlyStateless && !r.isStateless():
		return nil, refusal(jsonrpc.CodeMethodNotFound, "Beryl has no method %s in this revision of the protocol.", fault.Excerpt(r.Method))
	case r.badParams != nil:
		return nil, refusal(jsonrpc.CodeInvalidParams, "The parameters do not fit the method: %s", fault.Shorten(r.badParams.Error()))
	case r.Params.Cursor != "":
		return nil, refusal(jsonrpc.CodeInvalidParams, "Every list has one page. Leave cursor out.")
	}
	return found.answer(r, ctx)
}

var (
	implementation = sdk.Implementation{Name: "beryl", Title: "Beryl", Version: observe.Version()}
	capabilities   = object{"tools": object{}, "resources": object{}, "prompts": object{}, "completions": object{}, "extensions": object{skillsExtension: object{}}}
)

// uncached is a result that differs from one token to the next, and from one moment to the next.
func uncached(result object) []byte {
	result["cacheScope"], result["ttlMs"] = "private", 0
	return httpx.Encode(result)
}

func (r request) initialize(ctx context.Context) ([]byte, error) {
	agreed := r.Params.ProtocolVersion
	if !slices.Contains(revisions[1:], agreed) {
		agreed = revisions[1]
	}
	return httpx.Encode(object{"protocolVersion": agreed, "capabilities": capabilities, "instructions": r.instructions(ctx), "serverInfo": implementation}), nil
}

func (r request) discover(ctx context.Context) ([]byte, error) {
	return uncached(object{"supportedVersions": revisions, "capabilities": capabilities, "instructions": r.instructions(ctx)}), nil
}

func (request) acknowledge(context.Context) ([]byte, error) { return []byte("{}"), nil }

func (r request) listen(ctx context.Context) ([]byte, error) {
	if r.Params.Notifications == nil {
		return nil, refusal(jsonrpc.CodeInvalidParams, "notifications is required.")
	}
	return r.acknowledge(ctx)
}

// writeSubscription agrees to no notification, and so ends its stream at once.
func (r request) writeSubscription(w http.ResponseWriter) {
	meta := object{sdk.MetaKeySubscriptionID: r.ID}
	agreed := object{"jsonrpc": "2.0", "method": "notifications/subscriptions/acknowledged", "params": object{"_meta": meta, "notifications": object{}}}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range [][]byte{httpx.Encode(agreed), r.reply([]byte("{}"), meta)} {
		_, _ = fmt.Fprintf(w, "event: message\ndata: %s\n\n", event) // fails only if the client has left
	}
}
