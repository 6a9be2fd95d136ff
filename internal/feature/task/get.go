// Package task is what happens to tasks.
package task

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Get returns one task with its subtasks.
func Get(ctx context.Context, call *op.Call, in model.TaskInput) (model.Task, error) {
	task, err := call.DB.GetTask(ctx, in.ID)
	if err != nil {
		return model.Task{}, fault.IfMissing(err, "id", model.KindTask)
	}
	return presentOne(ctx, call, task)
}
