package file

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/link"
	"beryl/internal/op"
	"beryl/internal/trash"
)

// Undoable is a file as internal/undo works on it.
type Undoable struct{ stored db.File }

// Open locks a file for undo.
func Open(ctx context.Context, call *op.Call, id uuid.UUID) (*Undoable, error) {
	file, err := lock(ctx, call, id)
	return &Undoable{file}, err
}

// Fields implements undo's record.
func (u *Undoable) Fields() history.Fields { return fields(&u.stored) }

// Save refuses, since nothing of a file changes by itself.
func (*Undoable) Save(context.Context, *op.Call) error {
	return fault.Obstacle("A file moves only with the note that it is under.")
}

// Discard implements undo's record.
func (u *Undoable) Discard(ctx context.Context, call *op.Call) error {
	if err := AuthorizeRemoval(ctx, call, u.stored.ID); err != nil {
		return err
	}
	_, err := trash.Put(ctx, call, u.stored.ID)
	return err
}

// RestoreExposes reports whether a live page would serve the file again.
func (u *Undoable) RestoreExposes(ctx context.Context, call *op.Call) (bool, error) {
	return call.DB.AnyFileIsPublic(ctx, []uuid.UUID{u.stored.ID})
}

// Restore implements undo's record.
func (u *Undoable) Restore(ctx context.Context, call *op.Call) error {
	public, err := u.RestoreExposes(ctx, call)
	if err == nil && public {
		err = call.AuthorizePublicChange("A public page would serve this file again")
	}
	if err != nil {
		return err
	}
	keys := []string{u.stored.LinkKey}
	if err := link.Hold(ctx, call, keys); err != nil {
		return err
	}
	if err := trash.Take(ctx, call, u.stored.ID); err != nil {
		return err
	}
	return link.Attract(ctx, call, u.stored.ID, keys)
}
