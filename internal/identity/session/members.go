package session

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// Members lists who is in the current workspace, or in one of the person's projects there. A guest learns of nobody else in the workspace.
func (p *Person) Members(ctx context.Context, group uuid.UUID) ([]Membership, error) {
	if _, isIn := p.In(group); !isIn {
		return nil, fault.NotFound("project_id", model.KindProject)
	}
	var only *uuid.UUID
	if group == p.WorkspaceID && p.Role == model.RoleGuest {
		only = &p.UserID
	}
	return db.New(p.database).ListMemberships(ctx, only, &group)
}

// SetMember gives somebody who is in the workspace a role there or in a project. Only an invitation brings others in.
func (p *Person) SetMember(ctx context.Context, group uuid.UUID, email string, role model.Role) error {
	if err := p.checkColleague(ctx, email); err != nil {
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

// checkColleague also keeps a guest who owns a project from putting its hosts out.
func (p *Person) checkColleague(ctx context.Context, email string) error {
	if p.IsGuest() {
		return p.RefuseNarrowed("manage members")
	}
	members, err := p.Members(ctx, p.WorkspaceID)
	if err == nil && !slices.ContainsFunc(members, func(member Membership) bool { return member.Email == email }) {
		return fault.Refusal("nobody in this workspace has that email; invite them first")
	}
	return err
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
