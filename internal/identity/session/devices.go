package session

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// Device is a token, a login or a feed.
type Device = db.ListTokensRow

// Devices lists the person's live secrets of one purpose.
func (p *Person) Devices(ctx context.Context, purpose secret.Purpose) ([]Device, error) {
	return db.New(p.database).ListTokens(ctx, p.UserID, purpose)
}

// AddDevice makes a token or a feed for the person in the current workspace, and returns its secret.
func (p *Person) AddDevice(ctx context.Context, request account.TokenRequest) (issued string, err error) {
	request.Email, request.Workspace = p.Email, &p.WorkspaceID
	create := account.CreateToken
	if request.Purpose == secret.Feed {
		create = account.CreateFeed
	}
	err = p.administer(ctx, "token_create", func(admin *op.Admin) (err error) {
		issued, err = create(ctx, admin, request)
		return err
	})
	return issued, err
}

// Revoke ends one of the person's own devices.
func (p *Person) Revoke(ctx context.Context, id uuid.UUID) error {
	return p.administer(ctx, "token_revoke", func(admin *op.Admin) error {
		owner, err := admin.DB.GetTokenUser(ctx, id)
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return err
		} else if owner != p.UserID {
			return fault.New(model.ErrorCodeNotFound, "You have no such device.")
		}
		return account.RevokeToken(ctx, admin, id)
	})
}
