package routine

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// Create makes a routine.
func Create(ctx context.Context, call *op.Call, in model.RoutinesCreateInput) (model.Routine, error) {
	if err := checkSteps(in.Steps); err != nil {
		return model.Routine{}, err
	}
	project, err := tree.ProjectForNew(ctx, call, in.ProjectID)
	if err != nil {
		return model.Routine{}, err
	}
	routine, err := call.DB.CreateRoutine(ctx, db.CreateRoutineParams{
		ID: op.NewID(), ProjectID: project, Title: in.Title, Steps: append([]model.Step{}, in.Steps...),
	})
	if err != nil {
		return model.Routine{}, err
	}
	return present(call, routine, nil), record(ctx, call, nil, routine)
}
