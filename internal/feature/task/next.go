package task

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
)

// makeNext follows a task that has just been completed with a copy, if its series goes on and it has none.
func makeNext(ctx context.Context, call *op.Call, done db.Task) error {
	draft, err := record.NextTask(ctx, call, done)
	if draft == nil {
		return err
	}
	next, err := record.Tasks.Create(ctx, call, *draft)
	if err != nil {
		return err
	}
	return copySubtasks(ctx, call, done, next)
}

// copySubtasks gives the next task the same checklist, open again. A subtask that repeats has its own series, and the plugin copies no nested line.
func copySubtasks(ctx context.Context, call *op.Call, done, next db.Task) error {
	zone, err := dates.Zone(next.Repeat.Zone)
	if err != nil {
		return err
	}
	below, err := call.DB.ListSubtasks(ctx, []uuid.UUID{done.ID})
	if err != nil {
		return err
	}
	children := byParent(slices.DeleteFunc(below, func(task db.Task) bool { return task.Repeat != nil || task.Line != nil }))
	var copyBelow func(from, to uuid.UUID) error
	copyBelow = func(from, to uuid.UUID) error {
		for _, subtask := range children[from] {
			subtask.ParentID, subtask.PreviousID = &to, nil
			days := next.Repeat.DaysSince(*done.Repeat)
			record.PutDates(&subtask, record.DatesOf(subtask).Later(days, zone))
			subtask.Reminders = remind.Later(subtask.Reminders, zone, days)
			copied, err := record.Tasks.Create(ctx, call, record.Anew(subtask))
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
