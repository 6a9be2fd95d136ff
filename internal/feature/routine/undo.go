package routine

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/trash"
	"beryl/internal/record/tree"
)

// Undoable is a routine as internal/feature/undo works on it.
type Undoable struct{ stored, draft db.Routine }

// Open locks a routine for undo.
func Open(ctx context.Context, call *op.Call, id uuid.UUID) (*Undoable, error) {
	routine, err := lock(ctx, call, id)
	return &Undoable{routine, routine}, err
}

// Fields implements undo's record.
func (u *Undoable) Fields() history.Fields { return fields(&u.draft) }

// Save implements undo's record.
func (u *Undoable) Save(ctx context.Context, call *op.Call) error {
	err := tree.MoveBack(ctx, call, model.KindRoutine, u.stored.ID, tree.Place{Project: u.stored.ProjectID}, tree.Place{Project: u.draft.ProjectID})
	if err == nil {
		_, err = save(ctx, call, u.stored, u.draft)
	}
	return err
}

// Discard implements undo's record.
func (u *Undoable) Discard(ctx context.Context, call *op.Call) error {
	_, err := trash.Put(ctx, call, u.stored.ID)
	return err
}

// Restore implements undo's record.
func (u *Undoable) Restore(ctx context.Context, call *op.Call) error {
	if err := trash.Take(ctx, call, u.stored.ID); err != nil {
		return err
	}
	return index(ctx, call, u.stored)
}

// UndoableRun is a run as internal/feature/undo works on it.
type UndoableRun struct {
	routine       db.Routine
	stored, draft db.Run
}

// OpenRun locks a run for undo, by its routine.
func OpenRun(ctx context.Context, call *op.Call, id uuid.UUID) (*UndoableRun, error) {
	run, err := call.DB.GetRun(ctx, id)
	if err != nil {
		return nil, fault.IfMissing(err, "id", model.KindRun)
	}
	routine, err := lock(ctx, call, run.RoutineID)
	if err != nil {
		return nil, err
	} else if routine.DeletedAt != nil {
		return nil, fault.Obstacle("Its routine is in the trash. Restore that first.")
	}
	run, err = call.DB.GetRun(ctx, id) // as it is under the lock
	return &UndoableRun{routine, run, run}, err
}

// Fields implements undo's record.
func (u *UndoableRun) Fields() history.Fields { return runFields(&u.draft) }

// Together implements undo's grouped.
func (*UndoableRun) Together() []string { return []string{"outcomes", "ended_at", "_expires_at"} }

// Save implements undo's record.
func (u *UndoableRun) Save(ctx context.Context, call *op.Call) error {
	if _, err := saveRun(ctx, call, u.routine, u.stored, u.draft); err != nil {
		return err
	}
	return u.checkOneRun(ctx, call)
}

// Discard implements undo's record.
func (u *UndoableRun) Discard(ctx context.Context, call *op.Call) error {
	_, err := trash.Put(ctx, call, u.stored.ID)
	return err
}

// Restore implements undo's record.
func (u *UndoableRun) Restore(ctx context.Context, call *op.Call) error {
	if err := trash.Take(ctx, call, u.stored.ID); err != nil {
		return err
	}
	return u.checkOneRun(ctx, call)
}

func (u *UndoableRun) checkOneRun(ctx context.Context, call *op.Call) error {
	running, err := call.DB.ListRunningRuns(ctx, []uuid.UUID{u.routine.ID}, time.Now())
	if err == nil && len(running) > 1 {
		return fault.Obstacle("Another run of the routine is going. Stop that first.")
	}
	return err
}
