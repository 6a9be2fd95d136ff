package session

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/record/tree"
)

// Link is a sign-in link if it has a user, and otherwise an invitation to a workspace.
type Link = db.ListInvitationsRow

// Profile is what a user says of themselves.
type Profile struct{ Email, Password, Timezone string }

// Peek reads a link without using it up, as a mail scanner's visit must not.
func Peek(ctx context.Context, database *postgres.Database, link string) (Link, error) {
	return findLink(ctx, db.New(database), link)
}

func findLink(ctx context.Context, queries *db.Queries, link string) (Link, error) {
	found, err := queries.ListInvitations(ctx, secret.Hash(link), nil)
	if err != nil {
		return Link{}, err
	} else if len(found) == 0 {
		return Link{}, fault.New(model.ErrorCodeNotFound, "This link has been used or has expired. Ask for a new one.")
	}
	return found[0], nil
}

func useLink(ctx context.Context, admin *op.Admin, link string) (Link, error) {
	found, err := findLink(ctx, admin.DB, link)
	if err != nil {
		return found, err
	}
	_, err = admin.DB.DeleteInvitation(ctx, found.ID, found.WorkspaceID)
	return found, err
}

// Accept uses a link up, and returns the secret of a login. A sign-in link sets its user's profile and ends
// their other logins. An invitation admits the account that has the email, or else makes one.
func Accept(ctx context.Context, database *postgres.Database, link string, profile Profile, from op.Browser) (login string, err error) {
	found, err := Peek(ctx, database, link)
	if err != nil {
		return "", err
	}
	var hash string
	_, err = db.New(database).GetUser(ctx, account.TidyEmail(profile.Email))
	hasAccount := err == nil && found.UserID == nil
	if hasAccount {
		if err = checkPassword(ctx, database, profile.Email, profile.Password, from); errors.Is(err, errWrongPassword) {
			err = fault.New(model.ErrorCodeForbidden, "This email has an account. Enter its password to join with it.")
		}
	} else if err == nil || errors.Is(err, pgx.ErrNoRows) {
		hash, err = hashNew(profile.Password)
	}
	if err != nil {
		return "", err
	}

	err = op.Administer(ctx, database, "welcome", func(admin *op.Admin) error {
		used, err := useLink(ctx, admin, link)
		if err == nil && !hasAccount {
			err = settleAccount(ctx, admin, used, profile, hash)
		}
		if err == nil && used.WorkspaceID != nil {
			err = admit(ctx, admin, used, profile.Email)
		}
		if err == nil {
			login, err = newLogin(ctx, admin, profile.Email, from)
		}
		return err
	})
	return login, err
}

// settleAccount gives the link's user their profile. For an invitation it makes the user, who gets no workspace of their own.
func settleAccount(ctx context.Context, admin *op.Admin, link Link, profile Profile, hash string) error {
	if link.UserID == nil {
		id, err := account.AddInvitedUser(ctx, admin, profile.Email, profile.Timezone, *link.WorkspaceID)
		if err != nil {
			return err
		}
		link.UserID = &id
	}
	return setProfile(ctx, admin, *link.UserID, profile, &hash, uuid.Nil)
}

// admit gives a user what an invitation offers. They keep any role that they have.
func admit(ctx context.Context, admin *op.Admin, invitation Link, email string) error {
	memberships, err := account.Memberships(ctx, admin, email)
	if err != nil {
		return err
	}
	isIn := func(project *uuid.UUID) bool {
		return slices.ContainsFunc(memberships, func(own Membership) bool {
			return own.WorkspaceID == *invitation.WorkspaceID && tree.Same(own.ProjectID, project)
		})
	}
	if isIn(invitation.ProjectID) {
		return fault.Refusal("you are a member already, so the invitation is left for somebody else")
	}
	if !isIn(nil) {
		err = account.SetMember(ctx, admin, email, *invitation.WorkspaceID, invitation.Role)
	}
	if err == nil && invitation.ProjectID != nil {
		err = account.SetMember(ctx, admin, email, *invitation.ProjectID, invitation.ProjectRole)
	}
	return err
}

// Join uses an invitation up for a person who is signed in.
func (p *Person) Join(ctx context.Context, link string) error {
	return op.Administer(ctx, p.database, "join", func(admin *op.Admin) error {
		admin.Actor = p.Actor()
		used, err := useLink(ctx, admin, link)
		if err != nil {
			return err
		} else if used.WorkspaceID == nil {
			return fault.Refusal("this link is no invitation")
		}
		return admit(ctx, admin, used, p.Email)
	})
}
