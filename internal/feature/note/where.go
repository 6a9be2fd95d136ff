package note

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/query"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
	"beryl/internal/rules/bases"
)

// pageByProperties serves a list that has where or sort. Notes that tie keep the list's usual order.
func (s source) pageByProperties(ctx context.Context, in model.NotesListInput) (list model.NoteList, err error) {
	where, err := query.Parse("where", in.Where)
	if err != nil {
		return list, err
	}
	order := orderOf(optional.Or("file.name", in.Sort))
	notice, err := checkProperties(ctx, s.call, append(where.Uses(), order.By.Uses()...))
	if err != nil {
		return list, err
	}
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
	return model.NoteList{Notes: summarise(s.call, notes), NextCursor: next, Total: new(len(found)), Notice: notice}, err
}

// orderOf also reads SQL's "rating desc".
func orderOf(sort string) bases.Order {
	name, hasMinus := strings.CutPrefix(strings.TrimSpace(sort), "-")
	at := strings.LastIndexByte(name, ' ')
	direction := strings.ToLower(name[max(at, 0):])
	if direction == " desc" || direction == " asc" {
		name = name[:at]
	}
	return bases.Order{By: bases.ParseProperty(name), IsDescending: hasMinus || direction == " desc"}
}

// checkProperties tells of a misspelt name. It refuses status == done, which would find every note that has no status.
func checkProperties(ctx context.Context, call *op.Call, uses []bases.Use) (*string, error) {
	const mostChecked = 8
	var unknown []string
	for _, use := range uses[:min(len(uses), mostChecked)] {
		isCarried, err := search.AnyCarries(ctx, call, use.Term)
		switch name := fault.Excerpt(use.Name); {
		case err != nil:
			return nil, err
		case isCarried:
		case use.IsCompared:
			return nil, fault.Invalid("where", "compares with the property %s, which no note has. For that text, put it in quotes.", name)
		default:
			unknown = append(unknown, name)
		}
	}
	if unknown == nil {
		return nil, nil //nolint:nilnil // there is nothing to tell
	}
	return new(fmt.Sprintf("No note has a value for %s. properties_list has the names.", strings.Join(slices.Compact(unknown), " or "))), nil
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
