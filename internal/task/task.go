// Package task is what happens to tasks.
package task

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/markdown"
	"beryl/internal/op"
	"beryl/internal/search"
	"beryl/internal/tag"
	"beryl/internal/when"
)

// lock loads a task that the caller is about to change.
func lock(ctx context.Context, call *op.Call, id uuid.UUID) (db.Task, error) {
	task, err := call.DB.LockTask(ctx, id)
	if err != nil {
		return task, fault.IfMissing(err, "id", model.KindTask)
	}
	return task, call.Authorize(ctx, task.ProjectID)
}

// save stores a task if it has changed, and returns it as the caller sees it.
func save(ctx context.Context, call *op.Call, before, after db.Task) (model.Task, error) {
	if history.Same(fields(before), fields(after)) {
		return presentOne(ctx, call, before)
	}
	after, err := call.DB.UpdateTask(ctx, db.UpdateTaskParams{
		ID: after.ID, ProjectID: after.ProjectID, ParentID: after.ParentID, PageID: after.PageID,
		Title: after.Title, Notes: after.Notes, Tags: after.Tags, TextTags: after.TextTags, Priority: after.Priority,
		DueOn: after.DueOn, ScheduledOn: after.ScheduledOn, ScheduledAt: after.ScheduledAt,
		DurationMinutes: after.DurationMinutes, CompletedAt: after.CompletedAt,
	})
	if err != nil {
		return model.Task{}, err
	}
	if err := record(ctx, call, fields(before), after); err != nil {
		return model.Task{}, err
	}
	return presentOne(ctx, call, after)
}

// record puts a stored change in the history and the search index. before is nil for a new task.
func record(ctx context.Context, call *op.Call, before history.Fields, task db.Task) error {
	call.Record(history.Entry{
		Kind: model.KindTask, RecordID: task.ID, ProjectID: task.ProjectID, Version: task.Version,
		Fields: history.Diff(before, fields(task)),
	})
	return search.Index(ctx, call, search.Document{
		Kind: model.KindTask, ID: task.ID, Project: task.ProjectID,
		Names: append([]string{task.Title}, task.Tags...), Text: task.Notes,
	})
}

func fields(task db.Task) history.Fields {
	return history.Fields{
		"title": task.Title, "notes": history.Text(task.Notes), "tags": task.Tags, "priority": task.Priority,
		"due_on": when.FormatDay(task.DueOn), "scheduled_at": formatSchedule(task, time.UTC),
		"duration_minutes": task.DurationMinutes, "completed_at": history.Instant(task.CompletedAt),
		"project_id": task.ProjectID, "parent_id": task.ParentID, "page_id": task.PageID,
	}
}

func deriveTags(task *db.Task) (err error) {
	task.Tags, task.TextTags, err = tag.Tidy(task.Tags, markdown.Scan(task.Notes).Tags, "notes")
	return err
}

// checkPage refuses a page_id that names no note that the caller can see.
func checkPage(ctx context.Context, call *op.Call, page *uuid.UUID) error {
	if page == nil {
		return nil
	}
	visible, err := call.DB.VisibleNotes(ctx, []uuid.UUID{*page})
	if err == nil && len(visible) == 0 {
		return fault.NotFound("page_id", model.KindNote)
	}
	return err
}
