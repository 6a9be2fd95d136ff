package task

import (
	"context"
	"time"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
)

// Complete marks a task done, and makes the next one if it repeats. One that is done already stays as it is.
func Complete(ctx context.Context, call *op.Call, in model.TaskActionInput) (model.Task, error) {
	return answer(ctx, call, complete, in)
}

func complete(ctx context.Context, call *op.Call, in model.TaskActionInput) (db.Task, error) {
	if err := call.Later.ShareTrees(ctx); err != nil { // the next one joins the same parent
		return db.Task{}, err
	}
	before, err := lockAt(ctx, call, in)
	if err != nil || before.CompletedAt != nil {
		return before, err
	}
	after := before
	after.CompletedAt = new(time.Now())
	if err := makeNext(ctx, call, after); err != nil {
		return before, err
	}
	return save(ctx, call, before, after)
}

// Reopen marks a task not done, and takes back the next one unless somebody has touched that.
func Reopen(ctx context.Context, call *op.Call, in model.TaskActionInput) (model.Task, error) {
	return answer(ctx, call, reopen, in)
}

func reopen(ctx context.Context, call *op.Call, in model.TaskActionInput) (db.Task, error) {
	if err := call.Later.LockTrees(ctx); err != nil {
		return db.Task{}, err
	}
	before, err := lockAt(ctx, call, in)
	if err != nil || before.CompletedAt == nil {
		return before, err
	}
	if err := takeBackNext(ctx, call, before); err != nil {
		return before, err
	}
	after := before
	after.CompletedAt = nil
	return save(ctx, call, before, after)
}

func lockAt(ctx context.Context, call *op.Call, in model.TaskActionInput) (db.Task, error) {
	task, err := lock(ctx, call, in.ID)
	if err != nil {
		return task, err
	}
	return task, op.CheckVersion(task.Version, in.IfVersion)
}
