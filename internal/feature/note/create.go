package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
)

// Create makes a note.
func Create(ctx context.Context, call *op.Call, in model.NotesCreateInput) (model.Note, error) {
	note := db.Note{Title: in.Title, Body: optional.Or("", in.Body), Tags: in.Tags}
	links, err := derive(&note)
	if err != nil {
		return model.Note{}, err
	}
	place, err := tree.PlaceNew(ctx, call, model.KindNote, tree.Place{Parent: in.ParentID, Project: in.ProjectID})
	if err != nil {
		return model.Note{}, err
	}
	note.ID, note.ParentID, note.ProjectID, note.Version = op.NewID(), place.Parent, place.Project, 1
	found, err := call.DB.IsMentioned(ctx, links.Keys(note.Title), note.ID)
	if err != nil {
		return model.Note{}, err
	}
	note.CreatedAt, note.UpdatedAt = found.Now, found.Now
	if err := insert(ctx, call, note, links, found.IsMentioned); err != nil {
		return model.Note{}, err
	}
	return presentPart(ctx, call, note, model.NotesGetInput{}, found.IsMentioned)
}

// insert sees to other notes' links only if some mention the new one.
func insert(ctx context.Context, call *op.Call, note db.Note, links link.Set, mentioned bool) (err error) {
	keys := links.Keys(note.Title)
	if mentioned {
		err = link.Hold(ctx, call, keys)
	}
	if err == nil {
		err = call.Later.CreateNote(ctx, db.CreateNoteParams{
			ID: note.ID, ProjectID: note.ProjectID, ParentID: note.ParentID,
			Title: note.Title, Body: note.Body, Tags: note.Tags, TextTags: note.TextTags, LinkKey: note.LinkKey,
		})
	}
	if err == nil && !links.IsEmpty() {
		err = link.Save(ctx, call, note, links)
	}
	if err == nil && mentioned {
		err = link.Attract(ctx, call, note.ID, keys)
	}
	if err != nil {
		return err
	}
	return record(ctx, call, nil, note)
}
