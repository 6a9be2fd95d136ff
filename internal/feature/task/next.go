package task

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
)

// makeNext follows a task that has just been completed with a copy, if its series goes on and it has none.
func makeNext(ctx context.Context, call *op.Call, done db.Task) error {
	if done.Repeat == nil {
		return nil
	}
	if made, err := call.DB.ListNextTasks(ctx, []uuid.UUID{done.ID}); err != nil || len(made) > 0 {
		return err
	}
	series, schedule, goesOn, err := done.Repeat.Next(datesOf(done), *done.CompletedAt)
	if err != nil || !goesOn {
		return err
	}
	next := anew(done)
	next.Repeat, next.PreviousID = &series, &done.ID
	putDates(&next, schedule)
	if next, err = record.Tasks.Create(ctx, call, next); err != nil {
		return err
	}
	return copySubtasks(ctx, call, done, next)
}

func anew(task db.Task) db.Task {
	task.ID, task.Version, task.CompletedAt, task.CreatedAt, task.UpdatedAt = uuid.Nil, 0, nil, time.Time{}, time.Time{}
	return task
}

// copySubtasks gives the next task the same checklist, open again. A subtask that repeats has its own series.
func copySubtasks(ctx context.Context, call *op.Call, done, next db.Task) error {
	zone, err := dates.Zone(next.Repeat.Zone)
	if err != nil {
		return err
	}
	below, err := call.DB.ListSubtasks(ctx, []uuid.UUID{done.ID})
	if err != nil {
		return err
	}
	children := byParent(slices.DeleteFunc(below, func(task db.Task) bool { return task.Repeat != nil }))
	var copyBelow func(from, to uuid.UUID) error
	copyBelow = func(from, to uuid.UUID) error {
		for _, subtask := range children[from] {
			subtask.ParentID, subtask.PreviousID = &to, nil
			putDates(&subtask, datesOf(subtask).Later(next.Repeat.DaysSince(*done.Repeat), zone))
			copied, err := record.Tasks.Create(ctx, call, anew(subtask))
			if err == nil {
				err = copyBelow(subtask.ID, copied.ID)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return copyBelow(done.ID, next.ID)
}

func takeBackNext(ctx context.Context, call *op.Call, reopened db.Task) error {
	made, err := call.DB.ListNextTasks(ctx, []uuid.UUID{reopened.ID})
	if err != nil || len(made) == 0 || made[0].Version > 1 {
		return err
	}
	next, err := record.Tasks.Open(ctx, call, made[0].ID)
	if err != nil || next.Version > 1 {
		return err
	}
	branch, err := tree.LockBranch(ctx, call, model.KindTask, next.ID)
	if err != nil {
		return err
	}
	subtasks, err := call.DB.GetTasks(ctx, branch.Below)
	isTouched := func(task db.Task) bool { return task.Version > 1 || !task.CreatedAt.Equal(next.CreatedAt) }
	if err != nil || slices.ContainsFunc(subtasks, isTouched) {
		return err
	}
	return record.Trash(ctx, call, model.KindTask, slices.Insert(branch.Below, 0, next.ID)...)
}
