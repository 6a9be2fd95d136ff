package session

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// Invitation is a new link, with the path that is shown only once.
type Invitation struct {
	Link
	Path string
}

// Invite makes a link to the current workspace.
func (p *Person) Invite(ctx context.Context, role model.Role) (Invitation, error) {
	return p.invite(ctx, account.Offer{Workspace: p.WorkspaceID, Role: role, ProjectRole: model.RoleViewer})
}

// Share makes a link that gives a role in a project, and makes a guest of anybody who is new to its workspace.
func (p *Person) Share(ctx context.Context, project uuid.UUID, role model.Role) (Invitation, error) {
	if project == p.WorkspaceID || !p.Owns(project) {
		return Invitation{}, errNotOwner
	}
	return p.invite(ctx, account.Offer{Workspace: p.WorkspaceID, Role: model.RoleGuest, Project: &project, ProjectRole: role})
}

func (p *Person) invite(ctx context.Context, offer account.Offer) (made Invitation, err error) {
	err = p.manage(ctx, p.WorkspaceID, "invite", func(admin *op.Admin) (err error) {
		if made.Path, err = account.Invite(ctx, admin, p.UserID, offer); err != nil {
			return err
		}
		made.Link, err = findLink(ctx, admin.DB, strings.TrimPrefix(made.Path, account.LinkPrefix))
		return err
	})
	return made, err
}

// Invitations lists the open ones for an owner, and none for anybody else.
func (p *Person) Invitations(ctx context.Context) ([]Link, error) {
	if !p.Owns(p.WorkspaceID) {
		return nil, nil
	}
	invitations, err := db.New(p.database).ListInvitations(ctx, nil, &p.WorkspaceID)
	for i, each := range invitations {
		if each.ProjectID != nil {
			if _, isIn := p.In(*each.ProjectID); !isIn {
				invitations[i].ProjectName = nil
			}
		}
	}
	return invitations, err
}

// Uninvite ends an invitation.
func (p *Person) Uninvite(ctx context.Context, id uuid.UUID) error {
	return p.manage(ctx, p.WorkspaceID, "uninvite", func(admin *op.Admin) error { return admin.DB.DeleteInvitation(ctx, id, &p.WorkspaceID) })
}
