package account

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Memberships lists who is in which workspace and project; for an empty email, everybody.
func Memberships(ctx context.Context, admin *op.Admin, email string) ([]db.Membership, error) {
	if email == "" {
		return admin.DB.ListMemberships(ctx, nil, nil)
	}
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return nil, err
	}
	return admin.DB.ListMemberships(ctx, &user.ID, nil)
}

// SetMember gives a user a role in a workspace or a project, whichever has the id. One who is
// added to a project from outside its workspace becomes a guest there.
func SetMember(ctx context.Context, admin *op.Admin, email string, id uuid.UUID, role model.Role) error {
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return err
	}
	group, err := findGroup(ctx, admin, id)
	if err != nil {
		return err
	}
	if err := checkRole(role, group.roles()); err != nil {
		return err
	}
	before := group.roleOf(user)
	if before != nil && *before == role {
		return nil
	}
	if err := group.checkKeepsOwner(user); err != nil && role != model.RoleOwner {
		return err
	}
	if group.project == nil {
		err = admin.DB.SetWorkspaceMember(ctx, group.workspace, user.ID, role)
	} else if err = admitAsGuest(ctx, admin, user, group.workspace); err == nil {
		err = admin.DB.SetProjectMember(ctx, db.SetProjectMemberParams{WorkspaceID: group.workspace, ProjectID: id, UserID: user.ID, Role: role})
	}
	if err != nil {
		return err
	}
	if err := admin.Record(ctx, group.workspace, memberEntry(user.ID, group.project, before, &role)); err != nil || before == nil {
		return err
	}
	return takeDownUnattended(ctx, admin, group.workspace)
}

func checkRole(role model.Role, roles []model.Role) error {
	if !slices.Contains(roles, role) {
		return fault.Refusal("the roles here are %v", roles)
	}
	return nil
}

func admitAsGuest(ctx context.Context, admin *op.Admin, user db.User, workspace uuid.UUID) error {
	err := checkInWorkspace(ctx, admin, user, workspace)
	if fault.IsRefusal(err) {
		return SetMember(ctx, admin, user.Email, workspace, model.RoleGuest)
	}
	return err
}

func checkInWorkspace(ctx context.Context, admin *op.Admin, user db.User, workspace uuid.UUID) error {
	memberships, err := admin.DB.ListMemberships(ctx, &user.ID, &workspace)
	if err == nil && (len(memberships) == 0 || memberships[0].ProjectID != nil) {
		err = fmt.Errorf("%w; `beryl member add %s %s` adds them", fault.Refusal("%s is not in that workspace", user.Email), user.Email, workspace)
	}
	return err
}

func memberEntry(user uuid.UUID, project *uuid.UUID, before, after *model.Role) history.Entry {
	return history.Entry{
		Kind: kindMember, RecordID: user, ProjectID: project,
		Fields: history.Diff(history.Fields{"role": before}, history.Fields{"role": after}),
	}
}

// group is a workspace or a project.
type group struct {
	workspace uuid.UUID
	project   *uuid.UUID
	name      string
	members   []db.Membership
}

func findGroup(ctx context.Context, admin *op.Admin, id uuid.UUID) (group, error) {
	members, err := admin.DB.ListMemberships(ctx, nil, &id)
	if err != nil {
		return group{}, err
	}
	if len(members) > 0 {
		return group{members[0].WorkspaceID, members[0].ProjectID, members[0].Name, members}, nil
	}
	abandoned, err := admin.DB.ListAbandonedProjects(ctx)
	if at := slices.IndexFunc(abandoned, func(project db.ListAbandonedProjectsRow) bool { return project.ID == id }); at >= 0 {
		return group{workspace: abandoned[at].WorkspaceID, project: &id, name: abandoned[at].Name}, nil
	}
	return group{}, cmp.Or(err, fault.Refusal("no workspace or project has the id %s; `beryl member list` shows them", id))
}

func (g group) roles() []model.Role {
	if g.project == nil {
		return op.Roles
	}
	return op.ProjectRoles
}

func (g group) roleOf(user db.User) *model.Role {
	for _, member := range g.members {
		if member.UserID == user.ID {
			return &member.Role
		}
	}
	return nil
}

func (g group) checkKeepsOwner(leaving db.User) error {
	isOtherOwner := func(member db.Membership) bool { return member.Role == model.RoleOwner && member.UserID != leaving.ID }
	if optional.Or("", g.roleOf(leaving)) == model.RoleOwner && !slices.ContainsFunc(g.members, isOtherOwner) {
		return fault.Refusal("%s is the last owner of %q; make somebody else an owner first", leaving.Email, g.name)
	}
	return nil
}
