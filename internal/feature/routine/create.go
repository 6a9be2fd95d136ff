package routine

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Create makes a routine.
func Create(ctx context.Context, call *op.Call, in model.RoutinesCreateInput) (model.Routine, error) {
	routine, err := create(ctx, call, db.Routine{ProjectID: in.ProjectID, Title: in.Title, Steps: in.Steps})
	return present(call, routine, nil), err
}

func create(ctx context.Context, call *op.Call, routine db.Routine) (db.Routine, error) {
	if err := checkSteps(routine.Steps); err != nil {
		return routine, err
	}
	return record.Routines.Create(ctx, call, routine)
}
