// Package rest serves the operations under /api/v1.
package rest

import (
	"net/http"

	"beryl/gen/model"
	"beryl/gen/operation"
	generated "beryl/gen/rest"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op"
	"beryl/internal/serve/httpx"
)

// Prefix is where the API lives.
const Prefix = "/api/v1"

// Authenticator finds who a request acts for.
type Authenticator func(*http.Request) (*op.Caller, error)

// New returns the handler of every path under Prefix.
func New(service *op.Service, authenticate Authenticator) http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+Prefix+"/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(generated.Document)
	})
	for _, each := range operation.All {
		routes.HandleFunc(each.Method+" "+Prefix+each.Path, func(w http.ResponseWriter, r *http.Request) {
			if err := (exchange{service: service, operation: each, w: w, r: r}).serve(authenticate); err != nil {
				httpx.WriteError(w, r, err)
			}
		})
	}
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { refuse(routes, w, r) })
	return routes
}

// exchange is one request for an operation.
type exchange struct {
	service   *op.Service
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
	} else if stream := streams[e.operation]; stream != nil {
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

// refuse answers a request that matches no route in the one error shape, which ServeMux would not.
func refuse(routes *http.ServeMux, w http.ResponseWriter, r *http.Request) {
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
