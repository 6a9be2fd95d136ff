package search

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/observe"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/meaning"
)

const (
	// wordsWeight is what having each of the query's words once counts, beside being the most like it, where some record has them all.
	wordsWeight = 2.5
	// baseLikeness counts for nothing. A record that has none of the words needs leastLikeness, and nearBest of the best record's.
	baseLikeness, leastLikeness, nearBest = 0.1, 0.2, 0.6
	// leastOfBest is what one record must reach, or the query is about something that the workspace lacks.
	leastOfBest = 0.27
	// leastForFewWords is higher, since a lone word is somewhat like any short text.
	fewWords, leastForFewWords = 2, 0.45
	// How many of the best by words and by meaning are ranked together.
	fusedByWords, fusedByMeaning = mostRead, 50
)

// needsMeaning is false of a word or two that find enough, so that typing does not wait for the model.
func (l *lookup) needsMeaning(hits []hit) bool {
	const enough = 3
	return len(l.wanted) > 0 && (len(l.sought) > fewWords || len(hits) < enough || hits[enough-1].tier == someWords)
}

// fuse ranks the best hits by words together with the records that are most like the query. Titles and passages stay first.
func (l *lookup) fuse(ctx context.Context, hits []hit) ([]hit, error) {
	if !l.needsMeaning(hits) {
		return hits, nil
	}
	matches, err := l.call.Meaning().LikeText(ctx, l.call.Privileged, l.call.Caller.WorkspaceID, l.text)
	if errors.Is(err, meaning.ErrNoAnswer) {
		slog.WarnContext(ctx, "a search went by words alone", observe.Cause(err))
		return hits, nil
	} else if err != nil || len(matches) == 0 {
		return hits, err
	}
	fused, rest := slices.Clone(hits[:min(len(hits), fusedByWords)]), hits[min(len(hits), fusedByWords):]
	if l.alike, err = l.likenessOf(ctx, numbersOf(fused), matches); err != nil {
		return nil, err
	}
	sieve, verdicts := l.sieve(), map[int64]verdict{}
	nearest, err := l.nearest(ctx, slices.DeleteFunc(matches, func(match meaning.Match) bool {
		if match.Likeness < leastLikeness || len(l.sought) <= fewWords && match.Likeness < leastForFewWords {
			return true
		}
		verdicts[match.Number] = sieve.passes(match.Number)
		return verdicts[match.Number] == no
	}), fusedByMeaning)
	if !slices.ContainsFunc(nearest, func(match meaning.Match) bool { return match.Likeness >= leastOfBest }) {
		nearest = nil
	}
	for _, match := range nearest {
		if _, isFused := l.alike[match.Number]; !isFused && match.Likeness >= nearBest*nearest[0].Overall {
			l.alike[match.Number], fused = match, append(fused, hit{number: match.Number, verdict: verdicts[match.Number]})
		}
	}
	l.rescore(fused)
	return append(fused, slices.DeleteFunc(rest, func(each hit) bool { _, isFused := l.alike[each.number]; return isFused })...), err
}

// rescore sorts hits by the sum of two shares: of the query's words, and of the best likeness. Words count for much less where no record has
// many of them, since they are then not the answer's. A record with no vectors, being fresh or in another script, is as like as its words are good.
func (l *lookup) rescore(hits []hit) {
	bestLikeness, bestByWords := float32(leastOfBest), float32(0)
	for _, each := range hits {
		bestLikeness, bestByWords = max(bestLikeness, l.alike[each.number].Overall), max(bestByWords, min(1, each.score/float32(l.scoreOfAll)))
	}
	l.hasWords = map[int64]bool{}
	for i, each := range hits {
		byWords := each.score / float32(l.scoreOfAll)
		byMeaning := min(1, byWords)
		if match, isEmbedded := l.alike[each.number]; isEmbedded {
			byMeaning = (match.Overall - baseLikeness) / (bestLikeness - baseLikeness)
		}
		hits[i].score, l.hasWords[each.number] = wordsWeight*bestByWords*bestByWords*bestByWords*byWords+byMeaning, each.tier > someWords
		if each.tier < passage {
			hits[i].tier = someWords
		}
	}
	slices.SortFunc(hits, byRank)
}

// likenessOf returns the matches of those of some records whose vectors are current.
func (r *reader) likenessOf(ctx context.Context, numbers []int64, matches []meaning.Match) (map[int64]meaning.Match, error) {
	embedded, err := r.call.DB.ListEmbedded(ctx, numbers, r.scope.Kinds, r.scope.Project)
	alike := make(map[int64]meaning.Match, len(embedded))
	for _, number := range embedded {
		if at, has := slices.BinarySearchFunc(matches, number, func(each meaning.Match, number int64) int { return cmp.Compare(number, each.Number) }); has {
			alike[number] = matches[at]
		}
	}
	return alike, err
}

// nearest returns the best of some matches that are in the scope. It asks the database, in the call's own
// snapshot, until it has enough, so what the caller cannot see takes no place and changes no score.
func (r *reader) nearest(ctx context.Context, matches []meaning.Match, most int) (kept []meaning.Match, err error) {
	slices.SortFunc(matches, func(a, b meaning.Match) int {
		return cmp.Or(cmp.Compare(b.Overall, a.Overall), cmp.Compare(b.Number, a.Number))
	})
	for size := 2 * most; len(kept) < most && len(matches) > 0; size *= 8 {
		some := matches[:min(size, len(matches))]
		numbers := make([]int64, len(some))
		for i, match := range some {
			numbers[i] = match.Number
		}
		seen, err := r.call.DB.ListEmbedded(ctx, numbers, r.scope.Kinds, r.scope.Project)
		if err != nil {
			return nil, err
		}
		slices.Sort(seen)
		for _, match := range some {
			if _, isSeen := slices.BinarySearch(seen, match.Number); isSeen {
				kept = append(kept, match)
			}
		}
		matches = matches[len(some):]
	}
	return kept[:min(most, len(kept))], nil
}

// describeMeaning says why a list does not go by meaning, or how many records that has yet to take in.
func describeMeaning(ctx context.Context, call *op.Call, kinds []string, list *model.SearchResults) error {
	if list.Count == 0 || call.Caller.IsLogin {
		list.Notice = optional.UnlessZero(call.Meaning().Absence())
	}
	if call.Meaning() == nil {
		return nil
	}
	waiting, err := call.DB.CountAwaitingMeaning(ctx, kinds)
	list.Indexing = optional.UnlessZero(waiting)
	return err
}
