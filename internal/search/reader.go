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
}

// reader fetches postings for one search. It relies on the call's seeing one snapshot.
type reader struct {
	call    *op.Call
	scope   Scope
	shelves []int64
	// packed are the totals of the shelves, and all has the updates' too.
	packed, all totals
	// postings holds each term that was looked up and has any, sorted by number.
	postings map[string][]posting
}

type totals struct{ records, length int64 }

func newReader(ctx context.Context, call *op.Call, scope Scope) (*reader, error) {
	r := &reader{call: call, scope: scope, postings: map[string][]posting{}}
	shelves, err := call.DB.ListShelves(ctx, scope.Kinds, scope.Project)
	for _, shelf := range shelves {
		r.shelves, r.packed = append(r.shelves, shelf.ID), totals{r.packed.records + shelf.Records, r.packed.length + shelf.Length}
	}
	return r, err
}

// load looks up some terms, and all that start with some prefixes.
func (r *reader) load(ctx context.Context, terms, prefixes []string) error {
	terms, prefixes = distinct(append([]string{}, terms...)), outermost(prefixes)
	blocks, err := r.call.DB.ListBlocks(ctx, terms, r.shelves, prefixes)
	if err != nil {
		return err
	}
	loaded, sizes := map[string][]posting{}, map[string]int{}
	for _, block := range blocks {
		sizes[block.Term] += len(block.Postings)
	}
	for _, block := range blocks {
		if loaded[block.Term] == nil {
			loaded[block.Term] = make([]posting, 0, sizes[block.Term]/(1+usageHeader))
		}
		loaded[block.Term] = appendBlock(loaded[block.Term], block.First, block.Postings)
	}
	for _, postings := range loaded {
		slices.SortFunc(postings, byNumber)
	}
	updates, err := r.updatesOf(ctx, terms, prefixes)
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
func (r *reader) updatesOf(ctx context.Context, terms, prefixes []string) (map[string][]posting, error) {
	const batch = 500
	wanted := func(term string) bool {
		_, exact := slices.BinarySearch(terms, term)
		return exact || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(term, prefix) })
	}
	found, asked := map[string][]posting{}, db.ListUpdatesParams{Kinds: r.scope.Kinds, ProjectID: r.scope.Project, RowLimit: batch}
	for r.all = r.packed; ; {
		updates, err := r.call.DB.ListUpdates(ctx, asked)
		for _, update := range updates {
			r.all, asked.After = totals{r.all.records + int64(update.Records), r.all.length + int64(update.Length)}, update.ID
			for term, change := range updatesIn(update.Number, update.Lost, update.Gained) {
				if wanted(term) { // copied, to let the rest of the update go
					found[strings.Clone(term)] = append(found[term], posting{change.number, usage(strings.Clone(string(change.usage)))})
				}
			}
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

// union returns the postings of any of some terms. Of a record's several, it keeps the one with the highest count.
func (r *reader) union(terms []string) (all []posting) {
	for _, term := range distinct(terms) {
		all = append(all, r.postings[term]...)
	}
	slices.SortFunc(all, func(a, b posting) int { return cmp.Or(byNumber(a, b), cmp.Compare(b.usage, a.usage)) })
	return slices.CompactFunc(all, func(a, b posting) bool { return a.number == b.number })
}

// cursor finds records in a list of postings, given rising numbers.
type cursor []posting

func (c *cursor) seek(number int64) usage {
	for len(*c) > 0 && (*c)[0].number < number {
		*c = (*c)[1:]
	}
	if len(*c) > 0 && (*c)[0].number == number {
		return (*c)[0].usage
	}
	return ""
}
