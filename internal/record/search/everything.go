package search

import (
	"context"
	"hash/crc32"
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/rules/markdown"
)

// Everything searches the families that the caller's token can read.
func Everything(ctx context.Context, call *op.Call, in model.SearchInput) (list model.SearchResults, err error) {
	// A ranking has no stable key to resume from, so a cursor counts the results of one query.
	start := struct{ Query, Skip uint32 }{Query: crc32.ChecksumIEEE([]byte(in.Query))}
	at := start
	if in.Cursor != nil {
		if err := paging.Decode(*in.Cursor, &at); err != nil {
			return list, err
		} else if at.Query != start.Query {
			return list, fault.Invalid("cursor", "is from another query. Send the same query with it, or leave it out.")
		}
	}
	skip := at.Skip
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	scope := Scope{Kinds: call.Caller.ReadableKinds(), Project: in.ProjectID, Tag: in.Tag, byMeaning: call.Meaning().Absence() == ""}
	if in.Type != nil {
		scope.Kinds = slices.DeleteFunc(scope.Kinds, func(kind string) bool { return kind != string(*in.Type) })
	}
	end := int(skip) + optional.Or(DefaultSize, in.Limit)
	found, numbers, err := rank(ctx, call, scope, in.Query, end+1)
	if err != nil {
		return list, err
	}
	if len(numbers) > end {
		at.Skip = uint32(end)
		numbers, list.NextCursor = numbers[:end], paging.Encode(at)
	}
	list.Results, err = found.results(ctx, numbers[min(int(skip), len(numbers)):])
	if list.Count, list.Corrected = len(list.Results), found.Corrected(); err != nil {
		return list, err
	}
	return list, describeMeaning(ctx, call, call.Caller.ReadableKinds(), &list)
}

func (l *lookup) results(ctx context.Context, numbers []int64) ([]model.SearchResult, error) {
	results := make([]model.SearchResult, len(numbers))
	snippets := l.snipper()
	defer snippets.known.keep()
	for some := range slices.Chunk(numbers, DefaultSize) {
		sources, err := l.call.DB.ListSources(ctx, wholeForSnippets, some)
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			var (
				snippet string
				at      int
				matches bool
			)
			if like, has := l.alike[source.Number]; has && !l.hasWords[source.Number] && int(like.Start) < len(source.Text) {
				at, matches = int(like.Start), true
				snippet, _, _ = (&snipper{known: snippets.known}).cut(strings.ToValidUTF8(source.Text[at:], ""))
			} else if snippet, at, matches = snippets.cut(source.Text); !matches && len(source.Text) < source.Size {
				if source, err = l.inFull(ctx, source); err != nil {
					return nil, err
				}
				snippet, at, matches = snippets.cut(source.Text)
			}
			result := model.SearchResult{ID: source.ID, Type: source.Kind, Title: source.Title, URL: l.call.URL(source.Kind, source.ID), Snippet: snippet}
			if source.Kind == model.KindNote || source.Kind == model.KindFile {
				result.Path = new(strings.Join(append(source.Folders, source.Title), "/"))
			}
			if source.Kind == model.KindNote && matches {
				result.Heading = optional.UnlessZero(markdown.HeadingAbove(source.Text, at))
			}
			results[slices.Index(numbers, source.Number)] = result
		}
	}
	return results, nil
}
