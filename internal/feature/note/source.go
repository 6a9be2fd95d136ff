package note

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/search"
	"beryl/internal/rules/dates"
)

type listed = db.ListNotesByCreatedRow

// source is where a page of a list comes from. among is nil for all notes.
type source struct {
	call     *op.Call
	filter   db.ListNotesByCreatedParams
	among    []uuid.UUID
	byUpdate bool
	// matches is nil unless words or a tag are sought. If they are few, among has only those.
	matches *search.Matches
}

func (s source) hasManyMatches() bool { return s.matches != nil && !s.matches.AreFew() }

var errUncounted = errors.New("counting would take reading every match")

// count takes the search index's figures where it can, since counting rows takes longer than all the rest of a list.
func (s source) count(ctx context.Context) (count int, err error) {
	filter := s.filter
	isNarrowed := s.among != nil || filter.TopLevel || filter.UpdatedSince.After(dates.Earliest) || filter.UpdatedBefore.Before(dates.Latest)
	if s.hasManyMatches() {
		count, isKnown := s.matches.Count()
		if !isKnown {
			return 0, errUncounted
		} else if !isNarrowed {
			return count, nil
		}
		matching, err := s.matches.IDs(ctx)
		if err != nil {
			return 0, err
		}
		s.among = narrow(s.among, matching)
	} else if !isNarrowed {
		return s.call.DB.CountIndexed(ctx, model.KindNote, filter.ProjectID)
	}
	if s.among != nil {
		return s.call.DB.CountNotesAmong(ctx, db.CountNotesAmongParams{
			IDs: s.among, ProjectID: filter.ProjectID, TopLevel: filter.TopLevel, UpdatedSince: filter.UpdatedSince, UpdatedBefore: filter.UpdatedBefore,
		})
	}
	return s.call.DB.CountNotes(ctx, db.CountNotesParams{
		ProjectID: filter.ProjectID, TopLevel: filter.TopLevel, UpdatedSince: filter.UpdatedSince, UpdatedBefore: filter.UpdatedBefore,
	})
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
func (s source) fetchMatching(ctx context.Context) (kept []listed, err error) {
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
		matching, err := s.matches.Keep(ctx, ids)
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

// byID returns some notes in the order of their ids, without those that have gone.
func byID(ctx context.Context, call *op.Call, ids []uuid.UUID) ([]listed, error) {
	notes, err := asListed(call.DB.ListNotesAmong(ctx, db.ListNotesAmongParams{
		IDs: ids, BeforeTime: dates.Latest, UpdatedSince: dates.Earliest, UpdatedBefore: dates.Latest, RowLimit: len(ids),
	}))
	slices.SortFunc(notes, func(a, b listed) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return notes, err
}

func asListed[Row db.ListNotesAmongRow | db.ListNotesByUpdatedRow](rows []Row, err error) ([]listed, error) {
	notes := make([]listed, len(rows))
	for i, row := range rows {
		notes[i] = listed(row)
	}
	return notes, err
}
