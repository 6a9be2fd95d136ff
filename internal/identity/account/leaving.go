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
	"beryl/internal/op/history"
)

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
	if group.project == nil {
		if err := leaveProjects(ctx, admin, user, group.workspace); err != nil {
			return err
		}
	}
	return leave(ctx, admin, db.Membership{WorkspaceID: group.workspace, ProjectID: group.project, UserID: user.ID, Role: *before})
}

// leave ends a membership, and for good the reach that it gave to the user's tokens and feeds.
func leave(ctx context.Context, admin *op.Admin, member db.Membership) (err error) {
	workspace, user := member.WorkspaceID, member.UserID
	if project := member.ProjectID; project != nil {
		err = cmp.Or(admin.DB.RemoveProjectMember(ctx, workspace, *project, user), admin.DB.EndAccessToProject(ctx, *project, user))
	} else {
		err = cmp.Or(admin.DB.RemoveWorkspaceMember(ctx, workspace, user), admin.DB.EndAccessToWorkspace(ctx, workspace, user))
	}
	if err == nil {
		err = admin.Record(ctx, workspace, memberEntry(user, member.ProjectID, &member.Role, nil))
	}
	if err != nil {
		return err
	}
	return takeDownUnattended(ctx, admin, workspace)
}

// Evict is RemoveMember for a workspace's owner, whom a member's own projects cannot stop. Each of those
// passes to its next member by rank who is no guest. One with no such member is kept with no owner.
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
	colleagues, err := admin.DB.ListMemberships(ctx, nil, &leaving.WorkspaceID)
	if err != nil {
		return err
	}
	members = slices.DeleteFunc(members, func(member db.Membership) bool {
		isGuest := func(each db.Membership) bool { return each.UserID == member.UserID && each.Role == model.RoleGuest }
		return member.UserID == leaving.UserID || slices.ContainsFunc(colleagues, isGuest)
	})
	for _, role := range slices.Backward(op.ProjectRoles) {
		if at := slices.IndexFunc(members, func(each db.Membership) bool { return each.Role == role }); at >= 0 {
			return SetMember(ctx, admin, members[at].Email, *leaving.ProjectID, model.RoleOwner)
		}
	}
	return leave(ctx, admin, leaving)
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

// takeDownUnattended takes offline the pages and indexes that no member could take down any more.
func takeDownUnattended(ctx context.Context, admin *op.Admin, workspace uuid.UUID) error {
	pages, err := admin.DB.TakeDownUnattendedPages(ctx, workspace)
	if err != nil {
		return err
	}
	var entries []history.Entry
	for _, page := range pages {
		entries = append(entries, history.Entry{
			Kind: model.KindPublication, RecordID: page.NoteID, ProjectID: page.ProjectID, Version: page.Version,
			Fields: history.Diff(history.Fields{"online": true}, history.Fields{"online": false}),
		})
	}
	indexes, err := admin.DB.CloseUnattendedIndexes(ctx, workspace)
	if err != nil {
		return err
	}
	for _, index := range indexes {
		entries = append(entries, history.Entry{
			Kind: model.KindProject, RecordID: index.ID, ProjectID: &index.ID, Version: index.Version,
			Fields: history.Diff(
				history.Fields{"visibility": index.Visibility, "public_slug": index.PublicSlug},
				history.Fields{"visibility": model.VisibilityPrivate, "public_slug": nil}),
		})
	}
	return admin.Record(ctx, workspace, entries...)
}
