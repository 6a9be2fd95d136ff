package task

import (
	"cmp"
	"context"
	"time"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
	"beryl/internal/rules/dates/repeat"
)

// Export returns all that Import needs to make tasks again.
func Export(ctx context.Context, call *op.Call, tasks []db.Task) ([]model.ExportedTask, error) {
	pages, err := visiblePages(ctx, call, tasks)
	exported := make([]model.ExportedTask, len(tasks))
	for i, task := range tasks {
		if task.PageID != nil && !pages[*task.PageID] {
			task.PageID = nil
		}
		exported[i] = export(call, task)
	}
	return exported, err
}

func export(call *op.Call, task db.Task) model.ExportedTask {
	exported := model.ExportedTask{
		ID: task.ID, Version: &task.Version, CreatedAt: new(call.Local(task.CreatedAt)), CompletedAt: call.LocalOrNil(task.CompletedAt),
		ProjectID: task.ProjectID, ParentID: task.ParentID, PageID: task.PageID, PreviousID: task.PreviousID,
		Title: task.Title, Notes: optional.UnlessZero(task.Notes), Tags: task.Tags, Priority: optional.UnlessZero(task.Priority),
		DueOn: dates.FormatDay(task.DueOn), ScheduledAt: record.FormatSchedule(task, call.Caller.Zone), DurationMinutes: task.DurationMinutes,
		Reminders: remind.Local(task.Reminders, call.Caller.Zone),
	}
	if task.Repeat != nil {
		exported.Repeat, exported.Series = &task.Repeat.Text, new(task.Repeat.Place())
	}
	return exported
}

// Import creates the task, or overwrites the existing one's fields except its parent and project. The ids in it must be Beryl's.
func Import(ctx context.Context, call *op.Call, over *op.Held, in model.ExportedTask) (task db.Task, err error) {
	task = db.Task{
		Title: in.Title, Notes: optional.Or("", in.Notes), Tags: in.Tags, Priority: optional.Or(0, in.Priority), DurationMinutes: in.DurationMinutes,
		PageID: in.PageID, PreviousID: in.PreviousID, CompletedAt: in.CompletedAt, CreatedAt: optional.Or(time.Time{}, in.CreatedAt),
	}
	if task.Reminders, err = remind.Tidy(in.Reminders, call.Caller.Zone); err != nil {
		return task, err
	}
	if err := setDates(&task, in.DueOn, in.ScheduledAt, nil, call.Caller.Zone); err != nil {
		return task, err
	}
	if in.Repeat != nil {
		series, schedule, err := repeat.Resume(*in.Repeat, record.DatesOf(task), optional.Or(model.SeriesPlace{Zone: call.Caller.Zone.String()}, in.Series))
		if err != nil {
			return task, err
		}
		task.Repeat = &series
		record.PutDates(&task, schedule)
	}
	if over != nil {
		before, err := record.Tasks.Open(ctx, call, over.ID)
		if err = cmp.Or(err, op.CheckVersion(before.Version, &over.Version)); err != nil {
			return before, err
		}
		task.ID, task.Version, task.ParentID, task.ProjectID, task.Line = before.ID, before.Version, before.ParentID, before.ProjectID, before.Line
		task.PageID = cmp.Or(task.PageID, before.PageID) // its note may not be in the import
		return record.Tasks.Update(ctx, call, before, task)
	}
	if task.ParentID = in.ParentID; in.ParentID == nil { // a subtask goes wherever its parent is by now
		task.ProjectID = in.ProjectID
	}
	return record.Tasks.Create(ctx, call, task)
}
