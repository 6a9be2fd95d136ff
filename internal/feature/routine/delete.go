package routine

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record/trash"
)

// Delete moves a routine to the trash. Its runs are hidden with it.
func Delete(ctx context.Context, call *op.Call, in model.RoutinesDeleteInput) (model.Deletion, error) {
	routine, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Deletion{}, err
	}
	if err := op.CheckVersion(routine.Version, in.IfVersion); err != nil {
		return model.Deletion{}, err
	}
	return trash.Put(ctx, call, routine.ID)
}
