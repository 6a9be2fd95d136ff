// Package task is what happens to tasks.
package task

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// lock loads a task that the caller is about to change.
func lock(ctx context.Context, call *op.Call, id uuid.UUID) (db.Task, error) {
	task, err := call.DB.LockTask(ctx, id)
	if err != nil {
		return task, fault.IfMissing(err, "id", model.KindTask)
	}
	return task, call.Authorize(ctx, task.ProjectID)
}

// save stores a task if it has changed, and returns it as it is stored.
func save(ctx context.Context, call *op.Call, before, after db.Task) (db.Task, error) {
	if err := deriveTags(&after); err != nil || history.Same(fields(&before), fields(&after)) {
		return before, err
	}
	after, err := call.DB.UpdateTask(ctx, db.UpdateTaskParams{
		ID: after.ID, ProjectID: after.ProjectID, ParentID: after.ParentID, PageID: after.PageID,
		Title: after.Title, Notes: after.Notes, Tags: after.Tags, TextTags: after.TextTags, Priority: after.Priority,
		DueOn: after.DueOn, ScheduledOn: after.ScheduledOn, ScheduledAt: after.ScheduledAt,
		DurationMinutes: after.DurationMinutes, CompletedAt: after.CompletedAt, Repeat: after.Repeat,
	})
	if err != nil {
		return after, err
	}
	return after, record(ctx, call, fields(&before), after)
}

// insert stores a new task whose place is authorized. It is made now, unless it says otherwise.
func insert(ctx context.Context, call *op.Call, task db.Task) (db.Task, error) {
	if err := deriveTags(&task); err != nil {
		return task, err
	}
	var createdAt *time.Time
	if !task.CreatedAt.IsZero() {
		createdAt = &task.CreatedAt
	}
	task, err := call.DB.CreateTask(ctx, db.CreateTaskParams{
		ID: op.NewID(), ProjectID: task.ProjectID, ParentID: task.ParentID, PageID: task.PageID,
		Title: task.Title, Notes: task.Notes, Tags: task.Tags, TextTags: task.TextTags, Priority: task.Priority,
		DueOn: task.DueOn, ScheduledOn: task.ScheduledOn, ScheduledAt: task.ScheduledAt,
		DurationMinutes: task.DurationMinutes, Repeat: task.Repeat, PreviousID: task.PreviousID, CompletedAt: task.CompletedAt, CreatedAt: createdAt,
	})
	if err != nil {
		return task, err
	}
	return task, record(ctx, call, nil, task)
}

// record puts a stored change in the history and the search index. before is nil for a new task.
func record(ctx context.Context, call *op.Call, before history.Fields, task db.Task) error {
	call.Record(history.Entry{
		Kind: model.KindTask, RecordID: task.ID, ProjectID: task.ProjectID, Version: task.Version,
		Fields: history.Diff(before, fields(&task)),
	})
	return index(ctx, call, task)
}

func index(ctx context.Context, call *op.Call, task db.Task) error {
	return search.Index(ctx, call, search.Document{
		Kind: model.KindTask, ID: task.ID, ProjectID: task.ProjectID, Title: task.Title, Text: task.Notes, Tags: task.Tags, TextTags: task.TextTags,
	})
}

func fields(task *db.Task) history.Fields {
	return history.Fields{
		"title": &task.Title, "notes": (*history.Text)(&task.Notes), "tags": &task.Tags, "priority": &task.Priority,
		"duration_minutes": &task.DurationMinutes, "completed_at": &task.CompletedAt, "repeat": &task.Repeat,
		"project_id": &task.ProjectID, "parent_id": &task.ParentID, "page_id": &task.PageID,
		"due_on": spellDue(task), "scheduled_at": spellSchedule(task),
	}
}

func placeOf(task db.Task) tree.Place {
	return tree.Place{Parent: task.ParentID, Project: task.ProjectID}
}

func deriveTags(task *db.Task) (err error) {
	task.Tags, task.TextTags, err = tag.Tidy(task.Tags, markdown.Scan(task.Notes).Tags, "notes")
	return err
}
