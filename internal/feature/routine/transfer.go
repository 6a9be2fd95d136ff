package routine

import (
	"cmp"
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Export returns all that Import needs to make a routine again.
func Export(call *op.Call, routine db.Routine) model.ExportedRoutine {
	return model.ExportedRoutine{
		ID: routine.ID, Version: &routine.Version, CreatedAt: new(call.Local(routine.CreatedAt)),
		ProjectID: routine.ProjectID, Title: routine.Title, Steps: routine.Steps,
	}
}

// Import creates the routine, or overwrites the existing one's title and steps.
func Import(ctx context.Context, call *op.Call, over *op.Held, in model.ExportedRoutine) (db.Routine, error) {
	if over == nil {
		return create(ctx, call, db.Routine{ProjectID: in.ProjectID, Title: in.Title, Steps: in.Steps, CreatedAt: optional.Or(call.Now, in.CreatedAt)})
	}
	before, err := record.Routines.Open(ctx, call, over.ID)
	if err = cmp.Or(err, op.CheckVersion(before.Version, &over.Version), checkSteps(in.Steps)); err != nil {
		return before, err
	}
	after := before
	after.Title, after.Steps = in.Title, in.Steps
	return record.Routines.Update(ctx, call, before, after)
}
