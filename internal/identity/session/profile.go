package session

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/op/guess"
)

// SetProfile keeps the password if the profile has none. A new email or password takes the current password.
func (p *Person) SetProfile(ctx context.Context, profile Profile, current string, from Browser) error {
	if profile.Password != "" || account.TidyEmail(profile.Email) != p.Email {
		if err := checkPassword(ctx, p.database, p.Email, current, from); err != nil {
			return err
		}
	}
	var hash *string
	if profile.Password != "" {
		hashed, err := hashNew(profile.Password)
		if err != nil {
			return err
		}
		hash = &hashed
	}
	return p.administer(ctx, "user_set", func(admin *op.Admin) error { return setProfile(ctx, admin, p.UserID, profile, hash, p.TokenID) })
}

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
