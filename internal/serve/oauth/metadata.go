package oauth

import (
	"net/http"

	"beryl/gen/model"
	"beryl/internal/identity/oauthgrant"
)

// How a client can prove itself.
const (
	noSecret     = "none"
	secretInForm = "client_secret_post"
	secretInAuth = "client_secret_basic"
)

var grantTypes = []string{oauthgrant.ByCode, oauthgrant.ByRefresh}

// describeServer is RFC 8414's document. The SDK's type for it would send an empty jwks_uri, which clients refuse.
func (s server) describeServer(*http.Request, []byte) (any, error) {
	issuer, methods := s.Issuer.String(), []string{noSecret, secretInForm, secretInAuth}
	return map[string]any{
		"issuer":                                         issuer,
		"authorization_endpoint":                         issuer + AuthorizePath,
		"token_endpoint":                                 issuer + tokenPath,
		"registration_endpoint":                          issuer + registerPath,
		"revocation_endpoint":                            issuer + revokePath,
		"scopes_supported":                               model.Scopes,
		"response_types_supported":                       []string{"code"},
		"response_modes_supported":                       []string{"query"},
		"grant_types_supported":                          grantTypes,
		"code_challenge_methods_supported":               []string{"S256"},
		"token_endpoint_auth_methods_supported":          methods,
		"revocation_endpoint_auth_methods_supported":     methods,
		"client_id_metadata_document_supported":          true,
		"authorization_response_iss_parameter_supported": true,
	}, nil
}

// describeResource is RFC 9728's. Clients refuse a resource that is not at the address which they were given.
func (s server) describeResource(path string) handler {
	return func(r *http.Request, _ []byte) (any, error) {
		return map[string]any{
			"resource":                 s.Hosts.OriginOf(r.Host) + path,
			"resource_name":            "Beryl",
			"authorization_servers":    []string{s.Issuer.String()},
			"scopes_supported":         model.Scopes,
			"bearer_methods_supported": []string{"header"},
		}, nil
	}
}
