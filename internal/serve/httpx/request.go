// Package httpx is the HTTP that REST and MCP have in common.
package httpx

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"unicode/utf8"

	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Authenticate finds the caller of the API at a path from a request's bearer token. It looks at no cookie.
func Authenticate(service *op.Service, r *http.Request, path string) (*op.Caller, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	caller, err := service.Authenticate(r.Context(), strings.TrimSpace(token), r.Header.Get(op.WorkspaceHeader), path)
	if err == nil {
		caller.IdempotencyKey, caller.GetsNoBody = r.Header.Get("Idempotency-Key"), r.Method == http.MethodHead
	}
	return caller, err
}

// Source is the address that a request comes from, as a trusted proxy saw it if there is one.
func Source(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // Beryl listens on TCP alone
	return peer.Addr()
}

// ReadForm decodes a query string or a form's body, and refuses one that is not text.
func ReadForm(encoded string) (url.Values, error) {
	form, err := url.ParseQuery(encoded)
	if text := fmt.Sprint(form); err != nil || strings.ContainsRune(text, 0) || !utf8.ValidString(text) {
		return url.Values{}, fault.Refusal("the form holds something that is not text")
	}
	return form, nil
}
