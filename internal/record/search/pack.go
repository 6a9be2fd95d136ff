package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
)

const (
	// A batch's bytes bound a packer's memory, at ten times as much. The more there are, the fewer
	// times a common term's last block is rewritten.
	smallBatch, largeBatch = 4 << 20, 12 << 20
	batchUpdates           = 20_000
	batchTerms             = 2000
	// fullBlock keeps a row under the size at which PostgreSQL would compress it or store it apart.
	fullBlock = 1700
)

// PackAll folds all of a workspace's updates into blocks, in a privileged transaction.
func PackAll(ctx context.Context, queries *db.Queries, workspace uuid.UUID) error {
	for {
		if _, more, err := pack(ctx, queries, workspace, smallBatch); err != nil || !more {
			return err
		}
	}
}

// shelfUpdates are those of a batch that are for one shelf.
type shelfUpdates struct {
	totals db.AddToShelfParams
	terms  map[string][]posting
}

// pack folds one batch, and reports its size and whether that is a full one.
func pack(ctx context.Context, queries *db.Queries, workspace uuid.UUID, batchBytes int) (taken int, more bool, err error) {
	if err := op.LockSearchIndex.Take(ctx, queries, workspace); err != nil {
		return 0, false, err
	}
	if err := queries.FollowKeys(ctx); err != nil {
		return 0, false, err
	}
	updates, err := queries.TakeUpdates(ctx, workspace, batchUpdates, batchBytes)
	if err != nil {
		return 0, false, err
	}
	slices.SortFunc(updates, func(a, b db.SearchUpdate) int { return cmp.Compare(a.ID, b.ID) })
	type key struct {
		kind    model.Kind
		project uuid.UUID
	}
	shelves, size := map[key]*shelfUpdates{}, 0
	for _, update := range updates {
		of := key{update.Kind, optional.Or(uuid.Nil, update.ProjectID)}
		if shelves[of] == nil {
			shelves[of] = &shelfUpdates{db.AddToShelfParams{WorkspaceID: workspace, Kind: update.Kind, ProjectID: update.ProjectID}, map[string][]posting{}}
		}
		shelf := shelves[of]
		shelf.totals.Records += int64(update.Records)
		shelf.totals.Length += int64(update.Length)
		for term, change := range updatesIn(update.Number, update.Lost, update.Gained) {
			shelf.terms[term] = append(shelf.terms[term], change)
		}
		size += len(update.Lost) + len(update.Gained)
	}
	for _, shelf := range shelves {
		if err := shelf.store(ctx, queries); err != nil {
			return 0, false, err
		}
	}
	return len(updates), len(updates) == batchUpdates || size >= batchBytes, nil
}

func (s *shelfUpdates) store(ctx context.Context, queries *db.Queries) error {
	id, err := queries.AddToShelf(ctx, s.totals)
	if err != nil {
		return err
	}
	for terms := range slices.Chunk(slices.Sorted(maps.Keys(s.terms)), batchTerms) {
		spans := db.ListBlocksHoldingParams{WorkspaceID: s.totals.WorkspaceID, ShelfID: id, Terms: terms}
		for _, term := range terms {
			updates := s.terms[term]
			slices.SortStableFunc(updates, byNumber)
			spans.Lowest, spans.Highest = append(spans.Lowest, updates[0].number), append(spans.Highest, updates[len(updates)-1].number)
		}
		rows, err := queries.ListBlocksHolding(ctx, spans)
		if err != nil {
			return err
		}
		blocks := map[string][]db.ListBlocksHoldingRow{}
		for _, row := range rows {
			blocks[row.Term] = append(blocks[row.Term], row)
		}
		changed := db.PutBlocksParams{WorkspaceID: s.totals.WorkspaceID, ShelfID: id}
		for _, term := range terms {
			rewrite(&changed, term, blocks[term], s.terms[term])
		}
		if err := queries.PutBlocks(ctx, changed); err != nil {
			return err
		}
	}
	return nil
}

// rewrite adds to changed the blocks of a term that its sorted updates touch.
func rewrite(changed *db.PutBlocksParams, term string, blocks []db.ListBlocksHoldingRow, updates []posting) {
	slices.SortFunc(blocks, func(a, b db.ListBlocksHoldingRow) int { return cmp.Compare(a.First, b.First) })
	if len(blocks) == 0 || blocks[0].First > updates[0].number {
		blocks = slices.Insert(blocks, 0, db.ListBlocksHoldingRow{}) // from zero, so that it covers every earlier record
	}
	put := func(first int64, encoded []byte) {
		changed.Terms, changed.Firsts, changed.Postings = append(changed.Terms, term), append(changed.Firsts, first), append(changed.Postings, encoded)
	}
	scratch := make([]posting, 0, len(blocks[len(blocks)-1].Postings)/(1+usageHeader))
	for _, block := range slices.Backward(blocks) {
		from, _ := slices.BinarySearchFunc(updates, posting{number: block.First}, byNumber)
		if from == len(updates) {
			continue
		}
		scratch = appendBlock(scratch[:0], block.First, block.Postings)
		first, previous, encoded := block.First, block.First, make([]byte, 0, len(block.Postings)+len(updates[from:])*usageHeader*2)
		for _, each := range overlay(scratch, updates[from:]) {
			if len(encoded) >= fullBlock {
				put(first, encoded)
				first, previous, encoded = each.number, each.number, nil
			}
			encoded, previous = appendPosting(encoded, previous, each), each.number
		}
		put(first, encoded)
		updates = updates[:from]
	}
}
