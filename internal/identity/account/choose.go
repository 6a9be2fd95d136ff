package account

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/rules/dates"
)

// ChooseWorkspace returns the workspace with an id, or for nil the only one that there is.
func ChooseWorkspace(ctx context.Context, admin *op.Admin, id *uuid.UUID) (uuid.UUID, error) {
	members, err := admin.DB.ListMemberships(ctx, nil, id)
	if err != nil {
		return uuid.Nil, err
	}
	if len(members) == 0 || id != nil && members[0].ProjectID != nil || members[0].WorkspaceID != members[len(members)-1].WorkspaceID {
		return uuid.Nil, fault.Refusal("name a workspace with --workspace; `beryl member list` shows them")
	}
	return members[0].WorkspaceID, nil
}

// Standing returns a user's membership of the workspace with an id, or for nil of their only one.
func Standing(ctx context.Context, admin *op.Admin, email string, workspace *uuid.UUID) (db.Membership, error) {
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return db.Membership{}, err
	}
	memberships, err := admin.DB.ListMemberships(ctx, &user.ID, workspace)
	if err != nil {
		return db.Membership{}, err
	}
	memberships = slices.DeleteFunc(memberships, func(membership db.Membership) bool { return membership.ProjectID != nil })
	if len(memberships) != 1 {
		return db.Membership{}, fault.Refusal("name one of the user's workspaces with --workspace; `beryl member list --user %s` shows them", user.Email)
	}
	return memberships[0], nil
}

// Caller lets the command line act as a user, with every scope.
func Caller(ctx context.Context, admin *op.Admin, email string, workspace *uuid.UUID) (*op.Caller, error) {
	member, err := Standing(ctx, admin, email, workspace)
	if err != nil {
		return nil, err
	}
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return nil, err
	}
	zone, err := dates.Zone(user.Timezone)
	caller := &op.Caller{UserID: user.ID, WorkspaceID: member.WorkspaceID, Email: user.Email, Role: member.Role, Scopes: model.Scopes, Zone: zone}
	return caller, cmp.Or(err, caller.NarrowIfGuest(ctx, admin.DB))
}
