package search

import (
	"slices"
	"strings"
)

// verdict is what the index alone can tell of a record.
type verdict int8

const (
	no verdict = iota
	// maybe is settled by reading the record.
	maybe
	yes
)

func (v verdict) opposite() verdict { return yes - v }

// sieve applies a query's tag, phrases and exclusions to records, given from new to old.
type sieve struct {
	tag               *cursor
	phrases, excluded []phraseCursor
}

type phraseCursor struct {
	phrase
	cursors []cursor
	flagged *cursor
}

func (l *lookup) sieve() sieve {
	var s sieve
	if l.scope.Tag != nil {
		s.tag = &cursor{postings: l.postings[tagTerm(*l.scope.Tag)]}
	}
	over := func(phrases []phrase) []phraseCursor {
		all := make([]phraseCursor, len(phrases))
		for i, each := range phrases {
			all[i].phrase, all[i].flagged = each, &cursor{postings: l.postings[each.flag]}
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
	if p.flagged.seek(number) != nil {
		return no
	}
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
		passes = min(passes, excluded.isIn(number).opposite())
	}
	return passes
}

// admits settles a maybe, given a record's plain text.
func (q query) admits(text string) bool {
	return !slices.ContainsFunc(q.phrases, func(required phrase) bool { return !strings.Contains(text, required.plain) }) &&
		!slices.ContainsFunc(q.excluded, func(excluded phrase) bool { return excluded.plain != "" && strings.Contains(text, excluded.plain) })
}
