package session

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// ListMembers returns who is in the workspace or in a project. A guest learns of nobody else in the workspace.
func ListMembers(ctx context.Context, call *op.LoginCall, in model.GroupInput) (model.MemberList, error) {
	var only *uuid.UUID
	if in.ProjectID == nil && call.Caller.Role == model.RoleGuest {
		only = &call.Caller.UserID
	}
	rows, err := call.DB.ListMemberships(ctx, only, new(call.Group()))
	members := make([]model.Member, len(rows))
	for i, row := range rows {
		members[i] = model.Member{Email: row.Email, Role: row.Role}
	}
	return model.MemberList{Members: members}, err
}

// SetMember gives somebody who is in the workspace a role there or in a project.
func SetMember(ctx context.Context, call *op.LoginCall, in model.MemberAddInput) (model.Done, error) {
	return changeColleague(ctx, call, in.Email, func(admin *op.Admin) error { return account.SetMember(ctx, admin, in.Email, call.Group(), in.Role) })
}

// RemoveMember takes somebody out of the workspace or a project.
func RemoveMember(ctx context.Context, call *op.LoginCall, in model.MemberInput) (model.Done, error) {
	remove := account.RemoveMember
	if in.ProjectID == nil && in.Email != call.Caller.Email {
		remove = account.Evict
	}
	return changeColleague(ctx, call, in.Email, func(admin *op.Admin) error { return remove(ctx, admin, in.Email, call.Group()) })
}

// changeColleague says nothing of whether an email that is not in the workspace has an account.
func changeColleague(ctx context.Context, call *op.LoginCall, email string, change func(*op.Admin) error) (model.Done, error) {
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error {
		members, err := admin.DB.ListMemberships(ctx, nil, &call.Caller.WorkspaceID)
		if err != nil {
			return err
		} else if !slices.ContainsFunc(members, func(member Membership) bool { return member.Email == email }) {
			return fault.Refusal("nobody in this workspace has that email; invite them first")
		}
		return change(admin)
	})
}

// Leave takes the person out of the workspace or a project.
func Leave(ctx context.Context, call *op.LoginCall, _ model.GroupInput) (model.Done, error) {
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error { return account.RemoveMember(ctx, admin, call.Caller.Email, call.Group()) })
}

// RenameWorkspace renames the current one.
func RenameWorkspace(ctx context.Context, call *op.LoginCall, in model.NameInput) (model.Done, error) {
	return model.Done{}, call.AdministerWorkspace(ctx, func(admin *op.Admin) error {
		return admin.DB.RenameWorkspace(ctx, call.Caller.WorkspaceID, strings.TrimSpace(in.Name))
	})
}
