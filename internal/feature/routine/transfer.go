package routine

import (
	"cmp"
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
)

// Export returns all that Import needs to make a routine again.
func Export(call *op.Call, routine db.Routine) model.ExportedRoutine {
	return model.ExportedRoutine{
		ID: routine.ID, Version: &routine.Version, CreatedAt: new(call.Local(routine.CreatedAt)),
		ProjectID: routine.ProjectID, Title: routine.Title, Steps: routine.Steps,
	}
}

// Import makes a routine, or gives its title and steps to the one that it is over.
func Import(ctx context.Context, call *op.Call, over *op.Held, in model.ExportedRoutine) (db.Routine, error) {
	if over == nil {
		return create(ctx, call, db.CreateRoutineParams{ProjectID: in.ProjectID, Title: in.Title, Steps: in.Steps, CreatedAt: in.CreatedAt})
	}
	before, err := lock(ctx, call, over.ID)
	if err = cmp.Or(err, op.CheckVersion(before.Version, &over.Version), checkSteps(in.Steps)); err != nil {
		return before, err
	}
	after := before
	after.Title, after.Steps = in.Title, append([]model.Step{}, in.Steps...)
	return save(ctx, call, before, after)
}
