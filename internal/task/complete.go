package task

import (
	"context"
	"time"

	"beryl/gen/model"
	"beryl/internal/op"
)

// Complete marks a task done. One that is done already keeps its time.
func Complete(ctx context.Context, call *op.Call, in model.TaskInput) (model.Task, error) {
	before, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Task{}, err
	}
	after := before
	if after.CompletedAt == nil {
		after.CompletedAt = new(time.Now())
	}
	return save(ctx, call, before, after)
}

// Reopen marks a task not done.
func Reopen(ctx context.Context, call *op.Call, in model.TaskInput) (model.Task, error) {
	before, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Task{}, err
	}
	after := before
	after.CompletedAt = nil
	return save(ctx, call, before, after)
}
