package oauthgrant

import (
	"context"
	"encoding/base64"
	"errors"
	"net/url"
	"regexp"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

var verifierPattern = regexp.MustCompile(`^[A-Za-z0-9._~-]{43,128}$`)

var errLeft = Refuse(invalidGrant, "The person has left what they allowed. Authorize again.")

// exchange trades a code for a new grant. Only a request that is right in all else counts as a
// replay, or whoever saw a code could end its grant.
func (s *Service) exchange(ctx context.Context, client string, form url.Values) (tokens Tokens, err error) {
	if form.Get("code") == "" || form.Get("code_verifier") == "" {
		return tokens, Refuse(InvalidRequest, "code and code_verifier are required.")
	}
	hash := secret.Hash(form.Get("code"))
	// A wrong code is refused before it can queue for the privileged transaction.
	if _, err := s.checkCode(ctx, db.New(s.Database), hash, client, form); err != nil {
		return tokens, err
	}
	err = op.Administer(ctx, s.Database, "token_create", func(admin *op.Admin) error {
		found, err := s.checkCode(ctx, admin.DB, hash, client, form)
		if err != nil {
			return err
		}
		code := found.OauthCode
		request := account.TokenRequest{ID: op.NewID(), Email: found.Email, Name: code.ClientName, Workspace: &code.WorkspaceID, Projects: code.ProjectIDs}
		for _, scope := range code.Scopes {
			request.Scopes = append(request.Scopes, model.Scope(scope))
		}
		if _, err := account.CreateToken(ctx, admin, request); err != nil {
			return err
		}
		if err := admin.DB.UseCode(ctx, request.ID, hash); err != nil {
			return err
		}
		if code.Replaces != nil {
			// The person may have revoked it meanwhile.
			if err := account.RevokeToken(ctx, admin, *code.Replaces); err != nil && !fault.IsRefusal(err) {
				return err
			}
		}
		tokens, err = issue(ctx, admin.DB, request.ID, code.Scopes)
		return err
	})
	if fault.IsRefusal(err) {
		err = errLeft
	}
	return tokens, err
}

func (s *Service) checkCode(ctx context.Context, queries *db.Queries, hash []byte, client string, form url.Values) (db.LockCodeRow, error) {
	found, err := queries.LockCode(ctx, hash)
	code, verifier, redirect := found.OauthCode, form.Get("code_verifier"), form.Get("redirect_uri")
	switch {
	case errors.Is(err, pgx.ErrNoRows), err == nil && code.ClientID != client:
		return found, Refuse(invalidGrant, "The code is unknown, has expired or is another client's.")
	case err != nil:
		return found, err
	case !verifierPattern.MatchString(verifier) || base64.RawURLEncoding.EncodeToString(secret.Hash(verifier)) != code.Challenge:
		return found, Refuse(invalidGrant, "code_verifier does not match the challenge.")
	case redirect != "" && redirect != code.RedirectUri: // OAuth 2.1 lets a client leave it out
		return found, Refuse(invalidGrant, "redirect_uri is not the one that the code was sent to.")
	case code.TokenID != nil:
		return found, replayError{*code.TokenID}
	default:
		return found, s.checkResource(form, code.Resource)
	}
}
