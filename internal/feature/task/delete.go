package task

import (
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record/trash"
	"beryl/internal/record/tree"
)

// Delete moves a task to the trash with all that is below it.
func Delete(ctx context.Context, call *op.Call, in model.TaskActionInput) (model.Deletion, error) {
	if err := call.Later.LockTrees(ctx); err != nil {
		return model.Deletion{}, err
	}
	if _, err := lockAt(ctx, call, in); err != nil {
		return model.Deletion{}, err
	}
	below, _, err := tree.Below(ctx, call, model.KindTask, in.ID)
	if err != nil {
		return model.Deletion{}, err
	}
	return trash.Put(ctx, call, slices.Insert(below, 0, in.ID)...)
}
