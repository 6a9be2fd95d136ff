// Package task is what happens to tasks.
package task

import (
	"context"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/rules/taskline"
)

// Get returns one task with its subtasks.
func Get(ctx context.Context, call *op.Call, in model.TaskInput) (model.Task, error) {
	task, err := call.DB.GetTask(ctx, in.ID)
	if err != nil {
		return model.Task{}, fault.IfMissing(err, "id", model.KindTask)
	}
	presented, err := presentOne(ctx, call, task)
	if task.Line != nil {
		if doubts := taskline.Read(*task.Line).Doubts(); doubts != nil {
			presented.Warning = new("Not understood in its line: " + strings.Join(doubts, " · "))
		}
	}
	return presented, err
}
