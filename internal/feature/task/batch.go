package task

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Batch creates, updates and completes tasks, in that order and as one change.
func Batch(ctx context.Context, call *op.Call, in model.TasksBatchInput) (batch model.TaskBatch, err error) {
	if len(in.Create)+len(in.Update)+len(in.Complete) == 0 {
		return batch, fault.New(model.ErrorCodeInvalidArgument, "There is nothing to do. Send at least one of: create, update, complete.")
	}
	if err := record.Rearrange(ctx, call, model.KindTask); err != nil { // as any item may
		return batch, err
	}
	completions := make([]model.TaskActionInput, len(in.Complete))
	for i, id := range in.Complete {
		completions[i].ID = id
	}
	if batch.IDs, err = each(ctx, call, batch.IDs, "create", in.Create, create); err != nil {
		return batch, err
	}
	if batch.IDs, err = each(ctx, call, batch.IDs, "update", in.Update, update); err != nil {
		return batch, err
	}
	if batch.IDs, err = each(ctx, call, batch.IDs, "complete", completions, complete); err != nil || !call.Caller.Reads(model.KindTask) {
		return batch, err
	}
	if _, err := record.Finish(ctx, call); err != nil {
		return batch, err
	}
	// Read again, since a later item may have changed an earlier one's task.
	tasks, err := call.DB.GetTasks(ctx, batch.IDs)
	if err != nil {
		return batch, err
	}
	batch.Tasks, err = Present(ctx, call, tasks)
	return batch, err
}

func each[In any](ctx context.Context, call *op.Call, ids []uuid.UUID, list string, items []In, write writer[In]) ([]uuid.UUID, error) {
	for i, item := range items {
		task, err := write(ctx, call, item)
		if err != nil {
			return nil, fault.InItem(err, list, i)
		}
		ids = append(ids, task.ID)
	}
	return ids, nil
}
