// Package note is what happens to notes.
package note

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record"
	"beryl/internal/record/seen"
)

func textOf(note db.Note) seen.Text {
	return seen.Of(model.KindNote, note.ID, note.Version, "body", (*history.Text)(&note.Body))
}

func pathOf(folders []string, title string) string {
	return strings.Join(append(slices.Clip(folders), title), "/")
}

// open locks a note for a caller who is about to write over it. A long one is not read until its turn comes.
func open(ctx context.Context, call *op.Call, id uuid.UUID) (db.Note, error) {
	const long = 1 << 20
	if slices.ContainsFunc(call.Unsaved(), func(entry history.Entry) bool { return entry.RecordID == id }) { // a merge reads the history
		if err := call.SaveHistory(ctx); err != nil {
			return db.Note{}, err
		}
	}
	note, err := call.DB.LockShortNote(ctx, id, long)
	if err == nil {
		return note, record.Notes.Of(&note).Authorize(ctx, call)
	} else if errors.Is(err, pgx.ErrNoRows) {
		err = call.Lock(ctx, op.LockLongNotes)
	}
	if err != nil {
		return note, err
	}
	return record.Notes.Open(ctx, call, id)
}

// save stores what somebody has written over a note.
func save(ctx context.Context, call *op.Call, before, after db.Note) (written, error) {
	after, err := record.Notes.Update(ctx, call, before, after)
	record.RepointCanvases(call, before, after)
	return written{before: &before, after: after}, err
}
