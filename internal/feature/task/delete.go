package task

import (
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/tree"
)

// Delete moves a task to the trash with all that is below it.
func Delete(ctx context.Context, call *op.Call, in model.TaskActionInput) (model.Deletion, error) {
	if _, err := openToAct(ctx, call, in); err != nil {
		return model.Deletion{}, err
	}
	branch, err := tree.LockBranch(ctx, call, model.KindTask, in.ID)
	if err != nil {
		return model.Deletion{}, err
	}
	all := slices.Insert(branch.Below, 0, in.ID)
	return model.Deletion{ID: in.ID, Trashed: len(all), ChangeID: call.ChangeID}, record.Trash(ctx, call, model.KindTask, all...)
}
