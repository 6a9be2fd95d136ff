package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Create makes a note.
func Create(ctx context.Context, call *op.Call, in model.NotesCreateInput) (model.Note, error) {
	note, err := record.Notes.Create(ctx, call, db.Note{Title: in.Title, Body: optional.Or("", in.Body), Tags: in.Tags, ParentID: in.ParentID, ProjectID: in.ProjectID})
	if err == nil {
		_, err = record.Finish(ctx, call)
	}
	if err != nil {
		return model.Note{}, err
	}
	return presentWritten(ctx, call, note)
}
