package task

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/feature/note"
	"beryl/internal/op"
	"beryl/internal/record/tree"
)

// Create makes a task.
func Create(ctx context.Context, call *op.Call, in model.TasksCreateInput) (model.Task, error) {
	return answer(ctx, call, create, in)
}

func create(ctx context.Context, call *op.Call, in model.TasksCreateInput) (db.Task, error) {
	task := db.Task{
		Title: in.Title, Notes: optional.Or("", in.Notes), Tags: in.Tags, Priority: optional.Or(0, in.Priority),
		DurationMinutes: in.DurationMinutes, PageID: in.PageID,
	}
	if err := setDates(&task, in.DueOn, in.ScheduledAt, in.Repeat, call.Caller.Zone); err != nil {
		return task, err
	}
	place, err := tree.PlaceNew(ctx, call, model.KindTask, tree.Place{Parent: in.ParentID, Project: in.ProjectID})
	if err != nil {
		return task, err
	}
	if err := note.CheckVisible(ctx, call, "page_id", in.PageID); err != nil {
		return task, err
	}
	task.ParentID, task.ProjectID = place.Parent, place.Project
	return insert(ctx, call, task)
}
