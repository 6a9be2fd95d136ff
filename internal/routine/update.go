package routine

import (
	"cmp"
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.RoutinesUpdateInput) (model.Routine, error) {
	before, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Routine{}, err
	}
	if err := cmp.Or(call.Overwrite(model.KindRoutine, in.ID, before.Version, in.IfVersion), checkSteps(in.Steps)); err != nil {
		return model.Routine{}, err
	}
	clearsSteps := slices.Contains(in.Clear, model.RoutineClearableSteps)
	if in.Steps != nil && len(in.Steps) == 0 && len(before.Steps) > 0 && !clearsSteps {
		if err := edit.CheckAlone("steps", in); err != nil {
			return model.Routine{}, err
		}
	}
	move := tree.Move{
		Kind: model.KindRoutine, ID: in.ID,
		Project: in.ProjectID, ClearProject: slices.Contains(in.Clear, model.RoutineClearableProjectID),
	}
	place, err := move.Apply(ctx, call, tree.Place{Project: before.ProjectID})
	if err != nil {
		return model.Routine{}, err
	}
	after := before
	after.ProjectID, after.Title, after.Steps = place.Project, edit.Value(before.Title, in.Title), edit.List(before.Steps, in.Steps, clearsSteps)
	if after, err = save(ctx, call, before, after); err != nil {
		return model.Routine{}, err
	}
	return presentWithRun(ctx, call, after)
}
