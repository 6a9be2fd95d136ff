package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
)

// Scope narrows a search. Row-level security narrows it further, statistics included.
type Scope struct {
	Kinds   []string
	Project *uuid.UUID
	Tag     *string
	// byMeaning widens it to records that have none of the words.
	byMeaning bool
}

// reader fetches postings for one search. It relies on the call's seeing one snapshot.
type reader struct {
	call       *op.Call
	scope      Scope
	shelves    []int64
	hasUpdates bool
	// packed are the totals of the shelves, and all has the updates' too.
	packed, all totals
	// postings holds each term that was looked up and has any, sorted by number.
	postings  map[string][]posting
	bytesRead int
}

type totals struct{ records, length int64 }

func newReader(ctx context.Context, call *op.Call, scope Scope) (*reader, error) {
	shelves, err := call.DB.SumShelves(ctx, scope.Kinds, scope.Project)
	packed := totals{shelves.Records, shelves.Length}
	return &reader{call: call, scope: scope, shelves: shelves.IDs, hasUpdates: shelves.HasUpdates, packed: packed, all: packed, postings: map[string][]posting{}}, err
}

// load looks up some terms, and all that start with some prefixes.
func (r *reader) load(ctx context.Context, terms, prefixes []string) error {
	terms, prefixes = distinct(slices.Concat(terms, prefixes)), outermost(prefixes)
	blocks, err := r.call.DB.ListBlocks(ctx, terms, r.shelves, prefixes)
	if err != nil {
		return err
	}
	loaded := decode(blocks)
	updates, err := r.updatesOf(ctx, func(term string) bool {
		_, exact := slices.BinarySearch(terms, term)
		return exact || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(term, prefix) })
	})
	for term, changes := range updates {
		loaded[term] = overlay(loaded[term], changes)
	}
	for term, postings := range loaded {
		if len(postings) > 0 {
			r.postings[term] = postings
		}
	}
	return err
}

// decode returns each term's postings in order.
func decode(blocks []db.ListBlocksRow) map[string][]posting {
	slices.SortFunc(blocks, func(a, b db.ListBlocksRow) int {
		return cmp.Or(strings.Compare(a.Term, b.Term), cmp.Compare(a.ShelfID, b.ShelfID), cmp.Compare(a.First, b.First))
	})
	shelves := map[string][][]posting{}
	for len(blocks) > 0 {
		count, size := 0, 0
		for ; count < len(blocks) && blocks[count].Term == blocks[0].Term && blocks[count].ShelfID == blocks[0].ShelfID; count++ {
			size += len(blocks[count].Postings)
		}
		postings := make([]posting, 0, size/(2+usageHeader)+1)
		for _, block := range blocks[:count] {
			postings = appendBlock(postings, block.First, block.Postings)
		}
		shelves[blocks[0].Term], blocks = append(shelves[blocks[0].Term], postings), blocks[count:]
	}
	terms := make(map[string][]posting, len(shelves))
	for term, lists := range shelves {
		terms[term] = merge(lists)
	}
	return terms
}

// outermost drops each prefix that another covers, so that no block is fetched twice.
func outermost(prefixes []string) (kept []string) {
	for _, prefix := range distinct(prefixes) {
		if len(kept) == 0 || !strings.HasPrefix(prefix, kept[len(kept)-1]) {
			kept = append(kept, prefix)
		}
	}
	return kept
}

// updatesOf reads through the updates that are not packed yet. As a rule those are the last second's.
func (r *reader) updatesOf(ctx context.Context, wanted func(term string) bool) (map[string][]posting, error) {
	const batch = 500
	if !r.hasUpdates {
		return nil, nil //nolint:nilnil // an empty map
	}
	found, asked := map[string][]posting{}, db.ListUpdatesParams{Kinds: r.scope.Kinds, ProjectID: r.scope.Project, RowLimit: batch}
	for r.all = r.packed; ; {
		updates, err := r.call.DB.ListUpdates(ctx, asked)
		for _, update := range updates {
			r.all, asked.After = totals{r.all.records + int64(update.Records), r.all.length + int64(update.Length)}, update.ID
			for term, change := range updatesIn(update.Number, update.Lost, update.Gained) {
				if wanted(term) {
					term = strings.Clone(term) // to let the rest of the update go
					found[term] = append(found[term], change)
				}
			}
		}
		if len(updates) >= manyUpdates {
			backlogRead.Store(true)
		}
		if len(updates) < batch {
			return found, err
		}
	}
}

// startingWith returns the terms that have been loaded and start with a prefix.
func (r *reader) startingWith(prefix string) (terms []string) {
	for term := range r.postings {
		if strings.HasPrefix(term, prefix) {
			terms = append(terms, term)
		}
	}
	return terms
}

// union returns the postings of any of some terms.
func (r *reader) union(terms []string) []posting {
	var lists [][]posting
	for _, term := range distinct(terms) {
		lists = append(lists, r.postings[term])
	}
	return merge(lists)
}
