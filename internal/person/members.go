package person

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/account"
	"beryl/internal/fault"
	"beryl/internal/op"
)

// Invitation is one that is still open.
type Invitation = db.ListInvitationsRow

// Members lists who is in the current workspace, or in one of the person's projects there.
func (p *Person) Members(ctx context.Context, group uuid.UUID) ([]Membership, error) {
	if _, isIn := p.In(group); !isIn {
		return nil, fault.NotFound("project_id", model.KindProject)
	}
	return db.New(p.database).ListMemberships(ctx, nil, &group)
}

// SetMember gives somebody who is in the workspace a role there or in a project. Only an invitation brings others in.
func (p *Person) SetMember(ctx context.Context, group uuid.UUID, email string, role model.Role) error {
	if err := cmp.Or(checkRole(role), p.checkColleague(ctx, email)); err != nil {
		return err
	}
	return p.manage(ctx, group, "member_add", func(admin *op.Admin) error { return account.SetMember(ctx, admin, email, group, role) })
}

// RemoveMember is for an owner, or for the person to leave.
func (p *Person) RemoveMember(ctx context.Context, group uuid.UUID, email string) error {
	remove := func(admin *op.Admin) error { return account.RemoveMember(ctx, admin, email, group) }
	if _, isIn := p.In(group); isIn && email == p.Email {
		return p.administer(ctx, "member_remove", remove)
	} else if err := p.checkColleague(ctx, email); err != nil {
		return err
	}
	if group == p.WorkspaceID {
		remove = func(admin *op.Admin) error { return account.Evict(ctx, admin, email, group) }
	}
	return p.manage(ctx, group, "member_remove", remove)
}

func (p *Person) checkColleague(ctx context.Context, email string) error {
	members, err := p.Members(ctx, p.WorkspaceID)
	if err == nil && !slices.ContainsFunc(members, func(member Membership) bool { return member.Email == email }) {
		return fault.Refusal("nobody in this workspace has that email; invite them first")
	}
	return err
}

func checkRole(role model.Role) error {
	if !slices.Contains(op.Roles, role) {
		return fault.Refusal("the roles are %v", op.Roles)
	}
	return nil
}

// Invite returns the path of a link to the current workspace.
func (p *Person) Invite(ctx context.Context, role model.Role) (path string, err error) {
	if err := checkRole(role); err != nil {
		return "", err
	}
	err = p.manage(ctx, p.WorkspaceID, "invite", func(admin *op.Admin) (err error) {
		path, err = account.Invite(ctx, admin, p.WorkspaceID, p.UserID, role)
		return err
	})
	return path, err
}

// Invitations lists them for an owner, and none for anybody else.
func (p *Person) Invitations(ctx context.Context) ([]Invitation, error) {
	if !p.Owns(p.WorkspaceID) {
		return nil, nil
	}
	return db.New(p.database).ListInvitations(ctx, &p.WorkspaceID)
}

// Uninvite ends an invitation.
func (p *Person) Uninvite(ctx context.Context, id uuid.UUID) error {
	return p.manage(ctx, p.WorkspaceID, "uninvite", func(admin *op.Admin) error { return admin.DB.DeleteInvitation(ctx, id, &p.WorkspaceID) })
}

// RenameWorkspace renames the current one.
func (p *Person) RenameWorkspace(ctx context.Context, name string) error {
	if name = strings.TrimSpace(name); name == "" || utf8.RuneCountInString(name) > limit.Title.Max {
		return fault.Refusal("a workspace needs a name of at most %s", limit.Title.Amount)
	}
	if !p.Owns(p.WorkspaceID) {
		return errNotOwner
	}
	return op.AdministerWorkspace(ctx, p.database, p.WorkspaceID, "workspace_rename", func(admin *op.Admin) error {
		return admin.DB.RenameWorkspace(ctx, p.WorkspaceID, name)
	})
}
