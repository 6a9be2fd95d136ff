package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/link"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// Create makes a note.
func Create(ctx context.Context, call *op.Call, in model.NotesCreateInput) (model.Note, error) {
	note := db.Note{Title: in.Title, Body: edit.Value("", in.Body), Tags: in.Tags}
	links, err := derive(&note)
	if err != nil {
		return model.Note{}, err
	}
	place, err := tree.PlaceNew(ctx, call, model.KindNote, tree.Place{Parent: in.ParentID, Project: in.ProjectID})
	if err != nil {
		return model.Note{}, err
	}
	keys := links.Keys(note.Title)
	if err := link.Hold(ctx, call, keys); err != nil {
		return model.Note{}, err
	}
	note, err = call.DB.CreateNote(ctx, db.CreateNoteParams{
		ID: op.NewID(), ProjectID: place.Project, ParentID: place.Parent,
		Title: note.Title, Body: note.Body, Tags: note.Tags, TextTags: note.TextTags, LinkKey: note.LinkKey,
	})
	if err != nil {
		return model.Note{}, err
	}
	if !links.IsEmpty() {
		if err := link.Save(ctx, call, note, links); err != nil {
			return model.Note{}, err
		}
	}
	if err := link.Attract(ctx, call, note.ID, keys); err != nil {
		return model.Note{}, err
	}
	if err := record(ctx, call, nil, note); err != nil {
		return model.Note{}, err
	}
	return present(ctx, call, note)
}
