package obsidian

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/limit"
	"beryl/internal/base/fault"
	"beryl/internal/record/tree"
)

// placeIn returns where a new record goes. One that takes the place of a project's record stays in that project.
func (im *vaultImport) placeIn(ctx context.Context, in *folder, e *entry) (tree.Place, error) {
	place, err := im.placeByPath(ctx, in, e)
	former := im.OriginOf(&e.Item)
	if err != nil || im.Project != nil || former == nil || former.ProjectID == nil || tree.Same(former.ProjectID, place.Project) {
		return place, err
	}
	return tree.Place{Project: former.ProjectID}, im.Call.Authorize(ctx, former.ProjectID)
}

func (im *vaultImport) placeByPath(ctx context.Context, in *folder, e *entry) (tree.Place, error) {
	if in.above != nil {
		if err := im.open(ctx, in); err != nil {
			return tree.Place{}, err
		} else if in.depth >= limit.Nesting.Max {
			return tree.Place{}, fault.Over("", limit.Nesting, "Move it nearer the top.")
		} else if !im.wouldStray(e, in.place.Project) {
			return in.place, nil
		}
	}
	project, err := im.projectAtTop(ctx, e)
	return tree.Place{Project: project}, err
}

// wouldStray reports whether a new entry, in a project or in none, could get readers that it is not meant for.
func (im *vaultImport) wouldStray(e *entry, project *uuid.UUID) bool {
	if im.Project != nil {
		return im.IsElsewhere(project)
	}
	return project == nil && e.exported == nil && im.unlisted != nil
}
