package query

import (
	"slices"

	"github.com/google/uuid"

	"beryl/internal/record/link"
	"beryl/internal/record/search"
	"beryl/internal/rules/bases"
)

// mostCandidates is where loading notes by their ids stops being quicker than loading all.
const mostCandidates = 25_000

// candidates returns ids among which are all that pass a filter, or nil if the indexes cannot narrow it.
func (q *Query) candidates(filter *bases.Expr) []uuid.UUID {
	v := q.vault
	var (
		// indexed meet all the hints that the search index answers by itself.
		indexed *search.Carriers
		fewest  []uuid.UUID
	)
	consider := func(ids []uuid.UUID) {
		if len(ids) < mostCandidates && (fewest == nil || len(ids) < len(fewest)) {
			fewest = append([]uuid.UUID{}, ids...)
		}
	}
	for _, hint := range q.Hints(filter) {
		carriers, err := search.Carrying(v.ctx, v.call, hint.Spans, hint.Tags)
		switch {
		case !v.ok(err) || carriers == nil:
		case hint.LinksTo != nil || hint.Folders != nil:
			if carriers.Len() < mostCandidates {
				consider(slices.Concat(v.idsOf(carriers), v.linkingTo(hint.LinksTo), v.inFolders(hint.Folders)))
			}
		case indexed == nil:
			indexed = carriers
		default:
			indexed.Intersect(carriers)
		}
	}
	if indexed != nil && indexed.Len() < mostCandidates && (fewest == nil || indexed.Len() < len(fewest)) {
		consider(v.idsOf(indexed))
	}
	return fewest
}

func (v *vault) idsOf(carriers *search.Carriers) []uuid.UUID {
	ids, err := carriers.IDs(v.ctx)
	v.ok(err)
	return ids
}

// linkingTo includes the targets, as a note may link to itself.
func (v *vault) linkingTo(targets []*bases.File) (ids []uuid.UUID) {
	for _, target := range targets {
		ids = append(ids, target.ID)
	}
	links, err := v.call.DB.ListLinksTo(v.ctx, ids)
	v.ok(err)
	for _, each := range links {
		ids = append(ids, each.NoteID)
	}
	return ids
}

func (v *vault) inFolders(paths []string) []uuid.UUID {
	if paths == nil {
		return nil
	}
	var folders []uuid.UUID
	for _, path := range paths {
		notes, err := link.NotesAt(v.ctx, v.call, path)
		v.ok(err)
		for _, note := range notes {
			folders = append(folders, note.ID)
		}
	}
	ids, err := v.call.DB.ListInFolders(v.ctx, folders, mostCandidates)
	v.ok(err)
	return ids
}
