package search

import (
	"cmp"
	"container/heap"
	"context"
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
	queue := ranking(found.hits())
	heap.Init(&queue)
	if err := found.promotePassages(ctx, &queue); err != nil {
		return nil, nil, err
	}
	var best []int64
	for size := most; len(best) < most && len(queue) > 0; size *= 2 {
		settled, err := found.settle(ctx, queue.take(min(size, 1000), someWords))
		if err != nil {
			return nil, nil, err
		}
		best = append(best, settled...)
	}
	return found, best[:min(most, len(best))], nil
}

// promotePassages reads the best records that may hold the whole query as a passage, until a page of them do.
func (l *lookup) promotePassages(ctx context.Context, queue *ranking) error {
	const mostRead = 400
	var judged []hit
	for found := 0; l.whole.plain != "" && found < DefaultSize && len(judged) < mostRead; {
		batch := queue.take(max(DefaultSize, len(judged)), allInOrder)
		if len(batch) == 0 {
			break
		}
		holds := map[int64]bool{}
		err := l.read(ctx, numbersOf(batch), func(number int64, text string) { holds[number] = strings.Contains(text, l.whole.plain) })
		if err != nil {
			return err
		}
		for _, each := range batch {
			if holds[each.number] {
				each.tier, found = max(each.tier, passage), found+1
			}
			judged = append(judged, each)
		}
	}
	for _, each := range judged {
		heap.Push(queue, each)
	}
	return nil
}

// settle reads the hits that are in doubt, and returns in order the numbers of those that match.
func (l *lookup) settle(ctx context.Context, hits []hit) ([]int64, error) {
	doubtful := slices.DeleteFunc(slices.Clone(hits), func(each hit) bool { return each.verdict == yes })
	admitted := map[int64]bool{}
	err := l.read(ctx, numbersOf(doubtful), func(number int64, text string) { admitted[number] = l.admits(text) })
	return numbersOf(slices.DeleteFunc(hits, func(each hit) bool { return each.verdict != yes && !admitted[each.number] })), err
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

// ranking is a heap with the best hit on top. Of equals the newer comes first.
type ranking []hit

func (r ranking) Len() int      { return len(r) }
func (r ranking) Swap(i, j int) { r[i], r[j] = r[j], r[i] }
func (r *ranking) Push(x any)   { *r = append(*r, x.(hit)) }

func (r ranking) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(r[i].tier, r[j].tier), cmp.Compare(r[i].score, r[j].score), cmp.Compare(r[i].number, r[j].number)) > 0
}

func (r *ranking) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}

// take removes up to so many of the best hits, down to a tier.
func (r *ranking) take(most int, least tier) (best []hit) {
	for len(best) < most && len(*r) > 0 && (*r)[0].tier >= least {
		best = append(best, heap.Pop(r).(hit))
	}
	return best
}
