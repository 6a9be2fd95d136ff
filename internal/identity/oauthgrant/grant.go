// Package oauthgrant is the rules of OAuth 2.1: clients, consent, codes and the tokens that they lead to.
// internal/serve/oauth has its endpoints, and internal/serve/web the consent page.
package oauthgrant

import (
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"beryl/gen/db"
	"beryl/internal/base/hostname"
	"beryl/internal/postgres"
)

// Lifetimes.
const (
	codeLifetime   = 5 * time.Minute
	AccessLifetime = time.Hour
	// refreshLifetime starts again with each refresh.
	refreshLifetime = 90 * 24 * time.Hour
	// Grace is how long a refresh token works after its first use, since clients refresh in bursts.
	Grace                = 2 * time.Minute
	unusedClientLifetime = 24 * time.Hour
)

// Service is an authorization server.
type Service struct {
	Database *postgres.Database
	// Issuer is the base URL.
	Issuer *url.URL
	// Hosts are the other origins by which a client may name a resource.
	Hosts hostname.Hosts
	// Resources are what a token can be for, at the base URL. The first is the default.
	Resources []string
	// Describe fetches the metadata document of a client whose id is a URL.
	Describe func(ctx context.Context, id string) (Client, error)
}

// Error is a refusal in OAuth's own shape.
type Error struct {
	Code        string `json:"error"`
	Description string `json:"error_description"`
	// RetryAfter is in seconds.
	RetryAfter int `json:"-"`
}

func (e *Error) Error() string { return e.Description }

// The codes that more than one rule uses.
const (
	InvalidRequest  = "invalid_request"
	InvalidClient   = "invalid_client"
	InvalidMetadata = "invalid_client_metadata"
	TooManyRequests = "too_many_requests"
	invalidGrant    = "invalid_grant"
	invalidTarget   = "invalid_target"
)

// Refuse makes an Error. A description may hold only printable ASCII, and no quote or backslash.
func Refuse(code, format string, args ...any) *Error {
	return &Error{Code: code, Description: fmt.Sprintf(format, args...)}
}

// CheckSecure refuses a server on which tokens would cross a network in the clear.
func (s *Service) CheckSecure() error {
	if s.Issuer.Scheme != "https" && !IsLoopback(s.Issuer) {
		return Refuse(InvalidRequest, "OAuth needs HTTPS. Start Beryl with an https --base-url, or use a token from Settings.")
	}
	return nil
}

// IsLoopback reports whether a URL is plain HTTP to the machine that follows it.
func IsLoopback(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Scheme == "http" && (ip.IsLoopback() || address.Hostname() == "localhost")
}

// resource returns the one of Resources that a request names, or fallback if it names none.
func (s *Service) resource(form url.Values, fallback string) (string, error) {
	chosen := ""
	for _, named := range form["resource"] {
		if parsed, err := url.Parse(named); err == nil && s.Hosts.IsAlias(parsed) {
			parsed.Scheme, parsed.Host = s.Issuer.Scheme, s.Issuer.Host
			named = parsed.String()
		}
		at := slices.IndexFunc(s.Resources, func(own string) bool { return strings.EqualFold(own, strings.TrimSuffix(named, "/")) })
		switch {
		case named == "":
		case at < 0 || chosen != "" && chosen != s.Resources[at]:
			return "", Refuse(invalidTarget, "resource must be %s. To use another host, start Beryl with it as --allowed-host.", s.Resources[0])
		default:
			chosen = s.Resources[at]
		}
	}
	if chosen == "" {
		return fallback, nil
	}
	return chosen, nil
}

// checkSingle refuses a parameter that is sent twice. RFC 8707 lets resource be.
func checkSingle(form url.Values, names ...string) error {
	for _, name := range names {
		if len(form[name]) > 1 {
			return Refuse(InvalidRequest, "%s is sent more than once.", name)
		}
	}
	return nil
}

// ForgetExpired removes unused clients, and codes and tokens that are past their time.
func ForgetExpired(ctx context.Context, database *postgres.Database) error {
	return db.New(database).ForgetExpiredOAuth(ctx, time.Now().Add(-unusedClientLifetime))
}
