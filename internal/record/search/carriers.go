package search

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
)

// Carriers are the notes that have some terms. They are kept by number, since looking up their ids costs more than finding them.
type Carriers struct {
	reader  *reader
	numbers []int64
}

// Carrying finds the notes that have a term in one of some spans, or one of some tags. It returns nil
// if the spans hold so many terms that reading every note is quicker.
func Carrying(ctx context.Context, call *op.Call, spans [][2]string, tags []string) (*Carriers, error) {
	const mostBlocks = 30_000
	r, err := newReader(ctx, call, Scope{Kinds: []string{string(model.KindNote)}})
	if err != nil {
		return nil, err
	}
	for _, name := range tags {
		spans = append(slices.Clip(spans), [2]string{tagTerm(name), tagTerm(name)})
	}
	asked := db.ListBlocksBetweenParams{Shelves: r.shelves, RowLimit: mostBlocks}
	for _, span := range disjoint(spans) {
		asked.Firsts, asked.Lasts = append(asked.Firsts, span[0]), append(asked.Lasts, span[1])
	}
	rows, err := call.DB.ListBlocksBetween(ctx, asked)
	if err != nil || len(rows) == mostBlocks {
		return nil, err
	}
	blocks := make([]db.ListBlocksRow, len(rows))
	for i, row := range rows {
		blocks[i] = db.ListBlocksRow(row)
	}
	terms := decode(blocks)
	updates, err := r.updatesOf(ctx, func(term string) bool {
		return slices.ContainsFunc(spans, func(span [2]string) bool { return span[0] <= term && term <= span[1] })
	})
	for term, changes := range updates {
		terms[term] = overlay(terms[term], changes)
	}
	found := &Carriers{reader: r}
	for _, each := range merge(slices.Collect(maps.Values(terms))) {
		found.numbers = append(found.numbers, each.number)
	}
	return found, err
}

// disjoint joins the spans that overlap, so that no block is fetched twice.
func disjoint(spans [][2]string) (joined [][2]string) {
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b [2]string) int { return strings.Compare(a[0], b[0]) }) {
		if last := len(joined) - 1; last >= 0 && span[0] <= joined[last][1] {
			joined[last][1] = max(joined[last][1], span[1])
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// Len is how many there are.
func (c *Carriers) Len() int { return len(c.numbers) }

// Intersect keeps those that are among others too.
func (c *Carriers) Intersect(others *Carriers) {
	c.numbers = slices.DeleteFunc(c.numbers, func(number int64) bool {
		_, isShared := slices.BinarySearch(others.numbers, number)
		return !isShared
	})
}

// IDs returns them all.
func (c *Carriers) IDs(ctx context.Context) ([]uuid.UUID, error) {
	return c.reader.idsOf(ctx, c.numbers)
}

// AnyCarries reports whether any note has a term.
func AnyCarries(ctx context.Context, call *op.Call, term string) (bool, error) {
	r, err := newReader(ctx, call, Scope{Kinds: []string{string(model.KindNote)}})
	if err == nil {
		err = r.load(ctx, []string{term}, nil)
	}
	return r.postings[term] != nil, err
}
