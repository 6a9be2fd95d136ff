package httpx

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"beryl/gen/model"
	"beryl/internal/op"
)

type metadataKey struct{}

// Protected has a handler's refusals name the address of the OAuth metadata for the request's host.
func Protected(metadata func(host string) string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), metadataKey{}, metadata)))
	})
}

// challenge is the WWW-Authenticate of a refusal. A new client is told of the usual scopes, and the person unticks.
func challenge(r *http.Request, refusal model.Error) string {
	var parameters []string
	add := func(name string, value any) {
		parameters = append(parameters, fmt.Sprintf("%s=%q", name, value))
	}
	scopes := op.UsualScopes
	if refusal.Scopes != nil {
		add("error", "insufficient_scope")
		scopes = refusal.Scopes
	} else if r.Header.Get("Authorization") != "" {
		add("error", "invalid_token")
	}
	add("scope", strings.Trim(fmt.Sprint(scopes), "[]"))
	if metadata, isProtected := r.Context().Value(metadataKey{}).(func(string) string); isProtected {
		add("resource_metadata", metadata(r.Host))
	}
	return "Bearer " + strings.Join(parameters, ", ")
}
