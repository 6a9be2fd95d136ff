package task

import (
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.TasksUpdateInput) (model.Task, error) {
	clears := func(field model.TaskClearable) bool { return slices.Contains(in.Clear, field) }
	move := tree.Move{
		Kind: model.KindTask, ID: in.ID, Parent: in.ParentID, Project: in.ProjectID,
		ClearParent: clears(model.TaskClearableParentID), ClearProject: clears(model.TaskClearableProjectID),
	}
	if err := move.Lock(ctx, call); err != nil {
		return model.Task{}, err
	}
	before, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Task{}, err
	}
	if err := checkPage(ctx, call, in.PageID); err != nil {
		return model.Task{}, err
	}

	after := before
	after.Title = edit.Value(before.Title, in.Title)
	after.Priority = edit.Value(before.Priority, in.Priority)
	after.DurationMinutes = edit.Optional(before.DurationMinutes, in.DurationMinutes, clears(model.TaskClearableDurationMinutes))
	after.PageID = edit.Optional(before.PageID, in.PageID, clears(model.TaskClearablePageID))
	after.Tags = edit.List(before.Tags, in.Tags, clears(model.TaskClearableTags))
	if after.Notes, err = edit.Text("notes", before.Notes, in.Notes, clears(model.TaskClearableNotes), in); err != nil {
		return model.Task{}, err
	}
	if err := deriveTags(&after); err != nil {
		return model.Task{}, err
	}
	if clears(model.TaskClearableDueOn) {
		after.DueOn = nil
	}
	if clears(model.TaskClearableScheduledAt) {
		after.ScheduledOn, after.ScheduledAt = nil, nil
	}
	if err := setDates(&after, in.DueOn, in.ScheduledAt, call.Caller.Zone); err != nil {
		return model.Task{}, err
	}
	place, err := move.Apply(ctx, call, tree.Place{Parent: before.ParentID, Project: before.ProjectID})
	if err != nil {
		return model.Task{}, err
	}
	after.ParentID, after.ProjectID = place.Parent, place.Project
	return save(ctx, call, before, after)
}
