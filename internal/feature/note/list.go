package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/search"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/tag"
)

// List returns a page of notes without their bodies.
func List(ctx context.Context, call *op.Call, in model.NotesListInput) (model.NoteList, error) {
	var list model.NoteList
	order := optional.Or(model.NoteOrderCreated, in.Order)
	asked, err := paging.Of("notes "+string(order), in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	filter := db.ListNotesByCreatedParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		ProjectID: in.ProjectID, TopLevel: optional.Or(false, in.TopLevel),
	}
	if filter.UpdatedSince, err = dates.Moment("updated_since", in.UpdatedSince, call.Caller.Zone, dates.Earliest); err != nil {
		return list, err
	}
	if filter.UpdatedBefore, err = dates.Moment("updated_before", in.UpdatedBefore, call.Caller.Zone, dates.Latest); err != nil {
		return list, err
	}
	var matches *search.Matches
	if in.Query != nil || in.Tag != nil {
		if matches, err = search.Match(ctx, call, search.Scope{Kinds: []string{string(model.KindNote)}, Project: in.ProjectID, Tag: in.Tag}, in.Query); err != nil {
			return list, err
		}
		list.Corrected = matches.Corrected()
	}
	among, err := candidates(ctx, call, in, matches)
	if err != nil {
		return list, err
	}
	from := source{call, filter, among, order == model.NoteOrderUpdated}
	var notes []listed
	if matches == nil || matches.AreFew() {
		notes, err = from.fetch(ctx)
	} else {
		notes, err = from.fetchMatching(ctx, matches)
	}
	if err != nil {
		return list, err
	}
	notes, list.NextCursor = paging.Cut(asked, notes, from.position)
	list.Notes, list.Count = summarise(call, notes), len(notes)
	return list, nil
}

func summarise(call *op.Call, notes []listed) []model.NoteSummary {
	summaries := make([]model.NoteSummary, len(notes))
	for i, note := range notes {
		summaries[i] = model.NoteSummary{
			ID: note.ID, Title: note.Title, Path: pathOf(note.Folders, note.Title),
			ParentID: note.ParentID, ProjectID: note.ProjectID, Tags: tag.Union(note.Tags, note.TextTags),
			Version: note.Version, CreatedAt: call.Local(note.CreatedAt), UpdatedAt: call.Local(note.UpdatedAt),
		}
	}
	return summaries
}
