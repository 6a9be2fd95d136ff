package op

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// NarrowIfGuest keeps a guest to their projects, as if every token of theirs were narrowed to those.
// left are the projects that they have left since the token was made.
func (c *Caller) NarrowIfGuest(ctx context.Context, queries *db.Queries, left ...uuid.UUID) error {
	if c.Role != model.RoleGuest {
		return nil
	}
	memberships, err := queries.ListMemberships(ctx, &c.UserID, nil)
	own := []uuid.UUID{} // not nil, which would be the whole workspace
	for _, each := range memberships {
		if each.WorkspaceID == c.WorkspaceID && each.ProjectID != nil && !slices.Contains(left, *each.ProjectID) && (c.Projects == nil || slices.Contains(c.Projects, *each.ProjectID)) {
			own = append(own, *each.ProjectID)
		}
	}
	c.Projects = own
	return err
}

// RefuseNarrowed refuses what takes the whole workspace. deed goes on from "cannot".
func (c *Caller) RefuseNarrowed(deed string) *fault.Error {
	if c.Role == model.RoleGuest {
		return fault.New(model.ErrorCodeForbidden, "You are a guest in this workspace, and cannot %s.", deed)
	}
	return fault.New(model.ErrorCodeForbidden, "This token is narrowed to its projects, and cannot %s. That takes one for the whole workspace.", deed)
}

// checkMayPublish keeps a guest from putting anything on the owner's server, or taking it off.
func (c *Caller) checkMayPublish() error {
	if c.Role == model.RoleGuest {
		return c.RefuseNarrowed("publish, or manage what is public")
	}
	return nil
}
