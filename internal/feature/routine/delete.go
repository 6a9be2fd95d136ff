package routine

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Delete moves a routine to the trash. Its runs are hidden with it.
func Delete(ctx context.Context, call *op.Call, in model.RoutinesDeleteInput) (model.Deletion, error) {
	routine, err := record.Routines.Open(ctx, call, in.ID)
	if err != nil {
		return model.Deletion{}, err
	}
	if err := op.CheckVersion(routine.Version, in.IfVersion); err != nil {
		return model.Deletion{}, err
	}
	return model.Deletion{ID: in.ID, Trashed: 1, ChangeID: call.ChangeID}, record.Trash(ctx, call, model.KindRoutine, in.ID)
}
