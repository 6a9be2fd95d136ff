package task

import (
	"context"
	"time"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Complete marks a task done, and makes the next one if it repeats. One that is done already stays as it is.
func Complete(ctx context.Context, call *op.Call, in model.TaskActionInput) (model.Task, error) {
	return answer(ctx, call, complete, in)
}

func complete(ctx context.Context, call *op.Call, in model.TaskActionInput) (db.Task, error) {
	before, err := openToAct(ctx, call, in)
	if err != nil || before.CompletedAt != nil {
		return before, err
	}
	after := before
	after.CompletedAt = new(time.Now())
	if err := makeNext(ctx, call, after); err != nil {
		return before, err
	}
	return record.Tasks.Update(ctx, call, before, after)
}

// Reopen marks a task not done, and takes back the next one unless somebody has touched that.
func Reopen(ctx context.Context, call *op.Call, in model.TaskActionInput) (model.Task, error) {
	return answer(ctx, call, reopen, in)
}

func reopen(ctx context.Context, call *op.Call, in model.TaskActionInput) (db.Task, error) {
	before, err := openToAct(ctx, call, in)
	if err != nil || before.CompletedAt == nil {
		return before, err
	}
	if err := takeBackNext(ctx, call, before); err != nil {
		return before, err
	}
	after := before
	after.CompletedAt = nil
	return record.Tasks.Update(ctx, call, before, after)
}

// openToAct is for completing, reopening and deleting, each of which can add to a tree or take from it.
func openToAct(ctx context.Context, call *op.Call, in model.TaskActionInput) (db.Task, error) {
	task, err := record.Tasks.OpenToRearrange(ctx, call, in.ID)
	if err != nil {
		return task, err
	}
	return task, op.CheckVersion(task.Version, in.IfVersion)
}
