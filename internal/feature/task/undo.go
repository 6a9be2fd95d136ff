package task

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/trash"
	"beryl/internal/record/tree"
)

// Undoable is a task as internal/feature/undo works on it.
type Undoable struct{ stored, draft db.Task }

// Open locks a task for undo.
func Open(ctx context.Context, call *op.Call, id uuid.UUID) (*Undoable, error) {
	task, err := lock(ctx, call, id)
	return &Undoable{task, task}, err
}

// Fields implements undo's record.
func (u *Undoable) Fields() history.Fields { return fields(&u.draft) }

// Save implements undo's record.
func (u *Undoable) Save(ctx context.Context, call *op.Call) error {
	if err := tree.MoveBack(ctx, call, model.KindTask, u.stored.ID, placeOf(u.stored), placeOf(u.draft)); err != nil {
		return err
	}
	_, err := save(ctx, call, u.stored, u.draft)
	return err
}

// Discard implements undo's record.
func (u *Undoable) Discard(ctx context.Context, call *op.Call) error {
	if err := tree.CheckChildless(ctx, call, model.KindTask, u.stored.ID); err != nil {
		return err
	}
	_, err := trash.Put(ctx, call, u.stored.ID)
	return err
}

// KeptIfChanged is true of a task that a completion made, as it is when that task is reopened.
func (u *Undoable) KeptIfChanged() bool { return u.stored.PreviousID != nil }

// Restore gives no task a second next one.
func (u *Undoable) Restore(ctx context.Context, call *op.Call) error {
	if previous := u.stored.PreviousID; previous != nil {
		if others, err := call.DB.ListNextTasks(ctx, []uuid.UUID{*previous}); err != nil {
			return err
		} else if len(others) > 0 {
			return fault.Obstacle("The task before it has been completed again, and has another next one.")
		}
	}
	if err := trash.Take(ctx, call, u.stored.ID); err != nil {
		return err
	}
	return index(ctx, call, u.stored)
}
