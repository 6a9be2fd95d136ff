package note

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/search"
)

type listed = db.ListNotesByCreatedRow

// source is where a page of a list comes from. among is nil for all notes.
type source struct {
	call     *op.Call
	filter   db.ListNotesByCreatedParams
	among    []uuid.UUID
	byUpdate bool
}

func (s source) position(note listed) paging.Position {
	if s.byUpdate {
		return paging.Position{Time: note.UpdatedAt, ID: note.ID}
	}
	return paging.Position{Time: note.CreatedAt, ID: note.ID}
}

// fetch has a query for each order, so that each can walk its index, and one for notes found already.
func (s source) fetch(ctx context.Context) ([]listed, error) {
	switch filter := s.filter; {
	case s.among != nil:
		return asListed(s.call.DB.ListNotesAmong(ctx, db.ListNotesAmongParams{
			IDs: s.among, ByUpdate: s.byUpdate, BeforeTime: filter.BeforeTime, BeforeID: filter.BeforeID, RowLimit: filter.RowLimit,
			ProjectID: filter.ProjectID, TopLevel: filter.TopLevel, UpdatedSince: filter.UpdatedSince, UpdatedBefore: filter.UpdatedBefore,
		}))
	case s.byUpdate:
		return asListed(s.call.DB.ListNotesByUpdated(ctx, db.ListNotesByUpdatedParams(filter)))
	default:
		return s.call.DB.ListNotesByCreated(ctx, filter)
	}
}

// fetchMatching walks the list in growing strides until it has a page of a search's many matches.
func (s source) fetchMatching(ctx context.Context, matches *search.Matches) (kept []listed, err error) {
	const longestStride = 5000
	for wanted := s.filter.RowLimit; ; {
		s.filter.RowLimit = min(2*s.filter.RowLimit, longestStride)
		notes, err := s.fetch(ctx)
		if err != nil {
			return nil, err
		}
		ids := make([]uuid.UUID, len(notes))
		for i, note := range notes {
			ids[i] = note.ID
		}
		matching, err := matches.Keep(ctx, ids)
		for _, note := range notes {
			if matching[note.ID] {
				kept = append(kept, note)
			}
		}
		if err != nil || len(kept) >= wanted || len(notes) < s.filter.RowLimit {
			return kept, err
		}
		last := s.position(notes[len(notes)-1])
		s.filter.BeforeTime, s.filter.BeforeID = last.Time, last.ID
	}
}

func asListed[Row db.ListNotesAmongRow | db.ListNotesByUpdatedRow](rows []Row, err error) ([]listed, error) {
	notes := make([]listed, len(rows))
	for i, row := range rows {
		notes[i] = listed(row)
	}
	return notes, err
}
