package routine

import (
	"context"
	"slices"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/history"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.RoutinesUpdateInput) (model.Routine, error) {
	before, err := lock(ctx, call, in.ID)
	if err != nil {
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
	after := db.Routine{
		ProjectID: place.Project, Title: edit.Value(before.Title, in.Title), Steps: edit.List(before.Steps, in.Steps, clearsSteps),
	}
	if !history.Same(fields(before), fields(after)) {
		after, err = call.DB.UpdateRoutine(ctx, db.UpdateRoutineParams{ID: in.ID, ProjectID: after.ProjectID, Title: after.Title, Steps: after.Steps})
		if err != nil {
			return model.Routine{}, err
		}
		if err := record(ctx, call, fields(before), after); err != nil {
			return model.Routine{}, err
		}
	}
	return Get(ctx, call, model.RoutineInput{ID: in.ID})
}
