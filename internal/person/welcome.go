package person

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/account"
	"beryl/internal/fault"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/secret"
)

// Link is a sign-in link if it has a user, and otherwise an invitation to a workspace.
type Link = db.GetInvitationRow

// Profile is what a user says of themselves.
type Profile struct{ Email, Password, Timezone string }

// Peek reads a link without using it up, as a mail scanner's visit must not.
func Peek(ctx context.Context, database *postgres.Database, link string) (Link, error) {
	return findLink(ctx, db.New(database), link)
}

func findLink(ctx context.Context, queries *db.Queries, link string) (Link, error) {
	found, err := queries.GetInvitation(ctx, secret.Hash(link))
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.New(model.ErrorCodeNotFound, "This link has been used or has expired. Ask for a new one.")
	}
	return found, err
}

func useLink(ctx context.Context, admin *op.Admin, link string) (Link, error) {
	found, err := findLink(ctx, admin.DB, link)
	if err != nil {
		return found, err
	}
	return found, admin.DB.DeleteInvitation(ctx, found.ID, found.WorkspaceID)
}

// Accept uses a link up: it sets its user's profile and ends their other logins, or it makes a new member.
// It returns the secret of a login.
func Accept(ctx context.Context, database *postgres.Database, link string, profile Profile, device string) (login string, err error) {
	hash, err := hashNew(profile.Password)
	if err != nil {
		return "", err
	}
	err = op.Administer(ctx, database, "welcome", func(admin *op.Admin) error {
		used, err := useLink(ctx, admin, link)
		if err != nil {
			return err
		}
		if used.UserID == nil {
			if used.UserID, err = addMember(ctx, admin, used, profile); err != nil {
				return err
			}
		}
		if err := setProfile(ctx, admin, *used.UserID, profile, &hash, uuid.Nil); err != nil {
			return err
		}
		login, err = newLogin(ctx, admin, profile.Email, device)
		return err
	})
	return login, err
}

func addMember(ctx context.Context, admin *op.Admin, invitation Link, profile Profile) (*uuid.UUID, error) {
	email := account.TidyEmail(profile.Email)
	if _, err := admin.DB.GetUser(ctx, email); err == nil {
		return nil, fault.Refusal("this email has an account; sign in, and then open the invitation again")
	}
	if _, err := account.AddUser(ctx, admin, email, profile.Timezone); err != nil {
		return nil, err
	}
	user, err := admin.DB.GetUser(ctx, email)
	if err != nil {
		return nil, err
	}
	return &user.ID, account.SetMember(ctx, admin, email, *invitation.WorkspaceID, invitation.Role)
}

// Join uses an invitation up for a person who has an account. A member keeps the role that they have.
func (p *Person) Join(ctx context.Context, link string) error {
	return p.administer(ctx, "join", func(admin *op.Admin) error {
		used, err := useLink(ctx, admin, link)
		if err != nil {
			return err
		} else if used.WorkspaceID == nil {
			return fault.Refusal("this link is no invitation")
		}
		if own, err := admin.DB.ListMemberships(ctx, &p.UserID, used.WorkspaceID); err != nil {
			return err
		} else if len(own) > 0 {
			return fault.Refusal("you are a member already, so the invitation is left for somebody else")
		}
		return account.SetMember(ctx, admin, p.Email, *used.WorkspaceID, used.Role)
	})
}
