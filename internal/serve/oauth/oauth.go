// Package oauth is the authorization server's endpoints, but for the consent page. None takes a cookie.
package oauth

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"beryl/gen/limit"
	"beryl/internal/base/fault"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/serve/httpx"
)

// The endpoints.
const (
	AuthorizePath = "/oauth/authorize"
	tokenPath     = "/oauth/token"
	registerPath  = "/oauth/register"
	revokePath    = "/oauth/revoke"

	serverMetadataPath = "/.well-known/oauth-authorization-server"
	// ResourceMetadataPath is followed by the resource's own path.
	ResourceMetadataPath = "/.well-known/oauth-protected-resource"
)

type server struct {
	*oauthgrant.Service
	limits limits
}

// Routes returns a handler for each path.
func Routes(grants *oauthgrant.Service) map[string]http.Handler {
	s := server{grants, newLimits()}
	routes := map[string]http.Handler{
		serverMetadataPath: s.endpoint(http.MethodGet, http.StatusOK, s.describeServer),
		registerPath:       s.endpoint(http.MethodPost, http.StatusCreated, s.register),
		tokenPath:          s.endpoint(http.MethodPost, http.StatusOK, s.token),
		revokePath:         s.endpoint(http.MethodPost, http.StatusOK, s.revoke),
	}
	for _, resource := range grants.Resources {
		path := strings.TrimPrefix(resource, s.Issuer.String())
		routes[ResourceMetadataPath+path] = s.endpoint(http.MethodGet, http.StatusOK, s.describeResource(path))
	}
	return routes
}

type handler func(r *http.Request, body []byte) (any, error)

// endpoint lets any page call it, since some clients run in a browser.
func (s server) endpoint(method string, success int, handle handler) http.Handler {
	serve := func(w http.ResponseWriter, r *http.Request) (any, error) {
		if err := s.CheckSecure(); err != nil {
			return nil, err
		}
		body, err := httpx.ReadBody(w, r, limit.OpenRequest)
		if err != nil {
			return nil, err
		}
		return handle(r, body)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if r.Method == http.MethodOptions {
			w.Header().Set("Access-Control-Allow-Headers", "Authorization, *")
			w.WriteHeader(http.StatusNoContent)
		} else if r.Method != method {
			w.Header().Set("Allow", method)
			httpx.WriteJSON(w, http.StatusMethodNotAllowed, oauthgrant.Refuse(oauthgrant.InvalidRequest, "This path takes %s.", method))
		} else if reply, err := serve(w, r); err != nil {
			writeError(w, r, err)
		} else {
			httpx.WriteJSON(w, success, reply)
		}
	})
}

func writeError(w http.ResponseWriter, r *http.Request, err error) {
	status := http.StatusBadRequest
	refusal, refused := errors.AsType[*oauthgrant.Error](err)
	switch {
	case !refused:
		reply := fault.Explain(r.Context(), err)
		status, refusal = httpx.Announce(w, reply), oauthgrant.Refuse(oauthgrant.InvalidRequest, "%s", reply.Message)
		if status >= http.StatusInternalServerError {
			refusal.Code = "temporarily_unavailable"
		}
	case refusal.Code == oauthgrant.InvalidClient:
		status = http.StatusUnauthorized
		w.Header().Set("WWW-Authenticate", `Basic realm="Beryl"`)
	case refusal.Code == oauthgrant.TooManyRequests:
		status = http.StatusTooManyRequests
		w.Header().Set("Retry-After", strconv.Itoa(refusal.RetryAfter))
	}
	httpx.WriteJSON(w, status, refusal)
}
