package note

import (
	"context"
	"errors"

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
func List(ctx context.Context, call *op.Call, in model.NotesListInput) (list model.NoteList, err error) {
	from, err := sourceOf(ctx, call, in)
	if err != nil {
		return list, err
	}
	if in.Where != nil || in.Sort != nil {
		list, err = from.pageByProperties(ctx, in)
	} else {
		list, err = from.pageByTime(ctx, in)
	}
	if err != nil {
		return list, err
	}
	if list.Count = len(list.Notes); from.matches != nil {
		list.Corrected = from.matches.Corrected()
	}
	return list, addDetails(ctx, call, list.Notes, in)
}

func sourceOf(ctx context.Context, call *op.Call, in model.NotesListInput) (from source, err error) {
	from = source{call: call, byUpdate: optional.Or(model.NoteOrderCreated, in.Order) == model.NoteOrderUpdated}
	from.filter = db.ListNotesByCreatedParams{ProjectID: in.ProjectID, TopLevel: optional.Or(false, in.TopLevel)}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return from, err
	}
	if from.filter.UpdatedSince, err = dates.Moment("updated_since", in.UpdatedSince, call.Caller.Zone, dates.Earliest); err != nil {
		return from, err
	}
	if from.filter.UpdatedBefore, err = dates.Moment("updated_before", in.UpdatedBefore, call.Caller.Zone, dates.Latest); err != nil {
		return from, err
	}
	if in.Query != nil || in.Tag != nil {
		if from.matches, err = search.Match(ctx, call, search.Scope{Kinds: []string{string(model.KindNote)}, Project: in.ProjectID, Tag: in.Tag}, in.Query); err != nil {
			return from, err
		}
	}
	from.among, err = candidates(ctx, call, in, from.matches)
	return from, err
}

func (s source) pageByTime(ctx context.Context, in model.NotesListInput) (list model.NoteList, err error) {
	asked, err := paging.Of("notes "+string(optional.Or(model.NoteOrderCreated, in.Order)), in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	s.filter.BeforeTime, s.filter.BeforeID, s.filter.RowLimit = asked.Before.Time, asked.Before.ID, asked.Rows()
	fetch := s.fetch
	if s.hasManyMatches() {
		fetch = s.fetchMatching
	}
	notes, err := fetch(ctx)
	if err != nil {
		return list, err
	}
	notes, list.NextCursor = paging.Cut(asked, notes, s.position)
	list.Notes = summarise(s.call, notes)
	if list.Total, err = asked.Total(len(notes), list.NextCursor, func() (int, error) { return s.count(ctx) }); errors.Is(err, errUncounted) {
		list.Total, err = nil, nil
	}
	return list, err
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
