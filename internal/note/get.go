package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/op"
)

// Get returns one note.
func Get(ctx context.Context, call *op.Call, in model.NoteInput) (model.Note, error) {
	note, err := call.DB.GetNote(ctx, in.ID)
	if err != nil {
		return model.Note{}, fault.IfMissing(err, "id", model.KindNote)
	}
	return presentStored(ctx, call, note)
}

func presentStored(ctx context.Context, call *op.Call, note db.Note) (model.Note, error) {
	folder, err := folderOf(ctx, call, note)
	if err != nil {
		return model.Note{}, err
	}
	return present(ctx, call, note, folder)
}
