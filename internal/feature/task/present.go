package task

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
	"beryl/internal/rules/tag"
)

// writer is a write to one task, without its reply.
type writer[In any] func(context.Context, *op.Call, In) (db.Task, error)

func answer[In any](ctx context.Context, call *op.Call, write writer[In], in In) (model.Task, error) {
	task, err := write(ctx, call, in)
	if err == nil {
		_, err = record.Finish(ctx, call)
	}
	if err != nil {
		return model.Task{}, err
	}
	return Get(ctx, call, model.TaskInput{ID: task.ID}) // the database works out its status
}

func presentOne(ctx context.Context, call *op.Call, task db.Task) (model.Task, error) {
	presented, err := Present(ctx, call, []db.Task{task})
	if err != nil {
		return model.Task{}, err
	}
	return presented[0], nil
}

// Present returns tasks as the caller sees them, each with all that is below it.
func Present(ctx context.Context, call *op.Call, tasks []db.Task) ([]model.Task, error) {
	ids := make([]uuid.UUID, len(tasks))
	for i, task := range tasks {
		ids[i] = task.ID
	}
	below, err := call.DB.ListSubtasks(ctx, ids)
	if err != nil {
		return nil, err
	}
	view, all := presenter{call: call, subtasks: byParent(below)}, slices.Concat(tasks, below)
	if view.pages, err = visiblePages(ctx, call, all); err != nil {
		return nil, err
	}
	if view.next, err = nextOf(ctx, call, all); err != nil {
		return nil, err
	}
	presented := view.all(tasks)
	return presented, nameParents(ctx, call, presented)
}

func nameParents(ctx context.Context, call *op.Call, tasks []model.Task) error {
	var ids []uuid.UUID
	for _, task := range tasks {
		if task.ParentID != nil {
			ids = append(ids, *task.ParentID)
		}
	}
	if ids == nil {
		return nil
	}
	parents, err := call.DB.ListTaskTitles(ctx, ids)
	titles := make(map[uuid.UUID]*string, len(parents))
	for _, parent := range parents {
		titles[parent.ID] = &parent.Title
	}
	for i, task := range tasks {
		tasks[i].ParentTitle = titles[optional.Or(uuid.Nil, task.ParentID)]
	}
	return err
}

func byParent(subtasks []db.Task) map[uuid.UUID][]db.Task {
	children := map[uuid.UUID][]db.Task{}
	for _, task := range subtasks {
		children[*task.ParentID] = append(children[*task.ParentID], task)
	}
	return children
}

func nextOf(ctx context.Context, call *op.Call, tasks []db.Task) (map[uuid.UUID]*model.NextTask, error) {
	var repeating []uuid.UUID
	for _, task := range tasks {
		if task.Repeat != nil {
			repeating = append(repeating, task.ID)
		}
	}
	next := map[uuid.UUID]*model.NextTask{}
	if repeating == nil {
		return next, nil
	}
	made, err := call.DB.ListNextTasks(ctx, repeating)
	for _, task := range made {
		next[*task.PreviousID] = &model.NextTask{ID: task.ID, ScheduledAt: record.FormatSchedule(task, call.Caller.Zone), DueOn: dates.FormatDay(task.DueOn)}
	}
	return next, err
}

// visiblePages returns the page_ids whose notes the caller can see. Any other shows as none.
func visiblePages(ctx context.Context, call *op.Call, tasks []db.Task) (map[uuid.UUID]bool, error) {
	var pages []uuid.UUID
	for _, task := range tasks {
		if task.PageID != nil {
			pages = append(pages, *task.PageID)
		}
	}
	visible := map[uuid.UUID]bool{}
	if pages == nil {
		return visible, nil
	}
	pages, err := call.DB.VisibleNotes(ctx, pages)
	for _, page := range pages {
		visible[page] = true
	}
	return visible, err
}

type presenter struct {
	call     *op.Call
	subtasks map[uuid.UUID][]db.Task
	pages    map[uuid.UUID]bool
	next     map[uuid.UUID]*model.NextTask
}

func (p presenter) all(tasks []db.Task) []model.Task {
	presented := make([]model.Task, len(tasks))
	for i, task := range tasks {
		p.call.Shows(model.KindTask, task.ID, task.Version, task.Notes)
		presented[i] = model.Task{
			ID: task.ID, Title: task.Title, Notes: task.Notes, Status: model.TaskStatus(task.Status), Priority: task.Priority,
			DueOn: dates.FormatDay(task.DueOn), ScheduledAt: record.FormatSchedule(task, p.call.Caller.Zone), DurationMinutes: task.DurationMinutes,
			ProjectID: task.ProjectID, ParentID: task.ParentID, Tags: tag.Union(task.Tags, task.TextTags),
			Subtasks: p.all(p.subtasks[task.ID]), CompletedAt: p.call.LocalOrNil(task.CompletedAt),
			Line: task.Line, Reminders: remind.Local(task.Reminders, p.call.Caller.Zone),
			Version: task.Version, CreatedAt: p.call.Local(task.CreatedAt), UpdatedAt: p.call.Local(task.UpdatedAt),
		}
		if task.Repeat != nil {
			presented[i].Repeat, presented[i].RepeatRule, presented[i].Next = &task.Repeat.Text, new(task.Repeat.RRule()), p.next[task.ID]
			presented[i].Moved = optional.UnlessZero(task.CompletedAt == nil && task.Repeat.IsMoved(record.DatesOf(task)))
		}
		if task.PageID != nil && p.pages[*task.PageID] {
			presented[i].PageID = task.PageID
		}
	}
	return presented
}
