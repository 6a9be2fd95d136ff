// Package note is what happens to notes.
package note

import (
	"context"
	"errors"
	"fmt"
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
	"beryl/internal/record/tree"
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

// save stores what somebody has written over a note, and returns it as the caller sees it.
func save(ctx context.Context, call *op.Call, before, after db.Note) (model.Note, error) {
	after, err := record.Notes.Update(ctx, call, before, after)
	if err != nil {
		return model.Note{}, err
	}
	relinked, err := record.Finish(ctx, call)
	if err == nil && relinked.Rewritten > 0 { // some of the links may have been its own
		after, err = call.DB.GetNote(ctx, after.ID)
	}
	if err != nil {
		return model.Note{}, err
	}
	presented, err := presentWritten(ctx, call, after)
	if err == nil && (before.Title != after.Title || !tree.Same(before.ParentID, after.ParentID)) {
		presented.Notice, err = noticeOfMove(ctx, call, relinked, presented.Path)
	}
	return presented, err
}

func noticeOfMove(ctx context.Context, call *op.Call, relinked record.Relinked, path string) (*string, error) {
	var sentences []string
	if relinked.Rewritten > 0 {
		sentences = append(sentences, fmt.Sprintf("Notes whose links were rewritten: %d.", relinked.Rewritten))
	}
	if relinked.NotRewritten > 0 {
		sentences = append(sentences, fmt.Sprintf("Notes that cannot spell the new name in a link, and still lead here by the old one: %d.", relinked.NotRewritten))
	}
	namesakes, err := atPath(ctx, call, path)
	if len(namesakes) > 1 {
		sentences = append(sentences, "Another note has the same path, so a new link to that leads to the older of them.")
	}
	if sentences == nil {
		return nil, err
	}
	return new(strings.Join(sentences, " ")), err
}
