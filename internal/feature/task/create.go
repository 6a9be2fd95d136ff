package task

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates/remind"
)

// Create makes a task.
func Create(ctx context.Context, call *op.Call, in model.TasksCreateInput) (model.Task, error) {
	return answer(ctx, call, create, in)
}

func create(ctx context.Context, call *op.Call, in model.TasksCreateInput) (task db.Task, err error) {
	task = db.Task{
		Title: in.Title, Notes: optional.Or("", in.Notes), Tags: in.Tags, Priority: optional.Or(0, in.Priority),
		DurationMinutes: in.DurationMinutes, PageID: in.PageID, ParentID: in.ParentID, ProjectID: in.ProjectID,
	}
	if task.Reminders, err = remind.Tidy(in.Reminders, call.Caller.Zone); err != nil {
		return task, err
	}
	if err := setDates(&task, in.DueOn, in.ScheduledAt, in.Repeat, call.Caller.Zone); err != nil {
		return task, err
	}
	task.Reminders = remind.FromNow(task.Reminders, record.DatesOf(task), call.Now, call.Caller.Zone)
	if err := tree.CheckNoteVisible(ctx, call, "page_id", in.PageID); err != nil {
		return task, err
	}
	return record.Tasks.Create(ctx, call, task)
}
