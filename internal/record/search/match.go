package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/internal/op"
)

// Matches are the records that have all of a query's words, for a list that keeps its own order.
type Matches struct {
	*lookup
	// hits are from new to old. With onlyExcludes they are the records that may fail, and all others match.
	hits         []hit
	onlyExcludes bool
}

// Match finds them. With no query, it finds those that have the scope's tag.
func Match(ctx context.Context, call *op.Call, scope Scope, text *string) (*Matches, error) {
	var q query
	if text != nil {
		q = parse(*text)
	}
	found, err := look(ctx, call, scope, q, q.sought, false)
	if err != nil {
		return nil, err
	}
	m, sieve := &Matches{lookup: found}, found.sieve()
	switch {
	case len(q.sought) > 0:
		found.hits(func(each hit) {
			if each.tier > someWords {
				m.hits = append(m.hits, each)
			}
		})
	case text != nil && len(q.excluded) == 0: // it has no word, so nothing holds it
	case scope.Tag != nil:
		for _, tagged := range slices.Backward(found.postings[tagTerm(*scope.Tag)]) {
			if passes := sieve.passes(tagged.number); passes != no {
				m.hits = append(m.hits, hit{number: tagged.number, verdict: passes})
			}
		}
	default:
		var terms []string
		for _, excluded := range q.excluded {
			terms = append(terms, excluded.tokens[0].term)
		}
		for _, suspect := range slices.Backward(found.union(terms)) {
			m.hits = append(m.hits, hit{number: suspect.number, verdict: sieve.passes(suspect.number)})
		}
		m.onlyExcludes = true
	}
	return m, nil
}

// AreFew reports whether IDs costs less than walking a list with Keep.
func (m *Matches) AreFew() bool {
	const few = 1000
	return !m.onlyExcludes && len(m.hits) <= few
}

// IDs returns them all, unless the query only excludes. It is never nil.
func (m *Matches) IDs(ctx context.Context) ([]uuid.UUID, error) {
	numbers, err := m.settle(ctx, m.hits)
	if err != nil {
		return nil, err
	}
	return m.idsOf(ctx, numbers)
}

// Keep returns which of some records match.
func (m *Matches) Keep(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]bool, error) {
	rows, err := m.call.DB.ListNumbersOf(ctx, ids)
	if err != nil {
		return nil, err
	}
	var hits []hit
	byNumber := map[int64]uuid.UUID{}
	for _, row := range rows {
		byNumber[row.Number] = row.RecordID
		at, listed := slices.BinarySearchFunc(m.hits, row.Number, func(each hit, number int64) int { return cmp.Compare(number, each.number) })
		if listed && m.hits[at].verdict != no {
			hits = append(hits, m.hits[at])
		} else if !listed && m.onlyExcludes {
			hits = append(hits, hit{number: row.Number, verdict: yes})
		}
	}
	numbers, err := m.settle(ctx, hits)
	kept := map[uuid.UUID]bool{}
	for _, number := range numbers {
		kept[byNumber[number]] = true
	}
	return kept, err
}

// Count returns how many there are, unless that would take reading their texts.
func (m *Matches) Count() (count int, isKnown bool) {
	return len(m.hits), !m.onlyExcludes && !slices.ContainsFunc(m.hits, func(each hit) bool { return each.verdict != yes })
}
