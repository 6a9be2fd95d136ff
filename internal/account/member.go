package account

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/op"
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

// SetMember gives a user a role in a workspace or a project, whichever has the id.
func SetMember(ctx context.Context, admin *op.Admin, email string, id uuid.UUID, role model.Role) error {
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return err
	}
	group, err := findGroup(ctx, admin, id)
	if err != nil {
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
	} else if err = checkInWorkspace(ctx, admin, user, group.workspace); err == nil {
		err = admin.DB.SetProjectMember(ctx, db.SetProjectMemberParams{WorkspaceID: group.workspace, ProjectID: id, UserID: user.ID, Role: role})
	}
	if err != nil {
		return err
	}
	return admin.Record(ctx, group.workspace, memberEntry(user.ID, group.project, before, &role))
}

// RemoveMember takes a user out of a project, or out of a workspace and all its projects.
func RemoveMember(ctx context.Context, admin *op.Admin, email string, id uuid.UUID) error {
	user, err := findUser(ctx, admin, email)
	if err != nil {
		return err
	}
	group, err := findGroup(ctx, admin, id)
	if err != nil {
		return err
	}
	before := group.roleOf(user)
	if before == nil {
		return fault.Refusal("%s is not a member of %q", user.Email, group.name)
	}
	if err := group.checkKeepsOwner(user); err != nil {
		return err
	}
	if group.project != nil {
		err = admin.DB.RemoveProjectMember(ctx, group.workspace, id, user.ID)
	} else if err = leaveProjects(ctx, admin, user, group.workspace); err == nil {
		err = admin.DB.RemoveWorkspaceMember(ctx, group.workspace, user.ID)
	}
	if err != nil {
		return err
	}
	return admin.Record(ctx, group.workspace, memberEntry(user.ID, group.project, before, nil))
}

// Evict is RemoveMember for a workspace's owner, whom a member's own projects cannot stop. Each of those
// passes to its next member by rank. One with no other is kept, and nobody sees it.
func Evict(ctx context.Context, admin *op.Admin, email string, workspace uuid.UUID) error {
	memberships, err := Memberships(ctx, admin, email)
	for _, own := range memberships {
		if err == nil && own.WorkspaceID == workspace && own.ProjectID != nil && own.Role == model.RoleOwner {
			err = handOver(ctx, admin, own)
		}
	}
	if err != nil {
		return err
	}
	return RemoveMember(ctx, admin, email, workspace)
}

func handOver(ctx context.Context, admin *op.Admin, leaving db.Membership) error {
	members, err := admin.DB.ListMemberships(ctx, nil, leaving.ProjectID)
	if err != nil {
		return err
	}
	for _, role := range slices.Backward(op.Roles) {
		if at := slices.IndexFunc(members, func(each db.Membership) bool { return each.Role == role && each.UserID != leaving.UserID }); at >= 0 {
			return SetMember(ctx, admin, members[at].Email, *leaving.ProjectID, model.RoleOwner)
		}
	}
	if err := admin.DB.RemoveProjectMember(ctx, leaving.WorkspaceID, *leaving.ProjectID, leaving.UserID); err != nil {
		return err
	}
	return admin.Record(ctx, leaving.WorkspaceID, memberEntry(leaving.UserID, leaving.ProjectID, &leaving.Role, nil))
}

func leaveProjects(ctx context.Context, admin *op.Admin, user db.User, workspace uuid.UUID) error {
	memberships, err := admin.DB.ListMemberships(ctx, &user.ID, nil)
	for _, membership := range memberships {
		if err == nil && membership.WorkspaceID == workspace && membership.ProjectID != nil {
			err = RemoveMember(ctx, admin, user.Email, *membership.ProjectID)
		}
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
	if !slices.ContainsFunc(g.members, isOtherOwner) {
		return fault.Refusal("%s is the last owner of %q; make somebody else an owner first", leaving.Email, g.name)
	}
	return nil
}
