package session

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/op/guess"
)

// setProfile may be given a new password's hash. That ends the user's sign-in links and every login but one, and lifts any lock-out.
func setProfile(ctx context.Context, admin *op.Admin, id uuid.UUID, profile Profile, hash *string, keep uuid.UUID) error {
	user, err := admin.DB.GetUserByID(ctx, id)
	if err != nil {
		return err
	}
	if err := account.SetEmail(ctx, admin, user, profile.Email); err != nil {
		return err
	}
	if err := account.SetTimezone(ctx, admin, profile.Email, profile.Timezone); err != nil || hash == nil {
		return err
	}
	if err := admin.DB.SetUserPassword(ctx, id, hash); err != nil {
		return err
	}
	return cmp.Or(admin.DB.RevokeLogins(ctx, id, keep), admin.DB.DeleteSignInLinks(ctx, &id), guess.Forgive(ctx, admin.DB, account.TidyEmail(profile.Email)))
}

// SetProfile keeps what the input leaves out. A new email or password takes the current password.
func SetProfile(ctx context.Context, call *op.LoginCall, in model.UserSetInput) (model.Done, error) {
	caller := call.Caller
	profile := Profile{Email: optional.Or(caller.Email, in.Email), Password: optional.Or("", in.Password), Timezone: optional.Or(caller.Zone.String(), in.Timezone)}
	if profile.Password != "" || account.TidyEmail(profile.Email) != caller.Email {
		if err := checkPassword(ctx, call.Database, caller.Email, optional.Or("", in.CurrentPassword), caller.Browser); err != nil {
			return model.Done{}, err
		}
	}
	var hash *string
	if profile.Password != "" {
		hashed, err := hashNew(profile.Password)
		if err != nil {
			return model.Done{}, err
		}
		hash = &hashed
	}
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error {
		return setProfile(ctx, admin, caller.UserID, profile, hash, caller.TokenID)
	})
}
