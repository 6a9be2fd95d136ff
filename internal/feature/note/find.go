package note

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
)

// candidates returns the notes that pass those of a list's filters that have an index of their own,
// or nil if it has none of them.
func candidates(ctx context.Context, call *op.Call, in model.NotesListInput, matches *search.Matches) (among []uuid.UUID, err error) {
	for _, filter := range []struct {
		sent bool
		find func() ([]uuid.UUID, error)
	}{
		{in.Title != nil, func() ([]uuid.UUID, error) { return titled(ctx, call, *in.Title) }},
		{in.Path != nil, func() ([]uuid.UUID, error) { return atPath(ctx, call, *in.Path) }},
		{in.ParentID != nil, func() ([]uuid.UUID, error) { return children(ctx, call, *in.ParentID) }},
		{in.LinksTo != nil, func() ([]uuid.UUID, error) { return linkingTo(ctx, call, *in.LinksTo) }},
		{optional.Or(false, in.BrokenLinks), func() ([]uuid.UUID, error) { return call.DB.ListNotesWithBrokenLinks(ctx) }},
		{optional.Or(false, in.Orphans), func() ([]uuid.UUID, error) { return call.DB.ListOrphans(ctx) }},
		{matches != nil && matches.AreFew(), func() ([]uuid.UUID, error) { return matches.IDs(ctx) }},
	} {
		if !filter.sent {
			continue
		}
		found, err := filter.find()
		if err != nil {
			return nil, err
		}
		among = narrow(among, found)
	}
	return among, nil
}

// narrow returns the ids that are in both lists, where nil stands for every note. It is never nil.
func narrow(among, found []uuid.UUID) []uuid.UUID {
	if among == nil {
		return append([]uuid.UUID{}, found...)
	}
	passes := make(map[uuid.UUID]bool, len(found))
	for _, id := range found {
		passes[id] = true
	}
	return slices.DeleteFunc(among, func(id uuid.UUID) bool { return !passes[id] })
}

// titled returns the notes that have a title or an alias.
func titled(ctx context.Context, call *op.Call, title string) ([]uuid.UUID, error) {
	key := link.Key(title)
	ids, err := call.DB.FindAliased(ctx, key)
	if err != nil {
		return nil, err
	}
	notes, err := call.DB.FindNotes(ctx, key)
	for _, note := range notes {
		if note.LinkKey == key {
			ids = append(ids, note.ID)
		}
	}
	return ids, err
}

func atPath(ctx context.Context, call *op.Call, path string) (ids []uuid.UUID, err error) {
	notes, err := link.NotesAt(ctx, call, path)
	for _, note := range notes {
		ids = append(ids, note.ID)
	}
	return ids, err
}

func children(ctx context.Context, call *op.Call, parent uuid.UUID) ([]uuid.UUID, error) {
	if err := tree.CheckNoteVisible(ctx, call, "parent_id", &parent); err != nil {
		return nil, err
	}
	return call.DB.NotesUnder(ctx, &parent)
}

func linkingTo(ctx context.Context, call *op.Call, target uuid.UUID) ([]uuid.UUID, error) {
	if err := tree.CheckNoteVisible(ctx, call, "links_to", &target); err != nil {
		return nil, err
	}
	return call.DB.ListLinkingNotes(ctx, target)
}
