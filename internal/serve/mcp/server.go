package mcp

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/tool"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op"
)

var implementation = &sdk.Implementation{Name: "beryl", Title: "Beryl", Version: observe.Version()}

// newServer builds the one server that all callers share. Its lists are trimmed for each on the way out.
func newServer(service *op.Service) *sdk.Server {
	server := sdk.NewServer(implementation, &sdk.ServerOptions{
		// Left to itself the SDK also offers logging and list changes, which need a stream.
		Capabilities: &sdk.ServerCapabilities{
			Tools: &sdk.ToolCapabilities{}, Resources: &sdk.ResourceCapabilities{}, Prompts: &sdk.PromptCapabilities{},
			Completions: &sdk.CompletionCapabilities{}, Extensions: map[string]any{skillsExtension: map[string]any{}},
		},
		Instructions: instructions, CompletionHandler: complete(service),
		SetCacheable: func(_ context.Context, _ sdk.Request, cache *sdk.Cacheable) { cache.CacheScope = "private" },
	})
	addTools(server, service)
	addResourceTemplates(server, service)
	addPrompts(server)
	if err := addSkill(server); err != nil {
		panic(err) // it is built in
	}
	server.AddReceivingMiddleware(survivePanic, endWithRequest, listForCaller(service))
	return server
}

func listForCaller(service *op.Service) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			result, err := next(ctx, method, request)
			if err != nil {
				return nil, err
			}
			unusable := func(operation *op.Operation) bool { return callerOf(ctx).Check(operation) != nil }
			switch list := result.(type) {
			case *sdk.ListToolsResult:
				list.Tools = slices.DeleteFunc(slices.Clone(list.Tools), func(listed *sdk.Tool) bool {
					return unusable(tool.ByName[listed.Name].Operation)
				})
			case *sdk.ListResourceTemplatesResult:
				list.ResourceTemplates = slices.DeleteFunc(slices.Clone(list.ResourceTemplates), func(listed *sdk.ResourceTemplate) bool {
					operation, _ := resourceAt(listed.URITemplate)
					return unusable(operation)
				})
			case *sdk.ListResourcesResult:
				if list.Resources, err = recentNotes(ctx, service); err != nil {
					return nil, protocolError(ctx, err)
				}
			}
			return result, nil
		}
	}
}

// endWithRequest stops the work of a client that has left. The SDK does that only for the newest revision.
func endWithRequest(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(exchangeOf(ctx).request, cancel)()
		return next(ctx, method, request)
	}
}

// survivePanic is needed because the SDK runs each message in a goroutine of its own, where a
// panic would end the process.
func survivePanic(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (result sdk.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, protocolError(ctx, fault.Panicked(cause))
			}
		}()
		return next(ctx, method, request)
	}
}

// protocolError carries the one error shape where a result cannot be marked isError.
func protocolError(ctx context.Context, err error) error {
	reply := fault.Explain(ctx, err)
	return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: reply.Message, Data: encode(reply)}
}
