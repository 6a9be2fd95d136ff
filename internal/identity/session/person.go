// Package session is what only a signed-in person can do, and no token: sign in, and manage devices,
// members, domains and the trash. It runs outside row-level security, so each function checks the role itself.
package session

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/record/trash"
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

func (p *Person) administer(ctx context.Context, name string, work func(*op.Admin) error) error {
	return op.Administer(ctx, p.database, name, p.asActor(work))
}

func (p *Person) asActor(work func(*op.Admin) error) func(*op.Admin) error {
	return func(admin *op.Admin) error {
		admin.Actor = p.Actor()
		return work(admin)
	}
}

var errNotOwner = fault.New(model.ErrorCodeForbidden, "Only an owner can do this.")

// manage is administer for an owner.
func (p *Person) manage(ctx context.Context, group uuid.UUID, name string, work func(*op.Admin) error) error {
	if !p.Owns(group) {
		return errNotOwner
	}
	return p.administer(ctx, name, work)
}

// EmptyTrash erases the trash of the places that the person owns.
func (p *Person) EmptyTrash(ctx context.Context) (emptied trash.Emptied, err error) {
	if p.Role == model.RoleViewer {
		return emptied, fault.New(model.ErrorCodeForbidden, "A viewer cannot empty the trash.")
	}
	own, _ := p.In(p.WorkspaceID)
	err = op.AdministerWorkspace(ctx, p.database, p.WorkspaceID, "trash_empty", p.asActor(func(admin *op.Admin) (err error) {
		emptied, err = trash.Empty(ctx, admin, own)
		return err
	}))
	return emptied, err
}
