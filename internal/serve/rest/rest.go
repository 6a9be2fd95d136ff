// Package rest serves the operations under /api/v1.
package rest

import (
	"context"
	"net/http"

	"beryl/gen/model"
	"beryl/gen/operation"
	generated "beryl/gen/rest"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/serve/httpx"
)

// Prefix is where the API lives.
const Prefix = "/api/v1"

// Authenticator finds who a request acts for.
type Authenticator func(*http.Request) (*op.Caller, error)

// New returns the handler of every path under Prefix.
func New(service *op.Service, authenticate Authenticator) http.Handler {
	routes := &router{ServeMux: http.NewServeMux(), authenticate: authenticate}
	routes.ServeMux.HandleFunc("GET "+Prefix+"/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(generated.Document)
	})
	routes.ServeMux.HandleFunc("/", routes.refuse)

	run := func(ctx context.Context, input any) (any, error) {
		admitted := admissionOf(ctx)
		result, err := service.Run(ctx, admitted.Admitted, input)
		describe(admitted.header, result)
		return result.Reply, err
	}
	strict := generated.NewStrictHandlerWithOptions(server{generated.Operations{Run: run}}, nil,
		generated.StrictHTTPServerOptions{RequestErrorHandlerFunc: httpx.WriteError, ResponseErrorHandlerFunc: httpx.WriteError})
	return generated.HandlerWithOptions(strict,
		generated.StdHTTPServerOptions{BaseURL: Prefix, BaseRouter: routes, ErrorHandlerFunc: httpx.WriteError})
}

// server adds the operations that stream bytes to the generated ones.
type server struct{ generated.Operations }

// router puts admission in front of each route that the generated code registers.
type router struct {
	*http.ServeMux
	authenticate Authenticator
}

func (routes *router) HandleFunc(pattern string, bind func(http.ResponseWriter, *http.Request)) {
	for _, candidate := range operation.All {
		if pattern == candidate.Method+" "+Prefix+candidate.Path {
			routes.Handle(pattern, admit(routes.authenticate, candidate, bind))
			return
		}
	}
	panic("no operation for " + pattern + "; run go generate ./...")
}

// refuse answers a request that matches no route in the one error shape, which ServeMux would not.
func (routes *router) refuse(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete} {
		if _, pattern := routes.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if allowed != nil {
		httpx.RefuseMethod(w, r, allowed...)
		return
	}
	httpx.WriteError(w, r, fault.New(model.ErrorCodeNotFound, "There is no such route. %s/openapi.json lists them all.", Prefix))
}
