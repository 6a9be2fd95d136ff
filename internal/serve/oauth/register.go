package oauth

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"beryl/internal/identity/oauthgrant"
	"beryl/internal/serve/httpx"
)

// register is RFC 7591. Its reply has what Beryl has kept, in place of what it does not support.
func (s server) register(r *http.Request, body []byte) (any, error) {
	var asked oauthex.ClientRegistrationMetadata
	if json.Unmarshal(body, &asked) != nil {
		return nil, oauthgrant.Refuse(oauthgrant.InvalidMetadata, "The body must be a JSON object of client metadata.")
	} else if len(asked.GrantTypes) > 0 && !slices.Contains(asked.GrantTypes, oauthgrant.ByCode) {
		return nil, oauthgrant.Refuse(oauthgrant.InvalidMetadata, "grant_types must include %s.", oauthgrant.ByCode)
	}
	method := noSecret
	if asked.TokenEndpointAuthMethod == secretInForm || asked.TokenEndpointAuthMethod == secretInAuth {
		method = asked.TokenEndpointAuthMethod
	}
	client := oauthgrant.Client{Name: asked.ClientName, RedirectURIs: asked.RedirectURIs}
	issued, err := s.Register(r.Context(), &client, method != noSecret, httpx.Source(r))
	reply := map[string]any{
		"client_id": client.ID, "client_id_issued_at": time.Now().Unix(), "client_name": client.Name, "redirect_uris": client.RedirectURIs,
		"token_endpoint_auth_method": method, "grant_types": grantTypes, "response_types": []string{"code"},
	}
	if issued != "" {
		reply["client_secret"], reply["client_secret_expires_at"] = issued, 0
	}
	return reply, err
}
