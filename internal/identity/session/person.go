// Package session is what only a person can do, and no token: sign in, and manage devices and members.
package session

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/postgres"
)

// Membership is a user's role in a workspace or a project.
type Membership = db.Membership

// Person is a caller who has signed in with a browser.
type Person struct {
	*op.Caller
	// Memberships are all of theirs, in every workspace.
	Memberships []Membership

	database *postgres.Database
}

// Of takes a caller from op's AuthenticateLogin.
func Of(ctx context.Context, database *postgres.Database, caller *op.Caller) (*Person, error) {
	memberships, err := db.New(database).ListMemberships(ctx, &caller.UserID, nil)
	return &Person{caller, memberships, database}, err
}

// In returns the person's membership of the current workspace, or of a project in it.
func (p *Person) In(group uuid.UUID) (Membership, bool) {
	at := slices.IndexFunc(p.Memberships, func(own Membership) bool {
		return own.WorkspaceID == p.WorkspaceID && (own.ProjectID == nil && group == p.WorkspaceID || own.ProjectID != nil && *own.ProjectID == group)
	})
	if at < 0 {
		return Membership{}, false
	}
	return p.Memberships[at], true
}

// Workspaces lists all that the person is in.
func (p *Person) Workspaces() []Membership {
	return slices.DeleteFunc(slices.Clone(p.Memberships), func(own Membership) bool { return own.ProjectID != nil })
}

// Projects is ProjectsIn for the current workspace.
func (p *Person) Projects() []Membership { return p.ProjectsIn(p.WorkspaceID) }

// ProjectsIn lists the person's projects in a workspace, but for those that are archived.
func (p *Person) ProjectsIn(workspace uuid.UUID) []Membership {
	return slices.DeleteFunc(slices.Clone(p.Memberships), func(own Membership) bool {
		return own.ProjectID == nil || own.WorkspaceID != workspace || own.Archived
	})
}

// MayEdit decides which controls to show for the records of a project, or of none. The operations check for themselves.
func (p *Person) MayEdit(project *uuid.UUID) bool {
	if narrowed := p.Caller.Projects; project == nil && narrowed != nil { // a guest's new record goes to their one project
		return len(narrowed) == 1 && p.MayEdit(&narrowed[0])
	} else if p.Role == model.RoleViewer || project == nil {
		return p.Role != model.RoleViewer
	}
	own, _ := p.In(*project)
	return own.Role != model.RoleViewer && !own.Archived
}

// MayEditSome is MayEdit for anywhere in the workspace.
func (p *Person) MayEditSome() bool {
	return p.MayEdit(nil) || slices.ContainsFunc(p.Projects(), func(own Membership) bool { return p.MayEdit(own.ProjectID) })
}

// IsGuest reports whether the person sees only their projects here.
func (p *Person) IsGuest() bool { return p.Role == model.RoleGuest }

// Owns reports whether the person may manage the current workspace, or a project in it.
func (p *Person) Owns(group uuid.UUID) bool {
	own, _ := p.In(group)
	return own.Role == model.RoleOwner && p.Role != model.RoleViewer
}
