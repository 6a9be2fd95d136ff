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
	id, keys := op.NewID(), links.Keys(note.Title)
	mentioned, err := call.DB.IsMentioned(ctx, id, keys)
	if err == nil && mentioned {
		err = link.Hold(ctx, call, keys)
	}
	if err != nil {
		return model.Note{}, err
	}
	note, err = call.DB.CreateNote(ctx, db.CreateNoteParams{
		ID: id, ProjectID: place.Project, ParentID: place.Parent,
		Title: note.Title, Body: note.Body, Tags: note.Tags, TextTags: note.TextTags, LinkKey: note.LinkKey,
	})
	if err == nil && !links.IsEmpty() {
		err = link.Save(ctx, call, note, links)
	}
	if err == nil && mentioned {
		err = link.Attract(ctx, call, id, keys)
	}
	if err == nil {
		err = record(ctx, call, nil, note)
	}
	if err != nil {
		return model.Note{}, err
	}
	return presentPart(ctx, call, note, model.NotesGetInput{}, mentioned)
}
