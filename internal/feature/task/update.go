package task

import (
	"context"
	"slices"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record"
	"beryl/internal/record/seen"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates/remind"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.TasksUpdateInput) (model.Task, error) {
	return answer(ctx, call, update, in)
}

func update(ctx context.Context, call *op.Call, in model.TasksUpdateInput) (db.Task, error) {
	clears := func(field model.TaskClearable) bool { return slices.Contains(in.Clear, field) }
	open := record.Tasks.Open
	if in.ParentID != nil || in.ProjectID != nil || clears(model.TaskClearableParentID) || clears(model.TaskClearableProjectID) {
		open = record.Tasks.OpenToRearrange
	}
	before, err := open(ctx, call, in.ID)
	if err != nil {
		return db.Task{}, err
	}
	if err := call.Overwrite(model.KindTask, in.ID, before.Version, in.IfVersion); err != nil {
		return db.Task{}, err
	}
	if err := tree.CheckNoteVisible(ctx, call, "page_id", in.PageID); err != nil {
		return db.Task{}, err
	}

	after := before
	after.Title = optional.Or(before.Title, in.Title)
	after.Priority = optional.Or(before.Priority, in.Priority)
	after.DurationMinutes = optional.Clearable(before.DurationMinutes, in.DurationMinutes, clears(model.TaskClearableDurationMinutes))
	after.PageID = optional.Clearable(before.PageID, in.PageID, clears(model.TaskClearablePageID))
	after.Tags = optional.List(before.Tags, in.Tags, clears(model.TaskClearableTags))
	if after.Notes, err = optional.Text("notes", before.Notes, in.Notes, clears(model.TaskClearableNotes), in); err != nil {
		return db.Task{}, err
	}
	if in.Notes != nil || clears(model.TaskClearableNotes) {
		notes := seen.Of(model.KindTask, before.ID, before.Version, "notes", (*history.Text)(&before.Notes))
		if after.Notes, err = notes.Overwrite(ctx, call, after.Notes, in.IfVersion); err != nil {
			return db.Task{}, err
		} else if len(after.Notes) > limit.Description.Max {
			return db.Task{}, notes.Conflict(call)
		}
	}
	if after.Reminders, err = remind.Tidy(optional.List(before.Reminders, in.Reminders, clears(model.TaskClearableReminders)), call.Caller.Zone); err != nil {
		return db.Task{}, err
	}
	after.Repeat = optional.Clearable(before.Repeat, nil, clears(model.TaskClearableRepeat))
	if clears(model.TaskClearableDueOn) {
		after.DueOn = nil
	}
	if clears(model.TaskClearableScheduledAt) {
		after.ScheduledOn, after.ScheduledAt = nil, nil
	}
	if err := setDates(&after, in.DueOn, in.ScheduledAt, in.Repeat, call.Caller.Zone); err != nil {
		return db.Task{}, err
	} else if in.Reminders != nil {
		after.Reminders = remind.FromNow(after.Reminders, record.DatesOf(after), call.Now, call.Caller.Zone)
	}
	if optional.Or(model.OccurrencesOne, in.ApplyTo) == model.OccurrencesAll {
		if err := moveSeries(&after); err != nil {
			return db.Task{}, err
		}
	}
	after.ParentID = optional.Clearable(before.ParentID, in.ParentID, clears(model.TaskClearableParentID))
	after.ProjectID = optional.Clearable(before.ProjectID, in.ProjectID, clears(model.TaskClearableProjectID))
	return record.Tasks.Update(ctx, call, before, after)
}
