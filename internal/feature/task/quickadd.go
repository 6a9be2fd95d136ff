package task

import (
	"context"
	"slices"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/quickadd"
)

// QuickAdd makes a task from a typed line.
func QuickAdd(ctx context.Context, call *op.Call, in model.TasksQuickAddInput) (model.Task, error) {
	typed, err := readLine(ctx, call, in)
	if err != nil {
		return model.Task{}, err
	}
	return Create(ctx, call, typed)
}

// PreviewQuickAdd returns what QuickAdd would make.
func PreviewQuickAdd(ctx context.Context, call *op.Call, in model.TasksQuickAddInput) (model.TasksCreateInput, error) {
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return model.TasksCreateInput{}, err
	}
	if in.ParentID != nil {
		if _, err := call.DB.GetTask(ctx, *in.ParentID); err != nil {
			return model.TasksCreateInput{}, fault.IfMissing(err, "parent_id", model.KindTask)
		}
	}
	return readLine(ctx, call, in)
}

// readLine parses a line. The first tag that is the name of a project in which the caller may write stands for that project.
func readLine(ctx context.Context, call *op.Call, in model.TasksQuickAddInput) (model.TasksCreateInput, error) {
	task := quickadd.Parse(in.Line, call.Local(time.Now()), dates.Day(optional.Or("", in.Day)))
	task.ProjectID, task.ParentID = in.ProjectID, in.ParentID
	if in.ProjectID != nil || in.ParentID != nil || task.Tags == nil || !call.Caller.Reads(model.KindProject) {
		return task, nil
	}
	projects, err := call.DB.ListWritableProjects(ctx)
	for i, tag := range task.Tags {
		for _, project := range projects {
			if strings.EqualFold(tag, strings.ReplaceAll(project.Name, " ", "-")) {
				task.ProjectID, task.Tags = &project.ID, slices.Delete(task.Tags, i, i+1)
				return task, nil
			}
		}
	}
	return task, err
}
