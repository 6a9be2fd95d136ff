package task

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/page"
	"beryl/internal/when"
)

// List returns a page of top-level tasks.
func List(ctx context.Context, call *op.Call, in model.TasksListInput) (model.TaskList, error) {
	var list model.TaskList
	asked, err := page.Of("tasks", in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	filter := db.ListTasksParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		ProjectID: in.ProjectID, Status: (*string)(in.Status),
	}
	if in.Date != nil {
		filter.Day = when.Day(*in.Date)
		filter.DayStart, filter.DayEnd = when.Span(*filter.Day, call.Caller.Zone)
	}
	tasks, err := call.DB.ListTasks(ctx, filter)
	if err != nil {
		return list, err
	}
	tasks, list.NextCursor = page.Cut(asked, tasks, func(task db.Task) page.Position {
		return page.Position{Time: task.CreatedAt, ID: task.ID}
	})
	list.Count = len(tasks)
	list.Tasks, err = present(ctx, call, tasks)
	return list, err
}
