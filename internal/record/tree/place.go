package tree

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// ProjectForNew returns the project of a new record that has no parent, and authorizes the write there.
func ProjectForNew(ctx context.Context, call *op.Call, asked *uuid.UUID) (*uuid.UUID, error) {
	if narrowed := call.Caller.Projects; asked == nil && len(narrowed) > 0 {
		if len(narrowed) != 1 {
			return nil, fault.Invalid("project_id", "is required, because you can reach only these projects: %v.", narrowed)
		}
		asked = &narrowed[0]
	}
	return asked, call.Authorize(ctx, asked)
}

// PlaceNew returns where a new record goes, and authorizes the write there. parentKind is its parent's family.
func PlaceNew(ctx context.Context, call *op.Call, parentKind model.Kind, asked Place) (Place, error) {
	if asked.Parent == nil {
		project, err := ProjectForNew(ctx, call, asked.Project)
		return Place{Project: project}, err
	}
	if err := call.Later.ShareTrees(ctx); err != nil {
		return Place{}, err
	}
	lineage, err := lineageOf(ctx, call, parentKind, *asked.Parent)
	if err != nil {
		return Place{}, err
	}
	place := Place{asked.Parent, lineage[0].ProjectID}
	if asked.Project != nil && !Same(asked.Project, place.Project) {
		if err := call.Authorize(ctx, asked.Project); err != nil {
			return Place{}, err
		}
		return Place{}, fault.Invalid("project_id", "is not the parent's project, and a child is always in that. Leave one of the two out.")
	}
	if err := call.Authorize(ctx, place.Project); err != nil {
		return Place{}, err
	}
	return place, checkDepth(len(lineage) + 1)
}
