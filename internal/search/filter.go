package search

import (
	"context"
	"math"
	"slices"
	"strings"

	"beryl/gen/db"
)

// verdict is what the index alone can tell of a record.
type verdict int8

const (
	no verdict = iota
	// maybe is settled by reading the record.
	maybe
	yes
)

// sieve applies a query's tag, phrases and exclusions to records, given from new to old.
type sieve struct {
	tag               *cursor
	phrases, excluded []phraseCursor
}

type phraseCursor struct {
	phrase
	cursors []cursor
}

func (l *lookup) sieve() sieve {
	var s sieve
	if l.scope.Tag != nil {
		s.tag = &cursor{postings: l.postings[tagTerm(*l.scope.Tag)]}
	}
	over := func(phrases []phrase) []phraseCursor {
		all := make([]phraseCursor, len(phrases))
		for i, each := range phrases {
			all[i].phrase = each
			for _, token := range each.tokens {
				all[i].cursors = append(all[i].cursors, cursor{postings: l.postings[token.term]})
			}
		}
		return all
	}
	s.phrases, s.excluded = over(l.phrases), over(l.excluded)
	return s
}

func (p phraseCursor) isIn(number int64) verdict {
	for i, token := range p.tokens {
		if used := p.cursors[i].seek(number); used == nil || token.hasNext && !used.mayPrecede(token.next) {
			return no
		}
	}
	if p.plain == "" {
		return yes
	}
	return maybe
}

func (s *sieve) passes(number int64) verdict {
	if s.tag != nil && s.tag.seek(number) == nil {
		return no
	}
	passes := yes
	for _, required := range s.phrases {
		passes = min(passes, required.isIn(number))
	}
	for _, excluded := range s.excluded {
		passes = min(passes, yes-excluded.isIn(number))
	}
	return passes
}

// admits settles a maybe, given a record's plain text.
func (q query) admits(text string) bool {
	return !slices.ContainsFunc(q.phrases, func(required phrase) bool { return !strings.Contains(text, required.plain) }) &&
		!slices.ContainsFunc(q.excluded, func(excluded phrase) bool { return excluded.plain != "" && strings.Contains(text, excluded.plain) })
}

// usualText is how many characters of a record are fetched along with others'. A longer one is then fetched alone.
const usualText = 50_000

// read calls visit with the plain text of each of some records, in no order.
func (r *reader) read(ctx context.Context, numbers []int64, visit func(number int64, text string)) error {
	const batch = 100
	for some := range slices.Chunk(numbers, batch) {
		sources, err := r.call.DB.ListSources(ctx, usualText, some)
		if err != nil {
			return err
		}
		for _, source := range sources {
			if source, err = r.inFull(ctx, source); err != nil {
				return err
			}
			var text strings.Builder
			for _, part := range slices.Concat([]string{source.Title, source.Text}, source.Tags) {
				text.WriteString(plain(part)) // the two spaces at each seam keep a phrase from running across it
			}
			visit(source.Number, text.String())
		}
	}
	return nil
}

// inFull returns a source with all its text.
func (r *reader) inFull(ctx context.Context, source db.ListSourcesRow) (db.ListSourcesRow, error) {
	if len(source.Text) == source.Size {
		return source, nil
	}
	again, err := r.call.DB.ListSources(ctx, math.MaxInt32, []int64{source.Number})
	if err != nil {
		return source, err
	}
	return again[0], nil
}
