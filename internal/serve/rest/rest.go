// Package rest serves the operations under /api/v1.
package rest

import (
	"maps"
	"net/http"
	"slices"

	"beryl/gen/model"
	"beryl/gen/operation"
	generated "beryl/gen/rest"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op"
	"beryl/internal/record/feed"
	"beryl/internal/serve/httpx"
)

// Prefix is where the API lives.
const Prefix = "/api/v1"

// Authenticator finds who a request acts for.
type Authenticator func(*http.Request) (*op.Caller, error)

// New returns the handler of every path under Prefix.
func New(service *op.Service, watcher *feed.Watcher, authenticate Authenticator) http.Handler {
	paths := map[string]methods{"/openapi.json": {http.MethodGet: serveDocument}}
	for _, each := range operation.All {
		if paths[each.Path] == nil {
			paths[each.Path] = methods{}
		}
		paths[each.Path][each.Method] = func(w http.ResponseWriter, r *http.Request) {
			if err := (exchange{service: service, watcher: watcher, operation: each, w: w, r: r}).serve(authenticate); err != nil {
				httpx.WriteError(w, r, err)
			}
		}
	}
	routes := http.NewServeMux()
	for path, handlers := range paths {
		routes.Handle(Prefix+path, handlers)
	}
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		httpx.WriteError(w, r, fault.New(model.ErrorCodeNotFound, "There is no such route. %s/openapi.json lists them all.", Prefix))
	})
	return routes
}

// methods are a path's handlers. As in OpenAPI, the path is matched first, so DELETE /tasks/batch deletes no task named batch.
type methods map[string]http.HandlerFunc

func (m methods) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	method := r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	if handler := m[method]; handler != nil {
		handler(w, r)
	} else {
		httpx.RefuseMethod(w, r, slices.Sorted(maps.Keys(m))...)
	}
}

func serveDocument(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(generated.Document)
}

// exchange is one request for an operation.
type exchange struct {
	service   *op.Service
	watcher   *feed.Watcher
	operation *op.Operation
	admitted  op.Admitted
	w         http.ResponseWriter
	r         *http.Request
}

func (e exchange) serve(authenticate Authenticator) error {
	observe.Of(e.r.Context()).Name = e.operation.ID
	caller, err := authenticate(e.r)
	if err != nil {
		return err
	}
	if e.admitted, err = op.Admit(caller, e.operation, e.arguments); err != nil {
		return err
	} else if e.awaitFeed(caller) { // the token may have been narrowed or revoked meanwhile
		if caller, err = authenticate(e.r); err != nil {
			return err
		} else if e.admitted, err = op.Admit(caller, e.operation, e.arguments); err != nil {
			return err
		}
	}
	if stream := streams[e.operation]; stream != nil {
		return stream(e)
	}
	input, err := e.admitted.Input()
	if err != nil {
		return err
	}
	return e.answer(input)
}

// answer runs the operation, and sends its reply as JSON.
func (e exchange) answer(input any) error {
	result, err := e.service.Run(e.r.Context(), e.admitted, input)
	if err == nil {
		describe(e.w.Header(), result)
		httpx.WriteJSON(e.w, e.operation.Status, result.Reply)
	}
	return err
}
