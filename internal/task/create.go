package task

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// Create makes a task.
func Create(ctx context.Context, call *op.Call, in model.TasksCreateInput) (model.Task, error) {
	task := db.Task{Notes: edit.Value("", in.Notes), Tags: in.Tags}
	if err := deriveTags(&task); err != nil {
		return model.Task{}, err
	}
	if err := setDates(&task, in.DueOn, in.ScheduledAt, call.Caller.Zone); err != nil {
		return model.Task{}, err
	}
	place, err := tree.PlaceNew(ctx, call, model.KindTask, tree.Place{Parent: in.ParentID, Project: in.ProjectID})
	if err != nil {
		return model.Task{}, err
	}
	if err := checkPage(ctx, call, in.PageID); err != nil {
		return model.Task{}, err
	}
	task, err = call.DB.CreateTask(ctx, db.CreateTaskParams{
		ID: op.NewID(), ProjectID: place.Project, ParentID: place.Parent, PageID: in.PageID,
		Title: in.Title, Notes: task.Notes, Tags: task.Tags, TextTags: task.TextTags, Priority: edit.Value(0, in.Priority),
		DueOn: task.DueOn, ScheduledOn: task.ScheduledOn, ScheduledAt: task.ScheduledAt, DurationMinutes: in.DurationMinutes,
	})
	if err != nil {
		return model.Task{}, err
	}
	if err := record(ctx, call, nil, task); err != nil {
		return model.Task{}, err
	}
	return presentOne(ctx, call, task)
}
