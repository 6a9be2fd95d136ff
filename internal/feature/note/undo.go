package note

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/search"
	"beryl/internal/record/trash"
	"beryl/internal/record/tree"
)

// Undoable is a note as internal/feature/undo works on it.
type Undoable struct{ stored, draft db.Note }

// Open locks a note for undo.
func Open(ctx context.Context, call *op.Call, id uuid.UUID) (*Undoable, error) {
	note, err := lock(ctx, call, id)
	return &Undoable{note, note}, err
}

// Fields implements undo's record.
func (u *Undoable) Fields() history.Fields { return fields(&u.draft) }

// Save leaves other notes' links alone: their rewrites are in the history, and are undone in their turn.
func (u *Undoable) Save(ctx context.Context, call *op.Call) error {
	if err := tree.MoveBack(ctx, call, model.KindNote, u.stored.ID, placeOf(u.stored), placeOf(u.draft)); err != nil {
		return err
	}
	return save(ctx, call, u.stored, u.draft)
}

// Rewrite stores the draft as an update would, with the links to a new title rewritten.
func (u *Undoable) Rewrite(ctx context.Context, call *op.Call) error {
	_, _, err := saveAndRelink(ctx, call, u.stored, u.draft)
	return err
}

// Discard implements undo's record.
func (u *Undoable) Discard(ctx context.Context, call *op.Call) error {
	if err := tree.CheckChildless(ctx, call, model.KindNote, u.stored.ID); err != nil {
		return err
	}
	if online, err := call.DB.ListOnlinePages(ctx, []uuid.UUID{u.stored.ID}); err != nil {
		return err
	} else if len(online) > 0 {
		return fault.Obstacle("It has been published since. Take its page down first.")
	}
	_, err := trash.Put(ctx, call, u.stored.ID)
	return err
}

// Restore implements undo's record.
func (u *Undoable) Restore(ctx context.Context, call *op.Call) error {
	links, err := derive(&u.draft)
	if err != nil {
		return err
	}
	keys := links.Keys(u.draft.Title)
	if err := link.Hold(ctx, call, keys); err != nil {
		return err
	}
	if err := trash.Take(ctx, call, u.draft.ID); err != nil {
		return err
	}
	if err := link.Attract(ctx, call, u.draft.ID, keys); err != nil {
		return err
	}
	return search.Index(ctx, call, documentOf(u.draft))
}
