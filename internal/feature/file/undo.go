package file

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/trash"
	"beryl/internal/record/tree"
)

// Undoable is a file as internal/feature/undo works on it.
type Undoable struct{ stored, draft db.File }

// Open locks a file for undo.
func Open(ctx context.Context, call *op.Call, id uuid.UUID) (*Undoable, error) {
	file, err := lock(ctx, call, id)
	return &Undoable{file, file}, err
}

// Fields implements undo's record.
func (u *Undoable) Fields() history.Fields { return fields(&u.draft) }

// Save takes back the move that KeepUsed made, which is all that can change of a file by itself.
func (u *Undoable) Save(ctx context.Context, call *op.Call) error {
	if !tree.Same(u.stored.ProjectID, u.draft.ProjectID) {
		return fault.Obstacle("A file moves only with the note that it is under.")
	}
	if hasPlace, err := tree.Readmits(ctx, call, db.Record{Kind: model.KindFile, ParentID: u.draft.ParentID, ProjectID: u.draft.ProjectID}); err != nil {
		return err
	} else if !hasPlace {
		return fault.Obstacle("The note that it was under is gone or has moved.")
	}
	return move(ctx, call, u.stored, u.draft.ParentID)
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
