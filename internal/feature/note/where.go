package note

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/query"
	"beryl/internal/record/tree"
	"beryl/internal/rules/bases"
)

// pageByProperties serves a list that has where or sort. Notes that tie keep the list's usual order.
func (s source) pageByProperties(ctx context.Context, in model.NotesListInput) (list model.NoteList, err error) {
	where, err := query.Parse("where", in.Where)
	if err != nil {
		return list, err
	}
	name, isDescending := strings.CutPrefix(strings.TrimSpace(optional.Or("", in.Sort)), "-")
	order := bases.Order{By: bases.ParseProperty(name), IsDescending: isDescending}
	q := query.New(ctx, s.call, where, order.By)
	found, err := s.keepMatching(ctx, q.Find(where, query.Scope{Among: s.among, Admits: s.admits}))
	if err != nil {
		return list, err
	}
	slices.SortFunc(found, s.newestFirst)
	if in.Sort != nil {
		q.Expect(found)
		q.Sort(found, []bases.Order{order})
	}
	if err := q.Failure("where"); err != nil {
		return list, err
	}
	page, next, err := paging.Slice(fmt.Sprint(optional.Or("", in.Where), optional.Or("", in.Sort), s.byUpdate), found, in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	notes, err := byID(ctx, s.call, idsOf(page))
	return model.NoteList{Notes: summarise(s.call, notes), NextCursor: next, Total: new(len(found))}, err
}

func (s source) admits(note *query.Row) bool {
	filter := s.filter
	return (filter.ProjectID == nil || tree.Same(filter.ProjectID, note.ProjectID)) && (!filter.TopLevel || note.ParentID == nil) &&
		!note.Modified.Before(filter.UpdatedSince) && note.Modified.Before(filter.UpdatedBefore)
}

func (s source) keepMatching(ctx context.Context, notes []*bases.File) ([]*bases.File, error) {
	if !s.hasManyMatches() {
		return notes, nil
	}
	matching, err := s.matches.Keep(ctx, idsOf(notes))
	return slices.DeleteFunc(notes, func(note *bases.File) bool { return !matching[note.ID] }), err
}

func (s source) newestFirst(a, b *bases.File) int {
	byTime := b.Created.Compare(a.Created)
	if s.byUpdate {
		byTime = b.Modified.Compare(a.Modified)
	}
	if byTime != 0 {
		return byTime
	}
	return op.CompareIDs(b.ID, a.ID)
}

func idsOf(files []*bases.File) []uuid.UUID {
	ids := make([]uuid.UUID, len(files))
	for i, file := range files {
		ids[i] = file.ID
	}
	return ids
}
