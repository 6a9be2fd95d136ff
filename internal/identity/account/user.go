// Package account manages users, members and tokens. No token can reach it: it runs for whoever
// runs the server, and for internal/identity/session once that has checked a signed-in user's role.
package account

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/mail"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/rules/dates"
)

// The kinds of record that only this package puts in the history.
const (
	kindUser   model.Kind = "user"
	kindMember model.Kind = "member"
	kindToken  model.Kind = "token"
)

// AddUser makes a user who owns a new workspace, and returns the workspace's id.
func AddUser(ctx context.Context, admin *op.Admin, email, timezone string) (uuid.UUID, error) {
	workspace := op.NewID()
	user, err := AddInvitedUser(ctx, admin, email, timezone, workspace)
	if err != nil {
		return uuid.Nil, err
	}
	if err := admin.DB.CreateWorkspace(ctx, workspace, defaultWorkspaceName(TidyEmail(email))); err != nil {
		return uuid.Nil, err
	}
	if err := admin.DB.SetWorkspaceMember(ctx, workspace, user, model.RoleOwner); err != nil {
		return uuid.Nil, err
	}
	return workspace, admin.Record(ctx, workspace, memberEntry(user, nil, nil, new(model.RoleOwner)))
}

// AddInvitedUser makes a user who is in no workspace yet, and returns their id. It notes that in the history of the one that they are to join.
func AddInvitedUser(ctx context.Context, admin *op.Admin, email, timezone string, workspace uuid.UUID) (uuid.UUID, error) {
	user := db.User{ID: op.NewID(), Email: TidyEmail(email), Timezone: timezone}
	if err := checkEmail(user.Email); err != nil {
		return uuid.Nil, err
	}
	if _, err := dates.Zone(timezone); err != nil {
		return uuid.Nil, err
	}
	if added, err := admin.DB.CreateUser(ctx, user.ID, user.Email, timezone); err != nil {
		return uuid.Nil, err
	} else if added == 0 {
		return uuid.Nil, fault.Refusal("there is a user %s already; `beryl member list --user %[1]s` shows their workspaces", user.Email)
	}
	return user.ID, admin.Record(ctx, workspace, history.Entry{Kind: kindUser, RecordID: user.ID, Fields: history.Diff(nil, userFields(user))})
}

// SetTimezone changes the zone in which a user's times are read and shown.
func SetTimezone(ctx context.Context, admin *op.Admin, email, timezone string) error {
	before, err := findUser(ctx, admin, email)
	if err != nil || before.Timezone == timezone {
		return err
	}
	if _, err := dates.Zone(timezone); err != nil {
		return err
	}
	if err := cmp.Or(admin.DB.SetUserTimezone(ctx, before.ID, timezone), admin.DB.ReplanReminders(ctx, before.ID)); err != nil {
		return err
	}
	after := before
	after.Timezone = timezone
	return recordFor(ctx, admin, before.ID, nil,
		history.Entry{Kind: kindUser, RecordID: before.ID, Fields: history.Diff(userFields(before), userFields(after))})
}

// SetEmail changes the address by which a user signs in. A workspace that is still named after the old one follows.
func SetEmail(ctx context.Context, admin *op.Admin, before db.User, email string) error {
	after := before
	if after.Email = TidyEmail(email); after.Email == before.Email {
		return nil
	} else if err := checkEmail(after.Email); err != nil {
		return err
	}
	if changed, err := admin.DB.SetUserEmail(ctx, after.Email, before.ID); err != nil {
		return err
	} else if changed == 0 {
		return fault.Refusal("another account has the email %s", after.Email)
	}
	memberships, err := admin.DB.ListMemberships(ctx, &before.ID, nil)
	for _, own := range memberships {
		if err == nil && own.ProjectID == nil && own.Role == model.RoleOwner && own.Name == defaultWorkspaceName(before.Email) {
			err = admin.DB.RenameWorkspace(ctx, own.WorkspaceID, defaultWorkspaceName(after.Email))
		}
	}
	if err != nil {
		return err
	}
	return recordFor(ctx, admin, before.ID, nil,
		history.Entry{Kind: kindUser, RecordID: before.ID, Fields: history.Diff(userFields(before), userFields(after))})
}

func defaultWorkspaceName(email string) string {
	name, _, _ := strings.Cut(email, "@")
	return name + "'s workspace"
}

func checkEmail(email string) error {
	const longest = 254
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > longest {
		return fault.Refusal("%s is not an email address", fault.Excerpt(email))
	}
	return nil
}

func userFields(user db.User) history.Fields {
	return history.Fields{"email": user.Email, "timezone": user.Timezone}
}

func findUser(ctx context.Context, admin *op.Admin, email string) (db.User, error) {
	user, err := admin.DB.GetUser(ctx, TidyEmail(email))
	if errors.Is(err, pgx.ErrNoRows) {
		err = fmt.Errorf("%w; `beryl member list` shows who there is, and `beryl user add` makes one", fault.Refusal("there is no user %s", email))
	}
	return user, err
}

// TidyEmail is the form in which an address is stored.
func TidyEmail(email string) string { return strings.ToLower(strings.TrimSpace(email)) }

// recordFor notes a change in one of a user's workspaces, or for nil in all of them.
func recordFor(ctx context.Context, admin *op.Admin, user uuid.UUID, workspace *uuid.UUID, entry history.Entry) error {
	if workspace != nil {
		return admin.Record(ctx, *workspace, entry)
	}
	memberships, err := admin.DB.ListMemberships(ctx, &user, nil)
	for _, membership := range memberships {
		if err == nil && membership.ProjectID == nil {
			err = admin.Record(ctx, membership.WorkspaceID, entry)
		}
	}
	return err
}
