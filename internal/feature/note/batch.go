package note

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Batch creates, updates, edits, moves and deletes notes, in that order and as one change.
func Batch(ctx context.Context, call *op.Call, in model.NotesBatchInput) (batch model.NoteBatch, err error) {
	switch {
	case len(in.Create)+len(in.Update)+len(in.Edit)+len(in.Move)+len(in.Delete) == 0:
		return batch, fault.New(model.ErrorCodeInvalidArgument, "There is nothing to do. Send at least one of: create, update, edit, move, delete.")
	case (len(in.Move) > 0) != (in.Folder != nil):
		return batch, fault.Invalid("folder", "and move go together. Send both or neither.")
	case len(in.Edit) > 0:
		err = call.AlsoNeeds(model.ScopeReadNotes, "An edit's refusal can tell what a note holds")
	}
	if err := cmp.Or(err, record.Rearrange(ctx, call, model.KindNote)); err != nil { // as any item may
		return batch, err
	}
	var done []written
	if done, err = writeEach(ctx, call, done, "create", in.Create, create); err != nil {
		return batch, err
	}
	if done, err = writeEach(ctx, call, done, "update", in.Update, update); err != nil {
		return batch, err
	}
	if done, err = writeEach(ctx, call, done, "edit", in.Edit, edit); err != nil {
		return batch, err
	}
	if done, err = moveEach(ctx, call, done, in); err != nil {
		return batch, err
	}
	trashed, err := deleteEach(ctx, call, in.Delete)
	if err != nil {
		return batch, err
	}
	relinked, err := record.Finish(ctx, call)
	if err != nil {
		return batch, err
	}
	batch.Trashed = optional.UnlessZero(trashed)
	if batch.Notes, err = presentBatched(ctx, call, done); err == nil {
		batch.Notice, err = noticeWithTakenPaths(ctx, call, noticesOf(call, relinked), done...)
	}
	return batch, err
}

func writeEach[In any](ctx context.Context, call *op.Call, done []written, list string, items []In, write writer[In]) ([]written, error) {
	for i, item := range items {
		note, err := write(ctx, call, item)
		if err != nil {
			return nil, fault.InItem(err, list, i)
		}
		textOf(note.after).Show(call)
		done = append(done, note)
	}
	return done, nil
}

// moveEach keeps the notes in their project, where it looks for the folder.
func moveEach(ctx context.Context, call *op.Call, done []written, in model.NotesBatchInput) ([]written, error) {
	return writeEach(ctx, call, done, "move", in.Move, func(ctx context.Context, call *op.Call, id uuid.UUID) (written, error) {
		before, err := open(ctx, call, id)
		after := before
		if err == nil {
			after.ParentID, err = makeFolders(ctx, call, before.ProjectID, titlesIn(*in.Folder))
		}
		if err != nil {
			return written{}, err
		}
		return save(ctx, call, before, after)
	})
}

// deleteEach passes over a note that has just gone along with one above it.
func deleteEach(ctx context.Context, call *op.Call, ids []uuid.UUID) (trashed int, err error) {
	visible, err := call.DB.VisibleNotes(ctx, ids)
	if err != nil {
		return 0, err
	}
	for i, id := range ids {
		deleted, err := Delete(ctx, call, model.NotesDeleteInput{ID: id})
		if err != nil && (!fault.Is(err, model.ErrorCodeNotFound) || !slices.Contains(visible, id)) {
			return 0, fault.InItem(err, "delete", i)
		}
		trashed += deleted.Trashed
	}
	return trashed, nil
}

// presentBatched reads the notes again, since a later item may have moved an earlier one or rewritten its links.
func presentBatched(ctx context.Context, call *op.Call, done []written) ([]model.BatchedNote, error) {
	ids := make([]uuid.UUID, len(done))
	for i, note := range done {
		ids[i] = note.after.ID
	}
	stored, err := byID(ctx, call, ids)
	notes := make([]model.BatchedNote, len(done))
	for i, id := range ids {
		notes[i] = model.BatchedNote{ID: id, Version: done[i].after.Version}
		if at := slices.IndexFunc(stored, func(note listed) bool { return note.ID == id }); at >= 0 {
			if notes[i].Version = stored[at].Version; call.Caller.Reads(model.KindNote) {
				notes[i].Title, notes[i].Path = &stored[at].Title, new(pathOf(stored[at].Folders, stored[at].Title))
			}
		}
	}
	return notes, err
}
