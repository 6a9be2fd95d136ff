package session

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// Invite makes a link to the workspace, or to a project. That makes a guest of anybody who is new to the workspace.
func Invite(ctx context.Context, call *op.LoginCall, in model.InvitationCreateInput) (made model.Invitation, err error) {
	offer := account.Offer{Workspace: call.Caller.WorkspaceID, Role: in.Role, ProjectRole: model.RoleViewer}
	if in.ProjectID != nil {
		offer.Role, offer.Project, offer.ProjectRole = model.RoleGuest, in.ProjectID, in.Role
	}
	err = call.Administer(ctx, func(admin *op.Admin) error {
		path, err := account.Invite(ctx, admin, call.Caller.UserID, offer)
		if err != nil {
			return err
		}
		link, err := findLink(ctx, admin.DB, strings.TrimPrefix(path, account.LinkPrefix))
		made = InvitationOf(link)
		made.URL = new(call.Options.Addresses.Origin("") + path)
		return err
	})
	return made, err
}

// InvitationOf says what a link offers.
func InvitationOf(link Link) model.Invitation {
	invitation := model.Invitation{ID: link.ID, Role: link.Role, ExpiresAt: link.ExpiresAt}
	if link.ProjectID != nil {
		invitation.Role, invitation.ProjectID, invitation.ProjectName = link.ProjectRole, link.ProjectID, link.ProjectName
	}
	return invitation
}

// ListInvitations returns the open ones, without the names of projects that the person is not in.
func ListInvitations(ctx context.Context, call *op.LoginCall, _ model.NoInput) (model.InvitationList, error) {
	person, err := Of(ctx, call.Database, call.Caller)
	if err != nil {
		return model.InvitationList{}, err
	}
	links, err := call.DB.ListInvitations(ctx, nil, &call.Caller.WorkspaceID)
	invitations := make([]model.Invitation, len(links))
	for i, link := range links {
		if _, isIn := person.In(optional.Or(uuid.Nil, link.ProjectID)); !isIn {
			link.ProjectName = nil
		}
		invitations[i] = InvitationOf(link)
	}
	return model.InvitationList{Invitations: invitations}, err
}

// Uninvite ends an invitation.
func Uninvite(ctx context.Context, call *op.LoginCall, in model.InvitationInput) (model.Done, error) {
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error {
		deleted, err := admin.DB.DeleteInvitation(ctx, in.ID, &call.Caller.WorkspaceID)
		if err == nil && deleted == 0 {
			err = fault.NotFound("id", "invitation")
		}
		return err
	})
}
