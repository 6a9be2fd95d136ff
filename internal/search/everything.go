package search

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/op"
	"beryl/internal/page"
)

// Everything searches the families that the caller's token can read.
func Everything(ctx context.Context, call *op.Call, in model.SearchInput) (model.SearchResults, error) {
	var (
		found model.SearchResults
		skip  uint32 // a ranking has no stable key to resume from, so a cursor counts results
	)
	if in.Cursor != nil {
		if err := page.Decode(*in.Cursor, &skip); err != nil {
			return found, err
		}
	}
	size := edit.Value(DefaultSize, in.Limit)
	rank := db.RankRecordsParams{Terms: queryTerms(in.Query), Kinds: call.Caller.ReadableKinds(), Skip: int64(skip), RowLimit: size + 1}
	ids, err := call.DB.RankRecords(ctx, rank)
	if err != nil {
		return found, err
	}
	if len(ids) > size {
		ids, found.NextCursor = ids[:size], page.Encode(skip+uint32(size))
	}

	sources, err := call.DB.ListSearchSources(ctx, snippetSource, ids)
	found.Results, found.Count = make([]model.SearchResult, len(sources)), len(sources)
	for i, source := range sources {
		found.Results[i] = model.SearchResult{
			ID: source.ID, Type: source.Kind, Title: source.Title,
			URL: call.URL(source.Kind, source.ID), Snippet: snippet(source.Text, rank.Terms),
		}
	}
	return found, err
}
