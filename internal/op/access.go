package op

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
)

// access is what a call has learnt of the caller's projects, so that thousands of records take one lookup.
type access struct {
	standings map[uuid.UUID]db.GetStandingRow
	projects  []uuid.UUID
}

// ForgetAccess follows a change to a project.
func (c *Call) ForgetAccess() { c.access = access{} }

func (c *Call) standingIn(ctx context.Context, project uuid.UUID) (standing db.GetStandingRow, err error) {
	if known, isKnown := c.standings[project]; isKnown {
		return known, nil
	} else if c.standings == nil {
		c.standings = map[uuid.UUID]db.GetStandingRow{}
	}
	if standing, err = c.DB.GetStanding(ctx, project); err == nil {
		c.standings[project] = standing
	}
	return standing, err
}

// Projects lists those whose records the caller sees.
func (c *Call) Projects(ctx context.Context) (_ []uuid.UUID, err error) {
	if c.projects == nil {
		c.projects, err = c.DB.ListCallerProjects(ctx)
	}
	return c.projects, err
}

// Sees reports whether the caller sees the records of a project, or of none.
func (c *Call) Sees(ctx context.Context, project *uuid.UUID) (bool, error) {
	if project == nil {
		return c.Caller.Projects == nil, nil
	}
	projects, err := c.Projects(ctx)
	return slices.Contains(projects, *project), err
}
