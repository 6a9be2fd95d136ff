package search

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/meaning"
	"beryl/internal/record/tree"
)

// Related returns the notes that are most like one in meaning.
func Related(ctx context.Context, call *op.Call, in model.NoteInput) (list model.SearchResults, err error) {
	const most, leastForNotes = 8, 0.35
	if err := tree.CheckNoteVisible(ctx, call, "id", &in.ID); err != nil {
		return list, err
	}
	list.Results = []model.SearchResult{}
	own, err := call.DB.ListNumbersOf(ctx, []uuid.UUID{in.ID})
	if err != nil || len(own) == 0 {
		return list, err
	}
	found := &lookup{reader: &reader{call: call, scope: Scope{Kinds: []string{string(model.KindNote)}}}, alike: map[int64]meaning.Match{}}
	// Vectors of an earlier text must not count, since the caller may never have been shown that.
	current, err := call.DB.ListEmbedded(ctx, []int64{own[0].Number}, found.scope.Kinds, nil)
	if err != nil {
		return list, err
	} else if len(current) == 0 {
		return list, describeMeaning(ctx, call, found.scope.Kinds, &list)
	}
	matches, err := call.Meaning().LikeRecord(ctx, call.Privileged, call.Caller.WorkspaceID, own[0].Number)
	if err != nil {
		return list, err
	}
	nearest, err := found.nearest(ctx, slices.DeleteFunc(matches, func(match meaning.Match) bool { return match.Likeness < leastForNotes }), most+1)
	if err != nil {
		return list, err
	}
	var numbers []int64
	for _, match := range nearest {
		if match.Number != own[0].Number && len(numbers) < most {
			found.alike[match.Number], numbers = match, append(numbers, match.Number)
		}
	}
	list.Results, err = found.results(ctx, numbers)
	if list.Count = len(list.Results); err != nil {
		return list, err
	}
	return list, describeMeaning(ctx, call, found.scope.Kinds, &list)
}
