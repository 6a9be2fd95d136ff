package oauthgrant

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/secret"
)

// refresh rotates. The first use of a token retires it, and with it the others from the same burst,
// so that a thief cannot keep a line of tokens going beside the client's.
func (s *Service) refresh(ctx context.Context, client string, form url.Values) (tokens Tokens, err error) {
	if form.Get("refresh_token") == "" {
		return tokens, Refuse(InvalidRequest, "refresh_token is required.")
	}
	hash := secret.Hash(form.Get("refresh_token"))
	err = pgx.BeginFunc(ctx, s.Database, func(tx pgx.Tx) error {
		queries := db.New(tx)
		granted, err := queries.LockGrant(ctx, hash)
		if err != nil {
			return err
		}
		retired, err := queries.GetRetirement(ctx, hash)
		switch {
		case err != nil:
			return err
		case granted.ClientID != client:
			return Refuse(invalidGrant, "This token is another client's.")
		case !granted.IsMember:
			return errLeft
		case !slices.Contains(s.Resources, granted.Resource):
			return Refuse(invalidGrant, "The server's address has changed. Authorize again.")
		case retired != nil && time.Since(*retired) > Grace:
			return replayError{granted.TokenID}
		}
		if err := s.checkResource(form, granted.Resource); err != nil {
			return err
		}
		scopes, err := narrow(granted.Scopes, strings.Fields(form.Get("scope")))
		if err == nil && retired == nil {
			err = queries.RetireRefreshTokens(ctx, granted.TokenID)
		}
		if err == nil {
			tokens, err = issue(ctx, queries, granted.TokenID, scopes)
		}
		return err
	})
	if errors.Is(err, pgx.ErrNoRows) {
		err = Refuse(invalidGrant, "The refresh token is unknown, has expired or is revoked.")
	}
	return tokens, err
}

// narrow returns the granted scopes that are asked for. Clients ask again for all that they first did, also what the person unticked.
func narrow(granted, asked []string) ([]string, error) {
	asked = slices.DeleteFunc(asked, func(scope string) bool { return !slices.Contains(model.Scopes, model.Scope(scope)) })
	if len(asked) == 0 {
		return granted, nil
	}
	both := slices.DeleteFunc(slices.Clone(granted), func(scope string) bool { return !slices.Contains(asked, scope) })
	if len(both) == 0 {
		return nil, Refuse("invalid_scope", "None of these scopes was granted. Authorize again to get them.")
	}
	return both, nil
}
