package oauthgrant

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// Tokens are the token endpoint's reply.
type Tokens struct {
	AccessToken  string `json:"access_token"`
	TokenType    string `json:"token_type"`
	ExpiresIn    int    `json:"expires_in"`
	RefreshToken string `json:"refresh_token"`
	Scope        string `json:"scope"`
}

// The grant types.
const (
	ByCode    = "authorization_code"
	ByRefresh = "refresh_token"
)

// Trade answers a request to the token endpoint.
func (s *Service) Trade(ctx context.Context, client Credentials, form url.Values) (Tokens, error) {
	if err := checkSingle(form, "grant_type", "client_id", "client_secret", "code", "code_verifier", "redirect_uri", "refresh_token", "scope"); err != nil {
		return Tokens{}, err
	}
	trade, known := map[string]func(context.Context, string, url.Values) (Tokens, error){ByCode: s.exchange, ByRefresh: s.refresh}[form.Get("grant_type")]
	if form.Get("grant_type") == "" {
		return Tokens{}, Refuse(InvalidRequest, "grant_type is required, in a form-encoded body.")
	} else if !known {
		return Tokens{}, Refuse("unsupported_grant_type", "grant_type must be %s or %s.", ByCode, ByRefresh)
	}
	if err := s.authenticate(ctx, client); err != nil {
		return Tokens{}, err
	}
	tokens, err := trade(ctx, client.ID, form)
	if replay, replayed := errors.AsType[replayError](err); replayed {
		if err := s.end(ctx, replay.grant); err != nil {
			return Tokens{}, err
		}
		return Tokens{}, Refuse(invalidGrant, "This has been used already, so the grant is revoked. Authorize again.")
	}
	return tokens, err
}

// replayError is a second use of what works once. One of the two users has stolen it, so their grant must end.
type replayError struct{ grant uuid.UUID }

func (replayError) Error() string { return "replayed" }

func issue(ctx context.Context, queries *db.Queries, grant uuid.UUID, scopes []string) (Tokens, error) {
	tokens := Tokens{secret.NewAccess(), "Bearer", int(AccessLifetime.Seconds()), secret.New(), strings.Join(scopes, " ")}
	return tokens, queries.IssueTokens(ctx, db.IssueTokensParams{
		TokenID: grant, Scopes: scopes,
		AccessHash: secret.Hash(tokens.AccessToken), AccessUntil: time.Now().Add(AccessLifetime),
		RefreshHash: secret.Hash(tokens.RefreshToken), RefreshUntil: new(time.Now().Add(refreshLifetime)),
	})
}

// checkResource refuses a request that names another resource than its grant's.
func (s *Service) checkResource(form url.Values, granted string) error {
	named, err := s.resource(form, granted)
	if err == nil && named != granted {
		return Refuse(invalidTarget, "This grant is for another resource.")
	}
	return err
}

// Revoke ends the grant that an access or a refresh token is of. An unknown token is no error.
func (s *Service) Revoke(ctx context.Context, client Credentials, token string) error {
	if err := s.authenticate(ctx, client); err != nil {
		return err
	} else if token == "" {
		return Refuse(InvalidRequest, "token is required.")
	}
	granted, err := db.New(s.Database).LockGrant(ctx, secret.Hash(token))
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return nil
	case err != nil:
		return err
	case granted.ClientID != client.ID:
		return Refuse(invalidGrant, "This token is another client's.")
	default:
		return s.end(ctx, granted.TokenID)
	}
}

// end goes on if the caller hangs up, and lets pass a grant that has ended already.
func (s *Service) end(ctx context.Context, grant uuid.UUID) error {
	ctx = context.WithoutCancel(ctx)
	err := op.Administer(ctx, s.Database, "token_revoke", func(admin *op.Admin) error { return account.RevokeToken(ctx, admin, grant) })
	if fault.IsRefusal(err) {
		return nil
	}
	return err
}
