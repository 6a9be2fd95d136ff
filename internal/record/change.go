package record

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/parallel"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/tree"
)

// Change is a record as it was, or nil for a new one, and as it is to be. Save fills in the rest of After.
type Change struct {
	Before, After Record
	// Undoes is set by an undo.
	Undoes history.Undoes
	// CarriedUndoes is set by an undo of a move. It returns the Undoes of a record that goes along.
	CarriedUndoes func(Record) history.Undoes

	// Refusal is why SaveEach has left the change out, and IsStored is false if there was nothing to store.
	Refusal  error
	IsStored bool
	// Carried are the records that have gone to another project along with this one.
	Carried []uuid.UUID

	cause     cause
	isDerived bool
	// branch is what is nested in a record that moves.
	branch tree.Branch
	fields map[string]history.Change
}

// cause is why a change is made.
type cause int

const (
	asked cause = iota
	// carried changes follow a record above them, whose move has been checked.
	carried
	// relinked changes rewrite links to follow their targets.
	relinked
	// followed changes bring a task into step with its line, or a line with its task.
	followed
)

// Edit returns a change whose After is a copy, for the caller to alter.
func Edit(before Record) *Change { return &Change{Before: before, After: before.Copy()} }

// SetTrashed makes the change put its record in the trash, or take it out.
func (c *Change) SetTrashed(call *op.Call, isTrashed bool) *Change {
	at := c.After.columns().deletedAt
	if *at = nil; isTrashed {
		*at = &call.Now
	}
	return c
}

// Derive refuses a record that is past a limit. Save does that too, so this is for a caller that must know beforehand.
func (c *Change) Derive() error {
	if !c.isDerived {
		c.isDerived, c.Refusal = true, c.After.derive(c.Before)
	}
	return c.Refusal
}

func (c *Change) isNew() bool { return c.Before == nil }

func (c *Change) trashes() bool { return !c.isNew() && !c.Before.IsTrashed() && c.After.IsTrashed() }

func (c *Change) restores() bool { return !c.isNew() && c.Before.IsTrashed() && !c.After.IsTrashed() }

func (c *Change) moves() bool { return !c.isNew() && !c.Before.Place().Is(c.After.Place()) }

func (c *Change) changesProject() bool {
	return !c.isNew() && !tree.Same(c.Before.Place().Project, c.After.Place().Project)
}

func (c *Change) changesParent() bool {
	return !c.isNew() && !tree.Same(c.Before.Place().Parent, c.After.Place().Parent)
}

// changesPath is true if the notes below a note, if any, get other paths.
func (c *Change) changesPath() bool {
	return c.After.Kind() == model.KindNote && !c.isNew() && !c.After.IsTrashed() && (c.changesParent() || c.Before.Title() != c.After.Title())
}

// Create stores a new record. It gets an id and the call's time, unless it has its own.
func (k *Kind[R]) Create(ctx context.Context, call *op.Call, draft R) (R, error) {
	err := Save(ctx, call, &Change{After: k.Of(&draft)})
	return draft, err
}

// Update stores a record that the call has opened, if it has changed.
func (k *Kind[R]) Update(ctx context.Context, call *op.Call, before, after R) (R, error) {
	err := Save(ctx, call, &Change{Before: k.Of(&before), After: k.Of(&after)})
	return after, err
}

// Trash moves records of one kind to the trash. Parents come first in ids, and so last in the history, which undo reads backwards.
func Trash(ctx context.Context, call *op.Call, kind model.Kind, ids ...uuid.UUID) error {
	childrenFirst := slices.Clone(ids)
	slices.Reverse(childrenFirst)
	return inBatches(ctx, call, kind, childrenFirst, func(records []Record) error {
		changes := make([]*Change, len(records))
		for i, each := range records {
			changes[i] = Edit(each).SetTrashed(call, true)
		}
		return Save(ctx, call, changes...)
	})
}

// EditEach has a function alter some records of one kind, a batch at a time. It returns how many were stored, and the
// changes that were refused. edit may run for several records at once.
func EditEach(ctx context.Context, call *op.Call, kind model.Kind, ids []uuid.UUID, edit func(draft Record) error) (stored int, refused []*Change, err error) {
	err = inBatches(ctx, call, kind, slices.SortedFunc(slices.Values(ids), op.CompareIDs), func(records []Record) error {
		changes := make([]*Change, len(records))
		for i, each := range records {
			changes[i] = Edit(each)
		}
		parallel.Each(changes, func(change *Change) {
			change.Refusal = edit(change.After)
			change.isDerived = change.Refusal != nil
		})
		err := SaveEach(ctx, call, changes...)
		for _, change := range changes {
			if change.Refusal != nil {
				refused = append(refused, change)
			} else if change.IsStored {
				stored++
			}
		}
		return err
	})
	return stored, refused, err
}
