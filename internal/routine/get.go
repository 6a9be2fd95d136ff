package routine

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/op"
)

// Get returns one routine.
func Get(ctx context.Context, call *op.Call, in model.RoutineInput) (model.Routine, error) {
	row, err := call.DB.GetRoutine(ctx, in.ID)
	return present(call, row.Routine, row.RunningRunID), fault.IfMissing(err, "id", model.KindRoutine)
}
