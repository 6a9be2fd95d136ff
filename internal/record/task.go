package record

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// Tasks declares tasks.
var Tasks = &Kind[db.Task]{
	Name: model.KindTask, nestsUnder: model.KindTask,
	Fields: func(t *db.Task) history.Fields {
		return history.Fields{
			"title": &t.Title, "notes": (*history.Text)(&t.Notes), "tags": &t.Tags, "priority": &t.Priority,
			"duration_minutes": &t.DurationMinutes, "completed_at": &t.CompletedAt, "repeat": &t.Repeat, "reminders": &t.Reminders,
			"project_id": &t.ProjectID, "parent_id": &t.ParentID, "page_id": &t.PageID,
			"due_on": formattedDeadline(t), "scheduled_at": formattedSchedule(t),
		}
	},
	columns: func(t *db.Task) columns {
		return columns{
			id: &t.ID, title: &t.Title, version: &t.Version, project: &t.ProjectID, parent: &t.ParentID,
			createdAt: &t.CreatedAt, updatedAt: &t.UpdatedAt, deletedAt: &t.DeletedAt,
		}
	},
	lock: lockTasks, check: checkTask, store: storeTask,
	derive: deriveTask, plan: planReminder,
	document: func(t *db.Task) search.Document {
		return search.Document{Text: t.Notes, Tags: t.Tags, TextTags: t.TextTags}
	},
}

func lockTasks(queries *db.Queries, ctx context.Context, ids []uuid.UUID) ([]db.Task, error) { //nolint:revive // as a method of Queries has them
	if err := queries.HoldNotesOfLines(ctx, ids); err != nil {
		return nil, err
	}
	return queries.LockTasks(ctx, ids)
}

func deriveTask(_, t *db.Task) error {
	own, inText, err := tag.Tidy(t.Tags, append(markdown.Scan(t.Title).Tags, markdown.Scan(t.Notes).Tags...), "notes")
	if err == nil {
		t.Tags, t.TextTags = own, inText
	}
	return err
}

// checkTask keeps a line's task where its line is, and gives no task a second next one.
func checkTask(ctx context.Context, call *op.Call, before, after *db.Task) error {
	if before != nil && before.Line != nil && before.DeletedAt == nil {
		const follows = "follows from the note, since this task is a line of one. Move the line, or the note."
		switch {
		case !tree.Same(before.ProjectID, after.ProjectID):
			return fault.Invalid("project_id", follows)
		case !tree.Same(before.ParentID, after.ParentID):
			return fault.Invalid("parent_id", follows)
		case !tree.Same(before.PageID, after.PageID):
			return fault.Invalid("page_id", follows)
		}
	}
	if before == nil || before.DeletedAt == nil || after.DeletedAt != nil || after.PreviousID == nil {
		return nil
	}
	others, err := call.DB.ListNextTasks(ctx, []uuid.UUID{*after.PreviousID})
	if len(others) > 0 {
		return fault.Obstacle("The task before it has been completed again, and has another next one.")
	}
	return err
}

func storeTask(ctx context.Context, queries *db.Queries, before, t *db.Task) error {
	if before == nil {
		return queries.CreateTask(ctx, db.CreateTaskParams{
			ID: t.ID, ProjectID: t.ProjectID, ParentID: t.ParentID, PageID: t.PageID, Title: t.Title, Notes: t.Notes, Tags: t.Tags, TextTags: t.TextTags,
			Priority: t.Priority, DueOn: t.DueOn, ScheduledOn: t.ScheduledOn, ScheduledAt: t.ScheduledAt, DurationMinutes: t.DurationMinutes,
			Repeat: t.Repeat, PreviousID: t.PreviousID, CompletedAt: t.CompletedAt, CreatedAt: t.CreatedAt, UpdatedAt: t.UpdatedAt, Line: t.Line,
			Reminders: t.Reminders, Reminds: t.Reminds,
		})
	}
	return queries.UpdateTask(ctx, db.UpdateTaskParams{
		ID: t.ID, ProjectID: t.ProjectID, ParentID: t.ParentID, PageID: t.PageID, Title: t.Title, Notes: t.Notes, Tags: t.Tags, TextTags: t.TextTags,
		Priority: t.Priority, DueOn: t.DueOn, ScheduledOn: t.ScheduledOn, ScheduledAt: t.ScheduledAt, DurationMinutes: t.DurationMinutes,
		Repeat: t.Repeat, CompletedAt: t.CompletedAt, Version: t.Version, UpdatedAt: t.UpdatedAt, DeletedAt: t.DeletedAt, Reminders: t.Reminders, Reminds: t.Reminds,
	})
}

func formattedDeadline(task *db.Task) history.Formatted {
	return history.Formatted{
		Get: func() *string { return dates.FormatDay(task.DueOn) },
		Set: func(text *string) { task.DueOn = dates.Day(optional.Or("", text)) },
	}
}

func formattedSchedule(task *db.Task) history.Formatted {
	return history.Formatted{
		Get: func() *string { return FormatSchedule(*task, time.UTC) },
		Set: func(text *string) {
			if task.ScheduledOn, task.ScheduledAt = nil, nil; text != nil {
				_ = SetSchedule(task, *text, time.UTC) // Get has formatted it
			}
		},
	}
}

// FormatSchedule returns scheduled_at as callers know it: a time in a zone, or a bare date for all day.
func FormatSchedule(task db.Task, zone *time.Location) *string {
	if task.ScheduledAt == nil {
		return dates.FormatDay(task.ScheduledOn)
	}
	return new(task.ScheduledAt.In(zone).Format(time.RFC3339Nano))
}

// SetSchedule is the reverse of FormatSchedule.
func SetSchedule(task *db.Task, text string, zone *time.Location) error {
	if task.ScheduledOn, task.ScheduledAt = dates.Day(text), nil; task.ScheduledOn != nil {
		return nil
	}
	instant, err := dates.Instant("scheduled_at", text, zone)
	task.ScheduledAt = &instant
	return err
}
