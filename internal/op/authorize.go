package op

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// The roles that one can have in a workspace and in a project, in rising order.
var (
	Roles        = []model.Role{model.RoleGuest, model.RoleViewer, model.RoleEditor, model.RoleOwner}
	ProjectRoles = Roles[1:]
)

// Authorize checks that the caller has the operation's role where a record lives, and that a write
// is possible there. A nil project is the workspace at large. A hidden one is not found, as project_id.
func (c *Call) Authorize(ctx context.Context, project *uuid.UUID) error {
	if project == nil {
		// A narrowed token sees no record here, so this refuses only a move to here.
		if c.operation.Writes && c.Caller.Projects != nil {
			return c.Caller.RefuseNarrowed("put a record in no project").At("project_id")
		}
		return nil // Caller.Check has held the workspace role against the operation
	}
	standing, err := c.standing(ctx, *project, c.operation.Role, "This")
	if err != nil || !c.operation.Writes {
		return err
	}
	if standing.DeletedAt != nil { // only undo, which sees into the trash, gets here
		return fault.New(model.ErrorCodeReadOnly, "Its project is in the trash. Restore that first.")
	}
	return CheckWritable(standing.Status, standing.Enabled)
}

// AuthorizeRole is Authorize for what a read-only project allows too.
func (c *Call) AuthorizeRole(ctx context.Context, project *uuid.UUID) error {
	return c.CheckRole(ctx, project, c.operation.Role)
}

// CheckRole checks that the caller has at least a role in a project, if one is given.
func (c *Call) CheckRole(ctx context.Context, project *uuid.UUID, least model.Role) error {
	if project == nil {
		return nil
	}
	_, err := c.standing(ctx, *project, least, "This")
	return err
}

// AuthorizeMove checks a change of a record's audience. The caller is authorized where it is now.
func (c *Call) AuthorizeMove(ctx context.Context, from, to *uuid.UUID) error {
	if err := c.Authorize(ctx, to); err != nil || from == nil {
		return err
	}
	_, err := c.standing(ctx, *from, model.RoleOwner, "Moving a record out of a project")
	return err
}

func (c *Call) standing(ctx context.Context, project uuid.UUID, least model.Role, action string) (db.GetStandingRow, error) {
	standing, err := c.standingIn(ctx, project)
	if err != nil {
		return standing, fault.IfMissing(err, "project_id", model.KindProject)
	}
	if slices.Index(Roles, standing.Role) < slices.Index(Roles, least) {
		return standing, fault.New(model.ErrorCodeForbidden,
			"%s takes the role %s in the project, and yours is %s. Ask the project's owner.", action, least, standing.Role)
	}
	return standing, nil
}

// AuthorizePublicChange is for a write that turns out to change what is public. why says how.
func (c *Call) AuthorizePublicChange(why string) error {
	return cmp.Or(c.Caller.checkMayPublish(), c.AlsoNeeds(model.ScopePublishNotes, why))
}

// AlsoNeeds checks a scope that only some calls of the operation take.
func (c *Call) AlsoNeeds(scope model.Scope, why string) error {
	if c.Caller.Holds(scope) {
		return nil
	}
	refusal := fault.New(model.ErrorCodeInsufficientScope, "%s, so this call also needs %s. Ask the user for a token with it.", why, scope)
	if !c.operation.AnyScope {
		refusal.Reply.Scopes = slices.Clone(c.operation.Scopes)
	}
	refusal.Reply.Scopes = append(refusal.Reply.Scopes, scope)
	return refusal
}

// CheckWritable refuses a write in a project that is archived, suspended or disabled.
func CheckWritable(status model.ProjectStatus, enabled bool) error {
	state := string(status)
	if status == model.ProjectStatusActive {
		if enabled {
			return nil
		}
		state = "disabled"
	}
	return fault.New(model.ErrorCodeReadOnly,
		"The project is %s, so it is read-only. Its owner can set status to active and enabled to true over REST.", state)
}
