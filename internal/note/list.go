package note

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/op"
	"beryl/internal/page"
	"beryl/internal/tag"
	"beryl/internal/tree"
	"beryl/internal/when"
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
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		ProjectID: in.ProjectID, TopLevel: edit.Value(false, in.TopLevel),
	}
	if filter.UpdatedSince, err = when.Moment("updated_since", in.UpdatedSince, call.Caller.Zone, when.Dawn); err != nil {
		return list, err
	}
	if filter.UpdatedBefore, err = when.Moment("updated_before", in.UpdatedBefore, call.Caller.Zone, when.Doom); err != nil {
		return list, err
	}
	among, err := candidates(ctx, call, in)
	if err != nil {
		return list, err
	}
	byUpdate := order == model.NoteOrderUpdated
	notes, err := fetch(ctx, call, filter, among, byUpdate)
	if err != nil {
		return list, err
	}
	notes, list.NextCursor = page.Cut(asked, notes, func(note listed) page.Position {
		if byUpdate {
			return page.Position{Time: note.UpdatedAt, ID: note.ID}
		}
		return page.Position{Time: note.CreatedAt, ID: note.ID}
	})
	list.Count = len(notes)
	list.Notes, err = summarise(ctx, call, notes)
	return list, err
}

type listed = db.ListNotesByCreatedRow

// fetch has a query for each order, so that each can walk its index, and one for notes found already.
func fetch(ctx context.Context, call *op.Call, filter db.ListNotesByCreatedParams, among []uuid.UUID, byUpdate bool) ([]listed, error) {
	switch {
	case among != nil:
		return asListed(call.DB.ListNotesAmong(ctx, db.ListNotesAmongParams{
			IDs: among, ByUpdate: byUpdate, BeforeTime: filter.BeforeTime, BeforeID: filter.BeforeID, RowLimit: filter.RowLimit,
			ProjectID: filter.ProjectID, TopLevel: filter.TopLevel, UpdatedSince: filter.UpdatedSince, UpdatedBefore: filter.UpdatedBefore,
		}))
	case byUpdate:
		return asListed(call.DB.ListNotesByUpdated(ctx, db.ListNotesByUpdatedParams(filter)))
	default:
		return call.DB.ListNotesByCreated(ctx, filter)
	}
}

func asListed[Row db.ListNotesAmongRow | db.ListNotesByUpdatedRow](rows []Row, err error) ([]listed, error) {
	notes := make([]listed, len(rows))
	for i, row := range rows {
		notes[i] = listed(row)
	}
	return notes, err
}

func summarise(ctx context.Context, call *op.Call, notes []listed) ([]model.NoteSummary, error) {
	parents := make([]*uuid.UUID, len(notes))
	for i, note := range notes {
		parents[i] = note.ParentID
	}
	paths, err := tree.PathsOf(ctx, call, parents...)
	summaries := make([]model.NoteSummary, len(notes))
	for i, note := range notes {
		summaries[i] = model.NoteSummary{
			ID: note.ID, Title: note.Title, Path: strings.Join(paths.Of(note.ParentID, note.Title), "/"),
			ParentID: note.ParentID, ProjectID: note.ProjectID, Tags: tag.Union(note.Tags, note.TextTags),
			Version: note.Version, CreatedAt: call.Local(note.CreatedAt), UpdatedAt: call.Local(note.UpdatedAt),
		}
	}
	return summaries, err
}
