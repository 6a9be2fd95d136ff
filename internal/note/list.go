package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/op"
	"beryl/internal/page"
	"beryl/internal/search"
	"beryl/internal/tag"
)

// List returns a page of notes without their bodies.
func List(ctx context.Context, call *op.Call, in model.NotesListInput) (model.NoteList, error) {
	var list model.NoteList
	order := edit.Value(model.NoteOrderCreated, in.Order)
	asked, err := page.Of("notes "+string(order), in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	filter := db.ListNotesByCreatedParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, ProjectID: in.ProjectID, RowLimit: asked.Rows(),
	}
	if in.Query != nil {
		if filter.IDs, err = search.WithAllWords(ctx, call, model.KindNote, *in.Query); err != nil {
			return list, err
		}
	}
	fetch, position := byCreation, func(note listed) page.Position { return page.Position{Time: note.CreatedAt, ID: note.ID} }
	if order == model.NoteOrderUpdated {
		fetch, position = byUpdate, func(note listed) page.Position { return page.Position{Time: note.UpdatedAt, ID: note.ID} }
	}
	notes, err := fetch(ctx, call, filter)
	if err != nil {
		return list, err
	}

	notes, list.NextCursor = page.Cut(asked, notes, position)
	list.Notes, list.Count = make([]model.NoteSummary, len(notes)), len(notes)
	for i, note := range notes {
		list.Notes[i] = model.NoteSummary{
			ID: note.ID, Title: note.Title, ParentID: note.ParentID, ProjectID: note.ProjectID, Tags: tag.Union(note.Tags, note.TextTags),
			Version: note.Version, CreatedAt: call.Local(note.CreatedAt), UpdatedAt: call.Local(note.UpdatedAt),
		}
	}
	return list, nil
}

type listed = db.ListNotesByCreatedRow

// Each order has a query of its own, so that each can walk its index.
func byCreation(ctx context.Context, call *op.Call, filter db.ListNotesByCreatedParams) ([]listed, error) {
	return call.DB.ListNotesByCreated(ctx, filter)
}

func byUpdate(ctx context.Context, call *op.Call, filter db.ListNotesByCreatedParams) ([]listed, error) {
	rows, err := call.DB.ListNotesByUpdated(ctx, db.ListNotesByUpdatedParams(filter))
	notes := make([]listed, len(rows))
	for i, row := range rows {
		notes[i] = listed(row)
	}
	return notes, err
}
