package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/op"
)

// DefaultSize is how many results a search gives unless it is told.
const DefaultSize = 20

// Best returns the ids of one family's best matches for a query, best first. It is never nil.
func Best(ctx context.Context, call *op.Call, kind model.Kind, text string, most int) ([]uuid.UUID, error) {
	found, numbers, err := rank(ctx, call, Scope{Kinds: []string{string(kind)}}, text, most)
	if err != nil {
		return nil, err
	}
	return found.idsOf(ctx, numbers)
}

// rank returns the numbers of the best matches, best first. Their order does not depend on most, so pages agree.
func rank(ctx context.Context, call *op.Call, scope Scope, text string, most int) (*lookup, []int64, error) {
	q := parse(text)
	found, err := look(ctx, call, scope, q, q.ranking(), true)
	if err != nil {
		return nil, nil, err
	}
	sure := most
	if q.whole.plain != "" || scope.byMeaning {
		sure = max(most, mostRead)
	}
	hits := found.best(sure)
	if err := found.promotePassages(ctx, hits); err != nil {
		return nil, nil, err
	}
	if scope.byMeaning {
		if hits, err = found.fuse(ctx, hits); err != nil {
			return nil, nil, err
		}
	}
	var best []int64
	for size := most; len(best) < most && len(hits) > 0; size *= 2 {
		size = min(size, len(hits))
		settled, err := found.settle(ctx, hits[:size])
		if err != nil {
			return nil, nil, err
		}
		best, hits = append(best, settled...), hits[size:]
	}
	return found, best[:min(most, len(best))], nil
}

// byRank puts the better hit first, and of equals the newer.
func byRank(a, b hit) int {
	switch {
	case a.tier != b.tier:
		return cmp.Compare(b.tier, a.tier)
	case a.score != b.score:
		return cmp.Compare(b.score, a.score)
	default:
		return cmp.Compare(b.number, a.number)
	}
}

// best returns the hits in order of rank, as far as so many that are in no doubt.
func (l *lookup) best(sure int) (hits []hit) {
	var floor hit
	trim := func() {
		slices.SortFunc(hits, byRank)
		for i, counted := 0, 0; i < len(hits); i++ {
			if hits[i].verdict == yes {
				counted++
			}
			if counted == sure {
				hits, floor = hits[:i+1], hits[i]
				return
			}
		}
	}
	trimAt := 2 * sure
	l.hits(func(each hit) {
		if byRank(each, floor) > 0 {
			return
		}
		hits = append(hits, each)
		if len(hits) >= trimAt {
			trim()
			trimAt = 2 * len(hits)
		}
	})
	trim()
	return hits
}

// mostRead bounds the records that are read to see if they hold the whole query as a passage.
const mostRead = 400

// promotePassages reads the best of those that may, until a page of them do, and moves those up.
func (l *lookup) promotePassages(ctx context.Context, hits []hit) error {
	suspects := 0
	for l.whole.plain != "" && suspects < min(len(hits), mostRead) && hits[suspects].tier >= allInOrder {
		suspects++
	}
	passages := map[int64]bool{}
	holdsAll := textTest{func(text string) bool { return strings.Contains(text, l.whole.plain) }, true, textForPassages}
	for read := 0; read < suspects && len(passages) < DefaultSize; {
		batch := hits[read:min(suspects, read+max(DefaultSize, read))]
		read += len(batch)
		if err := l.sift(ctx, numbersOf(batch), holdsAll, passages); errors.Is(err, errTooMuchText) {
			break
		} else if err != nil {
			return err
		}
	}
	l.hasPassage = len(passages) > 0
	for i := range hits[:suspects] {
		if passages[hits[i].number] {
			hits[i].tier = max(hits[i].tier, passage)
		}
	}
	slices.SortFunc(hits[:suspects], byRank)
	return nil
}

// settle reads the hits that are in doubt, and returns in order the numbers of those that match.
func (l *lookup) settle(ctx context.Context, hits []hit) ([]int64, error) {
	doubtful := slices.DeleteFunc(slices.Clone(hits), func(each hit) bool { return each.verdict == yes })
	admitted := map[int64]bool{}
	err := l.sift(ctx, numbersOf(doubtful), textTest{l.admits, len(l.excluded) == 0, textInAll}, admitted)
	return numbersOf(slices.DeleteFunc(slices.Clone(hits), func(each hit) bool { return each.verdict != yes && !admitted[each.number] })), err
}

func numbersOf(hits []hit) []int64 {
	numbers := make([]int64, len(hits))
	for i, each := range hits {
		numbers[i] = each.number
	}
	return numbers
}

// idsOf keeps the order of numbers. It is never nil.
func (r *reader) idsOf(ctx context.Context, numbers []int64) ([]uuid.UUID, error) {
	rows, err := r.call.DB.ListNumbered(ctx, numbers)
	byNumber := make(map[int64]uuid.UUID, len(rows))
	for _, row := range rows {
		byNumber[row.Number] = row.RecordID
	}
	ids := make([]uuid.UUID, len(numbers))
	for i, number := range numbers {
		ids[i] = byNumber[number]
	}
	return ids, err
}
