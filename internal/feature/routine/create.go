package routine

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record/tree"
)

// Create makes a routine.
func Create(ctx context.Context, call *op.Call, in model.RoutinesCreateInput) (model.Routine, error) {
	routine, err := create(ctx, call, db.CreateRoutineParams{ProjectID: in.ProjectID, Title: in.Title, Steps: in.Steps})
	return present(call, routine, nil), err
}

func create(ctx context.Context, call *op.Call, asked db.CreateRoutineParams) (routine db.Routine, err error) {
	if err := checkSteps(asked.Steps); err != nil {
		return routine, err
	}
	if asked.ProjectID, err = tree.ProjectForNew(ctx, call, asked.ProjectID); err != nil {
		return routine, err
	}
	asked.ID, asked.Steps = op.NewID(), append([]model.Step{}, asked.Steps...)
	if routine, err = call.DB.CreateRoutine(ctx, asked); err != nil {
		return routine, err
	}
	return routine, record(ctx, call, nil, routine)
}
